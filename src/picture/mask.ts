import type { Pixels } from './pixels.js'

/** Which pixels of a picture are dark. */
export interface Mask {
  /** For each row, one byte a pixel: 1 is dark, 0 is light. */
  rows: Uint8Array[]
  darkCount: number
  /** How many pixels are far from both black and white, so that the threshold decided them. */
  midtoneCount: number
}

/** In levels of brightness, of 255. Pixels this near to black or white count as such. */
const PURE_RANGE = 32

// Rec. 601 luma, in 256ths.
const RED_WEIGHT = 77
const GREEN_WEIGHT = 150
const BLUE_WEIGHT = 29

/** Lays the picture over white and marks the pixels whose brightness, from 0 to 255, is below the threshold. */
export function maskDarkPixels({ width, height, data }: Pixels, threshold: number): Mask {
  const bits = new Uint8Array(width * height)
  const histogram = new Int32Array(256)
  const isDark = Uint8Array.from(histogram, (_, level) => (level < threshold ? 1 : 0))
  const rows = Array.from({ length: height }, (_, row) => bits.subarray(row * width, (row + 1) * width))
  rows.forEach((cells, row) => {
    maskRow(data, 4 * row * width, isDark, cells, histogram)
  })
  const count = (from: number, to: number): number => histogram.subarray(from, to).reduce((sum, n) => sum + n, 0)
  return { rows, darkCount: count(0, threshold), midtoneCount: count(PURE_RANGE, 256 - PURE_RANGE) }
}

function maskRow(
  data: Pixels['data'],
  start: number,
  isDark: Uint8Array,
  cells: Uint8Array,
  histogram: Int32Array,
): void {
  for (let column = 0, at = start; column < cells.length; column++, at += 4) {
    const luma = (RED_WEIGHT * data[at] + GREEN_WEIGHT * data[at + 1] + BLUE_WEIGHT * data[at + 2]) >> 8
    const level = 255 - ((((255 - luma) * data[at + 3] + 127) / 255) | 0)
    histogram[level]++
    cells[column] = isDark[level]
  }
}
