/** Gives a picture the contrast of the generated plans: the darkest ink is black, and the paper is not dim. */
import { levelAtShare } from '../threshold.js'

/** The share of its pixels that a picture's darkest and lightest are judged by, and the most that their gap is widened. */
const INK_SHARE = 0.005
const MOST_GAIN = 8
const DIM_PAPER = 200
/** In levels: by how much one paper may be lighter in places. */
const UNEVEN_LIGHT = 55
/** In pixels: the side of the squares in which paper is sought beside ink. */
const BLOCK = 16
/** The paper is dim if it is so in this share of the squares that have ink. */
const PAPER_SHARE = 2 / 3

/** `data` has red, green and blue for each pixel, and is changed in place. */
export function stretched(data: Uint8ClampedArray, width: number): Uint8ClampedArray {
  const [lows, highs] = [new Int32Array(256), new Int32Array(256)]
  const [height, columns] = [data.length / 3 / width, Math.ceil(width / BLOCK)]
  const blockHighs = new Uint8Array(columns * Math.ceil(height / BLOCK))
  const blockLows = blockHighs.slice().fill(255)
  for (let y = 0, at = 0; y < height; y++)
    for (let x = 0, first = Math.floor(y / BLOCK) * columns; x < width; x++, at += 3) {
      const low = Math.min(data[at], data[at + 1], data[at + 2])
      const high = Math.max(data[at], data[at + 1], data[at + 2])
      const block = first + Math.floor(x / BLOCK)
      lows[low]++
      highs[high]++
      if (low < blockLows[block]) blockLows[block] = low
      if (high > blockHighs[block]) blockHighs[block] = high
    }
  const [darkest, lightest] = [levelAtShare(lows, INK_SHARE), levelAtShare(highs, 1 - INK_SHARE)]
  const lightestInk = darkest + Math.min((lightest - darkest) / 4, (levelAtShare(highs, 0.5) - darkest) / 2)
  // A dim plan may lie on a white sheet, which says nothing of its own paper.
  const paper = paperBesideInk(blockLows, blockHighs, lightestInk)
  const lit = lightest - paper > UNEVEN_LIGHT ? paper : lightest
  const white = lit < DIM_PAPER ? lit : 255
  const gain = Math.min(MOST_GAIN, 255 / (white - darkest))
  const levels = Uint8ClampedArray.from({ length: 256 }, (_, level) => 255 - gain * (white - level))
  for (let at = 0; at < data.length && gain > 1; at++) data[at] = levels[data[at]]
  return data
}

function paperBesideInk(lows: Uint8Array, highs: Uint8Array, lightestInk: number): number {
  const counts = new Int32Array(256)
  for (const [block, high] of highs.entries()) if (lows[block] <= lightestInk && high > lightestInk) counts[high]++
  return counts.some((count) => count > 0) ? levelAtShare(counts, PAPER_SHARE) : 255
}
