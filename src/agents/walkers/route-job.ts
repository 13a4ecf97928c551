import type { Destination } from './destination.js'
import { MOST_TOUCHED, testFor } from './edit-backlog.js'
import type { WalkerJob } from './job-queue.js'
import { cellsAlong, Legs } from './legs.js'
import { type Planning, SLICE } from './planning.js'
import { WalkerRouteSearch } from './route-search.js'
import type { Walker } from './walker.js'

/** Searches a walker's own route. It goes on across edits, or digging in every frame would keep a long one from ever ending. */
export class RouteJob implements WalkerJob {
  readonly search: WalkerRouteSearch
  /** The nodes that edits have touched since it began, or `undefined` for all. */
  touched: Set<number> | undefined = new Set()
  private readonly goals: number[]

  /** `cells`, `start` and `moves` are the goal's and the walker's when it began. */
  constructor(
    private readonly planning: Planning,
    private readonly walker: Walker,
    readonly goal: Destination,
    readonly cells = goal.cells,
    readonly start = walker.node,
    readonly moves = walker.moves,
  ) {
    this.goals = [...cells]
    this.search = WalkerRouteSearch.begin(goal.cellGraph.graph, start, this.goals)
  }

  takeEdits(touched: ReadonlySet<number> | undefined): void {
    for (const node of touched ?? []) this.touched?.add(node)
    if (touched === undefined || (this.touched?.size ?? 0) > MOST_TOUCHED) this.touched = undefined
  }

  resume(): void {
    this.search.resume()
  }

  advance(): boolean {
    const { planning, walker, goal, goals, search } = this
    const { graph, meter } = goal.cellGraph
    const { expanded } = search
    const isOpen = goals.every((node) => graph.fits(node)) && planning.mayReach(walker, goal, expanded)
    const state = isOpen ? search.advance(expanded + SLICE + goals.length) : 'exhausted'
    meter.work += search.expanded - expanded + goals.length
    if (state === 'running') return false
    const legs = state === 'found' ? new Legs(goal, cellsAlong(goal.cellGraph, search.nodePath())) : undefined
    const isCut = this.touched?.size !== 0 && legs?.someAhead(testFor(this.touched))
    const table = legs?.first(walker.node, walker.lot, walker.moves - this.moves)
    if (table === undefined) planning.fail(walker, goal)
    else {
      planning.adopt(walker, goal, table, legs)
      if (isCut || goal.cells !== this.cells) planning.repair(walker)
    }
    return true
  }

  release(): void {
    this.search.release()
  }
}
