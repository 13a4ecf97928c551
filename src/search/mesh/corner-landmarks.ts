import { hypot } from '../../base/math.js'
import { ARC_SIZE, START } from '../../geometry/mesh/corners.js'
import type { Point } from '../../geometry/point.js'
import { MOST_LINES, type TangentGraph } from '../../nav/mesh/tangent-graph.js'
import { flood } from '../core/flood.js'
import { LandmarkBounds, Landmarks, placeLandmarks } from '../core/landmarks.js'
import {
  type CornerEstimator,
  type FloorTargets,
  type PreparedCorners,
  preparedCorners,
  preparedFor,
} from './mesh-targets.js'

const MOST_CORNER_LANDMARKS = 16
const LEAST_LANDMARKS = 2
/** Each landmark takes a pass over all lines. Many lines mean open ground, where the straight distance is a good bound anyway. */
const MOST_LINES_PASSED = 1 << 23
/** A connected part with fewer corners is quick to search without landmarks. */
const LEAST_CORNERS = 32
/** How many of the landmarks' bounds a search reads for each target. */
const BOUNDS_USED = 8
/** With more goals and links than this on a floor, the looks from all of them would cost more than landmarks save. */
const MOST_BOUNDED = 16

/** They count a graph's lines, and not its arcs. */
class CornerLandmarks implements PreparedCorners {
  readonly version: number

  constructor(
    private readonly graph: TangentGraph,
    readonly landmarks: Landmarks,
  ) {
    this.version = graph.navMesh.walls.version
  }

  estimatorFor(here: FloorTargets, corner: number): CornerEstimator | undefined {
    const { graph } = this
    // The landmarks know only the ways along tangents, and the way on from a zone to its middle need not be one.
    if (here.zones.length > 0 || here.targets.length > MOST_BOUNDED) return undefined
    const aims: BoundedTarget[] = []
    for (const target of here.targets) {
      if (target.site === undefined) continue
      const [fan, bounds] = [target.fan(here), new LandmarkBounds(this.landmarks)]
      for (let at = 0; at < fan.length; at += 3) bounds.addExit(fan[at] >> 1, fan[at + 1])
      aims.push({ x: target.point.x, y: target.point.y, rest: target.rest, bounds: bounds.choose(corner, BOUNDS_USED) })
    }
    return (corner) => {
      const { arcs } = graph.navMesh.corners
      let least = Infinity
      for (let at = 0; at < aims.length; at++) {
        const { x, y, rest, bounds } = aims[at]
        const straight = hypot(arcs[ARC_SIZE * corner] - x, arcs[ARC_SIZE * corner + 1] - y)
        const cost = rest + bounds.raise(straight - graph.radius, corner)
        if (cost < least) least = cost
      }
      return Math.max(0, least)
    }
  }
}

/** A target, and what is left to pay there. */
interface BoundedTarget extends Point {
  readonly rest: number
  readonly bounds: LandmarkBounds
}

export function landmarksOf(graph: TangentGraph): Landmarks | undefined {
  return (preparedFor(graph) as CornerLandmarks | undefined)?.landmarks
}

export function keepLandmarks(graph: TangentGraph, landmarks: Landmarks): void {
  preparedCorners.set(graph, new CornerLandmarks(graph, landmarks))
}

/** All corners of a graph's floor, in an order that depends on its walls alone. */
export function allCornersOf({ navMesh }: TangentGraph): number[] {
  navMesh.load(navMesh.walls.bounds)
  const { corners } = navMesh
  const by = (a: number, b: number, field: number): number =>
    corners.arcs[ARC_SIZE * a + field] - corners.arcs[ARC_SIZE * b + field]
  return Array.from({ length: corners.limit }, (_, corner) => corner)
    .filter((corner) => corners.has(corner))
    .sort((a, b) => by(a, b, 1) || by(a, b, 0) || by(a, b, START) || by(a, b, START + 1))
}

/** Finds the lines of some corners, and keeps only the free ones. Returns their number, or `Infinity` if they are too many. */
export function completeLines(graph: TangentGraph, corners: readonly number[]): number {
  let count = 0
  for (const corner of corners) {
    if (graph.lines.top > MOST_LINES) return Infinity
    graph.update(corner)
    const { lines } = graph
    lines.filter(corner, (line) => graph.isFree(corner, line))
    count += lines.bounds[2 * corner + 1] - lines.bounds[2 * corner]
  }
  return count
}

/** Finds all lines and places landmarks, unless the lines are too many to keep. */
export function prepareGraph(graph: TangentGraph): void {
  if (landmarksOf(graph) !== undefined) return
  const corners = allCornersOf(graph)
  const affordable = Math.floor(MOST_LINES_PASSED / completeLines(graph, corners))
  if (affordable === 0) return
  const { limit } = graph.navMesh.corners
  const landmarks = new Landmarks(limit, Math.max(LEAST_LANDMARKS, Math.min(MOST_CORNER_LANDMARKS, affordable)), 64)
  const distances = new Float64Array(limit).fill(Infinity)
  const ranks = new Int32Array(limit)
  for (const [rank, corner] of corners.entries()) ranks[corner] = rank
  const arcs = { bounds: graph.lines.bounds, others: graph.lines.heads, costs: graph.lines.lengths }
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
