import { basename } from 'node:path'
import { expect, test } from 'vitest'
import { clearanceAt, Mind } from '../../src/index.js'
import { loadWorld } from '../../src/node/index.js'
import { checkMindRoute, isFallback, shortestFor } from '../support/mind-walks.js'
import { randomSource } from '../support/random.js'
import { dataFiles, dataPath } from './data-folder.js'

/** PROPERTY_RUNS multiplies the pairs on each map, for a deeper look. */
const PAIRS = 2 * Number(process.env.PROPERTY_RUNS ?? 1)
/** Pairs that no route joins are checked too, but do not count. */
const MOST_DRAWS = 10 * PAIRS
const MOST_SPOTS = 10_000

// Pictures carry no scale. These make a door or a maze's lane about a meter wide.
const PLANS = { 'hotel_L2.png': 0.05, 'hospital_section.png': 0.035, 'office.png': 0.01, 'sketch-photo.png': 0.02 }
const MAZES = {
  'tiny.png': 1,
  'normal.png': 1,
  'braid200.png': 1,
  'circular.jpg': 0.03,
  'theta-transparent.png': 0.06,
  'hex-coloured.png': 0.05,
  'triangle.png': 0.05,
}

const pictures = (folder, scales, options) =>
  Object.entries(scales).map(([name, meters]) => ({ path: dataPath(folder, name), options, meters }))
const maps = [
  ...pictures('plans', PLANS, { plan: true }),
  ...pictures('mazes', MAZES, {}),
  ...['test_hexagonal_tile_60x60x30.tmx', 'tiled_csv.tmx', 'tiled_base64_zlib_infinite.tmx'].map((name) => ({
    path: dataPath('tiled', name),
    options: {},
    meters: undefined,
  })),
  ...[
    ...dataFiles('movingai', '.map'),
    ...dataFiles('mapf', '.map'),
    ...dataFiles('ros', '.yaml'),
    ...dataFiles('ros/small-warehouse', '.yaml'),
    dataPath('tiled', 'phaser-navmesh.tmx'),
    ...dataFiles('ldtk', '.ldtk'),
  ].map((path) => ({ path, options: {}, meters: undefined })),
].map((map) => ({ ...map, name: basename(map.path) }))

function randomSpot({ world, radius }, random) {
  for (let draw = 0; draw < MOST_SPOTS; draw++) {
    const floor = world.floors.length > 0 ? random.pick(world.floors) : undefined
    const { columns, rows } = world.sizeOf(floor)
    const point = world.centerOf({ column: random.between(0, columns - 1), row: random.between(0, rows - 1), floor })
    if (clearanceAt(world, point, { maxDistance: 2 * radius }) >= radius) return point
  }
  throw new Error('The body fits nowhere on this map.')
}

test.each(maps)('on $name a mind arrives whenever its body can, clear of walls', async ({ path, options, meters }) => {
  // A tile map that does not say what blocks names the layers that could.
  const world = await loadWorld(path, options).catch((error) =>
    loadWorld(path, { walls: /"(layer:.*?)"/.exec(error.message)?.[1] }),
  )
  if (meters !== undefined) world.metersPerUnit = meters
  const random = randomSource(1)
  const ratios: number[] = []
  let fallbacks = 0
  for (let draw = 0; draw < MOST_DRAWS && ratios.length < PAIRS; draw++) {
    const mind = new Mind(world, { seed: draw })
    const [from, to] = [randomSpot(mind, random), randomSpot(mind, random)]
    const shortest = shortestFor(mind, from, to)
    const route = mind.plan(from, to)
    checkMindRoute(mind, route, shortest)
    checkMindRoute(mind, mind.walk(from, to), shortest)
    if (shortest.status === 'found' && shortest.length > 0) ratios.push(route.length / shortest.length)
    if (isFallback(route)) fallbacks++
  }
  expect(ratios.length).toBeGreaterThan(0)
  // The districts, and not the exact search, must do the work.
  expect(fallbacks).toBeLessThanOrEqual(ratios.length / 10)
  expect(Math.max(...ratios)).toBeLessThan(2)
})

test('a turn into a room of the hotel has no kink', async () => {
  const world = await loadWorld(dataPath('plans', 'hotel_L2.png'), { plan: true })
  world.metersPerUnit = PLANS['hotel_L2.png']
  const { points } = new Mind(world).plan({ x: 187, y: 398 }, { x: 193, y: 191 })
  const headings = points.slice(1).map(({ x, y }, at) => Math.atan2(y - points[at].y, x - points[at].x))
  const cosines = headings.slice(1).map((heading, at) => Math.cos(heading - headings[at]))
  expect(Math.min(...cosines)).toBeGreaterThan(Math.cos(Math.PI / 6))
})

const LEVELS = ['16room_000.map', 'brc202d.map', 'den520d.map', 'hospital_section.png', 'hotel_L2.png']

test.each(maps.filter(({ name }) => LEVELS.includes(name)))('$name has 4 to 40 regions', async ({ path, options }) => {
  const { regions, districts } = new Mind(await loadWorld(path, options))
  expect([regions.length >= 4, regions.length <= 40]).toEqual([true, true])
  expect(regions.flatMap((region) => region.districts)).toHaveLength(districts.length)
})
