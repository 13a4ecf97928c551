import { describe, expect, test } from 'vitest'
import { lengthOf } from '../../src/geometry/point.js'
import { findRoute, Mind, World } from '../../src/index.js'
import { EAST, NORTH, roomOf, roomTaken, SOUTH, TWO_WAYS, twoWays, WEST } from '../support/two-ways.js'

describe('emotions', () => {
  test('a place where it was frightened is shunned long after the fright', () => {
    const mind = new Mind(twoWays())
    mind.feel('fear', 1, NORTH)
    expect(mind.arousal).toBe(1)
    mind.wait(3600)
    expect(mind.arousal).toBe(0)
    expect(roomOf(mind.plan(WEST, EAST))).toBe('South')
    expect(roomTaken(twoWays(), { memory: JSON.parse(JSON.stringify(mind.saveMemory())) })).toBe('South')
    mind.wait(365 * 24 * 3600)
    expect(mind.plan(WEST, EAST).why.ways.map(({ ruledOutBy }) => ruledOutBy)).not.toContain('avoid')
  })

  test('a place where it was glad draws it, and one that disgusted it repels it', () => {
    const roomAfter = (emotion, where) => {
      const mind = new Mind(twoWays(), { filters: ['length'] })
      mind.feel(emotion, 1, where)
      mind.wait(3600)
      return roomOf(mind.plan({ x: 0, y: 4.8 }, { x: 18, y: 4.8 }))
    }
    expect([roomAfter('surprise', NORTH), roomAfter('joy', SOUTH), roomAfter('disgust', NORTH)]).toEqual([
      'North',
      'South',
      'South',
    ])
  })

  test('anger lends the courage to enter the dark', () => {
    const roomWith = (emotions) => roomTaken(twoWays(['dark']), { traits: { courage: 0.45 }, emotions })
    expect([roomWith({}), roomWith({ anger: 0.2 })]).toEqual(['South', 'North'])
  })

  test('arousal makes choices hasty, and the walker run', () => {
    const world = twoWays(['dangerous'])
    const route = new Mind(world, { emotions: { surprise: 1 } }).plan(WEST, EAST)
    expect(route.why.filters).toEqual(['direction'])
    expect(route.legs.map(({ mode }) => mode)).toEqual(['run'])
    expect(route.duration).toBeCloseTo(route.length / 3.5)
  })

  test('a tactical unit takes the shortest route while calm, and not always when aroused', () => {
    const world = twoWays(['dangerous'])
    const shortest = findRoute(world, WEST, EAST, { movement: 'any-angle', radius: 0.25 })
    expect(new Mind(world, { species: 'tactical' }).plan(WEST, EAST).points).toEqual(shortest.points)
    const rooms = [...Array(20).keys()].map((seed) =>
      roomTaken(world, { species: 'tactical', seed, emotions: { fear: 1 } }),
    )
    expect(new Set(rooms)).toEqual(new Set(['North', 'South']))
  })
})

describe('abilities', () => {
  const withNorthDoor = (terrain) =>
    twoWays([], [], TWO_WAYS.with(2, '....._.............'), { legend: { _: terrain } })

  test('headroom lets a low body through and not a tall one', () => {
    const world = withNorthDoor({ name: 'hatch', height: 0.4 })
    expect([roomTaken(world, { species: { height: 0.3 } }), roomTaken(world)]).toEqual(['North', 'South'])
    expect(new Mind(world, { species: { height: 0.3 } }).focalPoints.length).toBeGreaterThan(
      new Mind(world).focalPoints.length,
    )
  })

  test('a wide body is kept out of a narrow door', () => {
    const world = twoWays([], [], TWO_WAYS.with(7, '...................'))
    expect(roomTaken(world, { species: { width: 1.4 } })).toBe('South')
    expect(new Mind(twoWays(), { species: { width: 1.4 } }).plan(WEST, EAST).reason).toBe('too-narrow')
  })

  test('speed on a terrain', () => {
    const world = withNorthDoor({ name: 'mud' })
    expect([roomTaken(world), roomTaken(world, { species: { speeds: { mud: 0.05 } } })]).toEqual(['North', 'South'])
  })

  test('one in a hurry runs as far as it can, and walks on', () => {
    const plan = (run) => new Mind(twoWays(), { species: { run } }).plan(WEST, EAST, { hurry: true })
    const { legs, points } = plan({ speed: 4, distance: 3 })
    expect(legs.map(({ mode }) => mode)).toEqual(['run', 'walk'])
    expect(lengthOf(points.slice(0, legs[0].end + 1))).toBeCloseTo(3)
    expect(plan(false).legs.map(({ mode }) => mode)).toEqual(['walk'])
  })

  test('water too wide to swim is walked round', () => {
    const world = World.fromRows([...Array(7).fill('...~~~~~...'), '...........'], {
      legend: { '~': { name: 'water', cost: 1 } },
    })
    const swims = (distance) =>
      new Mind(world, { species: { swim: { distance } } })
        .plan({ x: 0, y: 1 }, { x: 10, y: 1 })
        .legs.some(({ mode }) => mode === 'swim')
    expect([swims(20), swims(2)]).toEqual([true, false])
  })

  test('water is swum by those who can swim that far', () => {
    const world = World.fromRows(Array(4).fill('...~~~~~...'), { legend: { '~': { name: 'water', cost: 2 } } })
    const plan = (species) => new Mind(world, { species }).plan({ x: 0, y: 1 }, { x: 10, y: 1 })
    expect(plan('human').legs.map(({ mode }) => mode)).toEqual(['walk', 'swim', 'walk'])
    expect(plan('human').cost).toBeCloseTo(15, 1)
    expect(plan('cat').status).toBe('unreachable')
    expect(plan({ swim: { distance: 3 } }).status).toBe('unreachable')
  })

  test.each([
    [{ kind: 'jump' }, { jump: { distance: 2, height: 0.5 } }, { jump: { distance: 1.5, height: 0.5 } }],
    [{ kind: 'jump', rise: 1 }, 'cat', 'human'],
    [{ kind: 'climb', rise: 2 }, 'human', 'dog'],
    [{ kind: 'climb', rise: 5 }, 'cat', 'human'],
    [{ kind: 'door', height: 1 }, 'dog', 'human'],
  ])('the link %j is taken by %j and not by %j', (link, able, unable) => {
    const world = World.fromRows(Array(3).fill('....#....'))
    world.addLink({ ...link, from: { x: 3, y: 1 }, to: { x: 5, y: 1 } })
    const plan = (species) => new Mind(world, { species }).plan({ x: 0, y: 1 }, { x: 8, y: 1 })
    expect(plan(able).legs.map(({ mode }) => mode)).toEqual(['walk', link.kind, 'walk'])
    expect(plan(unable).status).toBe('unreachable')
  })

  test('a ledge too high to jump up can be jumped down', () => {
    const world = World.fromRows(Array(3).fill('....#....'))
    world.addLink({ kind: 'jump', rise: 1, from: { x: 3, y: 1 }, to: { x: 5, y: 1 } })
    expect(new Mind(world).plan({ x: 8, y: 1 }, { x: 0, y: 1 }).status).toBe('found')
  })
})
