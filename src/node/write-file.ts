import { open, realpath, rename, rm, stat } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { WayfolkError } from '../base/errors.js'
import { reasonOf } from './paths.js'

/** Writes beside the target and then renames, so that the file is whole or else as it was. */
export async function writeWholeFile(path: string, content: string | Uint8Array): Promise<void> {
  // Renaming over a symbolic link would replace the link and leave its file stale.
  const target = await realpath(path).catch(() => path)
  const existing = await stat(target).catch(() => undefined)
  if (existing?.isFile() === false) throw cannotWrite(path, new Error('it is not an ordinary file'))
  const draft = join(dirname(target), `.wayfolk-${crypto.randomUUID()}.tmp`)
  const handle = await open(draft, 'wx', existing?.mode).catch((cause: unknown) => {
    throw cannotWrite(path, cause)
  })
  try {
    await handle.writeFile(content).finally(() => handle.close())
    await rename(draft, target)
  } catch (cause) {
    await rm(draft, { force: true })
    throw cannotWrite(path, cause)
  }
}

/** Refuses an output that is the input, by whatever path or link the two are named. */
export async function checkNotInput(output: string, input: string): Promise<void> {
  const [a, b] = await Promise.all([output, input].map((path) => stat(path, { bigint: true }).catch(() => undefined)))
  if (a === undefined || b === undefined || a.dev !== b.dev || a.ino !== b.ino) return
  throw new WayfolkError('cannot-write', `Writing ${output} would overwrite the input ${input}. Choose another name.`)
}

function cannotWrite(path: string, cause: unknown): WayfolkError {
  const message = `Cannot write ${path}: ${reasonOf(cause)}. Name a file in a folder that exists and that you may write to.`
  return new WayfolkError('cannot-write', message, { cause })
}
