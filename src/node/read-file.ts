import { createReadStream } from 'node:fs'
import { readdir, readFile, stat } from 'node:fs/promises'
import { dirname, isAbsolute, join, resolve } from 'node:path'
import { WayfolkError } from '../base/errors.js'
import { type Content, checkFileSize, contentOfBytes } from '../formats/input.js'
import { pathOf, reasonOf } from './paths.js'
import { checkNotInput, type Outputs } from './write-file.js'

/**
 * A file's content, read when it is asked for. `name` is what messages call it; the default is its path.
 * `outputs` will be written afterwards, and so may be neither this file nor one that it refers to.
 */
export async function contentOfFile(
  file: string | URL,
  name?: string,
  { isReferredTo = false, outputs = [] }: { isReferredTo?: boolean; outputs?: Outputs } = {},
): Promise<Content> {
  const path = pathOf(file)
  const shownName = name ?? path
  const refuse = (cause: unknown): never => {
    throw cannotRead(path, cause)
  }
  await checkNotInput(outputs, path)
  const stats = await stat(path).catch(refuse)
  if (stats.isDirectory()) refuse(new Error('it is a folder'))
  // A device that a map names could make the reading wait for good.
  if (isReferredTo && !stats.isFile()) refuse(new Error('it is no ordinary file'))
  // A pipe tells no size, and can be read only once.
  if (!stats.isFile()) return contentOfBytes(await readStream(path, shownName, Infinity).catch(refuse), shownName)
  return {
    name: shownName,
    size: stats.size,
    sibling: (reference) =>
      contentOfFile(isAbsolute(reference) ? reference : join(dirname(path), reference), undefined, {
        isReferredTo: true,
        outputs,
      }),
    nearest: (ending) => nearestFiles(resolve(dirname(path)), ending),
    read: (length) => (length < stats.size ? readStream(path, shownName, length) : readFile(path)).catch(refuse),
  }
}

/** Their paths are from the folder where the search began. A folder that may not be listed has none. */
async function nearestFiles(folder: string, ending: string, way = ''): Promise<string[]> {
  const names = (await readdir(folder).catch(() => [])).filter((name) => name.endsWith(ending))
  if (names.length > 0 || dirname(folder) === folder) return names.sort().map((name) => way + name)
  return nearestFiles(dirname(folder), ending, `${way}../`)
}

/** A file's bytes as they come. It is opened when the first are asked for. */
export async function* chunksOfFile(path: string): AsyncGenerator<Uint8Array> {
  try {
    const stats = await stat(path)
    if (stats.isDirectory()) throw new Error('it is a folder')
    checkFileSize(stats.size, path)
    yield* createReadStream(path)
  } catch (cause) {
    throw cannotRead(path, cause)
  }
}

function cannotRead(path: string, cause: unknown): WayfolkError {
  if (cause instanceof WayfolkError) return cause
  const message = `Cannot read ${path}: ${reasonOf(cause)}. Give the path of a file that you may read.`
  return new WayfolkError('cannot-read', message, { cause })
}

async function readStream(path: string, name: string, length: number): Promise<Uint8Array> {
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of createReadStream(path, { end: length - 1 }) as AsyncIterable<Buffer>) {
    size += chunk.length
    checkFileSize(size, name)
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}
