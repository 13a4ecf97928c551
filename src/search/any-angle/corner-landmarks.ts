/**
 * Lower bounds from the distances of all corners to a few far ones, by the triangle inequality (Goldberg and Harrelson, 2005).
 */
import { MinHeap } from '../../base/min-heap.js'
import type { TautGraph } from './taut-graph.js'

export const LANDMARK_COUNT = 12
/** A connected part with fewer corners is quick to search without landmarks. */
const LEAST_CORNERS = 32

/** `LANDMARK_COUNT` distances for each corner of a complete graph, or NaN where its part has no landmarks. */
export function measureLandmarks(graph: TautGraph): Float64Array {
  const { count } = graph.corners
  const table = new Float64Array(count * LANDMARK_COUNT).fill(Number.NaN)
  const distances = new Float64Array(count).fill(Infinity)
  const toNearest = new Float64Array(count)
  for (let seed = 0; seed < count; seed++) {
    if (distances[seed] < Infinity) continue
    const part = spread(graph, seed, distances)
    if (part.length < LEAST_CORNERS) continue
    let farthest = part[part.length - 1]
    for (const corner of part) toNearest[corner] = Infinity
    for (let landmark = 0; landmark < LANDMARK_COUNT; landmark++) {
      for (const corner of part) distances[corner] = Infinity
      spread(graph, farthest, distances)
      for (const corner of part) {
        table[corner * LANDMARK_COUNT + landmark] = distances[corner]
        toNearest[corner] = Math.min(toNearest[corner], distances[corner])
      }
      for (const corner of part) if (toNearest[corner] > toNearest[farthest]) farthest = corner
    }
  }
  return table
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
