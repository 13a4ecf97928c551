import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { findRoute } from '../../src/index.js'
import { loadWorld } from '../../src/node/index.js'
import { dataPath } from './data-folder.js'

const cases: { yaml: string; width: number; height: number; start: number[]; goal: number[]; octileLength: number }[] =
  JSON.parse(readFileSync(dataPath('ros', 'cases.json'), 'utf8'))

test.each(cases)('$yaml gives the shortest route', async ({ yaml, width, height, start, goal, octileLength }) => {
  const world = await loadWorld(dataPath('ros', yaml))
  const [from, to] = [start, goal].map(([column, row]) => world.centerOf({ column, row }))
  expect(world.size).toEqual({ columns: width, rows: height })
  expect(findRoute(world, from, to).length).toBeCloseTo(octileLength * world.cellSize, 4)
})
