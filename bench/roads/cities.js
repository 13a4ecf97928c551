// A city is { xs, ys, ends, firstExit, exits }. `ends` holds the two nodes of each road, and the neighbors of a node
// are `exits` from `firstExit[node]` up to `firstExit[node + 1]`. Roads run both ways and cost their length.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { DATA_FOLDER } from '../folders.js'
import { isWanted } from '../harness/sampling.js'
import { UsageError } from '../usage-error.js'

const NODES_SUFFIX = '.co.bin'

export function readCities({ mapFilters }) {
  const folder = join(DATA_FOLDER, 'roads')
  if (!existsSync(folder)) throw new UsageError(`There is no folder ${folder}. Set WAYFOLK_DATA to the data folder.`)
  return readdirSync(folder)
    .filter((file) => file.endsWith(NODES_SUFFIX))
    .map((file) => file.slice(0, -NODES_SUFFIX.length))
    .filter((name) => isWanted(name, mapFilters))
    .map((name) => ({ name, city: readCity(join(folder, name)) }))
}

function readCity(stem) {
  const coordinates = readIntegers(stem + NODES_SUFFIX)
  const xs = coordinates.filter((_, at) => at % 2 === 0)
  const ys = coordinates.filter((_, at) => at % 2 === 1)
  const pairs = readIntegers(`${stem}.gr.bin`).map((node) => node - 1)
  const neighbors = Array.from(xs, () => [])
  const ends = []
  for (let at = 0; at < pairs.length; at += 2) {
    const [a, b] = [pairs[at], pairs[at + 1]]
    if (a === b || neighbors[a].includes(b)) continue
    neighbors[a].push(b)
    neighbors[b].push(a)
    ends.push(a, b)
  }
  const firstExit = new Int32Array(xs.length + 1)
  for (const [node, { length }] of neighbors.entries()) firstExit[node + 1] = firstExit[node] + length
  return { xs, ys, ends: Int32Array.from(ends), firstExit, exits: Int32Array.from(neighbors.flat()) }
}

function readIntegers(file) {
  const bytes = readFileSync(file)
  return Int32Array.from({ length: bytes.length / 4 }, (_, at) => bytes.readInt32LE(4 * at))
}
