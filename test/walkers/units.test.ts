import { expect, test } from 'vitest'
import { Explorers, Walkers, World } from '../../src/index.js'

const corridor = (cellSize: number) => World.fromRows(['.'.repeat(30)], { cellSize })

test.each([
  [Walkers, 32, 96],
  [Walkers, 0.05, 0.15],
  [Explorers, 32, 96],
  [Explorers, 0.05, 0.15],
])('%o in cells of %f take their speed in world units', (Group, cellSize, speed) => {
  const world = corridor(cellSize)
  const trip = { position: world.centerOf({ column: 0, row: 0 }), goal: world.centerOf({ column: 29, row: 0 }) }
  const columnsAfterASecond = [{ speed }, {}].map((pace) => {
    const group = new Group(world)
    const id = group.add({ ...trip, ...pace })
    group.step(1)
    return world.cellAt(group.agent(id).position).column
  })
  expect(columnsAfterASecond).toEqual([3, 1])
})

test("a sensor's range is in world units", () => {
  const seen = [1, 0.05, 32].map((cellSize) => {
    const world = corridor(cellSize)
    const explorers = new Explorers(world)
    const id = explorers.add({
      position: world.centerOf({ column: 0, row: 0 }),
      sensor: { kind: 'laser', range: 7 * cellSize },
    })
    explorers.step()
    return explorers.knownTo(id).cells.filter((cell) => cell === 1).length
  })
  expect(seen).toEqual([8, 8, 8])
})
