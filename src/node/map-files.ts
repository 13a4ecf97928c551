import { basename, posix } from 'node:path'
import { WayfolkError } from '../base/errors.js'
import type { Content } from '../formats/input.js'
import type { ReadOptions } from '../formats/options.js'
import { worldFromContent } from '../formats/read-world.js'
import { decodeWithSharp } from './decode-with-sharp.js'
import { contentOfFile } from './read-file.js'

export interface MapFile {
  /** From the map's folder, as the option `files` takes it. */
  path: string
  bytes: Uint8Array
}

/** A map's own file, and then those that it refers to. It finds them by reading the map, and so refuses a broken one. */
export async function filesOfMap(file: string, options: ReadOptions): Promise<MapFile[]> {
  const opened = new Map<string, Content>()
  const watched = (content: Content, path: string): Content => {
    opened.set(path, content)
    const { sibling } = content
    if (sibling === undefined) return content
    return {
      ...content,
      sibling: async (reference) => watched(await sibling(reference), posix.join(posix.dirname(path), reference)),
    }
  }
  const content = watched(await contentOfFile(file), basename(file))
  await worldFromContent(content, options, decodeWithSharp).catch((error: unknown) => {
    // Whoever gets the files may have a picture decoder of their own.
    if (!(error instanceof WayfolkError && error.code === 'missing-dependency')) throw error
  })
  return Promise.all([...opened].map(async ([path, { read, size }]) => ({ path, bytes: await read(size) })))
}
