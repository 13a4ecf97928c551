import { IntList } from '../../base/arrays.js'
import type { Pool } from '../../base/pool.js'
import { addExtraCost, type ExtraCost } from '../../nav/extra-cost.js'
import { type SearchGraph, Steps } from '../../nav/search-graph.js'
import type { NodeStore } from './node-store.js'
import type { Search, SearchState, Watcher } from './search.js'

/** What a classic search is asked. */
export interface Problem {
  readonly graph: SearchGraph
  readonly stores: Pool<NodeStore>
  readonly starts: readonly number[]
  isGoal(node: number): boolean
  /** Whether to follow steps against their direction. */
  readonly backward?: boolean
  readonly watcher?: Watcher | undefined
  readonly extraCost?: ExtraCost | undefined
}

/** What the classic searches share: a tree of reached nodes that grows from the starts. */
export abstract class TreeSearch implements Search {
  expanded = 0
  readonly store: NodeStore
  /** The entry of the goal, once it is found. */
  protected goal = -1
  private readonly steps = new Steps()

  constructor(protected readonly problem: Problem) {
    this.store = problem.stores.take().reset(problem.graph.nodeCount)
    for (const start of problem.starts) if (this.store.find(start) < 0) this.open(start, -1, 0)
  }

  abstract advance(limit: number): SearchState

  nodePath(): IntList {
    const nodePath = new IntList()
    this.appendWayBack(this.goal, nodePath)
    nodePath.reverse()
    return nodePath
  }

  /** Appends the nodes from an entry back to its start. */
  appendWayBack(last: number, nodePath: IntList): void {
    const { nodes, parents } = this.store
    for (let entry = last; entry >= 0; entry = parents[entry]) nodePath.push(nodes[entry])
  }

  release(): void {
    this.problem.stores.give(this.store)
  }

  protected open(node: number, parent: number, cost: number): number {
    this.problem.watcher?.note('opened', node, parent < 0 ? -1 : this.store.nodes[parent], cost)
    return this.store.add(node, parent, cost)
  }

  protected improve(entry: number, parent: number, cost: number): void {
    const { store } = this
    this.problem.watcher?.note('improved', store.nodes[entry], store.nodes[parent], cost)
    store.parents[entry] = parent
    store.costs[entry] = cost
  }

  /** Counts an entry as expanded and gives its steps, which are valid until the next call. */
  protected expand(entry: number): Steps {
    const { problem, store, steps } = this
    const parent = store.parents[entry]
    this.expanded++
    problem.watcher?.note('expanded', store.nodes[entry], parent < 0 ? -1 : store.nodes[parent], store.costs[entry])
    steps.count = 0
    if (problem.backward) problem.graph.stepsInto(store.nodes[entry], steps)
    else problem.graph.stepsFrom(store.nodes[entry], steps)
    if (problem.extraCost) addExtraCost(steps, problem.extraCost, problem.backward ? store.nodes[entry] : undefined)
    return steps
  }
}
