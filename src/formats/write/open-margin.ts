/** The comment in a PNG that `writeWorld` made. Such a picture is cell for cell a world, so its margin is not closed. */
export const OPEN_MARGIN_COMMENT = 'wayfolk: outside open'

/** It comes straight after the 33 bytes of a PNG's signature and header. */
const COMMENT_END = 96

export function hasOpenMargin(head: Uint8Array): boolean {
  return String.fromCharCode(...head.subarray(0, COMMENT_END)).includes(`tEXtComment\0${OPEN_MARGIN_COMMENT}`)
}
