/** A picture as the network is to see it: at some zoom, dark on light, and no paler than it need be. */

import type { Bounds } from '../../geometry/bounds.js'
import type { Pixels } from '../pixels.js'
import { stretched } from './contrast.js'

/** Red, green and blue for each pixel. */
export interface RgbPicture {
  readonly width: number
  readonly height: number
  readonly data: Uint8ClampedArray
}

/** For each new pixel along one axis: the first of the old ones under it, and the share of each. */
interface Taps {
  readonly firsts: Int32Array
  readonly count: number
  readonly shares: Float32Array
}

/** Each new pixel is the mean of a box that is at least an old pixel wide, so enlarging interpolates. */
function tapsOf(oldLength: number, zoom: number, start: number, end: number): Taps {
  const box = Math.min(oldLength, Math.max(1, 1 / zoom))
  const count = Math.min(oldLength, Math.ceil(box) + 1)
  const taps = { firsts: new Int32Array(end - start), count, shares: new Float32Array(count * (end - start)) }
  for (let at = 0; at < end - start; at++) {
    const low = Math.max(0, Math.min(oldLength - box, (start + at + 0.5) / zoom - box / 2))
    const first = Math.min(oldLength - count, Math.floor(low))
    taps.firsts[at] = first
    for (let tap = 0; tap < count; tap++)
      taps.shares[count * at + tap] =
        Math.max(0, Math.min(low + box, first + tap + 1) - Math.max(low, first + tap)) / box
  }
  return taps
}

/** `part` is in the new pixels, and its right and bottom are not included. Transparency is laid over white. */
export function resample({ width, height, data }: Pixels, zoom: number, part: Bounds, isInverted: boolean): RgbPicture {
  const [across, down] = [tapsOf(width, zoom, part.left, part.right), tapsOf(height, zoom, part.top, part.bottom)]
  const [columns, rows] = [across.firsts.length, down.firsts.length]
  const result = new Uint8ClampedArray(3 * columns * rows)
  const [first, end] = [across.firsts[0], across.firsts[columns - 1] + across.count]
  const inks = new Float32Array(3 * width)
  for (let row = 0; row < rows; row++) {
    inks.fill(0)
    for (let tap = 0; tap < down.count; tap++) {
      const share = down.shares[down.count * row + tap] / 255
      for (let x = first, at = 4 * ((down.firsts[row] + tap) * width + first); x < end && share > 0; x++, at += 4) {
        const weight = share * data[at + 3]
        inks[3 * x] += weight * (255 - data[at])
        inks[3 * x + 1] += weight * (255 - data[at + 1])
        inks[3 * x + 2] += weight * (255 - data[at + 2])
      }
    }
    fillRow(result.subarray(3 * row * columns), inks, across, isInverted)
  }
  return { width: columns, height: rows, data: stretched(result, columns) }
}

function fillRow(
  row: Uint8ClampedArray,
  inks: Float32Array,
  { firsts, count, shares }: Taps,
  isInverted: boolean,
): void {
  const [paper, sign] = isInverted ? [0, 1] : [255, -1]
  for (let column = 0; column < firsts.length; column++) {
    let red = 0
    let green = 0
    let blue = 0
    for (let tap = count * column, at = 3 * firsts[column]; tap < count * (column + 1); tap++, at += 3) {
      red += shares[tap] * inks[at]
      green += shares[tap] * inks[at + 1]
      blue += shares[tap] * inks[at + 2]
    }
    row[3 * column] = paper + sign * red
    row[3 * column + 1] = paper + sign * green
    row[3 * column + 2] = paper + sign * blue
  }
}
