import { expect, test } from 'vitest'
import { readScenario, readWorld } from '../../src/formats/index.js'
import { expectRefusal, WAYS_TO_SAVE } from './helpers.js'

const MAP = 'voxel 4 3 2\n3 0 1\n0 2 0\n'
const SCENARIO = 'version 1\nsmall ship.3dmap\n0 1 0 3 2 1 3.73205081 1.000\n'

test.each(WAYS_TO_SAVE)('a map and a scenario %s', async (_, save) => {
  const world = await readWorld(save(MAP))
  expect(world.size).toEqual({ columns: 4, rows: 3, layers: 2 })
  const terrains = [
    [3, 0, 1],
    [0, 2, 0],
    [3, 0, 0],
    [0, 2, 1],
  ].map(([x, y, z]) => world.terrainAt({ x, y, z }))
  expect(terrains).toEqual(['wall', 'wall', 'ground', 'ground'])
  expect(await readScenario(save(SCENARIO))).toMatchObject([
    {
      map: 'small ship.3dmap',
      from: { column: 0, row: 1, layer: 0 },
      to: { column: 3, row: 2, layer: 1 },
      length: 3.73205081,
    },
  ])
})

test('a reversed map lists its free voxels', async () => {
  const world = await readWorld(`rev_${MAP}`)
  expect([0, 1].map((z) => world.terrainAt({ x: 3, y: 0, z }))).toEqual(['wall', 'ground'])
})

test.each([
  ['voxel 4 3\n', 'broken-file', /line 1: The header/],
  ['voxel 4 0 2\n', 'empty-map', /line 1/],
  ['voxel 900 900 900\n', 'too-large', /line 1: By its header/],
  [`${MAP}0 0 2\n`, 'broken-file', /line 4: The voxel \(0, 0, 2\) lies outside/],
  [`${MAP}0 x 1\n`, 'broken-file', /line 4: .*"0 x 1"/],
  [`${MAP}0 1`, 'truncated-file', /line 4/],
])('%j is refused', (text, code, message) => expectRefusal(readWorld(text), code, message))

test('a broken query is refused by its line', async () => {
  await expectRefusal(readScenario(`${SCENARIO}0 1 0 3`), 'truncated-file', /line 4/)
  await expectRefusal(readScenario(`${SCENARIO}0 1 -1 3 2 1 3 1`), 'broken-file', /line 4: The start z/)
})
