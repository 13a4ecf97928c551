// Splits gray into wall and floor. Otsu's method ("A threshold selection method from gray-level histograms", 1979)
// takes the level that leaves the most variance between the dark and the light class.
import type { Raster } from './raster.js'

/** In levels of 255: halfway between black and white. */
export const MIDDLE_LEVEL = 128

/** In levels of 255. Classes whose means are nearer than this are the grain of blank paper, not ink on it. */
const LEAST_CONTRAST = 24
/** Classes that explain this share of the variance are flat colors, however near. Split noise explains about 0.64. */
const FLAT_COLOR_SHARE = 0.9
/** In levels of 255. Flat colors nearer than this look like one. */
const LEAST_FLAT_CONTRAST = 6

/** How many pixels have each level. Pixels that are not 0 in `ignored` are left out. */
export function histogramOf({ width, data }: Raster, ignored?: Raster): Int32Array {
  const counts = new Int32Array(256)
  for (let first = 0; first < data.length; first += width) countRow(data, first, first + width, counts)
  if (ignored === undefined) return counts
  for (let index = 0; index < data.length; index++) if (ignored.data[index] !== 0) counts[data[index]]--
  return counts
}

function countRow(data: Uint8Array, first: number, end: number, counts: Int32Array): void {
  for (let index = first; index < end; index++) counts[data[index]]++
}

/** The lowest level of the light class, or `undefined` if the picture is all of one shade. */
export function otsuThreshold(counts: Int32Array): number | undefined {
  const total = counts.reduce((sum, count) => sum + count, 0)
  const levelSum = counts.reduce((sum, count, level) => sum + count * level, 0)
  const variance = counts.reduce((sum, count, level) => sum + count * (level - levelSum / total) ** 2, 0) / total
  let best = { between: 0, contrast: 0, first: 0, last: 0 }
  for (let level = 1, dark = 0, darkSum = 0; level < 256; level++) {
    dark += counts[level - 1]
    darkSum += counts[level - 1] * (level - 1)
    if (dark === 0 || dark === total) continue
    const contrast = (levelSum - darkSum) / (total - dark) - darkSum / dark
    const between = (dark / total) * (1 - dark / total) * contrast ** 2
    if (between > best.between) best = { between, contrast, first: level, last: level }
    else if (between === best.between) best.last = level
  }
  const leastContrast = best.between > FLAT_COLOR_SHARE * variance ? LEAST_FLAT_CONTRAST : LEAST_CONTRAST
  // Unused levels all split alike, so the middle one is taken.
  return best.contrast < leastContrast ? undefined : (best.first + best.last) >> 1
}

/** 1 where the level is below the threshold, else 0. */
export function maskBelow({ width, height, data }: Raster, threshold: number): Raster {
  const mask = new Uint8Array(data.length)
  const limit = Math.ceil(threshold)
  for (let first = 0; first < data.length; first += width) maskRow(data, first, first + width, limit, mask)
  return { width, height, data: mask }
}

function maskRow(data: Uint8Array, first: number, end: number, limit: number, mask: Uint8Array): void {
  // The sign bit in place of a comparison: in a fine maze, a branch on darkness is mispredicted half the time.
  for (let index = first; index < end; index++) mask[index] = (data[index] - limit) >>> 31
}
