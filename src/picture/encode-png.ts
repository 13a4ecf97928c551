// Frames a picture as a PNG file. fast-png takes no deflater, and is several times slower than with Node's zlib.

import { crc32 } from '@exodus/bytes/crc.js'
import { joinBytes } from '../base/arrays.js'
import type { Pixels } from './pixels.js'

/** Red, green and blue, each from 0 to 255. */
export type Rgb = readonly [number, number, number]

/** A picture of at most 256 colors: row by row from the top, one index into the palette a pixel. */
export interface IndexedPicture {
  width: number
  height: number
  indexes: Uint8Array
  palette: readonly Rgb[]
  /** Plain ASCII, kept near the start of the file. */
  comment?: string
}

/** Compresses to the zlib format. */
export type Deflate = (bytes: Uint8Array) => Uint8Array

const SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a)
const BIT_DEPTH = 8
const PALETTE_COLOR_TYPE = 3
const RGBA_COLOR_TYPE = 6

export function encodePng(
  { width, height, indexes, palette, comment }: IndexedPicture,
  deflate: Deflate,
): Uint8Array<ArrayBuffer> {
  return joinBytes([
    SIGNATURE,
    header(width, height, PALETTE_COLOR_TYPE),
    ...(comment === undefined ? [] : [pngChunk('tEXt', new TextEncoder().encode(`Comment\0${comment}`))]),
    pngChunk('PLTE', Uint8Array.from(palette.flat())),
    pngChunk('IDAT', deflate(rowsOf(indexes, width, height))),
    pngChunk('IEND', new Uint8Array()),
  ])
}

/** In full color, with transparency. */
export function encodePixels({ width, height, data }: Pixels, deflate: Deflate): Uint8Array<ArrayBuffer> {
  return joinBytes([
    SIGNATURE,
    header(width, height, RGBA_COLOR_TYPE),
    pngChunk('IDAT', deflate(rowsOf(data, 4 * width, height))),
    pngChunk('IEND', new Uint8Array()),
  ])
}

function header(width: number, height: number, colorType: number): Uint8Array {
  return pngChunk('IHDR', joinBytes([uint32(width), uint32(height), Uint8Array.of(BIT_DEPTH, colorType, 0, 0, 0)]))
}

/** Each row opens with its filter. None, which is 0, suits a palette or a drawing best. */
function rowsOf(bytes: Pixels['data'], rowBytes: number, height: number): Uint8Array {
  const rows = new Uint8Array((rowBytes + 1) * height)
  for (let y = 0; y < height; y++) rows.set(bytes.subarray(y * rowBytes, (y + 1) * rowBytes), y * (rowBytes + 1) + 1)
  return rows
}

export function pngChunk(type: string, data: Uint8Array): Uint8Array {
  const body = joinBytes([new TextEncoder().encode(type), data])
  return joinBytes([uint32(data.length), body, uint32(crc32(body))])
}

function uint32(value: number): Uint8Array {
  return Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value)
}
