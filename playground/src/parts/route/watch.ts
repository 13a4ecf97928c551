// Searches that run a few nodes at a time, for the page to show.
import { type RouteOptions, type RouteSearch, type SearchEvent, startSearch } from 'wayfolk'
import type { Ends } from '../../engine/protocol.js'
import { session } from '../../engine/session.js'

export interface Progress {
  events: SearchEvent[]
  expanded: number
  isDone: boolean
}

/** In milliseconds, for each search: more would cost frames. */
const LONGEST_STEP = 8
const NODES_PER_ROUND = 256

let watch: { id: number; runs: { search: RouteSearch; events: SearchEvent[] }[] } | undefined

/** Expands up to `nodes` more nodes in each search. A new `id` starts them over. */
export function advanceWatch(id: number, { start, goals }: Ends, queries: RouteOptions[], nodes: number): Progress[] {
  if (watch?.id !== id) {
    for (const { search } of watch?.runs ?? []) search.cancel()
    const runs = queries.map((options) => {
      const events: SearchEvent[] = []
      return {
        events,
        search: startSearch(session.world, start, goals, { ...options, onEvent: (event) => events.push(event) }),
      }
    })
    watch = { id, runs }
  }
  // A limit in time would hand the cheaper algorithm more nodes, so it applies to rounds that all searches take.
  const deadline = performance.now() + LONGEST_STEP * watch.runs.length
  let left = nodes
  do {
    for (const { search } of watch.runs) search.step(Math.min(left, NODES_PER_ROUND))
    left -= NODES_PER_ROUND
  } while (left > 0 && performance.now() < deadline)
  return watch.runs.map(({ search, events }) => ({
    events: events.splice(0),
    expanded: search.expanded,
    isDone: search.status === 'done',
  }))
}
