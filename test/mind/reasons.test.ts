import { expect, test } from 'vitest'
import { Mind, World } from '../../src/index.js'
import { at } from '../support/ascii.js'
import { soak } from '../support/depth.js'
import { randomScene } from '../support/edited-scene.js'
import { forSeeds } from '../support/random.js'
import { EAST, NORTH, SOUTH, TWO_WAYS, WEST } from '../support/two-ways.js'

const reasonsIn = (world, options = {}) => new Mind(world, options).plan(WEST, EAST).why.sentences

test('nameless ways are told by the compass, with north up the page', () => {
  expect(reasonsIn(World.fromRows(TWO_WAYS))).toEqual([
    'It goes by the room to the northeast, about 17 m in all.',
    'Not by the room to the southeast: it seems 2 m longer.',
  ])
  const upward = World.fromRows(TWO_WAYS, { yAxis: 'up' })
  const [from, to] = [WEST, EAST].map(({ x, y }) => upward.centerOf({ column: x, row: y }))
  expect(new Mind(upward).plan(from, to).why.sentences).toEqual(reasonsIn(World.fromRows(TWO_WAYS)))
})

test('places name the districts that they lie in', () => {
  const world = World.fromRows(TWO_WAYS)
  reasonsIn(world)
  world.addPlace('Library', NORTH, { kind: 'room' })
  world.addPlace('Statue', SOUTH, { kind: 'landmark' })
  expect(reasonsIn(world)).toEqual([
    'It goes by "Library", about 17 m in all.',
    'Not by the room with "Statue": it seems 2 m longer.',
  ])
})

test('a field is no room, and a pond is called by its terrain', () => {
  for (const side of [20, 100]) {
    const world = World.fromCallback({ columns: side, rows: side }, () => false)
    expect(new Set(new Mind(world).districts.map(({ kind }) => kind))).toEqual(new Set(['open']))
    world.defineTerrain({ name: 'water', cost: 2 })
    world.fillTerrain(at(1, 1), at(4, 4), 'water')
    expect(new Mind(world).districts.map(({ description }) => description)).toContain('the water in the northwest')
  }
})

test('a floor is named where the way comes to it, and not again', () => {
  const isWall = (along, across) => along % 6 === 5 && across % 6 !== 2
  const floor = () =>
    World.fromCallback({ columns: 35, rows: 35 }, ({ column, row }) => isWall(column, row) || isWall(row, column))
  const world = World.fromFloors({ low: floor(), high: floor() })
  world.addLink({ kind: 'stairs', from: { x: 32, y: 2, floor: 'low' }, to: { x: 32, y: 2, floor: 'high' } })
  const { why, length } = new Mind(world).plan({ x: 2, y: 32, floor: 'low' }, { x: 2, y: 2, floor: 'high' })
  expect(why.ways[0].regions.length).toBeGreaterThan(3)
  expect(why.sentences[0].match(/floor "\w+"/g)).toEqual(['floor "high"'])
  expect(why.sentences[0]).toContain(`about ${Math.round(length)} m in all`)
})

test('a walk that went otherwise than planned ends with its real length', () => {
  const { why, length } = new Mind(World.fromRows(TWO_WAYS), { knowledge: 'none', sight: 1 }).walk(WEST, EAST)
  expect(why.sentences.at(-1)).toBe(`In the end it went about ${Math.round(length)} m.`)
})

soak('no sentence has coordinates, and no subject or reason comes twice', () => {
  forSeeds(8, (random) => {
    const { world, spot } = randomScene(random, 'squares', 90)
    for (const knowledge of ['full', 'full', 'full', 0.5]) {
      const mind = new Mind(world, { knowledge, species: random.pick(['human', 'mouse']) })
      const { sentences } = mind.walk(spot(), spot()).why
      expect(sentences.join(' ')).not.toMatch(/\d, -?\d|undefined|NaN/)
      const cases = sentences.flatMap((sentence) => /^Not by (.*): (.*)$/.exec(sentence)?.slice(1) ?? [sentence])
      expect(new Set(cases).size).toBe(cases.length)
    }
  })
})
