import { describe, expect, test } from 'vitest'
import { Mind, WayfolkError, World } from '../../src/index.js'
import { EAST, NORTH, roomOf, SOUTH, TWO_WAYS, twoWays, WEST } from '../support/two-ways.js'

describe('goals', () => {
  test('the nearest place of a kind, or several', () => {
    const world = twoWays()
    world.addPlace('far', EAST, { kind: 'shelter' })
    world.addPlace('near', SOUTH, { kind: 'shelter' })
    world.addPlace('nearer', { x: 2, y: 4 })
    const mind = new Mind(world)
    expect(mind.plan(WEST, { kind: 'shelter' }).points.at(-1)).toEqual(SOUTH)
    expect(mind.nearest(WEST, { kind: 'shelter', count: 5 }).map(({ place }) => place)).toEqual(['near', 'far'])
    expect(mind.plan(WEST, { kind: 'well' }).reason).toBe('no-goal')
  })

  test('across floors', () => {
    const world = World.fromFloors({ ground: World.fromRows(TWO_WAYS), first: World.fromRows(TWO_WAYS) })
    world.addLink({ kind: 'stairs', from: { ...EAST, floor: 'ground' }, to: { ...EAST, floor: 'first' } })
    const route = new Mind(world).plan({ ...WEST, floor: 'ground' }, { ...WEST, floor: 'first' })
    expect(route.legs.map(({ mode }) => mode)).toEqual(['walk', 'stairs', 'walk'])
    expect(route.points.at(-1)).toEqual({ ...WEST, floor: 'first' })
  })

  test('closest ends where the body fits, and moves a start in a wall', () => {
    const mind = new Mind(twoWays())
    expect(mind.plan(WEST, { x: 30, y: 4 }).reason).toBe('goal-outside')
    const route = mind.plan({ x: 4.6, y: 5 }, { x: 30, y: 4 }, { closest: true })
    expect([route.status, route.startMoved, route.points.at(-1)]).toEqual(['partial', true, { x: 18.25, y: 4 }])
  })

  test('a journey is advanced one passage at a time', () => {
    const journey = new Mind(twoWays()).journey(WEST, EAST)
    expect(journey.districts.map(({ name }) => name)[1]).toBe('North')
    expect(journey.nextPassage).toEqual({ x: expect.closeTo(5, 0), y: expect.closeTo(2, 0) })
    const legs = []
    while (journey.status === 'walking') legs.push(journey.step())
    expect(legs.length).toBeGreaterThanOrEqual(3)
    expect(legs[1].points[0]).toEqual(legs[0].points.at(-1))
    expect([journey.status, journey.position]).toEqual(['found', EAST])
  })

  test.each(['nothing', 'fright', 'tag', 'crowd'])(
    'a journey chooses again after a change on the way: %s',
    (change) => {
      const world = twoWays(
        [],
        [],
        TWO_WAYS.map((row, y) => `${row}${y === 4 ? '.' : '#'}....`),
      )
      let isCrowded = false
      const mind = new Mind(world, { crowding: ({ name }) => Number(isCrowded && name === 'North') })
      const journey = mind.journey({ x: 23, y: 4 }, WEST)
      journey.step()
      expect(journey.districts.map(({ name }) => name)).toContain('North')
      if (change === 'fright') {
        mind.feel('fear', 1, NORTH)
        mind.wait(3600)
      }
      if (change === 'tag') world.updateDistrict('North', { tags: ['dangerous'] })
      isCrowded = change === 'crowd'
      expect(roomOf(journey.run())).toBe(change === 'nothing' ? 'North' : 'South')
    },
  )

  test('each passage knows which districts it leads on to', () => {
    const world = twoWays([], [], TWO_WAYS.with(8, '.............#.....'))
    const west = new Mind(world).choose(WEST, EAST).districts[0]
    const onward = Object.fromEntries(west.passages().map(({ to, leadsTo }) => [to, leadsTo.length]))
    expect(onward).toEqual({ North: 1, South: 0 })
  })
})

test.each([
  [{ species: 'unicorn' }, /species/],
  [{ species: { width: -1 } }, /width/],
  [{ species: { jump: true } }, /jump/],
  [{ traits: { courage: 2 } }, /courage/],
  [{ emotions: { love: 1 } }, /love/],
  [{ filters: ['shortest'] }, /filter/],
  [{ sight: Number.NaN }, /sight/],
  [{ knowledge: 'some' }, /knowledge/],
  [{ seed: 0.5 }, /seed/],
])('%j is refused by name', (options, message) => {
  expect(() => new Mind(twoWays(), options)).toThrow(WayfolkError)
  expect(() => new Mind(twoWays(), options)).toThrow(message)
})
