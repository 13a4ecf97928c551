// The platform decodes a PNG. This file checks its frame first, so that a fault gets the same error everywhere.
import { checkPictureSize, damaged, HeaderFields, hasMark, type PictureKind, truncated } from './kind.js'

const SIGNATURE = '\x89PNG\r\n\x1a\n'
/** A chunk's length, type and checksum, four bytes each. */
const CHUNK_FRAME_BYTES = 12
const END_CHUNK = 0x49454e44
// Byte offsets in the file.
const FIRST_TYPE_AT = 12
const WIDTH_AT = 16
const HEIGHT_AT = 20

export const png: PictureKind = {
  name: 'PNG',
  // The rest of the signature is there to show damage, so it is checked on reading.
  recognizes: ({ head }) => hasMark(head, SIGNATURE.slice(0, 4)),

  async decode(input, decodeOnPlatform) {
    const { head } = input
    const header = new HeaderFields(input, head, 'big-endian')
    const [width, height] = [header.unsigned(WIDTH_AT, 4), header.unsigned(HEIGHT_AT, 4)]
    if (!hasMark(head, SIGNATURE) || !hasMark(head, 'IHDR', FIRST_TYPE_AT)) {
      throw damaged(input, "its header is not a PNG's")
    }
    checkPictureSize(input, width, height)
    const bytes = await input.bytes()
    if (!reachesEndChunk(bytes)) throw truncated(input)
    return decodeOnPlatform(bytes, input.name, 'image/png')
  },
}

function reachesEndChunk(bytes: Uint8Array): boolean {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength)
  let at = SIGNATURE.length
  for (; at + CHUNK_FRAME_BYTES <= bytes.length; at += CHUNK_FRAME_BYTES + view.getUint32(at)) {
    if (view.getUint32(at + 4) === END_CHUNK) return true
  }
  return false
}
