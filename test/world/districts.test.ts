import { describe, expect, test } from 'vitest'
import { readWorld, writeWorld } from '../../src/formats/index.js'
import { World } from '../../src/index.js'

const RING = [
  { x: 0, y: 0 },
  { x: 4, y: 0 },
  { x: 4, y: 2 },
]
const plain = (options = {}) => World.fromRows(['...', '...'], options)

/** One of each thing that only minds heed. */
function furnished(): World {
  const world = plain({ cellSize: 2, legend: { v: { name: 'vent', height: 0.4 } } })
  world.defineTerrain({ name: 'ground', height: 2.5 })
  world.addPlace('Hut', { x: 1, y: 1 }, { kind: 'shelter' })
  world.addPlace('Gate', { x: 5, y: 3 })
  world.addDistrict({ name: 'Market', ring: RING, tags: ['crowded', 'loud'] })
  world.addDistrict({ name: 'Yard', at: 'Gate' })
  world.addLink({ kind: 'jump', from: 'Hut', to: 'Gate', height: 1, rise: -0.5 })
  return world
}

const contentOf = ({ terrains, places, districts, links }: World) => ({ terrains, places, districts, links })

describe('districts', () => {
  test('are frozen copies, and can be changed and removed', () => {
    const world = plain()
    const tags = ['dark', 'dark']
    world.addDistrict({ name: 'A', ring: RING, tags })
    tags.push('wet')
    expect(world.districts).toEqual([{ name: 'A', ring: RING, tags: ['dark'] }])
    const [record] = world.districts
    expect([record, record.tags, record.ring, record.ring?.[0]].every(Object.isFrozen)).toBe(true)
    world.addDistrict({ name: 'B', at: { x: 0, y: 0 } })
    world.updateDistrict('A', { name: 'C', at: { x: 1, y: 1 } })
    expect(world.districts[0]).toEqual({ name: 'C', at: { x: 1, y: 1 }, tags: ['dark'] })
    world.removeDistrict('C')
    expect(world.districts.map(({ name }) => name)).toEqual(['B'])
  })

  test('only a change to a ring or to its name raises the version of the rings', () => {
    const world = plain()
    const { districts } = world.state
    const rises = (edit: () => void) => {
      const { version, ringVersion } = districts
      edit()
      return [districts.version - version, districts.ringVersion - ringVersion]
    }
    expect(rises(() => world.addDistrict({ name: 'A', at: { x: 0, y: 0 } }))).toEqual([1, 0])
    expect(rises(() => world.updateDistrict('A', { ring: RING }))).toEqual([1, 1])
    expect(rises(() => world.updateDistrict('A', { tags: ['dark'] }))).toEqual([1, 0])
    expect(rises(() => world.updateDistrict('A', { name: 'B' }))).toEqual([1, 1])
    expect(rises(() => world.removeDistrict('B'))).toEqual([1, 1])
  })

  test('stay on their floor until another is named', () => {
    const world = World.fromFloors({ low: plain(), high: plain() })
    world.addDistrict({ name: 'A', ring: RING.map((point) => ({ ...point, floor: 'high' })) })
    world.updateDistrict('A', { at: { x: 1, y: 1, floor: Math.floor } })
    expect(world.districts[0]).toMatchObject({ floor: 'high', at: { floor: 'high' } })
    world.updateDistrict('A', { floor: 'low' })
    expect(world.districts[0]).toMatchObject({ floor: 'low', at: { floor: 'low' } })
  })
})

test.each<[RegExp, (world: World) => unknown]>([
  [/"Yard" already/, (world) => world.addDistrict({ name: 'Yard', ring: RING })],
  [/"Yard" already/, (world) => world.updateDistrict('Market', { name: 'Yard' })],
  [/either a ring/, (world) => world.addDistrict({ name: 'A' })],
  [/either a ring/, (world) => world.updateDistrict('Yard', { ring: RING, at: 'Hut' })],
  [/needs at least 3/, (world) => world.addDistrict({ name: 'A', ring: RING.slice(1) })],
  [/no area/, (world) => world.addDistrict({ name: 'A', ring: RING.map((_, x) => ({ x, y: x })) })],
  [/outside the map/, (world) => world.addDistrict({ name: 'A', ring: RING.map(({ x, y }) => ({ x: x + 9, y })) })],
  [/outside the map/, (world) => world.updateDistrict('Yard', { at: { x: -1, y: 0 } })],
  [/list of words/, (world) => world.updateDistrict('Yard', { tags: 'dark' as never })],
  [/no district "Pond". It has "Market"/, (world) => world.removeDistrict('Pond')],
  [/place's kind/, (world) => world.addPlace('A', 'Hut', { kind: '' })],
  [/height of terrain "pipe"/, (world) => world.defineTerrain({ name: 'pipe', height: 0 })],
  [/height of the link/, (world) => world.updateLink(0, { height: Number.NaN })],
  [/link's rise/, (world) => world.updateLink(0, { rise: Infinity })],
  [/two heights/, () => plain({ legend: { a: { name: 'v', height: 1 }, b: { name: 'v', height: 2 } } })],
  [/has a height of 2.5 on floor "a"/, (world) => World.fromFloors({ a: world, b: plain() })],
  [/flat worlds/, () => World.fromVoxels(['..', '..']).addDistrict({ name: 'A', ring: RING })],
])('bad input is refused and changes nothing: %s', (message, misuse) => {
  const world = furnished()
  expect(() => misuse(world)).toThrow(message)
  expect(contentOf(world)).toEqual(contentOf(furnished()))
})

test('heights and kinds outlast other changes, and can be taken back', () => {
  const world = furnished()
  world.defineTerrain({ name: 'vent', cost: 3 })
  world.updateLink(0, { open: false })
  expect(world.terrains[2]).toEqual({ name: 'vent', cost: 3, height: 0.4 })
  expect(world.links[0]).toMatchObject({ height: 1, rise: -0.5 })
  const { version } = world.state
  world.defineTerrain({ name: 'vent', height: Infinity })
  expect([world.terrains[2], world.state.version]).toEqual([{ name: 'vent', cost: 3 }, version + 1])
  world.removePlace('Hut')
  world.addPlace('Hut', 'Gate')
  expect(world.places[1].kind).toBeUndefined()
})

describe('copies keep what minds heed', () => {
  test('floors', () => {
    const world = World.fromFloors({ a: furnished(), b: furnished() })
    expect(world.districts.slice(2)).toEqual([
      { name: 'Market (b)', floor: 'b', ring: RING, tags: ['crowded', 'loud'] },
      { name: 'Yard (b)', floor: 'b', at: { x: 5, y: 3, floor: 'b' }, tags: [] },
    ])
    expect(world.places[2]).toMatchObject({ name: 'Hut', position: { floor: 'b' }, kind: 'shelter' })
    expect([world.terrains, world.links[1].rise]).toEqual([furnished().terrains, -0.5])
  })

  test('in cells, where heights are still meters', () => {
    const { districts, places, terrains, links } = furnished().inCells()
    expect([districts[0].ring?.[2], districts[1].at]).toEqual([
      { x: 1.5, y: 0.5 },
      { x: 2, y: 1 },
    ])
    expect([places[0].kind, terrains, links[0].height]).toEqual(['shelter', furnished().terrains, 1])
  })

  test.each([furnished(), World.fromFloors({ a: furnished(), b: furnished() })])('the world file', async (world) => {
    expect(contentOf(await readWorld((await writeWorld(world)).bytes))).toEqual(contentOf(world))
  })

  test('other formats say what they leave out', async () => {
    const { notes } = await writeWorld(furnished(), { format: 'geojson' })
    expect(notes[0]).toBe('Left out: links (1), kinds of places (1), districts (2), heights of terrains (2).')
  })
})
