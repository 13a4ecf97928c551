/**
 * The wavefront, or "water spilling" (Lee, 1961). It numbers the nodes wave by wave, each wave clockwise from north as
 * seen from the start, until it numbers the goal. The route leads back from there, always to the neighbor with the
 * lowest number. It has the fewest steps, whatever they cost.
 */

import { atan2 } from '../../base/math.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import type { SearchState } from '../core/search.js'
import { type Problem, TreeSearch } from '../core/tree-search.js'

/** In radians. Bearings are rounded to this, so that nodes in one line from the start tie and the nearer comes first. */
const BEARING_STEP = 1e-9

/** A node that the next wave covers. */
interface Wetted {
  node: number
  parent: number
  cost: number
  bearing: number
  distance: number
}

/** A node's number is its entry in the store. */
export class Wavefront extends TreeSearch {
  private readonly source: Point
  readonly #nextWave = new Map<number, Wetted>()

  constructor(problem: Problem) {
    super(problem)
    this.source = problem.graph.positionOf(problem.starts[0])
    if (problem.isGoal(problem.starts[0])) this.goal = 0
  }

  advance(limit: number): SearchState {
    while (this.goal < 0) {
      if (this.expanded < this.store.count) {
        if (this.expanded >= limit) return 'running'
        this.#spillFrom(this.expanded)
      } else if (this.#nextWave.size === 0) return 'exhausted'
      else this.#numberWave()
    }
    return 'found'
  }

  /** Nodes spill in order of their numbers, so the first to wet a node is its lowest neighbor. */
  #spillFrom(parent: number): void {
    const { store, source } = this
    const nextWave = this.#nextWave
    const { graph } = this.problem
    const steps = this.expand(parent)
    for (let at = 0; at < steps.count; at++) {
      const node = steps.nodes[at]
      if (store.find(node) >= 0 || nextWave.has(node)) continue
      const position = graph.positionOf(node)
      const north = graph.yAxis === 'up' ? position.y - source.y : source.y - position.y
      const turn = Math.round(atan2(position.x - source.x, north) / BEARING_STEP)
      const bearing = turn < 0 ? turn + Math.round((2 * Math.PI) / BEARING_STEP) : turn
      const cost = store.costs[parent] + steps.costs[at]
      nextWave.set(node, { node, parent, cost, bearing, distance: distanceBetween(source, position) })
    }
  }

  #numberWave(): void {
    const wave = [...this.#nextWave.values()].sort((a, b) => a.bearing - b.bearing || a.distance - b.distance)
    this.#nextWave.clear()
    for (const { node, parent, cost } of wave) {
      const entry = this.open(node, parent, cost)
      if (!this.problem.isGoal(node)) continue
      this.goal = entry
      return
    }
  }
}
