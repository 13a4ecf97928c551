import { grown } from '../base/arrays.js'
import type { Point } from '../geometry/point.js'

/** The steps out of a node, or into it: the node at the other end of each, and its cost. */
export class Steps {
  nodes = new Int32Array(32)
  costs = new Float64Array(32)
  count = 0

  add(node: number, cost: number): void {
    if (this.count === this.nodes.length) {
      this.nodes = grown(this.nodes)
      this.costs = grown(this.costs)
    }
    this.nodes[this.count] = node
    this.costs[this.count++] = cost
  }
}

/** A way to measure the distance between two points. */
export type Metric = 'manhattan' | 'octile' | 'euclidean'

/** Also steps between hexagons, where x counts half cells along their lines, and y counts the lines. */
export type GridMetric = Metric | 'hexagonal'

/** Nodes and steps as one query sees them. The classic searches know nothing else, so each runs on every kind of map. */
export interface SearchGraph {
  /** Nodes are the whole numbers below this. Not all of them need be in use. */
  readonly nodeCount: number
  /** Whether a node is in use and the query's unit can stand on it. */
  fits(node: number): boolean
  /** Appends the steps that leave a node that fits. Their costs are finite and in world units. */
  stepsFrom(node: number, steps: Steps): void
  stepsInto(node: number, steps: Steps): void
  /** A new point, in world units. */
  positionOf(node: number): Point
  /** The metric that best suits how units move here. */
  readonly metric: Metric
  /** Which way north lies on the y axis. */
  readonly yAxis: 'down' | 'up'
}

/** For differences that are not negative. */
export function measure(metric: GridMetric, dx: number, dy: number, dz: number): number {
  if (metric === 'euclidean') return Math.sqrt(dx * dx + dy * dy + dz * dz)
  if (metric === 'manhattan') return dx + dy + dz
  if (metric === 'hexagonal') return dy + Math.max(0, (dx - dy) / 2)
  if (dz === 0) return dx + dy - (1 - Math.SQRT1_2) * (dx + dy - Math.abs(dx - dy))
  const longest = Math.max(dx, dy, dz)
  const shortest = Math.min(dx, dy, dz)
  return longest + (Math.SQRT2 - 1) * (dx + dy + dz - longest - shortest) + (Math.sqrt(3) - Math.SQRT2) * shortest
}
