import type { Pixels } from './pixels.js'
import type { Raster } from './raster.js'

// Rec. 601 luma, in thousandths.
const RED_WEIGHT = 299
const GREEN_WEIGHT = 587
const BLUE_WEIGHT = 114

/** The brightness of each pixel, from 0 to 255, with the picture laid over white. */
export function grayOf({ width, height, data }: Pixels): Raster {
  const gray = new Uint8Array(width * height)
  // A call for each row is optimized sooner than one long loop.
  for (let y = 0; y < height; y++) {
    grayRow(
      new DataView(data.buffer, data.byteOffset + 4 * y * width, 4 * width),
      gray.subarray(y * width, (y + 1) * width),
    )
  }
  return { width, height, data: gray }
}

function grayRow(row: DataView, gray: Uint8Array): void {
  for (let x = 0; x < gray.length; x++) {
    const color = overWhite(row.getInt32(4 * x, true))
    const luma = RED_WEIGHT * (color & 255) + GREEN_WEIGHT * ((color >> 8) & 255) + BLUE_WEIGHT * ((color >> 16) & 255)
    gray[x] = (luma + 500) / 1000
  }
}

/** Lays a pixel, with red in its lowest byte and alpha in its highest, over white. The result has no alpha. */
export function overWhite(pixel: number): number {
  const alpha = pixel >>> 24
  if (alpha === 255) return pixel & 0xffffff
  return (
    levelOverWhite(pixel & 255, alpha) |
    (levelOverWhite((pixel >> 8) & 255, alpha) << 8) |
    (levelOverWhite((pixel >> 16) & 255, alpha) << 16)
  )
}

export function levelOverWhite(level: number, alpha: number): number {
  return 255 - ((((255 - level) * alpha + 127) / 255) | 0)
}

/** 0 where the picture is opaque, 255 where it is clear. */
export function transparencyOf({ width, height, data }: Pixels): Raster {
  const levels = new Uint8Array(width * height)
  for (let index = 0; index < levels.length; index++) levels[index] = 255 - data[4 * index + 3]
  return { width, height, data: levels }
}

/** Makes a negative, in place. */
export function negate({ data }: Raster): void {
  for (let index = 0; index < data.length; index++) data[index] = 255 - data[index]
}
