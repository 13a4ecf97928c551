/**
 * A* (Hart, Nilsson and Raphael, 1968) over single steps or jumps. Unlike the library's own it sets nothing up, since a
 * whole search on a small grid takes about a microsecond.
 */
import { MinHeap } from '../base/min-heap.js'
import { Pool } from '../base/pool.js'
import type { Point } from '../geometry/point.js'
import { openDistance } from '../nav/grid/steps.js'
import { Steps } from '../nav/search-graph.js'
import { NodeStore } from '../search/core/node-store.js'
import { COST_TOLERANCE } from '../search/core/search.js'
import { DiagonalMovement } from './diagonal-movement.js'

/**
 * In cells: what a diagonal step costs when steps are counted. The excess is too small to outweigh a step, and picks
 * the shortest of the paths with the fewest.
 */
const COUNTED_DIAGONAL = 1 + 1 / (1 << 20)

/** Estimates are raised by this share, so that of equally promising cells the one nearest to the goal comes first. */
const TIE_BREAK = 10 * COST_TOLERANCE

const EXPANDED = 1

/** A checked question. Both ends are cells of the grid. */
export interface GridTrip {
  readonly start: Point
  readonly goal: Point
  readonly rule: DiagonalMovement
  /** Whether the fewest steps come before the least length. */
  readonly countsSteps: boolean
}

/** Cells with numbers, and the steps between them. */
export interface StepSource {
  readonly nodeCount: number
  nodeOf(point: Point): number
  positionOf(node: number): Point
  /** `parent` is the node that this one was reached from, or -1. */
  stepsFrom(node: number, parent: number, steps: Steps): void
  /** Whether no step is cheaper than the way across open ground, so that this can guide the search. */
  readonly isLocal: boolean
}

export function diagonalCost(countsSteps: boolean): number {
  return countsSteps ? COUNTED_DIAGONAL : Math.SQRT2
}

/** The cost of the way between two cells across open ground. */
export function openCost({ rule, countsSteps }: GridTrip, from: Point, to: Point): number {
  const saving = rule === DiagonalMovement.Never ? 0 : 2 - diagonalCost(countsSteps)
  return openDistance(Math.abs(to.x - from.x), Math.abs(to.y - from.y), saving)
}

/** A pool, because a grid's overridden method may search too. */
const memories = /* @__PURE__ */ new Pool(() => ({ store: new NodeStore(), heap: new MinHeap(), steps: new Steps() }))

/** The cells on the cheapest way, or none. */
export function searchSteps(source: StepSource, trip: GridTrip): Point[] {
  const memory = memories.take()
  const { store, heap, steps } = memory
  const goal = source.nodeOf(trip.goal)
  heap.size = 0
  heap.push(store.reset(source.nodeCount).add(source.nodeOf(trip.start), -1, 0), 0)
  while (heap.size > 0 && store.nodes[heap.top] !== goal) {
    const entry = heap.pop()
    if (store.marks[entry] === EXPANDED) continue
    store.marks[entry] = EXPANDED
    steps.count = 0
    source.stepsFrom(store.nodes[entry], entry === 0 ? -1 : store.nodes[store.parents[entry]], steps)
    for (let at = 0; at < steps.count; at++) {
      const node = steps.nodes[at]
      const cost = store.costs[entry] + steps.costs[at]
      let next = store.find(node)
      if (next < 0) {
        next = store.add(node, entry, cost)
        if (source.isLocal) store.estimates[next] = openCost(trip, source.positionOf(node), trip.goal) * (1 + TIE_BREAK)
      } else if (cost * (1 + COST_TOLERANCE) < store.costs[next]) {
        store.costs[next] = cost
        store.parents[next] = entry
        store.marks[next] = 0
      } else continue
      heap.push(next, cost + store.estimates[next])
    }
  }
  const path: Point[] = []
  for (let entry = heap.size > 0 ? heap.top : -1; entry >= 0; entry = store.parents[entry]) {
    path.push(source.positionOf(store.nodes[entry]))
  }
  memories.give(memory)
  return path.reverse()
}
