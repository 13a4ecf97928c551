// Every release must open what users stored with an earlier one. These files are never written anew.
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { readGraph, readWorld } from '../../src/formats/index.js'
import { findRoute, Mind } from '../../src/index.js'

const stored = (name: string) => readFileSync(new URL(`../fixtures/stored/${name}-1.json`, import.meta.url), 'utf8')
const hall = (x: number, y: number) => ({ x, y, floor: 'hall' })

test('a world opens whole', async () => {
  const file = JSON.parse(stored('world'))
  const world = await readWorld(stored('world'))
  expect(world).toMatchObject({
    floors: ['hall', 'hive', 'yard'],
    metersPerUnit: 2,
    notes: ['A note.'],
    boundaries: file.boundaries,
    obstacles: file.obstacles,
    places: file.places,
    districts: file.districts,
    links: file.links,
  })
  expect(world.terrains.at(-1)).toEqual({ name: 'water', cost: 3, height: 2 })
  expect([hall(1, 1), hall(4, 0), hall(4, 2)].map((point) => world.terrainAt(point))).toEqual([
    'water',
    'wall',
    'ground',
  ])
  expect([world.extractFloor('hive').kind, world.extractFloor('yard').yAxis]).toEqual(['hex', 'up'])
  expect(world.polygonsOf('yard')).toEqual(file.floors[2].rings)
  expect(findRoute(world, 'Door', 'Shed', { movement: 'orthogonal' }).cost).toBe(22)
})

test('a graph opens whole', async () => {
  const graph = await readGraph(stored('graph'))
  expect(graph).toMatchObject({ directed: true, metersPerUnit: 5, yAxis: 'up' })
  expect(graph.nodes()).toEqual([
    { id: 'a', position: { x: 0, y: 0, z: 0 }, data: { shop: true } },
    { id: 7, position: { x: 3, y: 4, z: 0 } },
    { id: 'c', position: { x: 3, y: 4, z: 2 } },
  ])
  expect(graph.edge('a', 'c').cost).toBe(Infinity)
  expect(findRoute(graph, 'a', 'c')).toMatchObject({ nodes: ['a', 7, 'c'], cost: 11 })
})

test('a memory keeps what was seen, what was not, and what was felt', async () => {
  const memory = JSON.parse(stored('memory'))
  const mind = new Mind(await readWorld(stored('world')), { memory })
  const believed = mind.believedWorld()
  expect([hall(4, 1), hall(1, 1)].map((point) => believed.terrainAt(point))).toEqual(['wall', 'water'])
  expect(believed.terrainAt(mind.world.centerOf({ column: 1, row: 1, floor: 'hive' }))).toBe('ground')
  expect(believed.links.map(({ kind }) => kind)).toEqual(['stairs', 'hatch'])
  expect(mind.saveMemory().feelings).toMatchObject([{ emotion: 'fear', strength: 0.8 }])
})
