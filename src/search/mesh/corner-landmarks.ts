import type { TangentGraph } from '../../nav/mesh/tangent-graph.js'
import { flood } from '../core/flood.js'
import { Landmarks, placeLandmarks } from '../core/landmarks.js'

const MOST_CORNER_LANDMARKS = 16
const LEAST_LANDMARKS = 2
/** Each landmark takes a pass over all lines. Many lines mean open ground, where the straight distance is a good bound anyway. */
const MOST_LINES_PASSED = 2 ** 23
/** A connected part with fewer corners is quick to search without landmarks. */
const LEAST_CORNERS = 32

/** The landmarks of a graph, with the version of the walls that they hold for. They count its lines, and not its arcs. */
const kept = /* @__PURE__ */ new WeakMap<TangentGraph, { landmarks: Landmarks; version: number }>()

export function landmarksOf(graph: TangentGraph): Landmarks | undefined {
  const known = kept.get(graph)
  return known?.version === graph.navMesh.walls.version ? known.landmarks : undefined
}

export function keepLandmarks(graph: TangentGraph, landmarks: Landmarks): void {
  kept.set(graph, { landmarks, version: graph.navMesh.walls.version })
}

/** All corners of a graph's floor, in an order that depends on its walls alone. */
export function allCornersOf({ navMesh }: TangentGraph): number[] {
  navMesh.load(navMesh.walls.bounds)
  return navMesh.corners.list()
}

/** Finds all lines and places landmarks, unless the lines are too many to keep. */
export function prepareGraph(graph: TangentGraph): void {
  if (landmarksOf(graph) !== undefined) return
  const corners = allCornersOf(graph)
  if (!graph.complete(corners)) return
  const affordable = Math.floor(MOST_LINES_PASSED / graph.lineCount)
  const { limit } = graph.navMesh.corners
  const landmarks = new Landmarks(limit, Math.max(LEAST_LANDMARKS, Math.min(MOST_CORNER_LANDMARKS, affordable)), 64)
  const distances = new Float64Array(limit).fill(Infinity)
  const ranks = new Int32Array(limit)
  for (const [rank, corner] of corners.entries()) ranks[corner] = rank
  const arcs = { bounds: graph.bounds, others: graph.heads, costs: graph.lengths }
  const spread = (from: number): number[] => flood(arcs, from, 'out', { first: 0, costs: distances })
  for (const seed of corners) {
    if (distances[seed] < Infinity) continue
    const part = spread(seed).sort((a, b) => ranks[a] - ranks[b])
    if (part.length < LEAST_CORNERS) continue
    placeLandmarks(landmarks, part, (from) => {
      for (const corner of part) distances[corner] = Infinity
      spread(from)
      return distances
    })
  }
  keepLandmarks(graph, landmarks)
}
