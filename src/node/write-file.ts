import { open, realpath, rename, rm, stat } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { WayfolkError } from '../base/errors.js'
import { reasonOf } from './paths.js'

/** Writes beside each target, and renames once all are written, so that the files are whole or else as they were. */
export async function writeWholeFiles(files: readonly [path: string, content: string | Uint8Array][]): Promise<void> {
  const drafts: { path: string; draft: string; target: string }[] = []
  let current = ''
  try {
    for (const [path, content] of files) {
      current = path
      // Renaming over a symbolic link would replace the link and leave its file stale.
      const target = await realpath(path).catch(() => path)
      const existing = await stat(target).catch(() => undefined)
      if (existing?.isFile() === false) throw new Error('it is not an ordinary file')
      const draft = join(dirname(target), `.wayfolk-${crypto.randomUUID()}.tmp`)
      const handle = await open(draft, 'wx', existing?.mode)
      drafts.push({ path, draft, target })
      await handle.writeFile(content).finally(() => handle.close())
    }
    for (const { path, draft, target } of drafts) {
      current = path
      await rename(draft, target)
    }
  } catch (cause) {
    await Promise.all(drafts.map(({ draft }) => rm(draft, { force: true })))
    throw cannotWrite(current, cause)
  }
}

/** The files that a command will write. Those that it was not asked for are `undefined`. */
export type Outputs = readonly (string | undefined)[]

/** Refuses an output that is the input, by whatever path or link the two are named. */
export async function checkNotInput(outputs: Outputs, input: string): Promise<void> {
  for (const output of outputs) {
    if (output === undefined || !(await isSameFile(output, input))) continue
    throw new WayfolkError('cannot-write', `Writing ${output} would overwrite the input ${input}. Choose another name.`)
  }
}

async function isSameFile(first: string, second: string): Promise<boolean> {
  const [a, b] = await Promise.all([first, second].map((path) => stat(path, { bigint: true }).catch(() => undefined)))
  return a !== undefined && b !== undefined && a.dev === b.dev && a.ino === b.ino
}

function cannotWrite(path: string, cause: unknown): WayfolkError {
  const message = `Cannot write ${path}: ${reasonOf(cause)}. Name a file in a folder that exists and that you may write to.`
  return new WayfolkError('cannot-write', message, { cause })
}
