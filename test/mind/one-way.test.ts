/** The filters hold in worlds that the areas do not describe in full. */
import { describe, expect, test } from 'vitest'
import { Mind, pointAlong, World } from '../../src/index.js'
import { filterOf } from '../../src/nav/query-filter.js'
import { obeysOneWaySteps } from '../../src/nav/walls/segment-cost.js'
import { at } from '../support/ascii.js'
import { soak } from '../support/depth.js'
import { checkMindRoute, isFallback, shortestFor } from '../support/mind-walks.js'
import { rectangle } from '../support/polygon-model.js'
import { forSeeds } from '../support/random.js'
import { EAST, roomOf, TWO_WAYS, twoWays, WEST } from '../support/two-ways.js'

const obeys = ({ state }, { points }) =>
  points
    .slice(1)
    .every((to, index) => obeysOneWaySteps(state.floors[0], filterOf(state, { costChanges: [] }), points[index], to))

describe('one-way steps', () => {
  /** A third room, south of the others. The door to the middle one leads only out. */
  function threeWays(northTags, rows = [...TWO_WAYS, ...TWO_WAYS.slice(5)]) {
    const world = twoWays(northTags, [], rows)
    world.addDistrict({ name: 'Far', at: at(9, 14) })
    world.setBoundary(at(6, 8), at(5, 8), 'one-way')
    return world
  }
  const middleOf = (world, options) => new Mind(world, options).plan(WEST, EAST).districts[1].name

  test('on the way round a danger lead to the next safe way', () => {
    expect(middleOf(threeWays(['dangerous']))).toBe('Far')
    expect(new Mind(threeWays(['dangerous'])).plan(EAST, WEST).districts[1].name).toBe('South')
    expect(new Mind(threeWays(['dangerous'])).choose(WEST, EAST).districts[1].name).toBe('Far')
  })

  test('leave a filter of your own in force', () => {
    const keep = ({ districts }) => districts.every(({ name }) => name !== 'North')
    expect(middleOf(threeWays([]), { filters: [{ name: 'no north', keep }, 'length'] })).toBe('Far')
  })

  test('along a room are passed by their ramp, though the next room would be quicker', () => {
    const world = twoWays(['dangerous'])
    for (const y of [6, 7, 8, 9]) world.setBoundary(at(10, y), at(9, y), 'one-way')
    const route = new Mind(world).plan(WEST, EAST)
    expect([roomOf(route), obeys(world, route), isFallback(route)]).toEqual(['South', true, false])
  })

  test('across the middle of a wide door leave its side open', () => {
    const world = twoWays(['dangerous'])
    for (const y of [7, 9]) world.setTerrain(at(5, y), 'ground')
    for (const y of [7, 8]) world.setBoundary(at(6, y), at(5, y), 'one-way')
    const route = new Mind(world).plan(WEST, EAST)
    expect([roomOf(route), obeys(world, route), isFallback(route)]).toEqual(['South', true, false])
  })

  soak('never take a mind into a danger that it could keep out of', () => {
    const [side, count] = [7, 4]
    forSeeds(25, (random) => {
      const isWall = (along, across) => along % side === side - 1 && Math.abs((across % side) - 2.5) > 1
      const size = { columns: side * count - 1, rows: side * count - 1 }
      const world = World.fromCallback(size, ({ column, row }) => isWall(column, row) || isWall(row, column))
      const spot = () => at(...[0, 1].map(() => side * random.between(0, count - 1) + random.between(0, side - 2)))
      for (let ledge = 0; ledge < 30; ledge++) {
        const [{ x, y }, isUpright, isBack] = [spot(), random.chance(0.5), random.chance(0.5)]
        for (let along = random.between(0, 5); along >= 0; along--) {
          const cells = [0, 1].map((step) => (isUpright ? at(x + step, y + along) : at(x + along, y + step)))
          if (cells.every((cell) => world.contains(cell)))
            world.setBoundary(...(isBack ? cells.reverse() : cells), 'one-way')
        }
      }
      const roomAt = ({ x, y }) => `${Math.floor(x / side)} ${Math.floor(y / side)}`
      const [from, to] = [spot(), spot()]
      const dangers = [spot(), spot(), spot(), spot()].filter((one) => ![from, to].map(roomAt).includes(roomAt(one)))
      const corners = dangers.map(({ x, y }) => at(x - (x % side), y - (y % side)))
      for (const [name, { x, y }] of corners.entries()) {
        const ring = rectangle(x - 0.5, y - 0.5, x + side - 1.5, y + side - 1.5)
        world.addDistrict({ name: `${name}`, ring, tags: ['dangerous'] })
      }
      const mind = new Mind(world, { traits: { intelligence: random.pick([0.3, 1]) } })
      const route = mind.plan(from, to)
      checkMindRoute(mind, route, shortestFor(mind, from, to))
      expect(obeys(world, route)).toBe(true)
      const blocked = corners.flatMap(({ x, y }) =>
        Array.from({ length: 36 }, (_, n) => at(x + (n % 6), y + Math.floor(n / 6))),
      )
      if (shortestFor(mind, from, to, { blocked }).status !== 'found') return
      for (let gone = 0; gone < route.length; gone += 0.5) {
        const { x, y } = pointAlong(route, gone)
        expect(corners.some((one) => Math.max(Math.abs(x - one.x - 2.5), Math.abs(y - one.y - 2.5)) < 2.5)).toBe(false)
      }
    })
  })
})

test('a drop that leads only into a danger is passed over for one that does not', () => {
  const world = twoWays(['dangerous'])
  for (const y of [2, 8]) {
    world.setTerrain(at(5, y), 'wall')
    world.addLink({ kind: 'drop', from: at(4, y), to: at(6, y), oneWay: true })
  }
  const mind = new Mind(world)
  expect([roomOf(mind.plan(WEST, EAST)), mind.plan(EAST, WEST).status]).toEqual(['South', 'unreachable'])
})

describe('behind a gap that the districts do not show', () => {
  const start = at(0, 4.3)
  function squeezed(tags) {
    const world = twoWays(tags)
    // A crooked way between three walls, barely wider than the body.
    world.addObstacle(rectangle(0.4, -0.5, 0.5, 9.95))
    world.addObstacle(rectangle(1.01, 0.05, 1.1, 10.5))
    return world
  }

  test.each([
    [[], {}, 'North'],
    [['dangerous'], {}, 'South'],
    [
      [],
      { filters: [{ name: 'no north', keep: ({ districts }) => districts.every(({ name }) => name !== 'North') }] },
      'South',
    ],
  ])('the tags %j and the options %j lead through %s', (tags, options, room) => {
    const mind = new Mind(squeezed(tags), options)
    const route = mind.plan(start, EAST)
    expect(mind.choose(start, EAST)).toBeUndefined()
    checkMindRoute(mind, route, shortestFor(mind, start, EAST))
    expect([roomOf(route), route.why.relaxed.includes('avoid')]).toEqual([room, false])
  })
})
