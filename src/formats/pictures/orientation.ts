// Node turns a WebP by its EXIF orientation, and Chromium does not. So no decoder gets to see it, and it is applied here.
import type { Pixels } from '../../picture/pixels.js'
import { hasMark } from './kind.js'
import { tiffTagOf } from './tiff-tags.js'

export const ORIENTATION_TAG = 274
const FIRST_CHUNK_AT = 12
/** A chunk's type and length, four bytes each. */
const CHUNK_HEADER_BYTES = 8
const FLAGS_AT = 20
const HAS_EXIF = 8
/** Some writers open the chunk with this, as in a JPEG. */
export const EXIF_MARK = 'Exif\0\0'

/** A WebP's orientation, from 1 to 8, and the file without it. */
export function takeOrientation(bytes: Uint8Array): { orientation: number; bytes: Uint8Array } {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength)
  for (let at = FIRST_CHUNK_AT; at + CHUNK_HEADER_BYTES <= bytes.length; ) {
    const [start, length] = [at + CHUNK_HEADER_BYTES, view.getUint32(at + 4, true)]
    if (hasMark(bytes, 'EXIF', at)) {
      const exif = bytes.subarray(start + (hasMark(bytes, EXIF_MARK, start) ? EXIF_MARK.length : 0), start + length)
      const bare = new Uint8Array(bytes)
      bare.set(new TextEncoder().encode('JUNK'), at)
      if (hasMark(bytes, 'VP8X', FIRST_CHUNK_AT)) bare[FLAGS_AT] &= ~HAS_EXIF
      return { orientation: tiffTagOf(exif, ORIENTATION_TAG) ?? 1, bytes: bare }
    }
    at = start + length + (length & 1)
  }
  return { orientation: 1, bytes }
}

export function turnedUpright(pixels: Pixels, orientation: number): Pixels {
  if (orientation < 2 || orientation > 8) return pixels
  const isOnItsSide = orientation > 4
  const [mirrorsX, mirrorsY] = [[2, 3, 7, 8].includes(orientation), [3, 4, 6, 7].includes(orientation)]
  const [width, height] = isOnItsSide ? [pixels.height, pixels.width] : [pixels.width, pixels.height]
  const data = new Uint8Array(pixels.data.length)
  for (let y = 0, from = 0; y < pixels.height; y++) {
    const down = mirrorsY ? pixels.height - 1 - y : y
    for (let x = 0; x < pixels.width; x++) {
      const across = mirrorsX ? pixels.width - 1 - x : x
      const to = 4 * (isOnItsSide ? across * width + down : down * width + across)
      for (let channel = 0; channel < 4; channel++) data[to + channel] = pixels.data[from++]
    }
  }
  return { width, height, data }
}
