/** Finds the zoom at which a plan's doors are as wide as the network knows them, by asking it of ever better samples. */

import { type Bounds, clamped } from '../../geometry/bounds.js'
import type { Point } from '../../geometry/point.js'
import type { Pixels } from '../pixels.js'
import { levelAtShare } from '../threshold.js'
import { doorWidthsOf, USUAL_DOOR } from './doors.js'
import { DOOR, usualWidthOf, WALL } from './findings.js'
import { type Labeling, label, MOST_STEPS } from './labeling.js'
import type { Network } from './network.js'
import { resample } from './resample.js'

/** In pixels: the side of a sample. */
const SAMPLE = 480
const MOST_SAMPLES = 5
/** In steps too large, by the network's guess: where doors are worth measuring. */
const NEAR = [-1, 4]
/** In steps: the most by which their width changes the zoom. */
const MOST_CORRECTION = 3
/** In steps: by how much the network takes a bare plan for larger than it is. */
const BARE_EXCESS = 2
/** A sample with fewer pixels of wall says nothing, so the next is so many steps larger. */
const FEWEST_VOTES = 300
const BLIND_STEPS = 5
/** The most that a picture is enlarged, and the most pixels that it may then have, in itself or as a share of its own. */
const MOST_ZOOM = 5
const MOST_PIXELS = 14e6
/** It is never shrunk to fewer, which hold a room of some five doors by five. */
const LEAST_PIXELS = 15_000
const STEP = Math.sqrt(Math.SQRT2)

/** By multiplying, as `**` differs between engines. */
function zoomOf(steps: number): number {
  let zoom = 1
  for (let step = 0; step < Math.abs(steps); step++) zoom *= STEP
  return steps % 4 === 0 ? (steps < 0 ? 1 / Math.round(zoom) : Math.round(zoom)) : steps < 0 ? 1 / zoom : zoom
}

export function wholeAt({ width, height }: Pixels, zoom: number): Bounds {
  return {
    left: 0,
    top: 0,
    right: Math.max(1, Math.round(width * zoom)),
    bottom: Math.max(1, Math.round(height * zoom)),
  }
}

export async function findZoom(network: Network, pixels: Pixels, isInverted: boolean): Promise<number> {
  const area = pixels.width * pixels.height
  const stepsFor = (most: number): number => {
    let steps = 0
    while (zoomOf(steps) <= MOST_ZOOM && area * zoomOf(steps) * zoomOf(steps) <= most) steps++
    while (zoomOf(steps) > MOST_ZOOM || area * zoomOf(steps) * zoomOf(steps) > most) steps--
    return steps
  }
  const [least, overview, most] = [LEAST_PIXELS, SAMPLE * SAMPLE, Math.max(MOST_PIXELS, area)].map(stepsFor)
  let [steps, center] = [overview, { x: pixels.width / 2, y: pixels.height / 2 }]
  for (let sample = 0; sample < MOST_SAMPLES; sample++) {
    const zoom = zoomOf(steps)
    const part = steps <= overview ? wholeAt(pixels, zoom) : sampleAt(wholeAt(pixels, zoom), center, zoom)
    const labeling = await label(network, resample(pixels, zoom, part, isInverted))
    const excess = medianVote(labeling)
    if (sample === 0 && excess !== undefined) center = busiestOf(labeling, zoom)
    const isNear = excess !== undefined && excess >= NEAR[0] && excess <= NEAR[1]
    const measured = isNear ? stepsByDoors(labeling, excess) : undefined
    const next = clamped(steps + (measured ?? stepsByGuess(excess)), least, most)
    if (excess === undefined && (sample > 1 || next === steps)) return zoomOf(overview)
    if (isNear || next === steps) return zoomOf(next)
    steps = next
  }
  return zoomOf(steps)
}

function sampleAt({ right, bottom }: Bounds, { x, y }: Point, zoom: number): Bounds {
  const [left, top] = [x, y].map((middle, axis) =>
    Math.max(0, Math.min([right, bottom][axis] - SAMPLE, Math.round(middle * zoom - SAMPLE / 2))),
  )
  return { left, top, right: Math.min(right, left + SAMPLE), bottom: Math.min(bottom, top + SAMPLE) }
}

/** It shrinks a picture by less than the guess, since walls that are shrunk too far vanish. */
function stepsByGuess(excess: number | undefined): number {
  return excess === undefined ? BLIND_STEPS : excess < 0 ? -excess : -Math.max(0, excess - BARE_EXCESS)
}

/** The network's guess of a scale is rough, but near the right one it finds doors that can be measured. */
function stepsByDoors(labeling: Labeling, excess: number): number | undefined {
  const width = usualWidthOf(doorWidthsOf(labeling))
  if (width === undefined) return undefined
  let steps = -MOST_CORRECTION
  // In too large a picture, the gaps of hatching pass for small doors.
  while (steps < MOST_CORRECTION - Math.max(0, excess) && width * zoomOf(steps) * Math.sqrt(STEP) < USUAL_DOOR) steps++
  return steps
}

function medianVote({ scaleVotes }: Labeling): number | undefined {
  const isBlind = scaleVotes.reduce((sum, votes) => sum + votes) < FEWEST_VOTES
  return isBlind ? undefined : levelAtShare(scaleVotes, 0.5) - MOST_STEPS
}

/** In the picture's own pixels: the middle of the square, an eighth of a sample wide, with the most walls and doors. */
function busiestOf({ width, height, data }: Labeling, zoom: number): Point {
  const side = SAMPLE / 8
  const columns = Math.ceil(width / side)
  const counts = new Int32Array(columns * Math.ceil(height / side))
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width - 1; x++) {
      const [own, next] = [data[y * width + x], data[y * width + x + 1]]
      // Edges count, so that a solid block does not win.
      if ((own === WALL && next !== WALL) || own === DOOR)
        counts[Math.floor(y / side) * columns + Math.floor(x / side)]++
    }
  const best = counts.indexOf(counts.reduce((a, b) => Math.max(a, b)))
  return { x: (((best % columns) + 0.5) * side) / zoom, y: ((Math.floor(best / columns) + 0.5) * side) / zoom }
}
