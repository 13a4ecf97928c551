import { describe, expect, test } from 'vitest'
import { findRoute, Mind, WayfolkError, World } from '../../src/index.js'

/** Two halls joined by a north room and a south room. The way by the north is a little shorter. */
const TWO_WAYS = [
  '.....#.......#.....',
  '.....#.......#.....',
  '...................',
  '.....#.......#.....',
  '.....#.......#.....',
  '.....#########.....',
  '.....#.......#.....',
  '.....#.......#.....',
  '...................',
  '.....#.......#.....',
  '.....#.......#.....',
]
const WEST = { x: 1, y: 4 }
const EAST = { x: 17, y: 4 }
const NORTH = { x: 9, y: 2 }
const SOUTH = { x: 9, y: 8 }

function twoWays(northTags = [], southTags = [], rows = TWO_WAYS, options = {}) {
  const world = World.fromRows(rows, options)
  world.addDistrict({ name: 'North', at: NORTH, tags: northTags })
  world.addDistrict({ name: 'South', at: SOUTH, tags: southTags })
  return world
}

/** Which room the walked line itself goes through. */
function roomOf({ points }) {
  const at = points.findIndex((point, at) => at > 0 && point.x >= 9 !== points[at - 1].x >= 9)
  return points[at].y < 5 ? 'North' : 'South'
}
const roomTaken = (world, options = {}) => roomOf(new Mind(world, options).plan(WEST, EAST))

describe('filters', () => {
  test('with nothing against it, the shorter way is taken, and the other is explained', () => {
    const route = new Mind(twoWays()).plan(WEST, EAST)
    expect(roomOf(route)).toBe('North')
    expect(route.districts.map(({ name }) => name)).toContain('North')
    expect(route.why.ways.map(({ ruledOutBy }) => ruledOutBy)).toEqual([null, 'length'])
    expect(route.why.sentences[1]).toMatch(/^Not by "South": it seems \d+ m long/)
    expect(JSON.parse(JSON.stringify(route)).why).toEqual(route.why)
    expect(structuredClone(route).points).toEqual(route.points)
  })

  test('a dangerous district is avoided, except by the very brave and the very simple', () => {
    const world = twoWays(['dangerous'])
    expect(new Mind(world).plan(WEST, EAST).why.sentences).toContain('Not by "North": "North" is dangerous.')
    expect(roomTaken(world)).toBe('South')
    expect(roomTaken(world, { filters: ['avoid'] })).toBe('South')
    expect(roomTaken(world, { traits: { courage: 1 } })).toBe('North')
    expect(roomTaken(world, { traits: { intelligence: 0 } })).toBe('North')
  })

  test('the dark keeps out the timid and the frightened', () => {
    const world = twoWays(['dark'])
    expect(roomTaken(world)).toBe('North')
    expect(roomTaken(world, { traits: { courage: 0.2 } })).toBe('South')
    expect(roomTaken(world, { emotions: { fear: 0.2 } })).toBe('South')
  })

  test('a species or a character can shun any tag or name', () => {
    expect(roomTaken(twoWays(['smelly']), { species: { avoid: ['smelly'] } })).toBe('South')
    expect(roomTaken(twoWays(), { avoid: ['North'] })).toBe('South')
  })

  test('when every way is dangerous the filter yields, and the goal is reached', () => {
    const route = new Mind(twoWays(['dangerous'], ['dangerous'])).plan(WEST, EAST)
    expect(route.status).toBe('found')
    expect(route.why.relaxed).toEqual(['avoid'])
  })

  test('a crowded way seems longer, and a pleasant one shorter', () => {
    expect(roomTaken(twoWays(['crowded']), { filters: ['length'] })).toBe('South')
    expect(roomTaken(twoWays(), { crowding: ({ name }) => (name === 'North' ? 1 : 0) })).toBe('South')
    const [plain, pleasant] = [[], ['pleasant']].map((tags) => new Mind(twoWays(tags)).plan(WEST, EAST).why.ways[0])
    expect(pleasant.length).toBe(plain.length)
    expect(pleasant.sensedLength).toBeLessThan(plain.sensedLength - 1)
  })

  test('a filter of your own rules a way out by name', () => {
    const filter = { name: 'no north', keep: (way) => way.districts.every(({ name }) => name !== 'North') }
    const route = new Mind(twoWays(), { filters: [filter, 'length'] }).plan(WEST, EAST)
    expect(roomOf(route)).toBe('South')
    expect(route.why.ways[1].ruledOutBy).toBe('no north')
  })

  test('the known way is taken before a shorter one that is not', () => {
    const world = twoWays()
    const [west, east] = [
      { x: 2, y: 8 },
      { x: 16, y: 8 },
    ]
    const scout = new Mind(world, { knowledge: 'none', sight: 4.5, traits: { memory: 1 } })
    for (const [from, to] of [
      [WEST, west],
      [west, east],
      [east, EAST],
    ])
      scout.walk(from, to)
    const plan = (filters) =>
      new Mind(world, { memory: scout.saveMemory(), filters }).plan({ x: 1, y: 1 }, { x: 17, y: 1 })
    expect([roomOf(plan([])), roomOf(plan(['known']))]).toEqual(['North', 'South'])
    expect(plan(['known']).why.sentences[1]).toMatch(/is not known/)
  })

  /** From the start, the west door is nearer and leads to a slightly shorter way, but lies away from the goal. */
  const BEHIND = [
    '....................',
    '....................',
    '.##############.....',
    '.#............#.....',
    '..............#.....',
    '.#............#.....',
    '.#............#.....',
    '.#............#####.',
    '.#..................',
    '.#............#.....',
  ]

  test('the direction alone rules out a way that sets out away from the goal', () => {
    const world = World.fromRows(BEHIND)
    const [from, to] = [
      { x: 2, y: 4 },
      { x: 15, y: 1 },
    ]
    const goesWest = (filters) => new Mind(world, { filters }).plan(from, to).points.some(({ x }) => x < 1)
    expect(goesWest(['length'])).toBe(true)
    expect(goesWest(['direction'])).toBe(false)
  })

  test('there and back differ between two ways of one length', () => {
    const rows = [
      '................',
      '.##############.',
      '.##############.',
      '.##############.',
      '.##############.',
      '.##############.',
      '................',
    ]
    const world = World.fromRows(rows)
    world.fillTerrain({ x: 0, y: 0 }, { x: 2, y: 2 }, 'ground')
    world.fillTerrain({ x: 13, y: 4 }, { x: 15, y: 6 }, 'ground')
    const [a, b] = [
      { x: 0, y: 0 },
      { x: 15, y: 6 },
    ]
    const goesByTop = (from, to) => new Mind(world).plan(from, to).points.some(({ x, y }) => x > 12 && y < 2)
    expect([goesByTop(a, b), goesByTop(b, a)]).toEqual([true, false])
  })
})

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
    while (journey.status === 'walking') legs.push(journey.advance())
    expect(legs.length).toBeGreaterThanOrEqual(3)
    expect(legs[1].points[0]).toEqual(legs[0].points.at(-1))
    expect([journey.status, journey.position]).toEqual(['found', EAST])
  })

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
