import { invalidOption, isRecord } from '../base/check.js'
import { listChoices } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import type { Content } from './input.js'
import { contentOf, type Source } from './source.js'

/** The content of the files that a map refers to, by their path from the map's folder or by their name alone. */
export type Files = Readonly<Record<string, Source>>

/** Lets a file find those that it refers to among the given ones, and failing that wherever it did before. */
export function withFiles(content: Content, files: Files | undefined, ownPath = ''): Content {
  if (files === undefined) return content
  if (!isRecord(files) || Symbol.iterator in files || files instanceof Blob) {
    throw invalidOption('files', 'a plain object of contents by path, such as { [file.name]: file }', files)
  }
  return {
    ...content,
    async nearest(ending) {
      const paths = Object.keys(files).filter((name) => name.endsWith(ending))
      const toFirstFolder = '../'.repeat(ownPath.split('/').length - 1)
      return paths.length > 0 ? paths.map((path) => toFirstFolder + path) : ((await content.nearest?.(ending)) ?? [])
    },
    async sibling(reference) {
      const path = normalized(`${ownPath}/../${reference}`)
      const names = Object.keys(files)
      const sameName = names.filter((name) => baseNameOf(name) === baseNameOf(path))
      const name =
        names.find((candidate) => normalized(candidate) === path) ?? (sameName.length === 1 ? sameName[0] : undefined)
      if (name !== undefined) return withFiles(await contentOf(files[name], name), files, path)
      if (content.sibling !== undefined) return content.sibling(reference)
      throw new WayfolkError('cannot-read', `Add it to the option files, which has ${listChoices(names) || 'none'}.`)
    },
  }
}

function normalized(path: string): string {
  const parts: string[] = []
  for (const part of path.replace(/^\/\.\.\//, '').split(/[\\/]/)) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop()
    else if (part !== '.' && part !== '') parts.push(part)
  }
  return parts.join('/')
}

function baseNameOf(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1)
}
