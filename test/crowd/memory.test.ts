import { expect, test } from 'vitest'
import { Crowd, World } from '../../src/index.js'
import { wallsOf } from '../../src/nav/walls/floor-walls.js'
import { at } from '../support/ascii.js'
import { entriesUnder } from '../support/entries.js'
import { randomSource } from '../support/random.js'
import { times } from './support.js'

test('a crowd does not grow with the agents, radii, species, goals and edits that it has seen', () => {
  const random = randomSource(1)
  const world = World.fromRows(times(12, (row) => (row === 6 ? '####....####' : '............')))
  const crowd = new Crowd(world)
  const spot = () => at(11 * random.next(), 11 * random.next())
  const ids = []
  const entriesAfter = (rounds) => {
    for (let round = 0; round < rounds; round++) {
      const body = round % 2 ? { radius: 0.2 + 0.1 * random.next() } : { species: { speed: 1 + random.next() } }
      ids.push(crowd.add({ ...body, position: spot(), goal: spot() }))
      if (ids.length > 10) crowd.remove(ids.shift())
      world.setTerrain(at(5, 6), round % 2 ? 'wall' : 'ground')
      crowd.step(0.05)
    }
    return entriesUnder(crowd)
  }
  // Both counts catch the world's log of edits at the same length.
  const before = entriesAfter(512)
  expect(entriesAfter(1024) - before).toBeLessThan(1024)
})

test('the walls of twelve teams are traced once each', () => {
  const doors = times(12, (team) => `door ${team}`)
  const world = World.fromCallback(
    { columns: 12, rows: 3 },
    ({ column, row }) => (row === 1 ? doors[column] : 'ground'),
    {
      legend: Object.fromEntries(doors.map((door) => [door, { cost: 1 }])),
    },
  )
  const crowd = new Crowd(world)
  for (const [x, door] of doors.entries()) crowd.add({ position: { x, y: 0 }, goal: { x, y: 2 }, forbid: [door] })
  const wallsByTeam = () => crowd.crowdState.members.map(({ floor, crowdFilter }) => wallsOf(floor, crowdFilter.filter))
  const first = wallsByTeam()
  crowd.step(1)
  expect(wallsByTeam().filter((walls, team) => walls !== first[team])).toHaveLength(0)
})
