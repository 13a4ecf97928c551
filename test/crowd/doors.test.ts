import { expect, test } from 'vitest'
import { door } from '../../bench/crowd/experiments.js'
import * as library from '../../src/index.js'
import { randomSource } from '../support/random.js'

test.each([
  { width: 0.8, depth: 1, spread: 4, step: 0.1 },
  { width: 1.6, depth: 0.1, spread: 0, step: 0.05 },
  { width: 2.5, depth: 1, spread: 0, step: 0.05 },
])('2.1 to 2.55 people a meter a second pass a door $width m wide and $depth m deep', (scene) => {
  const { flow, hasStalled } = door(library, randomSource(1).next, scene)
  expect(hasStalled).toBe(false)
  expect(flow / scene.width).toBeGreaterThan(2.1)
  expect(flow / scene.width).toBeLessThan(2.55)
})
