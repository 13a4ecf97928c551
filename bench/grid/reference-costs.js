import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { OUT_FOLDER } from '../folders.js'
import { dijkstraOn } from './dijkstra.js'

const RULES = ['dijkstra.js', 'steps.js'].map((file) => readFileSync(new URL(file, import.meta.url))).join()

/** The queries with Dijkstra's costs. They are slow to find, so they are kept under a hash of all that decides them. */
export function withReferenceCosts(map, queries) {
  const ends = queries.map(({ from, to }) => ({ from, to }))
  const hash = createHash('sha256').update(JSON.stringify([RULES, map.columns, map.movement, ends]))
  const file = join(OUT_FOLDER, 'reference-costs', `${hash.update(map.costs).digest('hex')}.json`)
  if (existsSync(file)) return JSON.parse(readFileSync(file, 'utf8'))

  const cheapestCost = dijkstraOn(map)
  const solved = ends.map(({ from, to }) => ({ from, to, cost: cheapestCost(from, to) }))
  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(`${file}.${process.pid}`, JSON.stringify(solved))
  renameSync(`${file}.${process.pid}`, file)
  return solved
}
