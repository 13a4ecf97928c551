/**
 * Bidirectional search (Pohl, 1971): Dijkstra's algorithm from the start and from the goals by turns, until no route
 * through the two frontiers can beat the best meeting. It is exact, and where all steps cost the same it is two
 * breadth-first searches.
 */
import { IntList } from '../../base/arrays.js'
import { BestFirstSearch } from '../core/best-first.js'
import type { Search, SearchState } from '../core/search.js'
import type { Problem } from '../core/tree-search.js'

export class BidirectionalSearch implements Search {
  private readonly forward: BestFirstSearch
  private readonly backward: BestFirstSearch
  private meeting = -1
  #meetingCost = Infinity

  constructor(problem: Problem, goals: readonly number[]) {
    this.forward = new BestFirstSearch(problem)
    this.backward = new BestFirstSearch({ ...problem, starts: goals, backward: true })
    for (const start of problem.starts) this.#meetAt(start)
  }

  get expanded(): number {
    return this.forward.expanded + this.backward.expanded
  }

  advance(limit: number): SearchState {
    const { forward, backward } = this
    while (forward.nextKey + backward.nextKey < this.#meetingCost) {
      if (this.expanded >= limit) return 'running'
      const side = forward.expanded <= backward.expanded ? forward : backward
      side.expandNext((entry) => this.#meetAt(side.store.nodes[entry]))
    }
    return this.meeting < 0 ? 'exhausted' : 'found'
  }

  nodePath(): IntList {
    const { forward, backward, meeting } = this
    const nodePath = new IntList()
    forward.appendWayBack(forward.store.find(meeting), nodePath)
    nodePath.reverse()
    backward.appendWayBack(backward.store.parents[backward.store.find(meeting)], nodePath)
    return nodePath
  }

  release(): void {
    this.forward.release()
    this.backward.release()
  }

  #meetAt(node: number): void {
    const ahead = this.forward.store.find(node)
    const behind = this.backward.store.find(node)
    if (ahead < 0 || behind < 0) return
    const cost = this.forward.store.costs[ahead] + this.backward.store.costs[behind]
    if (cost >= this.#meetingCost) return
    this.#meetingCost = cost
    this.meeting = node
  }
}
