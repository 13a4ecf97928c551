/**
 * Lower bounds from the distances of all corners to a few far ones, by the triangle inequality (Goldberg and Harrelson, 2005).
 */
import { MinHeap } from '../../base/min-heap.js'
import type { TautGraph } from './taut-graph.js'

export const MOST_LANDMARKS = 12
const LEAST_LANDMARKS = 2
/** Each landmark takes a pass over all lines. Many lines mean open ground, where the straight distance is a good bound anyway. */
const MOST_LINES_PASSED = 2 ** 23
/** A search uses only the bounds that are highest at its start. More cost more time than they save. */
const BOUNDS_USED = 6
/** A connected part with fewer corners is quick to search without landmarks. */
const LEAST_CORNERS = 32

export interface CornerLandmarks {
  readonly perCorner: number
  /** The distances of each corner, or NaN where its part has no landmarks. */
  readonly table: Float64Array
}

const NO_LANDMARKS: CornerLandmarks = { perCorner: 0, table: new Float64Array(0) }

/** The graph must be complete. */
export function measureLandmarks(graph: TautGraph): CornerLandmarks {
  const affordable = Math.floor(MOST_LINES_PASSED / graph.lineCount)
  const perCorner = Math.max(LEAST_LANDMARKS, Math.min(MOST_LANDMARKS, affordable))
  const { count } = graph.corners
  const table = new Float64Array(count * perCorner).fill(Number.NaN)
  const distances = new Float64Array(count).fill(Infinity)
  const toNearest = new Float64Array(count)
  for (let seed = 0; seed < count; seed++) {
    if (distances[seed] < Infinity) continue
    const part = spread(graph, seed, distances)
    if (part.length < LEAST_CORNERS) continue
    let farthest = part[part.length - 1]
    for (const corner of part) toNearest[corner] = Infinity
    for (let landmark = 0; landmark < perCorner; landmark++) {
      for (const corner of part) distances[corner] = Infinity
      spread(graph, farthest, distances)
      for (const corner of part) {
        table[corner * perCorner + landmark] = distances[corner]
        toNearest[corner] = Math.min(toNearest[corner], distances[corner])
      }
      for (const corner of part) if (toNearest[corner] > toNearest[farthest]) farthest = corner
    }
  }
  return { perCorner, table }
}

/** What the landmarks tell one search about the way from a corner to its goals. */
export class LandmarkBounds {
  private landmarks = NO_LANDMARKS
  /** Bound 2i is its offset less the distance to landmark i, and bound 2i + 1 is its offset plus that distance. */
  private readonly offsets = new Float64Array(2 * MOST_LANDMARKS)
  private readonly atStart = new Float64Array(2 * MOST_LANDMARKS)
  private readonly used = new Int32Array(BOUNDS_USED)
  private usedCount = 0

  reset(landmarks: CornerLandmarks | undefined): void {
    this.landmarks = landmarks ?? NO_LANDMARKS
    this.offsets.fill(Infinity)
    this.usedCount = 0
  }

  /** Takes in a corner that sees a goal `rest` away. */
  addExit(corner: number, rest: number): void {
    const { offsets } = this
    const { perCorner, table } = this.landmarks
    for (let landmark = 0; landmark < perCorner; landmark++) {
      const distance = table[corner * perCorner + landmark]
      if (rest + distance < offsets[2 * landmark]) offsets[2 * landmark] = rest + distance
      if (rest - distance < offsets[2 * landmark + 1]) offsets[2 * landmark + 1] = rest - distance
    }
  }

  /** Picks the bounds that are highest at a corner, once all exits are in. */
  chooseAt(corner: number): void {
    const { atStart } = this
    const count = 2 * this.landmarks.perCorner
    for (let bound = 0; bound < count; bound++) atStart[bound] = this.boundAt(bound, corner)
    while (this.usedCount < Math.min(BOUNDS_USED, count)) {
      let highest = 0
      for (let bound = 1; bound < count; bound++) if (atStart[bound] > atStart[highest]) highest = bound
      this.used[this.usedCount++] = highest
      atStart[highest] = -Infinity
    }
  }

  /** The highest of `estimate` and the chosen bounds. */
  raise(estimate: number, corner: number): number {
    let highest = estimate
    for (let at = 0; at < this.usedCount; at++) {
      const value = this.boundAt(this.used[at], corner)
      if (value > highest) highest = value
    }
    return highest
  }

  private boundAt(bound: number, corner: number): number {
    const { perCorner, table } = this.landmarks
    return this.offsets[bound] + (2 * (bound & 1) - 1) * table[corner * perCorner + (bound >> 1)]
  }
}

/** Dijkstra's algorithm. Returns the corners that it reached, nearest first. */
function spread({ bounds, heads, lengths }: TautGraph, from: number, distances: Float64Array): number[] {
  const reached: number[] = []
  const open = new MinHeap()
  distances[from] = 0
  open.push(from, 0)
  while (open.size > 0) {
    const distance = open.topKey
    const corner = open.pop()
    if (distance > distances[corner]) continue
    reached.push(corner)
    for (let line = bounds[2 * corner], end = bounds[2 * corner + 1]; line < end; line++) {
      if (distance + lengths[line] >= distances[heads[line]]) continue
      distances[heads[line]] = distance + lengths[line]
      open.push(heads[line], distance + lengths[line])
    }
  }
  return reached
}
