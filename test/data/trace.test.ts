import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { douglasPeucker } from '../../bench/trace/douglas-peucker.js'
import { faultOf } from '../../bench/trace/judge.js'
import { findRoute, traceWalls, World } from '../../src/index.js'
import { loadWorld } from '../../src/node/index.js'
import { dataPath } from './data-folder.js'

const cases = JSON.parse(readFileSync(dataPath('mazes', 'cases.json'), 'utf8'))
const drawn = cases.filter(({ widestSquare }) => widestSquare > 1)
const pointOf = ([x, y]) => ({ x, y })

test.each(drawn)('$file keeps the promises, in fewer lines than Douglas–Peucker', async ({ file, start }) => {
  const world = await loadWorld(dataPath('mazes', file))
  const from = pointOf(start)
  const exact = traceWalls(world, { from, tolerance: 0 }).rings
  for (const tolerance of [1, 2]) {
    const { rings } = traceWalls(world, { from, tolerance })
    expect(faultOf(exact, rings, tolerance)).toBeUndefined()
    expect(rings.flat().length).toBeLessThan(douglasPeucker(exact, tolerance, () => false).flat().length)
  }
})

test.each(drawn)('$file is as long a maze when it is made from its rings', async ({ file, start, goal }) => {
  const world = await loadWorld(dataPath('mazes', file))
  const [from, to] = [pointOf(start), pointOf(goal)]
  const copy = World.fromPolygons(traceWalls(world, { from }).rings, { cellSize: 1 })
  const [wanted, found] = [world, copy].map((maze) => findRoute(maze, from, to, { movement: 'diagonal' }))
  expect(found.status).toBe('found')
  expect(Math.abs(found.length / wanted.length - 1)).toBeLessThan(0.08)
})

test('the judge finds rings that stray or cross', () => {
  const square = (x, side) =>
    [
      [x, 0],
      [x + side, 0],
      [x + side, side],
      [x, side],
    ].map(pointOf)
  const exact = [square(0, 5), square(5.6, 5)]
  expect(faultOf(exact, [square(0, 7), exact[1]], 1)).toMatch(/strays/)
  expect(faultOf(exact, [square(0, 5.7), exact[1]], 1)).toMatch(/crosses/)
})
