/** Breadth-first search (Moore, 1959). It finds the route of the fewest steps, whatever they cost. */
import type { SearchState } from '../core/search.js'
import { type Problem, TreeSearch } from '../core/tree-search.js'

export class BreadthFirstSearch extends TreeSearch {
  constructor(problem: Problem) {
    super(problem)
    this.goal = this.store.nodes.subarray(0, this.store.count).findIndex((node) => problem.isGoal(node))
  }

  /** The store lists nodes in the order in which they were reached, so it is the queue. */
  advance(limit: number): SearchState {
    const { store } = this
    while (this.goal < 0) {
      const entry = this.expanded
      if (entry === store.count) return 'exhausted'
      if (entry >= limit) return 'running'
      const steps = this.expand(entry)
      for (let at = 0; at < steps.count && this.goal < 0; at++) {
        if (store.find(steps.nodes[at]) >= 0) continue
        const next = this.open(steps.nodes[at], entry, store.costs[entry] + steps.costs[at])
        if (this.problem.isGoal(steps.nodes[at])) this.goal = next
      }
    }
    return 'found'
  }
}
