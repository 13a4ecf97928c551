import { expect, test } from 'vitest'
import { Mind, World } from '../../src/index.js'

test('the shortest route takes the slow lift beside it, as links add nothing to a length', () => {
  const floor = (): World => World.fromRows(['.'.repeat(20)])
  const house = World.fromFloors({ down: floor(), up: floor() })
  const on = (floor: string, x: number) => ({ x, y: 0, floor })
  house.addLink({ kind: 'lift', from: on('down', 1), to: on('up', 1), cost: 100 })
  house.addLink({ kind: 'stairs', from: on('down', 19), to: on('up', 19), cost: 1 })
  const route = new Mind(house).shortest(on('down', 0), on('up', 3))
  expect([route.length, route.legs.map(({ mode }) => mode)]).toEqual([3, ['walk', 'lift', 'walk']])
})

test('it crosses what the species can enter, whatever that costs, and nothing else', () => {
  const legend = { '~': { name: 'pond', blocked: true }, m: { name: 'mud', cost: 9 } }
  const world = World.fromRows(['.m~m.', '.m~m.', '.....'], { legend })
  const lengthAt = (speeds: Record<string, number>) =>
    new Mind(world, { species: { speeds } }).shortest({ x: 0, y: 0 }, { x: 4, y: 0 }).length ?? NaN
  expect(lengthAt({ pond: 0.1 })).toBe(4)
  expect(lengthAt({})).toBeGreaterThan(5)
  expect(lengthAt({ mud: 0 })).toBeGreaterThan(lengthAt({}))
})

test('it goes round a wall that the mind does not know', () => {
  const mind = new Mind(World.fromRows(['...#...', '...#...', '.......']), { knowledge: 'none' })
  expect(mind.shortest({ x: 0, y: 0 }, { x: 6, y: 0 }).length).toBeGreaterThan(6.5)
})
