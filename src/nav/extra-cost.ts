import { describe } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import { MAX_COST } from '../base/limits.js'
import { formatPoint, type Point } from '../geometry/point.js'
import type { Cell } from '../world/cell-grid.js'
import type { WorldState } from '../world/world-state.js'
import type { Steps } from './search-graph.js'

/** In world units: what entering a node of a `NavGraph` costs beyond the step or link that leads there. */
export type ExtraCost = (node: number) => number

/** Answers are kept in pages of this many nodes, so that their memory grows with the search and not with the map. */
const PAGE_SIZE = 256

/** Asks the user's function at most once for each cell, so that a search never meets two prices for one. */
export function extraCostBy({ floors }: WorldState, ask: (cell: Cell & Point) => unknown): ExtraCost {
  const pages: Float64Array[] = []
  const costOf = (node: number): number => {
    let level = 0
    for (; node >= floors[level].grid.length; level++) node -= floors[level].grid.length
    const cell = Object.assign(floors[level].centerAt(node), floors[level].grid.cellOf(node))
    const cost = ask(cell)
    if (typeof cost === 'number' && cost >= 0 && (cost <= MAX_COST || cost === Infinity)) return cost
    throw new WayfolkError(
      'invalid-cost',
      `extraCost gave ${describe(cost)} for the cell at ${formatPoint(cell)}. Return a number from 0 to ${MAX_COST.toExponential()}, or Infinity to shut it.`,
    )
  }
  return (node) => {
    const [page, at] = [(node / PAGE_SIZE) | 0, node % PAGE_SIZE]
    pages[page] ??= new Float64Array(PAGE_SIZE).fill(-1)
    if (pages[page][at] < 0) pages[page][at] = costOf(node)
    return pages[page][at]
  }
}

/** Raises the costs of the steps out of a node, or of those `into` one, and drops the steps into a shut cell. */
export function addExtraCost(steps: Steps, extraCost: ExtraCost, into?: number): void {
  const { nodes, costs, count } = steps
  steps.count = 0
  for (let at = 0; at < count; at++) {
    const cost = costs[at] + extraCost(into ?? nodes[at])
    if (cost < Infinity) steps.add(nodes[at], cost)
  }
}
