import { checkDistance, checkOptionNames, invalidOption } from '../base/check.js'
import { WayfolkError } from '../base/errors.js'
import { type Query, ROUTE_OPTIONS, type RouteOptions, readLimit, readQuery } from './options.js'
import type { End, NavQuery } from './queries/nav-query.js'
import {
  checkNavigable,
  type Endpoint,
  locateEnds,
  type Navigable,
  relocate,
  versionOf,
} from './queries/node-query-of.js'
import { withCells } from './query-cells.js'
import type { Route } from './route.js'
import { type SearchEvent, SearchRun } from './search-run.js'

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
/** A search that edits have made start over this often may never end at its pace, so each further restart doubles its steps. */
const PATIENT_RESTARTS = 8

/**
 * `findRoute`, a step at a time. Any number of searches can be under way on one map. An end that is a place stays where
 * the place was, and one that is a removed node makes the route `'unreachable'`.
 *
 * On cells it uses only a part of what `prepare` built, since the rest cannot pause. So of two equal routes, it may
 * take another than `findRoute` does.
 */
export function startSearch(
  map: Navigable,
  from: Endpoint,
  to: Endpoint | readonly Endpoint[],
  options: SearchOptions = {},
): RouteSearch {
  return new RouteSearch(checkNavigable(map, 'startSearch'), from, to, options)
}

/**
 * A search under way. If the map is edited, the next step starts over, so the route is always right for the map as it
 * is. After 8 restarts, each further one doubles the limit of `step`, so that the search ends even on a map that
 * changes in every frame.
 */
export class RouteSearch {
  private result: Route | undefined = undefined
  private isCanceled = false
  private isStepping = false
  private restarts = 0
  /** What the limit of a step is multiplied by. */
  private haste = 1
  private readonly query: Query
  private readonly listeners: Pick<SearchOptions, 'onEvent' | 'onRestart'>
  private attempt: SearchRun

  /** @internal */
  constructor(
    private readonly map: Navigable,
    from: Endpoint,
    to: Endpoint | readonly Endpoint[],
    options: SearchOptions,
  ) {
    this.query = {
      ...withCells(map, readQuery(options, SEARCH_OPTIONS, 'startSearch'), options, from),
      isStepped: true,
    }
    this.listeners = { onEvent: options.onEvent, onRestart: options.onRestart }
    for (const [name, listener] of Object.entries(this.listeners)) {
      if (listener !== undefined && typeof listener !== 'function') throw invalidOption(name, 'a function', listener)
    }
    this.attempt = this.begin((nav) => locateEnds(nav, from, to))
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
    const checked = readStepLimit(limit)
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
    const deadline = performance.now() + milliseconds * this.haste
    const last = attempt.expanded + nodes * this.haste
    const chunk = milliseconds < Infinity ? NODES_PER_CLOCK_READING * this.haste : Infinity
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
    this.attempt = this.begin((nav) => ends.map((end) => relocate(this.map, nav, end)))
    if (++this.restarts > PATIENT_RESTARTS) this.haste = Math.min(2 * this.haste, Number.MAX_SAFE_INTEGER)
    this.listeners.onRestart?.()
  }

  private begin(locate: (nav: NavQuery) => End[]): SearchRun {
    return new SearchRun(this.map, this.query, locate, this.listeners.onEvent !== undefined)
  }
}

function readStepLimit(limit: number | StepLimit): Required<StepLimit> {
  if (typeof limit === 'number') return readStepLimit({ nodes: limit })
  checkOptionNames(limit, STEP_LIMITS, 'step')
  const { nodes = Infinity, milliseconds = Infinity } = limit
  return {
    nodes: readLimit(nodes, 'nodes'),
    milliseconds: milliseconds === Infinity ? milliseconds : checkDistance(milliseconds, 'milliseconds'),
  }
}
