import { expect, test } from 'vitest'
import { findRoute } from '../../src/index.js'
import { loadWorld } from '../../src/node/index.js'
import { dataPath } from './data-folder.js'

test.each([
  ['normal.png', 308],
  ['hex-coloured.png', 5185],
  ['triangle.png', 6759],
])('the route between the openings of %s goes through the maze', async (file, length) => {
  const world = await loadWorld(dataPath('mazes', file))
  // The openings lie a little farther out than the end points of the known length.
  expect(findRoute(world, 'opening 1', 'opening 2').length / length).toBeCloseTo(1, 1)
  expect(() => findRoute(world, 'opening 1', 'opening 3')).toThrow()
})

test('an open margin is a short cut', async () => {
  const world = await loadWorld(dataPath('mazes', 'triangle.png'), { outside: 'open' })
  expect(findRoute(world, 'opening 1', 'opening 2').length).toBeLessThan(1500)
})
