/** A mind keeps out of what it avoids, however that was marked. */
import { describe, expect, test } from 'vitest'
import { Mind, pointAlong, World, withGravity } from '../../src/index.js'
import { speciesFilterOf } from '../../src/mind/abilities.js'
import { inOrderOfWeight } from '../../src/mind/choice/filters.js'
import { wayWithinOf } from '../../src/mind/choice/way-ground.js'
import { atlasOf } from '../../src/mind/districts.js'
import { HUMAN } from '../../src/mind/species.js'
import { at } from '../support/ascii.js'
import { rectangle } from '../support/polygon-model.js'
import { EAST, NORTH, roomOf, roomTaken, TWO_WAYS, twoWays, WEST } from '../support/two-ways.js'

const DANGER = { name: 'Pit', tags: ['dangerous'] }

describe.each(['human', { width: 1.3 }])('for %j, a strip of danger in a field', (species) => {
  test.each([0.4, 1, 2])('is walked round if it is %d cells wide', (width) => {
    const world = World.fromCallback({ columns: 24, rows: 20 }, () => false)
    world.addDistrict({ ...DANGER, ring: rectangle(9.5, -0.5, 9.5 + width, 15.5) })
    const route = new Mind(world, { species }).plan(at(2, 2), at(21, 3))
    const line = Array.from({ length: 500 }, (_, step) => pointAlong(route, (route.length * step) / 500))
    expect(line.filter(({ x, y }) => x > 9.5 && x < 9.5 + width && y < 15.5)).toEqual([])
    expect(route.length).toBeLessThan(38)
  })
})

test('the way over the radar points has no step of no length, though its ends lie on them', () => {
  const world = World.fromRows(['....'])
  const atlas = atlasOf(world, speciesFilterOf(world, HUMAN))
  const stages = [{ area: atlas.layout.areaAt(at(0, 0)) }]
  const wayWithin = wayWithinOf(stages, { atlas, mayAvoid: true }, inOrderOfWeight(['avoid']))
  expect(wayWithin(at(0, 0), at(3, 0), () => false)).toEqual([at(1, 0), at(2, 0)])
})

describe('where districts overlap', () => {
  const wing = { name: 'Wing', ring: rectangle(4.5, -0.5, 13.5, 10.5) }
  const pit = { ...DANGER, ring: rectangle(5.5, -0.5, 12.5, 4.5) }
  test.each([
    ['a ring round it', [pit, wing]],
    ['a ring round its point', [wing, { ...DANGER, at: NORTH }]],
    ['a ring through it', [pit, { name: 'Rug', ring: rectangle(0.5, 1.5, 13.5, 2.5) }]],
  ])('%s does not hide a danger, or spread it', (_, districts) => {
    const world = World.fromRows(TWO_WAYS)
    for (const district of districts) world.addDistrict(district)
    for (const species of ['human', { width: 0.9 }]) {
      const mind = new Mind(world, { species })
      const route = mind.plan(at(1, 2), EAST)
      expect([roomOf(route), route.why.relaxed]).toEqual(['South', []])
      expect(route.why.sentences).toContain('Not by "Pit": it is dangerous.')
      expect(mind.districts.filter(({ tags }) => tags.length > 0).map(({ name }) => name)).toEqual(['Pit'])
    }
  })

  test('either name of a room is avoided', () => {
    const world = twoWays()
    world.addDistrict({ name: 'Kitchen', at: at(8, 1) })
    expect(roomTaken(world, { avoid: ['Kitchen'] })).toBe('South')
  })
})

test('the option avoid holds for the dull and the terrified', () => {
  for (const options of [{ species: 'mouse' }, { emotions: { fear: 1 } }]) {
    const route = new Mind(twoWays(['trap']), { avoid: ['trap'], ...options }).plan(WEST, EAST)
    expect([roomOf(route), route.why.sentences[1]]).toEqual(['South', 'Not by "North": it is tagged "trap".'])
  }
})

test('a stranger knows which ground a pressed danger covers, also after an edit that it has not seen', () => {
  const world = twoWays(['dangerous'])
  const stranger = () => new Mind(world, { knowledge: 'none' })
  const reach = () =>
    Math.max(
      ...stranger()
        .districts.find(({ name }) => name === 'North')
        .outline()[0]
        .map(({ x }) => x),
    )
  expect(roomOf(stranger().walk(at(1, 2), at(17, 2)))).toBe('South')
  expect(reach()).toBeGreaterThan(12)
  world.fillTerrain(at(11, 0), at(11, 4), 'wall')
  expect(reach()).toBeLessThan(11.6)
})

test('a danger on a landing counts, though the next stairs start on the same spot', () => {
  const world = World.fromFloors(Object.fromEntries(['a', 'b', 'c'].map((name) => [name, World.fromRows(TWO_WAYS)])))
  for (const [low, high] of ['ab', 'bc'])
    for (const x of [0, 18])
      world.addLink({ kind: 'stairs', from: { x, y: 0, floor: low }, to: { x, y: 0, floor: high } })
  const plan = () => new Mind(world).plan({ ...WEST, floor: 'a' }, { ...WEST, floor: 'c' })
  expect(plan().why.sentences[0]).toMatch(/^It goes to floor "c" by the stairs to the north,/)
  world.addDistrict({ ...DANGER, at: { x: 1, y: 1, floor: 'b' } })
  expect(plan().districts.map(({ name }) => name)).not.toContain('Pit')
})

test('a filter of your own finds the one way that it keeps, among many', () => {
  const isWall = (along, across) => along % 5 === 4 && across % 5 !== 1
  const world = World.fromCallback(
    { columns: 59, rows: 59 },
    ({ column, row }) => isWall(column, row) || isWall(row, column),
  )
  for (let row = 0; row < 11; row++) {
    world.addDistrict({ name: `west ${row}`, at: at(16, 5 * row + 1), tags: ['noisy'] })
    world.addDistrict({ name: `east ${row}`, at: at(36, 5 * row + 6), tags: ['noisy'] })
  }
  const quiet = { name: 'quiet', keep: ({ districts }) => districts.every(({ tags }) => tags.length === 0) }
  const route = new Mind(world, { filters: [quiet, 'length'] }).plan(at(1, 1), at(56, 56))
  expect([route.why.relaxed, quiet.keep(route)]).toEqual([[], true])
})

describe('in a side view', () => {
  const level = World.fromRows(
    ['...........', '...........', '#H#######H#', '.H.......H.', '.H.......H.', '###########'],
    {
      legend: { H: { name: 'ladder' } },
    },
  )
  level.addDistrict({ ...DANGER, ring: rectangle(4.5, 2.5, 7.5, 4.5) })
  const mind = new Mind(withGravity(level, { climb: ['ladder'] }))

  test('it passes over the nearer goal, which lies in a danger', () => {
    expect(mind.plan(at(3, 4), [at(6, 4), at(10, 1)]).goalIndex).toBe(1)
  })

  test('it says up and right, while a mind on the flat level says north and east', () => {
    const reasonsOf = (one) => one.plan(at(3, 1), at(7, 1)).why.sentences
    expect(reasonsOf(mind)).toEqual(['It stays in the corridor at the top, and goes about 4 m to the right.'])
    expect(reasonsOf(new Mind(level))).toEqual([
      'It stays in the corridor in the north, and goes about 4 m to the east.',
    ])
  })
})
