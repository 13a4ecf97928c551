// Signs that no level below which all is wall suits a picture. Each looks at the histogram or a small sample.

import { square } from '../base/math.js'
import type { Raster } from './raster.js'

/** A picture with more wall than this share is more likely a light drawing on a dark ground. */
const INVERTED_SHARE = 0.7
/** The picture is cut into this many patches each way, and each is sampled at this many points each way. */
const [PATCHES, POINTS] = [12, 8]
/** In levels of 255: how much darker than shaded paper the ink on it is. */
const INK_CONTRAST = 24
/** So many patches of shaded drawing are more than a dark ornament. */
const LEAST_SHADED_PATCHES = 4
/** Paper is flat: it varies by less than this share of the contrast of its ink. The gray among small letters is not. */
const FLAT_SHARE = 0.25
/** Paper is in shade if it is darker than this share of the lightest. */
const SHADE_SHARE = 0.85
/** A threshold is safe within this share of the contrast from halfway between ink and paper. */
const SAFE_SHARE = 0.25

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
  for (let patch = 0; patch < square(PATCHES); patch++) {
    const levels = samplePatch(gray, patch, PATCHES)
    if (levels[levels.length - 1] < threshold && levels[levels.length >> 1] - levels[0] >= INK_CONTRAST) shaded++
  }
  return shaded >= LEAST_SHADED_PATCHES
}

/** A weaker sign: the paper is lighter under some strokes than under others, and somewhere the threshold misses them. */
export function mayBeUnevenlyLit(gray: Raster, counts: Int32Array, threshold: number): boolean {
  const patches = Math.min(2 * PATCHES, Math.floor(Math.min(gray.width, gray.height) / (2 * POINTS)))
  if (counts.filter((count) => count > 0).length < 4) return false
  const inked = Array.from({ length: square(patches) }, (_, patch) => samplePatch(gray, patch, patches))
    .map((levels) => ({ ink: levels[1], paper: levels[levels.length >> 1], lightest: levels[levels.length - 4] }))
    .filter(({ ink, paper, lightest }) => paper - ink >= INK_CONTRAST && lightest - paper < FLAT_SHARE * (paper - ink))
  const lightest = Math.max(...inked.map(({ paper }) => paper))
  const isMissed = ({ ink, paper }: (typeof inked)[number]): boolean =>
    Math.abs(threshold - (ink + paper) / 2) > SAFE_SHARE * (paper - ink)
  return inked.some(({ paper }) => paper < SHADE_SHARE * lightest) && inked.some(isMissed)
}

/** From dark to light. The points lie on a slanted grid, each in a row and a column of its own, so that thin lines are met. */
function samplePatch({ width, height, data }: Raster, patch: number, patches: number): Uint8Array {
  const [column, row] = [patch % patches, Math.floor(patch / patches)]
  const levels = new Uint8Array(square(POINTS))
  for (let point = 0; point < levels.length; point++) {
    const across = point / levels.length
    const down = ((point % POINTS) + across) / POINTS
    const x = Math.floor(((column + across) * width) / patches)
    levels[point] = data[Math.floor(((row + down) * height) / patches) * width + x]
  }
  return levels.sort()
}
