import { fileURLToPath } from 'node:url'
import { getSystemErrorMap } from 'node:util'
import { describe } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'

/** The local path that a path or a file URL stands for. */
export function pathOf(file: string | URL): string {
  if (file instanceof URL || (typeof file === 'string' && /^(file|https?):\/\//i.test(file))) {
    try {
      return fileURLToPath(file)
    } catch (cause) {
      const message = `${file} is not a local file, and nothing is fetched from a URL. Give the path of a local copy.`
      throw new WayfolkError('invalid-argument', message, { cause })
    }
  }
  if (typeof file === 'string' && file !== '') return file
  throw new WayfolkError('invalid-argument', `The file must be a path or a file URL, not ${describe(file)}.`)
}

/** Why the file system refused, in the system's words and without the name of the call. */
export function reasonOf(cause: unknown): string {
  const { errno, message } = cause as NodeJS.ErrnoException
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message
}
