// Searches that run a few nodes at a time, for the page to show.
import { type RouteSearch, type SearchEvent, startSearch } from 'wayfolk'
import type { Ends } from '../../engine/protocol.js'
import { type RouteQuery, worldAndOptions } from './route-query.js'

export interface Progress {
  events: SearchEvent[]
  expanded: number
  isDone: boolean
}

/** In milliseconds, for each search: more would cost frames. */
const LONGEST_STEP = 8
const NODES_PER_ROUND = 256

/** Counting follows every drag, and this many nodes take some tens of milliseconds. */
const MOST_COUNTED = 50_000

/** It counts the nodes itself, since `search.expanded` forgets a search that turns out to have been needless. */
class WatchedSearch {
  expanded = 0
  readonly events: SearchEvent[] = []
  readonly search: RouteSearch

  constructor({ start, goals }: Ends, query: RouteQuery) {
    const [world, options] = worldAndOptions(query)
    this.search = startSearch(world, start, goals, { ...options, onEvent: (event) => this.events.push(event) })
  }

  step(nodes: number): void {
    const known = this.events.length
    this.search.step(nodes)
    for (const { type } of this.events.slice(known)) if (type === 'expanded') this.expanded++
    // At any angle the start is announced but not counted.
    if (this.search.route?.status === 'found') this.expanded = this.search.expanded
  }
}

let watch: { id: number; runs: WatchedSearch[] } | undefined

export function countNodes(ends: Ends, query: RouteQuery): { count: number; isLeast: boolean } {
  const run = new WatchedSearch(ends, query)
  run.step(MOST_COUNTED)
  const isLeast = run.search.status !== 'done'
  run.search.cancel()
  return { count: run.expanded, isLeast }
}

/** Expands up to `nodes` more nodes in each search. A new `id` starts them over. */
export function advanceWatch(id: number, ends: Ends, queries: RouteQuery[], nodes: number): Progress[] {
  if (watch?.id !== id) {
    for (const { search } of watch?.runs ?? []) search.cancel()
    watch = { id, runs: queries.map((query) => new WatchedSearch(ends, query)) }
  }
  // A limit in time would hand the cheaper algorithm more nodes, so it applies to rounds that all searches take.
  const deadline = performance.now() + LONGEST_STEP * watch.runs.length
  let left = nodes
  do {
    for (const run of watch.runs) run.step(Math.min(left, NODES_PER_ROUND))
    left -= NODES_PER_ROUND
  } while (left > 0 && performance.now() < deadline)
  return watch.runs.map(({ search, events, expanded }) => ({
    events: events.splice(0),
    expanded,
    isDone: search.status === 'done',
  }))
}
