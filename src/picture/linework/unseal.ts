/**
 * Opens a way into each labelled room that has none. A threshold, a sliding door or the arrow on a stair is a line like
 * any other, so the way crosses as little as it can of the lines that are unlike the walls, and never a wall.
 */

import { largestOf, piecesOf } from '../outside/pieces.js'
import { clearancesOf } from '../outside/rolling-ball.js'
import { FLOOR, OUTSIDE, WALL } from '../plan/findings.js'
import { RIM } from '../plan/labeling.js'
import { forEachPixel, where } from '../plan/masks.js'
import type { Raster } from '../raster.js'
import { BODY, METER } from './measures.js'

/** In pixels: the longest stretch of a way that may be too tight for a person. */
const MOST_CROSSED = 3 * METER
/** In pixels: half the width of the gap that is cut, which takes a wheelchair though the way hugs a jamb. */
const HALF_GAP = 0.6 * METER
const UNSEEN = -1

/** `firm` is 1 for what is surely wall. Returns a pixel of each gap that it has cut. */
export function unseal(labels: Raster, firm: Raster, marks: readonly number[]): number[] {
  const { width, data } = labels
  const shut = where(labels, WALL, OUTSIDE, RIM)
  const room = clearancesOf(shut, BODY + 1)
  const roomy = { ...labels, data: new Uint8Array(data.length).map((_, at) => Number(room[at] >= BODY)) }
  const main = largestOf(piecesOf(roomy, { byCorners: false }), ({ area }) => area)
  if (main === undefined) return []
  const bounds = { ...firm, data: shut.data.map((cell, at) => (data[at] === WALL ? firm.data[at] : cell)) }
  const leeway = clearancesOf(bounds, BODY + 1)

  // A breadth-first search in which only the tight pixels count.
  const parents = new Int32Array(data.length).fill(UNSEEN)
  let front: number[] = []
  forEachPixel(main, (pixel) => {
    parents[pixel] = pixel
    front.push(pixel)
  })
  for (let crossed = 0; crossed <= MOST_CROSSED; crossed++) {
    const next: number[] = []
    for (const pixel of front)
      for (const near of [pixel - 1, pixel + 1, pixel - width, pixel + width]) {
        if (parents[near] !== UNSEEN || leeway[near] < BODY) continue
        parents[near] = pixel
        ;(roomy.data[near] === 1 ? front : next).push(near)
      }
    front = next
  }

  const gaps: number[] = []
  for (const mark of marks) {
    let isInGap = false
    for (let pixel = mark; parents[pixel] !== UNSEEN && parents[pixel] !== pixel; ) {
      if (roomy.data[pixel] === 1) isInGap = false
      else if (cutRound(labels, firm, pixel) && !isInGap) {
        gaps.push(pixel)
        isInGap = true
      }
      // The way from here on is open for later rooms too.
      const parent = parents[pixel]
      parents[pixel] = pixel
      pixel = parent
    }
  }
  return gaps
}

/** Returns whether there was anything to cut. */
function cutRound({ width, data }: Raster, firm: Raster, middle: number): boolean {
  let hasCut = false
  for (let dy = -HALF_GAP; dy <= HALF_GAP; dy++)
    for (let dx = -HALF_GAP; dx <= HALF_GAP; dx++) {
      const pixel = middle + dy * width + dx
      if (dx * dx + dy * dy > HALF_GAP * HALF_GAP || data[pixel] !== WALL || firm.data[pixel] === 1) continue
      // Nothing is cut behind a wall.
      let isInSight = true
      for (let step = 1; step < HALF_GAP && isInSight; step++)
        isInSight =
          firm.data[middle + Math.round((dy * step) / HALF_GAP) * width + Math.round((dx * step) / HALF_GAP)] === 0
      if (isInSight) data[pixel] = FLOOR
      hasCut ||= isInSight
    }
  return hasCut
}
