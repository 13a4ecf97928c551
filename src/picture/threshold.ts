// Splits gray into wall and floor. Otsu's method ("A threshold selection method from gray-level histograms", 1979)
// takes the level that leaves the most variance between the dark and the light class.

import { square } from '../base/math.js'
import type { Raster } from './raster.js'

/** In levels of 255: halfway between black and white. */
export const MIDDLE_LEVEL = 128

/** In levels of 255. Classes whose means are nearer than this are the grain of blank paper, not ink on it. */
const LEAST_CONTRAST = 24
/** Classes that explain this share of the variance are flat colors, however near. Split noise explains about 0.64. */
const FLAT_COLOR_SHARE = 0.9
/** In levels of 255. Flat colors nearer than this look like one. */
const LEAST_FLAT_CONTRAST = 6

/** The passes over all pixels take four at a time, and this many words a call, which gets them optimized early. */
const WORDS_PER_CALL = 1024
const EVEN_BYTES = 0x00ff00ff

/** How many pixels have each level. Pixels that are not 0 in `ignored` are left out. */
export function histogramOf({ data }: Raster, ignored?: Raster): Int32Array {
  const words = wordsOf(data)
  // A table for each byte of a word, so that a run of one level does not wait on one counter.
  const tables = new Int32Array(4 * 256)
  for (let first = 0; first < words.length; first += WORDS_PER_CALL) {
    countWords(words.subarray(first, first + WORDS_PER_CALL), tables)
  }
  const counts = new Int32Array(256)
  for (const [index, count] of tables.entries()) counts[index & 255] += count
  for (const level of data.subarray(4 * words.length)) counts[level]++
  if (ignored === undefined) return counts
  for (let index = 0; index < data.length; index++) if (ignored.data[index] !== 0) counts[data[index]]--
  return counts
}

function countWords(words: Int32Array, tables: Int32Array): void {
  for (let index = 0; index < words.length; index++) {
    const word = words[index]
    tables[word & 255]++
    tables[256 + ((word >> 8) & 255)]++
    tables[512 + ((word >> 16) & 255)]++
    tables[768 + (word >>> 24)]++
  }
}

/** The lowest level that, with the darker ones, makes up this share of the pixels. */
export function levelAtShare(counts: Int32Array, share: number): number {
  let left = share * counts.reduce((sum, count) => sum + count, 0)
  let level = 0
  for (; level < 255 && left > counts[level]; level++) left -= counts[level]
  return level
}

/** The lowest level of the light class, or `undefined` if the picture is all of one shade. */
export function otsuThreshold(counts: Int32Array): number | undefined {
  const total = counts.reduce((sum, count) => sum + count, 0)
  const levelSum = counts.reduce((sum, count, level) => sum + count * level, 0)
  const variance = counts.reduce((sum, count, level) => sum + count * square(level - levelSum / total), 0) / total
  let best = { between: 0, contrast: 0, first: 0, last: 0 }
  for (let level = 1, dark = 0, darkSum = 0; level < 256; level++) {
    dark += counts[level - 1]
    darkSum += counts[level - 1] * (level - 1)
    if (dark === 0 || dark === total) continue
    const contrast = (levelSum - darkSum) / (total - dark) - darkSum / dark
    const between = (dark / total) * (1 - dark / total) * square(contrast)
    if (between > best.between) best = { between, contrast, first: level, last: level }
    else if (between === best.between) best.last = level
  }
  const leastContrast = best.between > FLAT_COLOR_SHARE * variance ? LEAST_FLAT_CONTRAST : LEAST_CONTRAST
  // Unused levels all split alike, so the middle one is taken.
  return best.contrast < leastContrast ? undefined : (best.first + best.last) >> 1
}

/** 1 where the level is below the threshold, else 0. */
export function maskBelow({ width, height, data }: Raster, threshold: number): Raster {
  const mask = new Uint8Array(data)
  const words = wordsOf(mask)
  for (let first = 0; first < words.length; first += WORDS_PER_CALL) {
    maskWords(words.subarray(first, first + WORDS_PER_CALL), Math.ceil(threshold))
  }
  for (let index = 4 * words.length; index < mask.length; index++) mask[index] = data[index] < threshold ? 1 : 0
  return { width, height, data: mask }
}

/** With two levels in 16 bits each, adding 256 minus the limit carries into the ninth bit of those that reach it. */
function maskWords(words: Int32Array, limit: number): void {
  const addend = (256 - limit) * 0x00010001
  for (let index = 0; index < words.length; index++) {
    const even = (words[index] & EVEN_BYTES) + addend
    const odd = ((words[index] >> 8) & EVEN_BYTES) + addend
    words[index] = ((~even >> 8) & 0x00010001) | (~odd & 0x01000100)
  }
}

/** All whole words. Bytes that do not start at a word are copied. */
function wordsOf(bytes: Uint8Array): Int32Array {
  const { buffer, byteOffset, length } = bytes.byteOffset % 4 === 0 ? bytes : Uint8Array.from(bytes)
  return new Int32Array(buffer, byteOffset, length >> 2)
}
