import { expect, test } from 'vitest'
import { readGraph, readWorld, writeGraph, writeWorld } from '../../src/formats/index.js'
import { directions, findRoute, World } from '../../src/index.js'
import { expectRefusal } from './helpers.js'
import { inOslo, parkOf } from './park.js'

const expectNear = (found: readonly number[], wanted: readonly number[]) =>
  expect(found).toEqual(wanted.map((value) => expect.closeTo(value, 8)))

test('the nearer goal is the one that is nearer in meters, and ends may be degrees', async () => {
  const world = await readWorld(parkOf())
  const { fromLonLat, toLonLat } = world.projection
  const route = findRoute(world, fromLonLat(inOslo(0, 0)), ['North', 'East'])
  expect([route.goalIndex, route.length]).toEqual([1, expect.closeTo(120, 1)])
  expectNear(route.points.map(toLonLat)[1], inOslo(120, 0))
  expect(() => fromLonLat([59.9, 110.7])).toThrow(/longitude, latitude/)
})

test.each(['wayfolk', 'geojson'] as const)('a %s file keeps the map on the globe', async (format) => {
  const world = await readWorld(parkOf())
  const copy = await readWorld((await writeWorld(world, { format })).bytes)
  expect([copy.projection.center, copy.cellSize]).toEqual([world.projection.center, world.cellSize])
  expectNear(copy.projection.toLonLat(copy.locate('East')), inOslo(120, 0))
})

test('GeoJSON comes out in degrees, or in meters once the projection is taken away', async () => {
  const world = await readWorld(parkOf())
  const east = async () =>
    JSON.parse(new TextDecoder().decode((await writeWorld(world, { format: 'geojson' })).bytes)).features[1].geometry
  expectNear((await east()).coordinates, inOslo(120, 0))
  world.projection = undefined
  expect((await east()).coordinates[0]).toBeCloseTo(120, 1)
})

test('floors with different middles lie above each other', async () => {
  const world = World.fromFloors({ low: await readWorld(parkOf()), high: await readWorld(parkOf(100)) })
  const [low, high] = [world.locate('East (low)'), world.locate('East (high)')]
  expect([high.x, high.y]).toEqual([expect.closeTo(low.x, 2), expect.closeTo(low.y, 2)])
  expect([50, 110].map((x) => world.terrainAt({ x, y: 0, floor: 'high' }))).toEqual(['wall', 'ground'])
})

test("a world file's own points are degrees, like those of the file that it refers to", async () => {
  const [x, y] = inOslo(150, 40)
  const files = { 'low.geojson': parkOf(), 'high.geojson': parkOf(100) }
  const floors = ['low', 'high'].map((name) => ({ name, file: `${name}.geojson` }))
  const places = [{ name: 'Desk', position: { x, y, floor: 'high' } }]
  const world = await readWorld(JSON.stringify({ floors, places }), { files })
  expect(world.locate('Desk')).toEqual({ x: expect.closeTo(150, 1), y: expect.closeTo(40, 1), floor: 'high' })
})

const roadOf = (positions: number[][], options = {}, comment = '') => {
  const arcs = positions.slice(1).map((_, at) => `a ${at + 1} ${at + 2} 1\n`)
  const lines = positions.map(([x, y], at) => `v ${at + 1} ${x} ${y}\n`)
  const coordinates = `${comment}p aux sp co ${positions.length}\n${lines.join('')}`
  return readGraph(`p sp ${positions.length} ${arcs.length}\n${arcs.join('')}`, { coordinates, ...options })
}

// At 45° north, a hundredth of a degree is 788.47 m to the east and 1111.32 m to the north.
// biome-ignore format: one position after another
const CORNER = [[-70_000_000, 45_000_000], [-69_990_000, 45_000_000], [-69_990_000, 45_010_000]]

test.each([1, 1e6])('roads in degrees over %d are in meters, with north up', async (unit) => {
  const graph = await roadOf(CORNER.map((position) => position.map((value) => value / unit)))
  const route = findRoute(graph, graph.projection.fromLonLat([-70, 45]), 3)
  expect([route.nodes, route.cost, route.length]).toEqual([[1, 2, 3], 2, expect.closeTo(1899.79, 1)])
  expect(directions(graph, route).find(({ kind }) => kind === 'turn')).toMatchObject({ side: 'left' })
  const lines = CORNER.map(([x, y], at) => `v ${at + 1} ${x} ${y}`)
  for (const copy of [graph, await readGraph(writeGraph(graph))]) {
    expect(writeGraph(copy, { format: 'dimacs-coordinates' }).split('\n').slice(2, -1)).toEqual(lines)
  }
})

test('a road at the edge of a country keeps its length', async () => {
  const graph = await roadOf([...CORNER, [-76_000_000, 40_000_000]])
  expect(findRoute(graph, 1, 3).length / 1899.79).toBeCloseTo(1, 2)
})

test('projected meters are not taken for millionths of a degree, unless a comment or the option says so', async () => {
  // biome-ignore format: one position after another
  const utm = [[597_000, 6_643_000], [597_300, 6_643_400]]
  expect(findRoute(await roadOf(utm), 1, 2).length).toBe(500)
  const said = [await roadOf(utm, { lonLat: true }), await roadOf(utm, {}, 'c Longitude and latitude\n')]
  for (const graph of said) expect(findRoute(graph, 1, 2).length).toBeCloseTo(55.3, 1)
  expect((await roadOf(CORNER, { lonLat: false })).node(1).position.x).toBe(-70_000_000)
  await expectRefusal(roadOf([[0, 95e6]], { lonLat: true }), 'invalid-point', /no longitude and latitude/)
})

test('only the center that the points count from is noted', async () => {
  const world = World.fromFloors({ low: await readWorld(parkOf()), high: await readWorld(parkOf(-100)) })
  expect(world.notes).toEqual([expect.stringMatching(/"low": Points are meters .* 10\.75,/)])
  expect(world.inCells().notes).toEqual([])
})

test('a floor that is not in degrees keeps its points, beside one that is', async () => {
  const floors = [
    { name: 'park', file: 'park.geojson' },
    { name: 'cellar', rows: ['...'] },
  ]
  const position = { x: 2, y: 0, floor: 'cellar' }
  const text = JSON.stringify({ floors, places: [{ name: 'Boiler', position }] })
  expect((await readWorld(text, { files: { 'park.geojson': parkOf() } })).locate('Boiler')).toEqual(position)
})
