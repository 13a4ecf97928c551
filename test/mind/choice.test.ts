import { describe, expect, test } from 'vitest'
import { Mind, World } from '../../src/index.js'
import { at } from '../support/ascii.js'
import { rectangle } from '../support/polygon-model.js'
import { EAST, NORTH, roomOf, roomTaken, SOUTH, TWO_WAYS, twoWays, WEST } from '../support/two-ways.js'

describe('filters', () => {
  test('with nothing against it, the shorter way is taken, and the other is explained', () => {
    const route = new Mind(twoWays()).plan(WEST, EAST)
    expect(roomOf(route)).toBe('North')
    expect(route.districts.map(({ name }) => name)).toContain('North')
    expect(route.why.ways.map(({ ruledOutBy }) => ruledOutBy)).toEqual([null, 'length'])
    expect(route.why.sentences[1]).toMatch(/^Not by "South": it seems \d+ m longer/)
    expect(JSON.parse(JSON.stringify(route)).why).toEqual(route.why)
    expect(structuredClone(route).points).toEqual(route.points)
  })

  test('a dangerous district is avoided, except by the very brave and the very simple', () => {
    const world = twoWays(['dangerous'])
    expect(new Mind(world).plan(WEST, EAST).why.sentences).toContain('Not by "North": it is dangerous.')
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
    const roomWith = (southTags) => roomOf(new Mind(twoWays([], southTags)).plan(at(0, 4.8), at(18, 4.8)))
    expect([roomWith([]), roomWith(['pleasant'])]).toEqual(['North', 'South'])
  })

  test('a filter of your own rules a way out by name', () => {
    const filter = { name: 'no north', keep: (way) => way.districts.every(({ name }) => name !== 'North') }
    const route = new Mind(twoWays(), { filters: [filter, 'length'] }).plan(WEST, EAST)
    expect(roomOf(route)).toBe('South')
    expect(route.why.ways[1].ruledOutBy).toBe('no north')
  })

  /** The memory of one who has been all along the halls and through the south room, and has passed the north's doors. */
  function scouted(world) {
    const scout = new Mind(world, { knowledge: 'none', sight: 1.2, traits: { memory: 1 } })
    const stops = [at(4, 0), at(4, 10), at(6, 6), at(12, 6), at(6, 8), at(12, 8), at(14, 10), at(14, 0)]
    for (let stop = 1; stop < stops.length; stop++) scout.walk(stops[stop - 1], stops[stop])
    return { memory: scout.saveMemory(), traits: { memory: 1 } }
  }

  test('the known way is taken before a shorter one that is not', () => {
    const world = twoWays()
    const scout = scouted(world)
    const plan = (filters) => new Mind(world, { ...scout, filters }).plan(at(3, 3), at(15, 3))
    expect([roomOf(plan(['length'])), roomOf(plan(['known', 'length']))]).toEqual(['North', 'South'])
    expect(plan(['known']).why.sentences).toContain('Not by "North": it is not known.')
  })

  test('a badly remembered way seems longer', () => {
    const world = twoWays()
    expect(roomTaken(world, { filters: ['length'] })).toBe('North')
    expect(roomTaken(world, { ...scouted(world), filters: ['length'] })).toBe('South')
  })

  test('a tortuous way seems longer than a straight one that is longer', () => {
    const world = World.fromRows([
      '.....#########.....',
      '.....##.....##.....',
      '........###........',
      ...Array(5).fill('.....#########.....'),
      '...................',
      '.....#########.....',
    ])
    const route = new Mind(world, { filters: ['length'] }).plan(WEST, EAST)
    const [straight, winding] = route.why.ways
    expect([roomOf(route), winding.ruledOutBy]).toEqual(['South', 'length'])
    expect(winding.length).toBeLessThan(straight.length)
  })

  test('of several goals, one in a dangerous district is passed over', () => {
    const goalOf = (tags) => new Mind(twoWays(tags)).plan(at(1, 2), [NORTH, SOUTH]).goalIndex
    expect([goalOf([]), goalOf(['dangerous'])]).toEqual([0, 1])
  })

  test('a filter or a crowding of your own may itself ask a mind', () => {
    const world = twoWays()
    const crowding = ({ name }) => Number(name === new Mind(world).choose(EAST, WEST).districts[1].name)
    expect(roomTaken(world, { crowding })).toBe('South')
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

  test('a simple creature turns toward the goal at a later fork too', () => {
    const world = World.fromRows([
      '.....................####',
      '.....................####',
      '.....................####',
      '########.##########.#####',
      '.............###......###',
      '.#....................###',
      '.#...........###......###',
      '.#...........############',
      '.#.......................',
      '.#######################.',
      '.........................',
      '.........................',
    ])
    const plan = (filters) => new Mind(world, { filters }).plan(at(10, 0), at(12, 11))
    const goesEast = (filters) => plan(filters).points.some(({ x }) => x > 20)
    expect([['direction'], []].map(goesEast)).toEqual([true, false])
    expect(plan(['direction']).why.sentences.join(' ')).toMatch(/it turns \d+° away from the goal/)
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

describe('ties', () => {
  const ruledOut = (world, from, to) => {
    const route = new Mind(world, { filters: [] }).plan(from, to)
    return [roomOf(route), route.why.ways[1].ruledOutBy]
  }

  test('go to fewer districts', () => {
    const world = World.fromRows(TWO_WAYS)
    expect(ruledOut(world, WEST, EAST)[0]).toBe('North')
    for (const y of [0, 1, 3, 4]) world.setTerrain(at(9, y), 'wall')
    expect(ruledOut(world, WEST, EAST)).toEqual(['South', 'fewer-districts'])
  })

  test('but not by a plain detour', () => {
    const world = World.fromRows(TWO_WAYS)
    for (const y of [0, 1, 3, 4]) world.setTerrain(at(9, y), 'wall')
    expect(ruledOut(world, at(3, 1), at(15, 1))).toEqual(['North', 'detour'])
  })

  test('then to the districts on the straight line, even by doors that lie farther from it', () => {
    const [wall, doors] = [TWO_WAYS[0], TWO_WAYS[2]]
    const world = World.fromRows([wall, wall, wall, doors, wall, TWO_WAYS[5], wall, wall, wall, wall, doors, wall])
    expect(ruledOut(world, at(1, 6), at(17, 6))).toEqual(['South', 'straight-line'])
  })
})

describe('drawn districts', () => {
  const [from, to] = [at(1, 6), at(23, 6)]
  const isInShade = (a, b) =>
    Array.from({ length: 50 }, (_, step) => at(a.x + ((b.x - a.x) * step) / 50, a.y + ((b.y - a.y) * step) / 50)).some(
      ({ x, y }) => x > 9 && x < 15 && y > 3 && y < 8,
    )

  test.each([
    [{}, true, 'It cuts across "Shade".'],
    [{ traits: { courage: 0 } }, false, 'It keeps out of "Shade", which is dark.'],
    [{ traits: { courage: 0, intelligence: 0 } }, true, 'It cuts across "Shade".'],
  ])('a dark ring in an open hall is crossed by %j: %s', (options, isCrossed, sentence) => {
    const world = World.fromRows(Array(13).fill('.'.repeat(25)))
    world.addDistrict({ name: 'Shade', ring: rectangle(8.5, 2.5, 15.5, 8.5), tags: ['dark'] })
    const { points, districts, why } = new Mind(world, options).plan(from, to)
    expect(points.slice(1).some((point, index) => isInShade(points[index], point))).toBe(isCrossed)
    expect(districts.some(({ name }) => name === 'Shade')).toBe(isCrossed)
    expect(why.sentences).toContain(sentence)
  })

  test('a ring that a wall cuts in two is one district, which is left to get from piece to piece', () => {
    const world = World.fromRows(TWO_WAYS)
    world.addDistrict({ name: 'Wing', ring: rectangle(6.5, -0.5, 11.5, 10.5) })
    const mind = new Mind(world)
    expect(mind.districts.filter(({ name }) => name === 'Wing')).toHaveLength(1)
    const names = mind.plan(NORTH, SOUTH).districts.map(({ name }) => name)
    expect([names[0], names.at(-1), names.length > 2]).toEqual(['Wing', 'Wing', true])
  })
})
