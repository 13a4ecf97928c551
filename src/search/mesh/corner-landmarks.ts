import { MinHeap } from '../../base/min-heap.js'
import type { TautGraph } from '../../nav/mesh/taut-graph.js'
import { Landmarks, placeLandmarks } from '../core/landmarks.js'

const MOST_CORNER_LANDMARKS = 12
const LEAST_LANDMARKS = 2
/** Each landmark takes a pass over all lines. Many lines mean open ground, where the straight distance is a good bound anyway. */
const MOST_LINES_PASSED = 2 ** 23
/** A connected part with fewer corners is quick to search without landmarks. */
const LEAST_CORNERS = 32

/** The graph must be complete. */
export function measureLandmarks(graph: TautGraph): Landmarks {
  const affordable = Math.floor(MOST_LINES_PASSED / graph.lineCount)
  const { count } = graph.corners
  const landmarks = new Landmarks(count, Math.max(LEAST_LANDMARKS, Math.min(MOST_CORNER_LANDMARKS, affordable)), 64)
  const distances = new Float64Array(count).fill(Infinity)
  for (let seed = 0; seed < count; seed++) {
    if (distances[seed] < Infinity) continue
    const part = spread(graph, seed, distances)
    if (part.length < LEAST_CORNERS) continue
    placeLandmarks(landmarks, part, (from) => {
      for (const corner of part) distances[corner] = Infinity
      spread(graph, from, distances)
      return distances
    })
  }
  return landmarks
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
