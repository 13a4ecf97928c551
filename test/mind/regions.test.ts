import { describe, expect, test } from 'vitest'
import { Mind, pointAlong, World } from '../../src/index.js'
import { work } from '../../src/mind/work.js'
import { at } from '../support/ascii.js'
import { KINDS, randomScene } from '../support/edited-scene.js'
import { rectangle } from '../support/polygon-model.js'
import { forSeeds, randomSource } from '../support/random.js'

const WING = 24
/** Four wings of nine rooms, in a square. Wide doors join a wing's rooms, and one narrow door joins it to each next wing. */
function wings() {
  const isWall = (across, along) =>
    across === WING - 1 ? along % WING !== 11 : across % 8 === 7 && Math.abs((along % 8) - 3) > 1
  const size = { columns: 2 * WING - 1, rows: 2 * WING - 1 }
  return World.fromCallback(size, ({ column, row }) => isWall(column, row) || isWall(row, column))
}
const wingOf = ({ x, y }) => `${y < WING ? 'north' : 'south'}${x < WING ? 'west' : 'east'}`

const rooms = (side) =>
  World.fromCallback({ columns: side, rows: side }, ({ column, row }) =>
    column % 16 === 15 ? row % 16 !== 7 : row % 16 === 15 && column % 16 !== 7,
  )

function workOf(act) {
  const before = work.done
  act()
  return work.done - before
}

describe('regions', () => {
  test('end at the narrows between wings', () => {
    const { regions } = new Mind(wings())
    expect(regions.length).toBeGreaterThanOrEqual(4)
    for (const { districts } of regions) expect(new Set(districts.map(({ center }) => wingOf(center))).size).toBe(1)
    const narrows = regions.flatMap((region) => region.passages()).filter(({ width }) => width < 2)
    expect(narrows).toHaveLength(8)
  })

  test('are named by a landmark, or else by the compass', () => {
    const world = wings()
    world.addPlace('Fountain', at(43, 43), { kind: 'landmark' })
    const { regions } = new Mind(world)
    const named = regions.filter(({ landmarks }) => landmarks.length > 0)
    expect(named.map(({ name }) => name)).toEqual(['around Fountain'])
    for (const { name, center } of regions.filter((one) => one !== named[0]))
      expect(name).not.toMatch(
        new RegExp(`${center.y < WING ? 'south' : 'north'}|${center.x < WING ? 'east' : 'west'}`),
      )
  })

  test('are at most 40 in a world of closed cells, and at least 4 in an empty one', () => {
    const cells = World.fromCallback({ columns: 80, rows: 80 }, ({ column, row }) => column % 4 === 3 || row % 4 === 3)
    for (const world of [cells, World.fromCallback({ columns: 96, rows: 96 }, () => false)]) {
      const { length } = new Mind(world).regions
      expect([length >= 4, length <= 40]).toEqual([true, true])
    }
  })

  test.each(KINDS)('on %s hold each district once, and are after edits those of a fresh world', (kind) => {
    forSeeds(1, (random) => {
      const seed = random.between(0, 1e9)
      const [used, fresh] = [0, 1].map(() => randomScene(randomSource(seed), kind, kind === 'squares' ? 300 : 50))
      const answerOf = ({ world }) =>
        new Mind(world).regions.map(({ name, districts }) => [name, districts.map((one) => one.name)])
      for (let round = 0; round < 4; round++) {
        answerOf(used)
        for (const { edit } of [used, fresh]) edit()
      }
      const answer = answerOf(used)
      expect(answer).toEqual(answerOf(fresh))
      expect(new Set(answer.map(([name]) => name)).size).toBe(answer.length)
      const names = new Mind(used.world).districts.map(({ name }) => name)
      expect(answer.flatMap(([, districts]) => districts).sort()).toEqual(names.sort())
    })
  })
})

describe('a long trip', () => {
  const [from, to] = [at(3, 3), at(44, 42)]
  const wingsOf = (route) => [...new Set(route.districts.map(({ center }) => wingOf(center)))]

  test('is chosen by regions, and the way keeps to them', () => {
    const mind = new Mind(wings())
    const { why, districts } = mind.plan(from, to)
    const regionOf = (district) => mind.regions.find((region) => region.districts.includes(district)).name
    expect([...new Set(districts.map(regionOf))]).toEqual(why.ways[0].regions)
    expect(new Set(why.ways.map(({ regions }) => regions.join())).size).toBeGreaterThan(1)
    expect(why.sentences[0]).toMatch(/^It goes from the .*northwest.* through .* to the .*southeast/)
  })

  test.each([
    ['northeast', 'southwest', at(27, 11)],
    ['southwest', 'northeast', at(11, 27)],
  ])('keeps out of the %s wing if a danger bars it, and takes the %s', (_, taken, danger) => {
    const world = wings()
    world.addDistrict({ name: 'Den', at: danger, tags: ['dangerous'] })
    expect(wingsOf(new Mind(world).plan(from, to))).toEqual(['northwest', taken, 'southeast'])
  })

  test('passes a danger inside a region without giving the region up', () => {
    const world = wings()
    world.addDistrict({ name: 'Den', at: at(35, 11), tags: ['dangerous'] })
    const route = new Mind(world).plan(at(3, 3), at(44, 20))
    expect([wingsOf(route), route.districts.some(({ name }) => name === 'Den')]).toEqual([
      ['northwest', 'northeast'],
      false,
    ])
  })

  test('after an edit costs a small part of the survey', () => {
    const world = rooms(384)
    const plan = () => new Mind(world).choose(at(2, 2), at(150, 2))
    const first = workOf(() => expect(plan().why.ways[0].regions).not.toEqual([]))
    world.setTerrain(at(319, 311), 'wall')
    expect(workOf(plan)).toBeLessThan(first / 10)
  })

  test('of a stranger, and a short one of anybody, go by districts alone', () => {
    const regionsOf = (options, goal) => new Mind(rooms(256), options).choose(at(2, 2), goal).why.ways[0].regions
    expect([regionsOf({ knowledge: 0.9 }, at(100, 2)), regionsOf({}, at(20, 2))]).toEqual([[], []])
  })
})

describe('a tag covers the same ground', () => {
  /** A hall of 10 by 8 m between two rooms, and a way round by the south. A mouse divides the hall into a dozen areas. */
  function house(district) {
    const world = World.fromPolygons(rectangle(0, 0, 18, 12))
    const walls = [
      [4, 0, 4.2, 3.5],
      [4, 4.5, 4.2, 8],
      [14, 0, 14.2, 3.5],
      [14, 4.5, 14.2, 8],
      [4, 8, 14.2, 8.2],
    ]
    for (const wall of walls) world.addObstacle(rectangle(...wall))
    world.addDistrict({ name: 'Hall', tags: ['dangerous'], ...district })
    return world
  }
  const areaOf = (rings) =>
    Math.abs(
      rings
        .flatMap((ring) => ring.map((a, n) => a.x * ring.at(n - 1).y - a.y * ring.at(n - 1).x))
        .reduce((a, b) => a + b),
    ) / 2

  describe.each([
    ['pressed', { at: at(12, 1) }],
    ['pressed close to a wall', { at: at(12, 0.1) }],
    ['drawn', { ring: rectangle(4.1, 0, 14.1, 8.1) }],
  ])('if it is %s', (_, district) => {
    const world = house(district)
    test.each(['human', 'mouse', 'dog', { width: 0.9 }])('for %j', (species) => {
      const mind = new Mind(world, { species, filters: ['avoid', 'length'], traits: { courage: 0 } })
      const halls = mind.districts.filter(({ tags }) => tags.includes('dangerous'))
      expect(halls.map(({ name }) => name)).toEqual(['Hall'])
      expect(areaOf(halls[0].outline())).toBeGreaterThan(64)
      expect(areaOf(halls[0].outline())).toBeLessThan(83)
      const route = mind.plan(at(2, 4), at(16, 4))
      expect(pointAlong(route, route.length / 2).y).toBeGreaterThan(8)
    })
  })

  test('after a wall has divided it', () => {
    const world = house({ at: at(12, 1) })
    const hallOf = () =>
      areaOf(new Mind(world, { species: 'mouse' }).districts.find(({ name }) => name === 'Hall').outline())
    expect(hallOf()).toBeGreaterThan(70)
    world.addObstacle(rectangle(9, 0, 9.2, 8))
    expect(hallOf()).toBeCloseTo(38.4, -0.7)
  })
})
