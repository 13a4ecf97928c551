import { describe, expect, test } from 'vitest'
import { nestRings } from '../../src/formats/geojson/nest-rings.js'
import { readWorld, writeWorld } from '../../src/formats/index.js'
import { signedAreaOf } from '../../src/geometry/polygons/rings.js'
import { traceWalls, World } from '../../src/index.js'
import { soak } from '../support/depth.js'
import { forSeeds, randomSource } from '../support/random.js'
import { expectRefusal, WAYS_TO_SAVE } from './helpers.js'

const box = (left, top, right, bottom) => [
  [left, top],
  [right, top],
  [right, bottom],
  [left, bottom],
  [left, top],
]
const polygon = (...coordinates) => ({ type: 'Polygon', coordinates })
const feature = (geometry, properties = null) => ({ type: 'Feature', properties, geometry })
const point = (name, ...coordinates) => feature({ type: 'Point', coordinates }, { name })
const collection = (...features) => ({ type: 'FeatureCollection', features })
const read = (document, options = {}) => readWorld(JSON.stringify(document, null, 1), options)

/** The terrain in the middle of each unit square of one row, as `.` and `#`. */
const rowOf = (world, length, y = 0.5) =>
  Array.from({ length }, (_, x) => (world.terrainAt({ x: x + 0.5, y }) === 'wall' ? '#' : '.')).join('')

const FLOOR = feature(polygon(box(0, 0, 6, 1)))
const withPillar = (properties) => collection(FLOOR, feature(polygon(box(2, 0, 3, 1)), properties))

describe('reading', () => {
  const holed = [box(0, -1, 5, 2), box(1, 0, 4, 1)]
  const island = [box(2, 0.25, 3, 0.75)]
  const both = { type: 'MultiPolygon', coordinates: [holed, island] }
  test.each([
    ['a MultiPolygon', both],
    ['a Feature', feature(both)],
    ['a FeatureCollection', collection(feature(polygon(...holed)), feature(null), feature(polygon(...island)))],
    ['a GeometryCollection', { type: 'GeometryCollection', geometries: [polygon(), both] }],
    ['a list of features', [feature(both)]],
    ['the other winding', polygon(...[...holed, ...island].map((ring) => ring.toReversed()))],
    ['open rings with heights', polygon(...[...holed, ...island].map((ring) => ring.slice(1).map((at) => [...at, 9])))],
  ])('%s', async (_, document) => {
    const world = await read(document)
    expect([rowOf(world, 6), world.yAxis, world.metersPerUnit, world.notes]).toEqual(['.#.#.#', 'up', 1, []])
  })

  test.each(WAYS_TO_SAVE)('a file saved %s', async (_, save) => {
    const text = `${JSON.stringify(withPillar({ obstacle: true }), null, 1)}\n`
    expect(rowOf(await readWorld(save(text), { cellSize: 1 }), 6)).toBe('..#...')
  })

  test('polygons that overlap, adjoin or repeat are one ground', async () => {
    const parts = [box(0, 0, 3, 1), box(2, 0, 4, 1), box(4, 0, 5, 1), box(4, 0, 5, 1), box(6, 0, 7, 1)]
    const world = await read(collection(...parts.map((ring) => feature(polygon(ring)))))
    expect([rowOf(world, 7), world.polygons.map((ring) => ring.length)]).toEqual(['.....#.', [4, 4]])
    expect(world.notes).toEqual([expect.stringMatching(/All 5 polygons were joined/)])
  })

  test.each([
    [{ obstacle: true }, undefined, '..#...'],
    [{ Walkable: 'false' }, undefined, '..#...'],
    [{ type: 'Wall' }, undefined, '..#...'],
    [{ type: 'wall', solid: 0 }, undefined, '......'],
    [{ obstacle: null, walkable: '' }, undefined, '......'],
    [{ obstacle: true }, 'none', '......'],
    [{ building: 'yes' }, undefined, '......'],
    [{ building: 'yes' }, 'property:building', '..#...'],
    [{ use: 'shaft' }, ['use=shaft'], '..#...'],
  ])('a polygon with %j, under walls %j', async (properties, walls, row) => {
    expect(rowOf(await read(withPillar(properties), { walls, cellSize: 1 }), 6)).toBe(row)
  })

  test('obstacles alone get room round them and round the places', async () => {
    const world = await read(collection(FLOOR, point('Far', 10, 0)), { walls: 'shapes' })
    expect([rowOf(world, 12), world.obstacles.length]).toEqual(['######.....#', 1])
    expect(world.notes).toEqual([expect.stringMatching(/rectangle round them, from \(-1, -1\) to \(11, 2\)/)])
  })

  test('named points are places, and what is left out gets a note', async () => {
    const line = feature({ type: 'LineString', coordinates: box(0, 0, 1, 1) })
    const sliver = feature(polygon(box(1, 0, 1, 1)))
    const points = [point('Door', 1, 1), point('Door', 6, 0), point(12, 3, 0), point('Sea', 9, 9), point(null, 1, 0)]
    const world = await read(collection(FLOOR, line, sliver, ...points))
    expect(world.places.map(({ name, position }) => `${name} at ${position.x}`)).toEqual([
      'Door at 1',
      'Door 2 at 6',
      '12 at 3',
    ])
    expect(world.notes.join('\n')).toMatch(/without an area.*\n.*without a "name".*\n.*"Sea".*\n.*"Door".*\nLines/)
  })

  test.each([
    [polygon(box(0, 0, 1, 1), box(0, 0, 1, 1).slice(0, 2)), 'broken-file', /line 26: In coordinates\[1\]: .* has 2/],
    [polygon(box(0, 0, 1, 1).with(2, [1, Number.NaN])), 'invalid-point', /coordinates\[0\]\[2\].*y is null/],
    [polygon(box(0, 0, 1, '1')), 'invalid-point', /y is "1"/],
    [polygon(box(0, 0, 1, 1e300)), 'invalid-point', /In coordinates: .*past the limit/],
    [polygon(...box(0, 0, 1, 1)), 'broken-file', /add a pair of brackets/],
    [polygon(box(0, 0, 0, 1)), 'empty-map', /No polygon has an area/],
    [collection(FLOOR, feature({ type: 'Circle' })), 'broken-file', /features\[1\].geometry.type: .*not "Circle"/],
    [{ type: 'FeatureCollection' }, 'broken-file', /In features: This is missing/],
    [{ type: 'LineString', coordinates: box(0, 0, 1, 1) }, 'empty-map', /Lines enclose nothing/],
    [{ ...FLOOR, wayfolk: { cellSize: -1 } }, 'broken-file', /In wayfolk: cellSize/],
    [{ type: 'Topology', arcs: [] }, 'unknown-format', /TopoJSON/],
  ])('refuses fault %#', (document, code, message) => expectRefusal(read(document), code, message))

  test('refuses options that do not fit', async () => {
    await expectRefusal(read(withPillar({ use: 'a' }), { walls: 'use=b' }), 'invalid-option', /"property:use=a"/)
    await expectRefusal(read(FLOOR, { hex: 'odd-rows' }), 'invalid-option', /take no hex/)
    await expectRefusal(read(polygon(box(0, 0, 1, 91)), { lonLat: true }), 'invalid-point', /\(1, 91\) is no longitude/)
  })
})

describe('longitude and latitude', () => {
  const field = (longitude, latitude) => polygon(box(longitude, latitude - 0.005, longitude + 0.01, latitude + 0.005))

  test('are told from plain x and y, unless the option says what they are', async () => {
    const centerOf = async (document, options = {}) => (await read(document, options)).projection?.center
    expect(await centerOf(field(13.4, 52.5))).toEqual([13.405, 52.5])
    expect(await centerOf(field(13.4, 52.5), { lonLat: false })).toBeUndefined()
    expect(await centerOf(field(13.4, 52.5), { scale: 111_000 })).toBeUndefined()
    expect(await centerOf(polygon(box(0, 0, 0.5, 0.5)))).toBeUndefined()
    expect((await read(polygon(box(10, 60, 13, 62)))).notes).toEqual([expect.stringMatching(/If they are degrees/)])
    expect((await readWorld('..', { lonLat: true })).notes).toEqual([expect.stringMatching(/not GeoJSON/)])
  })

  const ringRound = (x: number, y: number, radii: number[], turn = 0.3) =>
    radii.map((radius, at) => {
      const angle = turn + (2 * Math.PI * at) / radii.length
      return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)].map((value) => Number(value.toFixed(6)))
    })
  const COAST = [4, 5, 3, 6, 4, 3, 5]

  test.each([
    ['a country', ringRound(2, 46, COAST), true, /taken as degrees/],
    ['a country near the equator', ringRound(9, 9, COAST), true, /taken as degrees/],
    ['a cave round the origin', ringRound(1, 2, COAST), false, /If they are degrees/],
    ['a turned room', ringRound(30, 40, [5, 5, 5, 5]), false, /If they are degrees/],
    [
      'a room in whole centimeters',
      [
        [30, 40],
        [36.5, 41],
        [33, 47.25],
      ],
      false,
      /If they are degrees/,
    ],
    [
      'a room at the origin',
      [
        [0, 0],
        [6.5, 1],
        [3, 7.25],
      ],
      false,
      /^$/,
    ],
  ])('wider than one degree, %s is told by its outline', async (_, ring, isInDegrees, note) => {
    const { projection, notes } = await read(polygon(ring))
    expect([projection !== undefined, notes[0] ?? '']).toEqual([isInDegrees, expect.stringMatching(note)])
  })

  test.each([
    ['urn:ogc:def:crs:OGC:1.3:CRS84', true],
    ['urn:ogc:def:crs:EPSG:6.6:4258', true],
    ['http://www.opengis.net/def/crs/EPSG/0/7844', true],
    ['EPSG:6318', true],
    ['+proj=longlat +ellps=GRS80', true],
    ['EPSG:3857', false],
    ['EPSG:4087', false],
    ['EPSG:6677', false],
    ['PROJCS["UTM 33N",GEOGCS["WGS 84",AUTHORITY["EPSG","4326"]]]', false],
  ])('the crs %s is geographic: %s', async (name, isGeographic) => {
    const world = await read({ ...polygon(box(0, 0, 3, 2)), crs: { type: 'name', properties: { name } } })
    expect(world.projection !== undefined).toBe(isGeographic)
  })

  // The lengths of a degree on the WGS 84 ellipsoid, in meters.
  test.each([
    [field(20, 0), 111_320, 110_574],
    [field(-70, -45), 78_847, 111_132],
    [polygon(box(179.995, 59.995, -179.995, 60.005)), 55_800, 111_412],
  ])('become meters %#', async (document, east, north) => {
    const [[corner, , opposite]] = (await read(document)).polygons
    expect(opposite.x - corner.x).toBeCloseTo(east / 100, 1)
    expect(opposite.y - corner.y).toBeCloseTo(north / 100, 1)
  })

  test('a continent gets a warning', async () => {
    expect((await read(polygon(box(0, 40, 20, 60)), { lonLat: true })).notes[1]).toMatch(/off by up to 23%/)
  })
})

describe('writing', () => {
  const randomRows = ({ between, chance }) => {
    const columns = between(1, 9)
    const rowAt = (_, row) => Array.from({ length: columns }, (_, at) => (row + at > 0 && chance(0.45) ? '#' : '.'))
    return Array.from({ length: between(1, 9) }, rowAt).map((row) => row.join(''))
  }

  test('polygons are simple, wound by the standard, and one for each connected part', () => {
    forSeeds(100, (random) => {
      const world = World.fromRows(randomRows(random))
      const { rings } = traceWalls(world, { tolerance: 0 })
      for (const [outer, ...holes] of nestRings(rings)) {
        for (const ring of [outer, ...holes]) {
          expect(new Set(ring.map(({ x, y }) => `${x} ${y}`)).size).toBe(ring.length)
          expect(signedAreaOf(ring) > 0).toBe(ring === outer)
        }
        const from = { x: (outer[0].x + outer[1].x) / 2, y: (outer[0].y + outer[1].y) / 2 }
        const areaOf = (part) => Math.abs(part.reduce((sum, ring) => sum + signedAreaOf(ring), 0))
        expect(areaOf([outer, ...holes])).toBe(areaOf(traceWalls(world, { from, tolerance: 0 }).rings))
      }
    })
  })

  soak.each(['geojson', 'wayfolk'])('random worlds read back from %s with the same walls', async (format) => {
    for (let seed = 0; seed < 30; seed++) {
      const random = randomSource(seed)
      const spot = () => ({ x: 9 * random.next() - 0.5, y: 9 * random.next() - 0.5 })
      const ring = () => Array.from({ length: random.between(3, 6) }, spot)
      const options = { yAxis: random.pick(['up', 'down']), metersPerUnit: 0.5 }
      const made = random.chance(0.7)
        ? World.fromPolygons([ring(), ring()], { ...options, cellSize: 0.7 })
        : World.fromRows(randomRows(random), { ...options, hex: random.pick([undefined, 'odd-rows']) })
      for (let count = random.between(0, 3); count > 0; count--) made.addObstacle(ring())
      if (made.polygons.length > 0 && random.chance(0.5)) made.setTerrain(spot(), 'wall')
      const world = made.kind === 'square' && random.chance(0.3) ? made.inCells() : made
      const copy = await readWorld((await writeWorld(world, { format })).bytes)
      const spots = Array.from({ length: 200 }, spot)
      const factsOf = (map) => [map.yAxis, map.cellSize, map.metersPerUnit, spots.map((at) => map.terrainAt(at))]
      expect(factsOf(copy), `seed ${seed}`).toEqual(factsOf(world))
      if (format === 'wayfolk') expect(wholeOf(copy), `seed ${seed}`).toEqual(wholeOf(world))
    }
  })

  test('each format says what it leaves out', async () => {
    const world = World.fromRows(['.~.'], { legend: { '~': { name: 'water', cost: 3 } } })
    world.addPlace('Home', { x: 0, y: 0 })
    world.setBoundary({ x: 0, y: 0 }, { x: 1, y: 0 }, 'wall')
    const { bytes, notes } = await writeWorld(world, { format: 'geojson' })
    expect(notes.join(' ')).toMatch(/"water".*Left out: thin walls and one-way steps \(1\)\./)
    expect((await readWorld(bytes)).places).toEqual(world.places)
    const text = await writeWorld(await read(withPillar({ wall: 1 }), { cellSize: 2 }), { format: 'text' })
    expect(text.notes[0]).toMatch(/polygons were written as cells/)
    await expectRefusal(writeWorld(World.fromRows(['#']), { format: 'geojson' }), 'empty-map', /all wall/)
  })
})

describe('polygons in a world file', () => {
  const ringOf = (...sides) => box(...sides).map(([x, y]) => ({ x, y }))

  test('floors, terrains under obstacles and the ids of obstacles are kept', async () => {
    const hall = World.fromPolygons([ringOf(0, 0, 6, 1)], { cellSize: 1 })
    hall.defineTerrain({ name: 'mud', cost: 2 })
    hall.setTerrain({ x: 2.5, y: 0.5 }, 'mud')
    const loft = World.fromPolygons([ringOf(1, 1, 3, 3)], { cellSize: 0.5 })
    const world = World.fromFloors({ hall, loft, yard: World.fromRows(['..']) })
    const ids = ['loft', 'hall', 'yard', 'loft'].map((floor) => world.addObstacle(ringOf(2, 0, 3, 2), { floor }))
    world.removeObstacle(ids[0])
    world.removeObstacle(ids[3])
    const copy = await readWorld((await writeWorld(world)).bytes)
    expect([wholeOf(copy), copy.polygonsOf('loft')]).toEqual([wholeOf(world), loft.polygons])
    copy.removeObstacle(ids[1])
    expect([copy.terrainAt({ x: 2.5, y: 0.5 }), copy.addObstacle(ringOf(0, 0, 1, 1))]).toEqual(['mud', 4])
  })

  test('rings alone are a map, and take any cell size', async () => {
    const world = await read({ rings: [ringOf(0, 0, 6, 1)], cellSize: 1 }, { cellSize: 0.5 })
    expect([world.size, world.metersPerUnit]).toEqual([{ columns: 12, rows: 2 }, 1])
  })

  const rings = [ringOf(0, 0, 2, 1)]
  test.each([
    [{ rings: [rings[0].slice(0, 2)] }, 'broken-file', /In rings: Ring 0 of the map has only 2 points/],
    [{ rings: [box(0, 0, 1, 1)] }, 'broken-file', /In rings\[0\]\[0\]: This must be an object/],
    [{ rings, hex: 'odd-rows' }, 'broken-file', /In hex: Rings alone/],
    [{ rings, rows: ['.'], cellSize: 1 }, 'broken-file', /reach past the cells/],
    [{ rings, file: 'a.txt' }, 'broken-file', /Rings go alone/],
    [{ rings, obstacles: [{ rings, floor: 'loft' }] }, 'unknown-floor', /obstacles\[0\]: The obstacle names a floor/],
    [{ rings, obstacles: [{ rings }, { id: 0, rings }] }, 'duplicate', /ids of obstacles must rise/],
  ])('refuses fault %#', (document, code, message) => expectRefusal(read(document), code, message))
})

function wholeOf(world) {
  const { size, origin, polygons, obstacles } = world
  return { size, origin, polygons, obstacles, walls: world.countCells('wall') }
}
