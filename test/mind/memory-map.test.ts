import { describe, expect, test } from 'vitest'
import { World } from '../../src/index.js'
import { MentalMap } from '../../src/mind/memory/mental-map.js'
import { at, errorOf, worldOf } from '../support/ascii.js'
import { editAtRandom, randomPoint, randomWorld } from '../support/changing-world.js'
import { soak } from '../support/depth.js'
import { randomRing, rectangle } from '../support/polygon-model.js'
import { forSeeds, randomSource } from '../support/random.js'

const mapOf = (world, options = {}) =>
  new MentalMap(world, { knowledge: 'full', sight: 30, retention: 0.5, seed: 1, ...options })

const range = (count) => Array.from({ length: count }, (_, index) => index)

function pictureOf(world, floor = undefined) {
  const { columns, rows } = world.sizeOf(floor)
  const symbolAt = (column, row) =>
    ({ wall: '#', ground: '.' })[world.terrainAt(world.centerOf({ column, row, floor }))] ?? '~'
  return range(rows)
    .map((row) => range(columns).reduce((line, column) => line + symbolAt(column, row), ''))
    .join('/')
}

const byId = (a, b) => a.id - b.id

const stateOf = (world) => ({
  cells: (world.floors.length > 0 ? world.floors : [undefined]).map((floor) => pictureOf(world, floor)),
  thinWalls: world.boundaries.map((wall) => JSON.stringify(wall)).sort(),
  links: world.links.sort(byId),
  obstacles: world.obstacles.sort(byId),
})

/** Whether a look from a point finds anything not as believed. */
function see(map, point) {
  const { isSurprise, discoveries } = map.look(point)
  return isSurprise || discoveries.length > 0
}

const wallsKnown = (map) => map.believed().countCells('wall')
const pillars = () =>
  World.fromCallback({ columns: 40, rows: 40 }, ({ column, row }) => Number(column % 4 === 1 && row % 4 === 1))
const survey = (map) => range(100).map((spot) => see(map, at(4 * (spot % 10), 4 * Math.floor(spot / 10))))

describe('beliefs', () => {
  test('an edit is unknown until it is seen, and then the live world serves again', () => {
    const world = worldOf('...#...')
    const map = mapOf(world)
    expect(map.believed()).toBe(world)
    world.setTerrain(at(5, 0), 'wall')
    expect(see(map, at(0, 0))).toBe(false)
    expect(pictureOf(map.believed())).toBe('...#...')
    expect(see(map, at(4, 0))).toBe(true)
    expect(map.believed()).toBe(world)
  })

  test('unseen ground is taken for open, and sight ends at walls and at its range', () => {
    const world = worldOf('#~#..~...~')
    const map = mapOf(world, { knowledge: 'none', sight: 3 })
    see(map, at(3, 0))
    expect(pictureOf(map.believed())).toBe('..#..~....')
    expect([1, 4, 9].map((x) => map.familiarity(at(x, 0)) > 0)).toEqual([false, true, false])
  })

  test('a thin wall hides the cell behind it', () => {
    const world = worldOf('..~.')
    for (const x of [1, 2]) world.setBoundary(at(x, 0), at(x + 1, 0), 'wall')
    const map = mapOf(world, { knowledge: 'none' })
    see(map, at(0, 0))
    expect(map.believed().boundaries).toEqual([{ from: at(1, 0), to: at(2, 0), kind: 'wall' }])
    expect(pictureOf(map.believed())).toBe('....')
  })

  test('the walls of a polygon are known exactly, as far as they were seen', () => {
    const world = World.fromPolygons([rectangle(0, 0, 20, 4), rectangle(3.3, 1, 4, 3), rectangle(15, 1, 16, 3)], {
      cellSize: 0.5,
    })
    const map = mapOf(world, { knowledge: 'none', sight: 5 })
    see(map, at(1, 2))
    expect([3.29, 3.31, 15.5].map((x) => map.believed().terrainAt(at(x, 2)))).toEqual(['ground', 'wall', 'ground'])
  })

  test('any polygon is believed as it is wherever it is known, and open elsewhere', () => {
    forSeeds(6, (random) => {
      const world = World.fromPolygons(
        [rectangle(-1, -1, 41, 41), randomRing(random, 40, 12), randomRing(random, 40)],
        { cellSize: 1 },
      )
      const map = mapOf(world, { knowledge: 0.6, seed: random.between(1, 99) })
      const points = range(200).map(() => at(40 * random.next(), 40 * random.next()))
      const expected = points.map((point) => (map.familiarity(point) > 0 ? world.terrainAt(point) : 'ground'))
      expect(points.map((point) => map.believed().terrainAt(point))).toEqual(expected)
    })
  })

  test('an obstacle that is missed at its old place is not known at its new one', () => {
    const world = worldOf('....#....')
    const id = world.addObstacle(rectangle(1.6, -0.4, 2.4, 0.4))
    const map = mapOf(world)
    world.moveObstacle(id, at(5, 0))
    expect(pictureOf(map.believed())).toBe('..#.#....')
    see(map, at(0, 0))
    expect(pictureOf(map.believed())).toBe('....#....')
  })

  test('a share of the world is known, and its seed decides which', () => {
    const world = pillars()
    const known = (knowledgeSeed, seed) => pictureOf(mapOf(world, { knowledge: 0.5, knowledgeSeed, seed }).believed())
    expect(known(1, 1)).toBe(known(1, 2))
    expect(known(1, 1)).not.toBe(known(2, 1))
    const mean = range(20).reduce((sum, seed) => sum + wallsKnown(mapOf(world, { knowledge: 0.3, seed })), 0) / 20
    expect(Math.abs(mean - 30)).toBeLessThan(6)
  })

  test('minds of many ages share the copies, and each gets the world that it was born in', () => {
    forSeeds(6, (random) => {
      const world = randomWorld(random)
      const minds = range(5).map(() => {
        const cell = world.cellAt(randomPoint(world, random))
        world.setBoundary(world.centerOf(cell), world.centerOf({ ...cell, row: cell.row + 1 }), 'one-way')
        editAtRandom(world, random)
        return { map: mapOf(world), state: stateOf(world) }
      })
      editAtRandom(world, random)
      for (const { map, state } of range(8).map(() => random.pick(minds)))
        expect(stateOf(map.believed())).toEqual(state)
    })
  })
})

describe('forgetting', () => {
  const wallsAfter = (seconds, options = {}, world = pillars()) => {
    const map = mapOf(world, { knowledge: 'none', sight: 3, ...options })
    survey(map)
    map.pass(seconds)
    return wallsKnown(map)
  }
  const HOUR = 3600

  test('less is left as time passes, and more with a better memory', () => {
    expect(wallsAfter(60)).toBe(100)
    expect(wallsAfter(HOUR)).toBeLessThan(70)
    expect(wallsAfter(100 * HOUR)).toBeLessThan(wallsAfter(HOUR))
    expect(wallsAfter(HOUR, { retention: 0.6 })).toBeGreaterThan(wallsAfter(HOUR))
    expect([0, 1].map((retention) => wallsAfter(1e12, { retention }))).toEqual([0, 100])
  })

  test('landmarks keep what is near them', () => {
    const world = pillars()
    for (const spot of range(25))
      world.addPlace(`${spot}`, at(4 + 8 * (spot % 5), 4 + 8 * Math.floor(spot / 5)), { kind: 'landmark' })
    expect(wallsAfter(HOUR, {}, world)).toBeGreaterThan(wallsAfter(HOUR) + 30)
  })

  test('repetition makes a memory last, and having known the place otherwise makes it fade', () => {
    const afterVisits = (edit) => {
      const world = pillars()
      const map = mapOf(world, { knowledge: 'none', sight: 3 })
      for (const terrain of ['wall', 'ground', 'wall', 'ground', 'wall']) {
        if (edit)
          for (const spot of range(100))
            world.setTerrain(at(1 + 4 * (spot % 10), 1 + 4 * Math.floor(spot / 10)), terrain)
        map.tick(10)
        survey(map)
      }
      map.pass(HOUR)
      return wallsKnown(map)
    }
    expect(afterVisits(false)).toBe(100)
    expect(afterVisits(true)).toBeLessThan(wallsAfter(HOUR) / 2)
  })

  test('a place that is found rearranged once more is not trusted, but its lasting walls are', () => {
    const afterOneLook = range(8).map((seed) => {
      const world = worldOf('........#')
      const map = mapOf(world, { sight: 0, seed })
      const spots = [0, 2, 4].map((x) => at(x, 0))
      for (const spot of spots) world.setTerrain(spot, 'wall')
      for (const spot of spots) see(map, spot)
      world.fillTerrain(at(0, 0), at(2, 0), 'ground')
      map.setOut()
      see(map, spots[0])
      const afterOne = pictureOf(map.believed())
      see(map, spots[1])
      expect(pictureOf(map.believed())).toBe('........#')
      return afterOne
    })
    expect(new Set(afterOneLook)).toEqual(new Set(['..#.#...#', '........#']))
  })

  soak('walls that have come once are learned in one visit, and those that keep changing in several', () => {
    const wallsKept = (changes, visits, options) => {
      const world = pillars()
      const setPillars = (terrain) => {
        for (const spot of range(100)) world.setTerrain(at(1 + 4 * (spot % 10), 1 + 4 * Math.floor(spot / 10)), terrain)
      }
      setPillars('ground')
      const map = mapOf(world, { sight: 3, ...options })
      for (const visit of range(changes + visits - 1)) {
        if (visit < changes) setPillars(visit % 2 === 0 ? 'wall' : 'ground')
        map.tick(10)
        survey(map)
      }
      map.pass(0)
      return wallsKnown(map)
    }
    expect(wallsKept(1, 1)).toBe(100)
    const [once, twice, often] = [1, 2, 5].map((visits) => wallsKept(5, visits))
    expect(once).toBeLessThan(40)
    expect(twice).toBeGreaterThan(65)
    expect(twice).toBeLessThan(90)
    expect(often).toBeGreaterThan(95)
    expect(wallsKept(5, 1, { retention: 1 })).toBe(100)
  })

  test('what was known from the start lasts for months, but not for ever', () => {
    const map = mapOf(pillars())
    map.pass(2000 * HOUR)
    expect(map.knowsAll).toBe(true)
    map.pass(1e6 * HOUR)
    expect(wallsKnown(map)).toBeLessThan(40)
  })
})

describe('saved memories', () => {
  test('come back the same through JSON, after the world has changed, and fade the same', () => {
    const check = (random) => {
      const world = randomWorld(random)
      const options = { knowledge: random.pick(['full', 'none', 0.5]), sight: 3 }
      const map = mapOf(world, options)
      for (const _ of range(3)) {
        editAtRandom(world, random)
        see(map, randomPoint(world, random))
        map.pass(500)
      }
      const saved = JSON.parse(JSON.stringify(map.save()))
      editAtRandom(world, random)
      const loaded = mapOf(world, { saved, sight: 3 })
      expect(loaded.save()).toEqual(saved)
      expect(stateOf(loaded.believed())).toEqual(stateOf(map.believed()))
      for (const one of [map, loaded]) one.pass(1000)
      expect(stateOf(loaded.believed()).cells).toEqual(stateOf(map.believed()).cells)
    }
    forSeeds(6, check)
    // An obstacle comes to stand beside the walls of a polygon, after they were first thought of.
    check(randomSource(1058625953))
  })

  test.each([
    [{ version: 2 }, 'has version 2'],
    [{ version: undefined }, 'must be what saveMemory gave'],
    [
      { floors: [{ shape: '9 × 9 square cells' }] },
      'of another world: that had 9 × 9 square cells, and this has 3 × 1',
    ],
    [{ clock: -1 }, 'damaged in its clock'],
    [{ tiles: [{ tile: 7 }] }, 'damaged in its tiles'],
    [{ sightings: [null] }, 'damaged in its sightings'],
    [{ terrains: ['wall', 'wall', 'lava'] }, 'no terrain "lava"'],
  ])('%j is refused', (change, message) => {
    const world = worldOf('.#.')
    const saved = { ...mapOf(world).save(), ...change }
    expect(errorOf(() => mapOf(world, { saved })).message).toContain(message)
  })
})
