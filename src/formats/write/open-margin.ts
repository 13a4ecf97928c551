import type { Input } from '../input.js'
import type { PictureOptions } from '../pictures/options.js'

/** The comment in a PNG that `writeWorld` made. Such a picture is cell for cell a world, so its margin is not closed. */
export const OPEN_MARGIN_COMMENT = 'wayfolk: outside open'

/** In bytes. The comment comes straight after a PNG's signature and header. */
const COMMENT_END = 96

export function withOwnMargin({ head }: Input, options: PictureOptions): PictureOptions {
  const isMarked = String.fromCharCode(...head.subarray(0, COMMENT_END)).includes(`Comment\0${OPEN_MARGIN_COMMENT}`)
  return isMarked ? { ...options, outside: options.outside ?? 'open' } : options
}
