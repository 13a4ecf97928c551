/**
 * Depth-first search (Tarjan, 1972), and with a limit depth-limited search. It follows one branch to its end before it
 * tries the next, so it finds some route but seldom a good one.
 *
 * With a limit, a node that turns up again in fewer steps is explored again. So a route within the limit is never missed.
 */
import { IntList } from '../../base/arrays.js'
import type { SearchState } from '../core/search.js'
import { type Problem, TreeSearch } from '../core/tree-search.js'

export class DepthFirstSearch extends TreeSearch {
  /** The steps still to try, the next on top: the node, the entry that it is reached from, and the step's cost. */
  readonly #nodes = new IntList()
  readonly #parents = new IntList()
  readonly #stepCosts: number[] = []
  /** The entry that is to be expanded next, or -1. Its depth is its mark. */
  #current = -1

  constructor(
    problem: Problem,
    private readonly maxDepth = Infinity,
  ) {
    super(problem)
    if (this.store.count > 0) this.arrive(0)
  }

  advance(limit: number): SearchState {
    while (this.goal < 0) {
      if (this.#current >= 0) {
        if (this.expanded >= limit) return 'running'
        this.#stackSteps(this.#current)
        this.#current = -1
      } else if (this.#nodes.length === 0) return 'exhausted'
      else this.#takeStep()
    }
    return 'found'
  }

  #stackSteps(entry: number): void {
    const steps = this.expand(entry)
    for (let at = steps.count - 1; at >= 0; at--) {
      if (!this.#isWorthVisiting(this.store.find(steps.nodes[at]), entry)) continue
      this.#nodes.push(steps.nodes[at])
      this.#parents.push(entry)
      this.#stepCosts.push(steps.costs[at])
    }
  }

  #takeStep(): void {
    const { store } = this
    const node = this.#nodes.pop()
    const parent = this.#parents.pop()
    const cost = store.costs[parent] + (this.#stepCosts.pop() as number)
    let entry = store.find(node)
    if (!this.#isWorthVisiting(entry, parent)) return
    if (entry < 0) entry = this.open(node, parent, cost)
    else this.improve(entry, parent, cost)
    store.marks[entry] = store.marks[parent] + 1
    this.arrive(entry)
  }

  #isWorthVisiting(entry: number, parent: number): boolean {
    return entry < 0 || (this.maxDepth < Infinity && this.store.marks[parent] + 1 < this.store.marks[entry])
  }

  protected arrive(entry: number): void {
    if (this.problem.isGoal(this.store.nodes[entry])) this.goal = entry
    else if (this.store.marks[entry] < this.maxDepth) this.#current = entry
  }
}

/** A search that grows one tree after another. */
export class ForestSearch extends DepthFirstSearch {
  /** Once the search is exhausted, lets it go on from a node that it has not reached, as the root of another tree. */
  plant(root: number): void {
    this.arrive(this.open(root, -1, 0))
  }
}
