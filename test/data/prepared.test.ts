import { readFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { readPrepared, readScenario, readWorld, writePrepared } from '../../src/formats/index.js'
import { findRoute, Graph } from '../../src/index.js'
import { dataPath } from './data-folder.js'

const ROUTES = 60

// Between them they have both kinds of core, landmarks, lines and tangents.
it.each([
  ['Aftershock', {}],
  ['random512-10-0', {}],
  ['16room_000', { movement: 'orthogonal' }],
  ['brc202d', { radius: 1.2 }],
  ['Paris_1_512', { movement: 'any-angle' }],
  ['den520d', { movement: 'any-angle', radius: 0.4 }],
])('%s with %j has the same routes after loading as after prepare', async (name, options) => {
  const file = dataPath('movingai', `${name}.map`)
  const [world, copy] = [await readWorld(readFileSync(file)), await readWorld(readFileSync(file))]
  readPrepared(copy, writePrepared(world, options))
  const queries = await readScenario(readFileSync(`${file}.scen`))
  for (let route = 0; route < ROUTES; route++) {
    const query = queries[Math.floor((route * queries.length) / ROUTES)]
    const [from, to] = [query.from, query.to].map((cell) => world.centerOf(cell))
    expect(findRoute(copy, from, to, options)).toEqual(findRoute(world, from, to, options))
  }
})

function readCity(name) {
  const [positions, ends] = ['co', 'gr'].map(
    (ending) => new Int32Array(Uint8Array.from(readFileSync(dataPath('roads', `${name}.${ending}.bin`))).buffer),
  )
  const graph = new Graph()
  for (let at = 0; at < positions.length; at += 2)
    graph.addNode({ id: at / 2 + 1, position: { x: positions[at], y: positions[at + 1] } })
  for (let at = 0; at < ends.length; at += 2)
    if (!graph.hasEdge(ends[at], ends[at + 1])) graph.addEdge(ends[at], ends[at + 1])
  return graph
}

it("a city's roads have the same routes after loading as after prepare", () => {
  const [graph, copy] = [readCity('amsterdam-roads'), readCity('amsterdam-roads')]
  readPrepared(copy, writePrepared(graph))
  for (let route = 1; route <= ROUTES; route++) {
    const [from, to] = [7919, 104_729].map((stride) => 1 + ((route * stride) % graph.nodeCount))
    expect(findRoute(copy, from, to)).toEqual(findRoute(graph, from, to))
  }
})
