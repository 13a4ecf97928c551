import { checkDistance, checkOptionNames, checkWholeNumber, invalidOption } from '../base/check.js'
import { WayfolkError } from '../base/errors.js'
import type { Point } from '../geometry/point.js'
import type { NodeId } from '../world/graph.js'
import { type Query, ROUTE_OPTIONS, type RouteOptions, readQuery } from './options.js'
import { Plan, type PlanSteps } from './plan.js'
import type { Route } from './route.js'
import type { Search, SearchEventType } from './search.js'
import type { End, Venue } from './territory.js'
import { checkNavigable, type Endpoint, locateGoals, type Navigable, relocate, versionOf } from './territory-of.js'
import { venueOf } from './venue-of.js'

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

/** Options of `startSearch`. */
export interface SearchOptions extends RouteOptions {
  /** Hears of what each step did, in order, before `step` returns. Default: none, which costs nothing. */
  onEvent?: (event: SearchEvent) => void
  /** Hears that the map was edited, so that the search starts over and all earlier events are void. Default: none. */
  onRestart?: () => void
}

/** How far one step goes. With both, it stops at whichever comes first. */
export interface StepLimit {
  /** Nodes to expand. Default: no limit. */
  nodes?: number
  /** Time to spend. Default: no limit. */
  milliseconds?: number
}

const SEARCH_OPTIONS: ReadonlySet<string> = new Set([...ROUTE_OPTIONS, 'onEvent', 'onRestart'])
const STEP_LIMITS: ReadonlySet<string> = new Set(['nodes', 'milliseconds'])

/** A step that is limited by time looks at the clock after this many nodes. */
const NODES_PER_CLOCK_READING = 64

/** `findRoute`, a step at a time. Any number of searches can be under way on one map. */
export function startSearch(
  map: Navigable,
  from: Endpoint,
  to: Endpoint | readonly Endpoint[],
  options: SearchOptions = {},
): RouteSearch {
  return new RouteSearch(checkNavigable(map, 'startSearch'), from, to, options)
}

/** A search under way. If the map is edited, the next step starts over, so the route is always right for the map as it is. */
export class RouteSearch {
  private result: Route | undefined = undefined
  private isCanceled = false
  private isStepping = false
  private readonly query: Query
  private readonly listeners: Pick<SearchOptions, 'onEvent' | 'onRestart'>
  private attempt: Attempt

  /** @internal */
  constructor(
    private readonly map: Navigable,
    from: Endpoint,
    to: Endpoint | readonly Endpoint[],
    options: SearchOptions,
  ) {
    this.query = { ...readQuery(options, SEARCH_OPTIONS, 'startSearch'), isStepped: true }
    this.listeners = { onEvent: options.onEvent, onRestart: options.onRestart }
    for (const [name, listener] of Object.entries(this.listeners)) {
      if (listener !== undefined && typeof listener !== 'function') throw invalidOption(name, 'a function', listener)
    }
    this.attempt = this.begin((venue) => [venue.locate(from, 'The start'), ...locateGoals(venue, to)])
  }

  /** Whether further steps will do anything. */
  get status(): 'running' | 'done' | 'canceled' {
    return this.isCanceled ? 'canceled' : this.result === undefined ? 'running' : 'done'
  }

  /** The route, once the search is done. */
  get route(): Route | undefined {
    return this.result
  }

  /** Nodes expanded since the search last started. */
  get expanded(): number {
    return this.result?.expanded ?? this.attempt.expanded
  }

  /**
   * Goes on by a number of nodes (default 1) or by a limit, and returns the route once there is one.
   * If one of the user's functions throws, the search is canceled and the error passed on.
   */
  step(limit: number | StepLimit = 1): Route | undefined {
    const checked = readLimit(limit)
    if (this.isStepping)
      throw new WayfolkError('invalid-argument', 'A search cannot be stepped from one of its own listeners.')
    if (this.status !== 'running') return this.result
    this.isStepping = true
    try {
      this.work(checked)
    } catch (error) {
      this.cancel()
      throw error
    } finally {
      this.isStepping = false
    }
    return this.result
  }

  /** Stops the search and frees its memory. It then never gives a route. */
  cancel(): void {
    if (this.status !== 'running') return
    this.isCanceled = true
    this.attempt.abandon()
  }

  private work({ nodes, milliseconds }: Required<StepLimit>): void {
    if (this.isOutOfDate) this.restart()
    if (this.isOutOfDate || this.isCanceled) return
    const { attempt } = this
    const deadline = performance.now() + milliseconds
    const last = attempt.expanded + nodes
    const chunk = milliseconds < Infinity ? NODES_PER_CLOCK_READING : Infinity
    let route: Route | undefined
    do route = attempt.advance(Math.min(last, attempt.expanded + chunk))
    while (route === undefined && attempt.expanded < last && performance.now() < deadline)
    // Listeners may query or edit the map, which they could not while the search has it marked.
    for (const event of attempt.events.splice(0)) if (!this.isCanceled) this.listeners.onEvent?.(event)
    if (!this.isOutOfDate && !this.isCanceled) this.result = route
  }

  private get isOutOfDate(): boolean {
    return this.attempt.version !== versionOf(this.map)
  }

  private restart(): void {
    const { ends } = this.attempt
    this.attempt.abandon()
    this.attempt = this.begin((venue) => ends.map((end) => relocate(this.map, venue, end)))
    this.listeners.onRestart?.()
  }

  private begin(locateEnds: (venue: Venue) => End[]): Attempt {
    return new Attempt(this.map, this.query, locateEnds, this.listeners.onEvent !== undefined)
  }
}

function readLimit(limit: number | StepLimit): Required<StepLimit> {
  if (typeof limit === 'number') return readLimit({ nodes: limit })
  checkOptionNames(limit, STEP_LIMITS, 'step')
  const { nodes = Infinity, milliseconds = Infinity } = limit
  return {
    nodes: nodes === Infinity ? nodes : checkWholeNumber(nodes, 0, 'nodes'),
    milliseconds: milliseconds === Infinity ? milliseconds : checkDistance(milliseconds, 'milliseconds'),
  }
}

/** One run of a plan, on one version of the map. */
class Attempt {
  readonly version: number
  /** The start, then the goals. */
  readonly ends: End[]
  readonly events: SearchEvent[] = []
  private readonly venue: Venue
  private readonly plan: Plan
  private readonly steps: PlanSteps
  private search: Search | undefined = undefined
  private readonly numbers = new Map<number, number>()

  constructor(map: Navigable, query: Query, locateEnds: (venue: Venue) => End[], isWatched: boolean) {
    this.version = versionOf(map)
    this.venue = venueOf(map, isWatched ? { ...query, watcher: this } : query)
    this.ends = locateEnds(this.venue)
    this.plan = new Plan(this.venue, this.ends[0], this.ends.slice(1))
    this.steps = this.plan.steps()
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
      if (step.done) return step.value
      this.search = step.value
    }
  }

  abandon(): void {
    this.search?.release()
    this.search = undefined
  }

  note(type: SearchEventType, node: number, parent: number, cost: number): void {
    const { numbers, venue } = this
    const number = numbers.get(node) ?? numbers.size
    numbers.set(node, number)
    const event: SearchEvent = {
      type,
      position: venue.positionOf(node),
      number,
      parent: numbers.get(parent) ?? null,
      cost,
    }
    if (venue.idOf !== undefined) event.node = venue.idOf(node)
    this.events.push(event)
  }
}
