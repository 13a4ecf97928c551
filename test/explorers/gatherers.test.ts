import { expect, test } from 'vitest'
import { World } from 'wayfolk'
import { Colony } from '../../examples/gatherers/colony.js'
import { settleValley } from '../../examples/gatherers/valley.js'

const at = (x, y = 0) => ({ x, y })
const colonyIn = (rows, base = at(0)) =>
  new Colony(World.fromRows(rows, { legend: { '~': { name: 'marsh', cost: 4 } } }), base)

test('the valley is emptied, each item once, and all come home', () => {
  const colony = settleValley()
  colony.step(600)
  expect(Object.fromEntries(colony.stock)).toEqual({ wood: 6, stone: 4, berries: 5 })
  expect(colony.gatherers.map(({ position }) => position)).toEqual(Array(5).fill(colony.base))
  expect([colony.items, colony.isDone]).toEqual([[], true])
})

test('it takes the quickest to reach of the kinds that it wants', () => {
  const colony = colonyIn(['.~~.....'], at(3))
  const [, , wood] = [colony.addItem('wood', at(0)), colony.addItem('stone', at(4)), colony.addItem('wood', at(7))]
  const gatherer = colony.addGatherer({ wants: ['wood'] })
  colony.step(0.1)
  expect(gatherer.target).toBe(wood)
})

test.each([1, 7, 300])('terrain sets the speed, in %i steps', (steps) => {
  const colony = colonyIn(['..~~..'])
  colony.addItem('wood', at(5))
  const gatherer = colony.addGatherer()
  for (let step = 0; step < steps; step++) colony.step(5.5 / steps)
  expect(gatherer.position.x).toBeCloseTo(2.5, 6)
})

test('it walks a straight line across open ground', () => {
  const colony = colonyIn(['.....', '.....', '.....', '.....'])
  colony.addItem('wood', at(4, 3))
  const gatherer = colony.addGatherer()
  colony.step(2.5)
  expect([gatherer.position.x, gatherer.position.y]).toEqual([expect.closeTo(2), expect.closeTo(1.5)])
})

test('it chooses again as soon as another takes its item', () => {
  const colony = colonyIn(['.........'], at(4))
  const [near, far] = [colony.addItem('wood', at(7)), colony.addItem('wood', at(0))]
  const [slow, fast] = [colony.addGatherer(), colony.addGatherer({ speed: 3 })]
  expect(colony.step(1.2)).toEqual([
    { type: 'took', gatherer: fast, item: near },
    { type: 'lost', gatherer: slow, item: near },
  ])
  expect(slow.target).toBe(far)
  expect(slow.position.x).toBeLessThan(5)
})

test('it rests while all is out of reach, and sets out when a way opens, even from under a wall', () => {
  const colony = colonyIn(['...#.'])
  colony.addItem('wood', at(4))
  const gatherer = colony.addGatherer()
  expect([colony.step(5), gatherer.state]).toEqual([[], 'resting'])
  colony.world.setTerrain(at(3), 'ground')
  colony.world.setTerrain(at(0), 'wall')
  colony.replan()
  expect(colony.step(20).map(({ type }) => type)).toEqual(['took'])
  colony.world.setTerrain(at(0), 'ground')
  colony.replan()
  expect(colony.step(20).map(({ type }) => type)).toEqual(['delivered'])
})
