import { readFileSync } from 'node:fs'
import { remember } from '../harness/remember.js'
import { dijkstraOn } from './dijkstra.js'

const RULES = ['dijkstra.js', 'steps.js'].map((file) => readFileSync(new URL(file, import.meta.url))).join()

/** The queries with Dijkstra's costs. */
export function withReferenceCosts(map, queries) {
  const ends = queries.map(({ from, to }) => ({ from, to }))
  return remember([JSON.stringify([RULES, map.columns, map.movement, ends]), map.costs], () => {
    const cheapestCost = dijkstraOn(map)
    return ends.map(({ from, to }) => ({ from, to, cost: cheapestCost(from, to) }))
  })
}
