/**
 * A* (Hart, Nilsson and Raphael, 1968), and without an estimate Dijkstra's algorithm (1959).
 *
 * It always expands the node whose cost so far plus estimate is lowest. It is exact if the estimate is never too high;
 * a node is expanded again if a cheaper way to it turns up.
 */

import type { IntList } from '../../base/arrays.js'
import { MinHeap } from '../../base/min-heap.js'
import { NavGraph } from '../../nav/nav-graph.js'
import { pathWithFewestTurns } from './fewest-turns.js'
import { COST_TOLERANCE, type SearchState } from './search.js'
import { type Problem, TreeSearch } from './tree-search.js'

const EXPANDED = 1

/** Estimates are raised by this share, so that of equally promising nodes the one nearest to the goal comes first. */
const TIE_BREAK = 10 * COST_TOLERANCE

export type Estimate = (node: number) => number

export class BestFirstSearch extends TreeSearch {
  readonly heap = new MinHeap()
  /** With `fewestTurns`: the entries of all goals that tie for cheapest. */
  readonly #tiedGoals: number[] = []

  constructor(
    problem: Problem,
    private readonly estimate?: Estimate,
    private readonly fewestTurns = false,
  ) {
    super(problem)
    for (let entry = 0; entry < this.store.count; entry++) this.heap.push(entry, 0)
  }

  /** The cost plus estimate of the node that comes next, or `Infinity` if there is none. */
  get nextKey(): number {
    const { heap, store } = this
    while (heap.size > 0 && store.marks[heap.top] === EXPANDED) heap.pop()
    return heap.topKey
  }

  advance(limit: number): SearchState {
    const { heap, store } = this
    for (let key = this.nextKey; key < Infinity; key = this.nextKey) {
      // To count turns, every cheapest route must be known, so nodes that tie with the goal are expanded too.
      if (this.goal >= 0 && (!this.fewestTurns || key > store.costs[this.goal] * (1 + 10 * TIE_BREAK))) break
      if (this.problem.isGoal(store.nodes[heap.top])) {
        if (this.goal < 0) this.goal = heap.top
        store.marks[heap.top] = EXPANDED
        this.#tiedGoals.push(heap.pop())
      } else if (this.expanded >= limit) return 'running'
      else this.expandNext()
    }
    return this.goal >= 0 ? 'found' : 'exhausted'
  }

  /** Expands the node that `nextKey` was just read for. `onReach` hears of each entry that it opens or improves. */
  expandNext(onReach?: (entry: number) => void): void {
    const { heap, store, estimate } = this
    const entry = heap.pop()
    store.marks[entry] = EXPANDED
    const steps = this.expand(entry)
    for (let at = 0; at < steps.count; at++) {
      const cost = store.costs[entry] + steps.costs[at]
      let next = store.find(steps.nodes[at])
      if (next < 0) {
        next = this.open(steps.nodes[at], entry, cost)
        if (estimate !== undefined) store.estimates[next] = estimate(steps.nodes[at]) * (1 + TIE_BREAK)
      } else if (cost * (1 + COST_TOLERANCE) < store.costs[next]) {
        this.improve(next, entry, cost)
        store.marks[next] = 0
      } else continue
      heap.push(next, cost + store.estimates[next])
      onReach?.(next)
    }
  }

  override nodePath(): IntList {
    const { store, problem } = this
    if (!this.fewestTurns || !(problem.graph instanceof NavGraph)) return super.nodePath()
    const goals = this.#tiedGoals.map((entry) => store.nodes[entry])
    const costTo = (node: number): number => store.costs[store.find(node)] ?? Infinity
    return pathWithFewestTurns(problem.graph, store.nodes[0], goals, costTo)
  }
}
