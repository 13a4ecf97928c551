import type { MapSource } from '../../engine/protocol.js'

/** Tells maps' files apart. Each crossing between the page and the worker makes a new `File`, so identity does not. */
export function fileKeyOf({ files }: MapSource): string | undefined {
  return files && [files[0].name, files[0].size, files[0].lastModified].join()
}
