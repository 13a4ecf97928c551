import type { TautGraph } from '../../nav/mesh/taut-graph.js'
import { flood } from '../core/flood.js'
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
  const arcs = { bounds: graph.bounds, others: graph.heads, costs: graph.lengths }
  const spread = (from: number): number[] => flood(arcs, from, 'out', { first: 0, costs: distances })
  for (let seed = 0; seed < count; seed++) {
    if (distances[seed] < Infinity) continue
    const part = spread(seed)
    if (part.length < LEAST_CORNERS) continue
    placeLandmarks(landmarks, part, (from) => {
      for (const corner of part) distances[corner] = Infinity
      spread(from)
      return distances
    })
  }
  return landmarks
}
