// The platform decodes a PNG. This file checks its frame first, so that a fault gets the same error everywhere.
import type { WayfolkError } from '../base/errors.js'
import { checkCellCount } from '../base/limits.js'
import type { Format } from './format.js'
import type { Input } from './input.js'
import { worldFromPixels } from './picture.js'

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a]
/** A chunk's length, type and checksum, four bytes each. */
const CHUNK_FRAME_BYTES = 12
const HEADER_CHUNK = 0x49484452
const END_CHUNK = 0x49454e44
// Byte offsets in the file.
const FIRST_TYPE_AT = 12
const WIDTH_AT = 16
const HEIGHT_AT = 20

export const png: Format = {
  description: 'PNG pictures',
  // The rest of the signature is there to show damage, so it is checked on reading.
  recognizes: ({ head }) => SIGNATURE.slice(0, 4).every((byte, index) => head[index] === byte),

  async read(input, options, { decodePicture }) {
    checkHeader(input)
    const bytes = await input.bytes()
    if (!reachesEndChunk(bytes)) throw truncated(input)
    return worldFromPixels(await decodePicture(bytes, input.name, 'image/png'), options)
  },
}

function checkHeader(input: Input): void {
  const { head } = input
  if (head.length < HEIGHT_AT + 4) throw truncated(input)
  const view = viewOf(head)
  if (SIGNATURE.some((byte, index) => head[index] !== byte) || view.getUint32(FIRST_TYPE_AT) !== HEADER_CHUNK) {
    throw input.error('broken-file', "The PNG's header is damaged. Copy it again as a binary file, or export it again.")
  }
  checkCellCount([view.getUint32(WIDTH_AT), view.getUint32(HEIGHT_AT)], `${input.name}: By its header the picture`)
}

function reachesEndChunk(bytes: Uint8Array): boolean {
  const view = viewOf(bytes)
  for (
    let at = SIGNATURE.length;
    at + CHUNK_FRAME_BYTES <= bytes.length;
    at += CHUNK_FRAME_BYTES + view.getUint32(at)
  ) {
    if (view.getUint32(at + 4) === END_CHUNK) return true
  }
  return false
}

function truncated(input: Input): WayfolkError {
  return input.error('truncated-file', 'The PNG is truncated: it stops before its end mark. Copy or export it again.')
}

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength)
}
