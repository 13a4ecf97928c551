// JPEG, GIF, WebP and TIFF. The platform decodes them; only their size is read here, since a browser has no limit.
import type { Input } from '../input.js'
import { checkPictureSize, damaged, HeaderFields, hasMark, type PictureKind } from './kind.js'

type PictureSize = [width: number, height: number]

const JPEG_MARKER = 0xff
/** The markers that open a frame. Those missing between them open tables. */
const JPEG_FRAMES = [0xc0, 0xc1, 0xc2, 0xc3, 0xc5, 0xc6, 0xc7, 0xc9, 0xca, 0xcb, 0xcd, 0xce, 0xcf]
const WEBP_SIDE_MASK = 0x3fff
const TIFF_WIDTH_TAG = 256
const TIFF_HEIGHT_TAG = 257
/** The bytes of a whole number by its TIFF type: SHORT and LONG8. Any other is read as a LONG. */
const TIFF_TYPE_BYTES: Readonly<Record<number, number>> = { 3: 2, 16: 8 }
const BIG_TIFF_VERSION = 43

export const jpeg: PictureKind = platformKind('JPEG', (head) => hasMark(head, '\xff\xd8\xff'), jpegSize)
export const gif: PictureKind = platformKind(
  'GIF',
  (head) => hasMark(head, 'GIF87a') || hasMark(head, 'GIF89a'),
  gifSize,
)
export const webp: PictureKind = platformKind(
  'WebP',
  (head) => hasMark(head, 'RIFF') && hasMark(head, 'WEBP', 8),
  webpSize,
)
export const tiff: PictureKind = platformKind(
  'TIFF',
  (head) => ['II*\0', 'MM\0*', 'II+\0', 'MM\0+'].some((mark) => hasMark(head, mark)),
  tiffSize,
)

function platformKind(
  name: string,
  opensWithMark: (head: Uint8Array) => boolean,
  sizeOf: (input: Input, bytes: Uint8Array) => PictureSize,
): PictureKind {
  return {
    name,
    recognizes: ({ head }) => opensWithMark(head),
    async decode(input, decodeOnPlatform) {
      const bytes = await input.bytes()
      checkPictureSize(input, ...sizeOf(input, bytes))
      return decodeOnPlatform(bytes, input.name, `image/${name.toLowerCase()}`)
    },
  }
}

function jpegSize(input: Input, bytes: Uint8Array): PictureSize {
  const fields = new HeaderFields(input, bytes, 'big-endian')
  for (let at = 2; ; ) {
    const marker = fields.unsigned(at + 1, 1)
    // Decoders skip padding and stray bytes between segments.
    if (bytes[at] !== JPEG_MARKER || marker === JPEG_MARKER || marker === 0) at++
    else if (JPEG_FRAMES.includes(marker)) return [fields.unsigned(at + 7, 2), fields.unsigned(at + 5, 2)]
    else at += 2 + fields.unsigned(at + 2, 2)
  }
}

function gifSize(input: Input, bytes: Uint8Array): PictureSize {
  const fields = new HeaderFields(input, bytes, 'little-endian')
  return [fields.unsigned(6, 2), fields.unsigned(8, 2)]
}

function webpSize(input: Input, bytes: Uint8Array): PictureSize {
  const fields = new HeaderFields(input, bytes, 'little-endian')
  const losslessSides = fields.unsigned(21, 4)
  if (hasMark(bytes, 'VP8L', 12)) {
    return [(losslessSides & WEBP_SIDE_MASK) + 1, ((losslessSides >>> 14) & WEBP_SIDE_MASK) + 1]
  }
  if (hasMark(bytes, 'VP8X', 12)) return [fields.unsigned(24, 3) + 1, fields.unsigned(27, 3) + 1]
  if (hasMark(bytes, 'VP8 ', 12))
    return [fields.unsigned(26, 2) & WEBP_SIDE_MASK, fields.unsigned(28, 2) & WEBP_SIDE_MASK]
  throw damaged(input, "its header is not a WebP's")
}

/** The size of the first page. An entry of its directory is a tag, a type, a count and a value. */
function tiffSize(input: Input, bytes: Uint8Array): PictureSize {
  const fields = new HeaderFields(input, bytes, hasMark(bytes, 'II') ? 'little-endian' : 'big-endian')
  const [wordBytes, countBytes] = fields.unsigned(2, 2) === BIG_TIFF_VERSION ? [8, 8] : [4, 2]
  const directory = fields.unsigned(wordBytes, wordBytes)
  const entries = fields.unsigned(directory, countBytes)
  const numberOf = (tag: number): number => {
    for (let entry = 0; entry < entries; entry++) {
      const at = directory + countBytes + entry * (4 + 2 * wordBytes)
      if (fields.unsigned(at, 2) !== tag) continue
      return fields.unsigned(at + 4 + wordBytes, TIFF_TYPE_BYTES[fields.unsigned(at + 2, 2)] ?? 4)
    }
    throw damaged(input, 'its header gives no size')
  }
  return [numberOf(TIFF_WIDTH_TAG), numberOf(TIFF_HEIGHT_TAG)]
}
