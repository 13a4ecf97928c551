import type { Point } from '../geometry/point.js'
import type { Search, SearchEventType } from '../search/core/search.js'
import { MeshWatcher } from '../search/mesh/mesh-watcher.js'
import type { NodeId } from '../world/node-table.js'
import type { Query } from './options.js'
import { Plan, type PlanSteps } from './plan.js'
import type { End, NavQuery } from './queries/nav-query.js'
import { navQueryOf } from './queries/nav-query-of.js'
import { type Navigable, versionOf } from './queries/node-query-of.js'
import type { Route } from './route.js'

/** Something that a search did to a node. */
export interface SearchEvent {
  /** It reached the node for the first time, found a cheaper way to it, or tried its steps. */
  type: 'opened' | 'improved' | 'expanded'
  /** In world units. */
  position: Point
  /** On a graph: the node's id. */
  node?: NodeId
  /** How many nodes were opened before this one. For the wavefront, that is the node's number. */
  number: number
  /** The number of the node that it was reached from, or `null` where a search starts. */
  parent: number | null
  /** The cost of the best way to it so far. In the backward half of a bidirectional search, of the way from it. */
  cost: number
}

/** One run of a plan, on one version of the map. */
export class SearchRun {
  readonly version: number
  /** The start, then the goals. */
  readonly ends: End[]
  readonly events: SearchEvent[] = []
  private readonly nav: NavQuery
  private readonly plan: Plan
  private readonly steps: PlanSteps
  private search: Search | undefined = undefined
  private readonly numbers = new Map<number, number>()

  constructor(map: Navigable, query: Query, locateEnds: (nav: NavQuery) => End[], isWatched: boolean) {
    this.version = versionOf(map)
    this.nav = navQueryOf(map, isWatched ? { ...query, watcher: this } : query)
    this.ends = locateEnds(this.nav)
    this.plan = new Plan(this.nav, this.ends[0], this.ends.slice(1))
    this.steps = this.plan.steps()
  }

  /** It keeps the search out of Vue's proxies, as that of `Derivable` does. */
  get [Symbol.toStringTag](): string {
    return 'SearchRun'
  }

  get expanded(): number {
    return this.plan.expanded + (this.search?.expanded ?? 0)
  }

  /** Works until `limit` nodes are expanded in all, and returns the route if the plan ends before that. */
  advance(limit: number): Route | undefined {
    const { plan, steps } = this
    for (;;) {
      const allowed = Math.min(plan.budgetLeft, limit - plan.expanded)
      const state = this.search?.advance(allowed) ?? 'running'
      if (this.search !== undefined && state === 'running' && allowed < plan.budgetLeft) return undefined
      this.search = undefined
      const step = steps.next(state)
      if (step.done) {
        this.abandon()
        return step.value
      }
      this.search = step.value
    }
  }

  abandon(): void {
    this.search?.release()
    this.search = undefined
    this.nav.query.blocked?.release()
  }

  onMesh(points: Point[]): MeshWatcher {
    return new MeshWatcher(this, points)
  }

  note(type: SearchEventType, node: number, parent: number, cost: number): void {
    const { numbers, nav } = this
    const number = numbers.get(node) ?? numbers.size
    numbers.set(node, number)
    const position = nav.positionOf(node)
    const event: SearchEvent = { type, position, number, parent: numbers.get(parent) ?? null, cost }
    if (nav.idOf !== undefined) event.node = nav.idOf(node)
    this.events.push(event)
  }
}
