// PNG, JPEG, GIF, WebP and TIFF. The platform decodes them. Their size is checked first, since a browser has no limit.
import type { Input } from '../input.js'
import { checkPictureSize, damaged, hasMark, type PictureKind, truncated } from './kind.js'
import { takeOrientation, turnedUpright } from './orientation.js'

const PNG_SIGNATURE = '\x89PNG\r\n\x1a\n'
/** A chunk's length, type and checksum, four bytes each. */
const CHUNK_FRAME_BYTES = 12

export const png: PictureKind = {
  name: 'PNG',
  // The rest of the signature is there to show damage, so it is checked on reading.
  recognizes: ({ head }) => hasMark(head, PNG_SIGNATURE.slice(0, 4)),
  async decode(input, decodeOnPlatform) {
    const bytes = await bytesWithinLimit(input)
    if (bytes.length >= PNG_SIGNATURE.length && !hasMark(bytes, PNG_SIGNATURE))
      throw damaged(input, "its header is not a PNG's")
    // A browser would draw the part that is there.
    if (!reachesEndChunk(bytes)) throw truncated(input)
    return decodeOnPlatform(bytes, input.name, 'image/png')
  },
}

export const webp: PictureKind = {
  name: 'WebP',
  recognizes: ({ head }) => hasMark(head, 'RIFF') && hasMark(head, 'WEBP', 8),
  async decode(input, decodeOnPlatform) {
    const { bytes, orientation } = takeOrientation(await bytesWithinLimit(input))
    return turnedUpright(await decodeOnPlatform(bytes, input.name, 'image/webp'), orientation)
  },
}

export const jpeg: PictureKind = platformKind('JPEG', ['\xff\xd8\xff'])
export const gif: PictureKind = platformKind('GIF', ['GIF87a', 'GIF89a'])
export const tiff: PictureKind = platformKind('TIFF', ['II*\0', 'MM\0*', 'II+\0', 'MM\0+'])

function platformKind(name: string, marks: readonly string[]): PictureKind {
  return {
    name,
    recognizes: ({ head }) => marks.some((mark) => hasMark(head, mark)),
    decode: async (input, decodeOnPlatform) =>
      decodeOnPlatform(await bytesWithinLimit(input), input.name, `image/${name.toLowerCase()}`),
  }
}

async function bytesWithinLimit(input: Input): Promise<Uint8Array> {
  const [bytes, { imageSize }] = await Promise.all([input.bytes(), import('image-size')])
  let size: { width: number; height: number }
  try {
    size = imageSize(bytes)
  } catch {
    // The decoder says better what is wrong with the header, and has a limit of its own.
    return bytes
  }
  checkPictureSize(input, size.width, size.height)
  return bytes
}

function reachesEndChunk(bytes: Uint8Array): boolean {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength)
  let at = PNG_SIGNATURE.length
  for (; at + CHUNK_FRAME_BYTES <= bytes.length; at += CHUNK_FRAME_BYTES + view.getUint32(at)) {
    if (hasMark(bytes, 'IEND', at + 4)) return true
  }
  return false
}
