// Windows and OS/2 bitmaps. sharp reads none, and the decoders on npm lack OS/2 headers or need Node's Buffer.

import type { Input } from '../input.js'
import { checkPictureSize, damaged, HeaderFields, hasMark, type PictureKind, truncated } from './kind.js'

const FILE_HEADER_BYTES = 14
const OS2_HEADER_BYTES = 12
const WINDOWS_HEADER_BYTES = 40
const HEADER_BYTES_WITH_ALPHA = 56
const HEADER_SIZES = [12, 16, 40, 52, 56, 64, 108, 124]
const MASKS_AT = FILE_HEADER_BYTES + WINDOWS_HEADER_BYTES
// Compressions, and the bits a pixel that each allows.
const [PLAIN, RUNS_OF_8, RUNS_OF_4, BIT_FIELDS, ALPHA_BIT_FIELDS] = [0, 1, 2, 3, 6]
const DEPTHS: Readonly<Record<number, readonly number[]>> = {
  [PLAIN]: [1, 2, 4, 8, 16, 24, 32],
  [RUNS_OF_8]: [8],
  [RUNS_OF_4]: [4],
  [BIT_FIELDS]: [16, 32],
  [ALPHA_BIT_FIELDS]: [16, 32],
}
// What follows a zero among runs.
const [END_OF_ROW, END_OF_PICTURE, JUMP] = [0, 1, 2]

interface BmpHeader {
  width: number
  height: number
  isTopDown: boolean
  depth: number
  compression: number
  headerBytes: number
  pixelsAt: number
}

/** Writes a stored value, which is an index into the palette or packed channels, as the pixel at an index. */
type PixelWriter = (data: Uint8Array, pixel: number, value: number) => void

export const bmp: PictureKind = {
  name: 'BMP',
  recognizes: ({ head }) =>
    hasMark(head, 'BM') && HEADER_SIZES.includes(head[FILE_HEADER_BYTES]) && head[FILE_HEADER_BYTES + 1] === 0,

  async decode(input) {
    const header = readHeader(input)
    const bytes = await input.bytes()
    const paint = header.depth <= 8 ? palettePainter(input, header) : channelPainter(input, header)
    const hasRuns = header.compression === RUNS_OF_8 || header.compression === RUNS_OF_4
    const data = (hasRuns ? readRuns : readRows)(input, bytes.subarray(header.pixelsAt), header, paint)
    // Many programs declare an alpha channel and leave it empty.
    if (!hasRuns && isInvisible(data)) for (let at = 3; at < data.length; at += 4) data[at] = 255
    return { width: header.width, height: header.height, data }
  },
}

function readHeader(input: Input): BmpHeader {
  const fields = new HeaderFields(input, input.head, 'little-endian')
  const headerBytes = input.head[FILE_HEADER_BYTES]
  const sideBytes = headerBytes === OS2_HEADER_BYTES ? 2 : 4
  const width = fields.unsigned(18, sideBytes) | 0
  const signedHeight = fields.unsigned(18 + sideBytes, sideBytes) | 0
  const height = Math.abs(signedHeight)
  checkPictureSize(input, width, height)
  const depth = fields.unsigned(20 + 2 * sideBytes, 2)
  const compression = headerBytes < WINDOWS_HEADER_BYTES ? PLAIN : fields.unsigned(30, 4)
  if (!DEPTHS[compression]?.includes(depth)) {
    const kind = `compression ${compression} and ${depth} bits a pixel`
    throw input.error('unsupported', `A BMP with ${kind} cannot be read. Save it as a PNG.`)
  }
  const pixelsAt = fields.unsigned(10, 4)
  if (pixelsAt < FILE_HEADER_BYTES + headerBytes) throw damaged(input, 'its pixels start inside its header')
  return { width, height, isTopDown: signedHeight < 0, depth, compression, headerBytes, pixelsAt }
}

/** An index past the palette is black, as on Windows. */
function palettePainter(input: Input, { depth, headerBytes, pixelsAt }: BmpHeader): PixelWriter {
  const fields = new HeaderFields(input, input.head, 'little-endian')
  const start = FILE_HEADER_BYTES + headerBytes
  const entryBytes = headerBytes === OS2_HEADER_BYTES ? 3 : 4
  const palette = new Uint32Array(1 << depth)
  const entries = Math.min(palette.length, Math.floor((pixelsAt - start) / entryBytes))
  for (let index = 0; index < entries; index++) palette[index] = fields.unsigned(start + index * entryBytes, 3)
  return (data, pixel, index) => paintOpaque(data, pixel, palette[index])
}

function paintOpaque(data: Uint8Array, pixel: number, color: number): void {
  data[4 * pixel] = color >> 16
  data[4 * pixel + 1] = color >> 8
  data[4 * pixel + 2] = color
  data[4 * pixel + 3] = 255
}

function channelPainter(input: Input, { depth, compression, headerBytes }: BmpHeader): PixelWriter {
  if (compression === PLAIN && depth > 16) return paintOpaque
  const fields = new HeaderFields(input, input.head, 'little-endian')
  const hasAlpha = compression === ALPHA_BIT_FIELDS || headerBytes >= HEADER_BYTES_WITH_ALPHA
  const masks =
    compression === PLAIN
      ? [0x7c00, 0x03e0, 0x001f, 0]
      : [0, 1, 2, 3].map((channel) => (channel < 3 || hasAlpha ? fields.unsigned(MASKS_AT + 4 * channel, 4) : 0))
  const scales = masks.map((mask) => (mask === 0 ? 0 : 255 / mask))
  return (data, pixel, value) => {
    for (let channel = 0; channel < 4; channel++) {
      data[4 * pixel + channel] = ((value & masks[channel]) >>> 0) * scales[channel] + 0.5
    }
  }
}

function readRows(input: Input, bytes: Uint8Array, header: BmpHeader, paint: PixelWriter): Uint8Array {
  const { width, height, depth } = header
  const stride = 4 * Math.ceil((width * depth) / 32)
  if (stride * (height - 1) + Math.ceil((width * depth) / 8) > bytes.length) throw truncated(input)
  const data = new Uint8Array(4 * width * height)
  for (let row = 0; row < height; row++) {
    const first = firstPixelOf(row, header)
    for (let x = 0; x < width; x++) paint(data, first + x, valueAt(bytes, row * stride, x, depth))
  }
  return data
}

/** Pixels that the runs skip stay transparent. */
function readRuns(input: Input, bytes: Uint8Array, header: BmpHeader, paint: PixelWriter): Uint8Array {
  const { width, height, depth } = header
  const data = new Uint8Array(4 * width * height)
  for (let at = 0, x = 0, row = 0; row < height; ) {
    if (at + 2 > bytes.length) throw truncated(input)
    const isRun = bytes[at] > 0
    const code = bytes[at + 1]
    if (isRun || code > JUMP) {
      const count = isRun ? bytes[at] : code
      const first = firstPixelOf(row, header) + x
      for (let index = 0; index < Math.min(count, width - x); index++) {
        const value = isRun ? valueAt(bytes, at + 1, index % (8 / depth), depth) : valueAt(bytes, at + 2, index, depth)
        paint(data, first + index, value)
      }
      x += count
      if (!isRun) at += 2 * Math.ceil((count * depth) / 16)
    } else if (code === END_OF_ROW) {
      x = 0
      row++
    } else if (code === END_OF_PICTURE) {
      break
    } else {
      if (at + 4 > bytes.length) throw truncated(input)
      x += bytes[at + 2]
      row += bytes[at + 3]
      at += 2
    }
    at += 2
  }
  return data
}

function firstPixelOf(row: number, { width, height, isTopDown }: BmpHeader): number {
  return (isTopDown ? row : height - 1 - row) * width
}

/** The value with this index, among those of `depth` bits that are packed from `start` on. */
function valueAt(bytes: Uint8Array, start: number, index: number, depth: number): number {
  const at = start + ((index * depth) >>> 3)
  if (depth <= 8) return (bytes[at] >> (8 - depth - ((index * depth) & 7))) & ((1 << depth) - 1)
  const low = bytes[at] | (bytes[at + 1] << 8)
  if (depth === 16) return low
  return low | (bytes[at + 2] << 16) | (depth === 32 ? bytes[at + 3] << 24 : 0)
}

function isInvisible(data: Uint8Array): boolean {
  for (let at = 3; at < data.length; at += 4) if (data[at] !== 0) return false
  return true
}
