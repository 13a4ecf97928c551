// Signs that no level below which all is wall suits a picture. Each looks at the histogram or a small sample.
import type { Raster } from './raster.js'

/** A picture with more wall than this share is more likely a light drawing on a dark ground. */
const INVERTED_SHARE = 0.7
/** The picture is cut into this many patches each way, and each is sampled at this many points each way. */
const [PATCHES, POINTS] = [12, 8]
/** In levels of 255: how much darker than shaded paper the ink on it is. */
const INK_CONTRAST = 24
/** So many patches of shaded drawing are more than a dark ornament. */
const LEAST_SHADED_PATCHES = 4

/** Whether nearly all is dark, but not all. */
export function looksInverted(counts: Int32Array, threshold: number): boolean {
  const sumOf = (part: Int32Array): number => part.reduce((sum, count) => sum + count, 0)
  const share = sumOf(counts.subarray(0, threshold)) / sumOf(counts)
  return share > INVERTED_SHARE && share < 1
}

/** Whether some patches lie wholly below the threshold, and yet show ink on paper. */
export function looksUnevenlyLit(gray: Raster, counts: Int32Array, threshold: number): boolean {
  const darkShades = counts.subarray(0, threshold).filter((count) => count > 0).length
  if (darkShades < 2 || Math.min(gray.width, gray.height) < PATCHES * POINTS) return false
  let shaded = 0
  for (let patch = 0; patch < PATCHES ** 2; patch++) {
    const levels = samplePatch(gray, patch % PATCHES, Math.floor(patch / PATCHES)).sort()
    if (levels[levels.length - 1] < threshold && levels[levels.length >> 1] - levels[0] >= INK_CONTRAST) shaded++
  }
  return shaded >= LEAST_SHADED_PATCHES
}

/** The points lie on a slanted grid, each in a row and a column of its own, so that thin lines are met. */
function samplePatch({ width, height, data }: Raster, column: number, row: number): Uint8Array {
  const levels = new Uint8Array(POINTS ** 2)
  for (let point = 0; point < levels.length; point++) {
    const across = point / levels.length
    const down = ((point % POINTS) + across) / POINTS
    const x = Math.floor(((column + across) * width) / PATCHES)
    levels[point] = data[Math.floor(((row + down) * height) / PATCHES) * width + x]
  }
  return levels
}
