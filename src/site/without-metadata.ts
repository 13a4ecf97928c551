// Copies of picture files that hold only what is drawn. A photo can tell where it was taken, by whom and with what, and
// can carry a preview from before it was cropped. The pixels are not encoded again, so they lose nothing.
import { joinBytes } from '../base/arrays.js'
import { hasMark } from '../formats/pictures/kind.js'
import { EXIF_MARK, ORIENTATION_TAG } from '../formats/pictures/orientation.js'
import { tiffTagOf } from '../formats/pictures/tiff-tags.js'
import { pngChunk } from '../picture/encode-png.js'

const PNG_DRAWN = ['IHDR', 'PLTE', 'tRNS', 'IDAT', 'IEND']
const WEBP_DRAWN = ['VP8X', 'VP8 ', 'VP8L', 'ALPH', 'ANIM', 'ANMF']
/** Those of a WebP's flags that announce no metadata: transparency and animation. */
const WEBP_DRAWN_FLAGS = 0x12
/** The second byte of a JPEG's markers. JFIF's and Adobe's segments say how the colors are coded. */
const JPEG = { restart: 0xd0, end: 0xd9, scan: 0xda, jfif: 0xe0, exif: 0xe1, adobe: 0xee }
/** In bytes: a JFIF segment up to its preview's size. */
const JFIF_HEADER = 16
const GIF = { extension: 0x21, frameControl: 0xf9, frame: 0x2c, end: 0x3b }

/** Takes a PNG, a JPEG, a WebP or a GIF. Undefined for anything else. */
export function withoutMetadata(bytes: Uint8Array): Uint8Array | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength)
  if (hasMark(bytes, '\x89PNG')) return joinBytes(partsOfPng(bytes, view))
  if (hasMark(bytes, '\xff\xd8')) return joinBytes(partsOfJpeg(bytes, view))
  if (hasMark(bytes, 'GIF8')) return joinBytes(partsOfGif(bytes))
  return hasMark(bytes, 'WEBP', 8) ? bareWebp(bytes, view) : undefined
}

function partsOfPng(bytes: Uint8Array, view: DataView): Uint8Array[] {
  const parts = [bytes.subarray(0, 8)]
  for (let at = 8, end = 0; at + 12 <= bytes.length; at = end) {
    end = at + 12 + view.getUint32(at)
    const exif = hasMark(bytes, 'eXIf', at + 4) ? orientationOnly(bytes.subarray(at + 8, end)) : undefined
    if (exif !== undefined) parts.push(pngChunk('eXIf', exif))
    if (PNG_DRAWN.some((type) => hasMark(bytes, type, at + 4))) parts.push(bytes.subarray(at, end))
    if (hasMark(bytes, 'IEND', at + 4)) break
  }
  return parts
}

/** Phones put further pictures and videos after the end marker. */
function partsOfJpeg(bytes: Uint8Array, view: DataView): Uint8Array[] {
  const nextMarker = (from: number): number => {
    let at = bytes.indexOf(0xff, from)
    // Stuffed bytes, padding and the eight restart markers belong to a scan.
    while (at >= 0 && ([0, 0xff].includes(bytes[at + 1]) || (bytes[at + 1] & ~7) === JPEG.restart)) {
      at = bytes.indexOf(0xff, at + 1)
    }
    return at < 0 ? bytes.length : at
  }
  const parts = [bytes.subarray(0, 2)]
  for (let at = nextMarker(2), end = 0; at + 4 <= bytes.length && bytes[at + 1] !== JPEG.end; at = nextMarker(end)) {
    const marker = bytes[at + 1]
    end = at + 2 + view.getUint16(at + 2)
    if (marker === JPEG.scan) end = nextMarker(end)
    const [segment, content] = [at, at + 4].map((start) => bytes.subarray(start, end))
    if (marker < JPEG.jfif || marker === JPEG.adobe) parts.push(segment)
    else if (marker === JPEG.jfif && hasMark(content, 'JFIF\0')) {
      parts.push(Uint8Array.of(0xff, marker, 0, JFIF_HEADER, ...segment.subarray(4, JFIF_HEADER), 0, 0))
    } else if (marker === JPEG.exif && hasMark(content, EXIF_MARK)) {
      const [mark, exif] = [content.subarray(0, EXIF_MARK.length), orientationOnly(content.subarray(EXIF_MARK.length))]
      if (exif !== undefined) parts.push(Uint8Array.of(0xff, marker, 0, 2 + mark.length + exif.length), mark, exif)
    }
  }
  return [...parts, Uint8Array.of(0xff, JPEG.end)]
}

/** Only its first frame, which is the one that was read. */
function partsOfGif(bytes: Uint8Array): Uint8Array[] {
  const paletteBytes = (flags: number): number => (flags & 0x80 ? 6 << (flags & 7) : 0)
  let at = 13 + paletteBytes(bytes[10])
  const parts = [bytes.subarray(0, at)]
  while (bytes[at] === GIF.extension || bytes[at] === GIF.frame) {
    const isFrame = bytes[at] === GIF.frame
    let end = at + (isFrame ? 11 + paletteBytes(bytes[at + 9]) : 2)
    while (bytes[end] > 0) end += 1 + bytes[end]
    if (isFrame || bytes[at + 1] === GIF.frameControl) parts.push(bytes.subarray(at, end + 1))
    if (isFrame) break
    at = end + 1
  }
  return [...parts, Uint8Array.of(GIF.end)]
}

/** A WebP that is to be turned became a PNG when it was read. */
function bareWebp(bytes: Uint8Array, view: DataView): Uint8Array {
  const parts = [bytes.subarray(0, 12)]
  for (let at = 12, end = 0; at + 8 <= bytes.length; at = end + (end & 1)) {
    end = at + 8 + view.getUint32(at + 4, true)
    if (WEBP_DRAWN.some((type) => hasMark(bytes, type, at))) parts.push(bytes.subarray(at, end + (end & 1)))
  }
  const bare = joinBytes(parts)
  new DataView(bare.buffer).setUint32(4, bare.length - 8, true)
  if (hasMark(bare, 'VP8X', 12)) bare[20] &= WEBP_DRAWN_FLAGS
  return bare
}

/** EXIF data that only turns the picture as the given data does. Undefined if it is upright. */
function orientationOnly(exif: Uint8Array): Uint8Array | undefined {
  const orientation = tiffTagOf(exif, ORIENTATION_TAG) ?? 1
  const header = [0x4d, 0x4d, 0, 42, 0, 0, 0, 8]
  const oneShort = [0, 1, ORIENTATION_TAG >> 8, ORIENTATION_TAG & 0xff, 0, 3, 0, 0, 0, 1, 0, orientation, 0, 0]
  return orientation === 1 ? undefined : Uint8Array.of(...header, ...oneShort, 0, 0, 0, 0)
}
