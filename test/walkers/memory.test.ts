import { expect, test } from 'vitest'
import { Explorers, Walkers, World } from '../../src/index.js'
import { at } from '../support/ascii.js'
import { entriesUnder } from '../support/entries.js'
import { randomSource } from '../support/random.js'
import { rooms } from './support.js'

test.each([Walkers, Explorers])('%o do not grow with the agents, goals and edits that they have seen', (Group) => {
  const random = randomSource(1)
  const world = rooms(80)
  const group = new Group(world)
  const spot = () => at(random.between(1, 29), random.between(1, 29))
  const ids = []
  const entriesAfter = (rounds) => {
    for (let round = 0; round < rounds; round++) {
      ids.push(
        group.add({
          position: spot(),
          goal: spot(),
          within: round % 3,
          ...(Group === Explorers && { sensor: 'touch' }),
        }),
      )
      group.setGoal(random.pick(ids), spot())
      if (ids.length > 5) group.remove(ids.shift())
      world.setTerrain(at(10, 5), round % 2 ? 'wall' : 'ground')
      group.step()
    }
    for (const id of ids.splice(0)) group.remove(id)
    return entriesUnder(group)
  }
  // Both counts catch the world's log of edits at the same length.
  const before = entriesAfter(512)
  expect(entriesAfter(1024) - before).toBeLessThan(256)
})

test.each([Walkers, Explorers])('what each of the %o holds for a short trip does not grow with the map', (Group) => {
  const bytesOfTwenty = (side) => {
    const group = new Group(World.fromCallback({ columns: side, rows: side }, () => 'ground'))
    const bytesWith = (from, to) => {
      for (let y = from; y < to; y++) group.add({ position: at(0, y), goal: at(90, 2 * y) })
      group.step(3)
      return entriesUnder(group, ({ byteLength }) => byteLength)
    }
    const before = bytesWith(0, 1)
    return bytesWith(1, 21) - before
  }
  expect(bytesOfTwenty(1000)).toBeLessThan(1.5 * bytesOfTwenty(150))
})

test('a walker on a long trip holds its route, and no costs for the ground beside it', () => {
  const walkers = new Walkers(rooms(400))
  const bytesWith = (from, to) => {
    for (let id = from; id < to; id++) walkers.add({ position: at(3, 3 + 10 * id), goal: at(393, 393 - 10 * id) })
    walkers.step(100)
    return entriesUnder(walkers, ({ byteLength }) => byteLength)
  }
  const before = bytesWith(0, 1)
  expect((bytesWith(1, 11) - before) / 10).toBeLessThan(60_000)
})
