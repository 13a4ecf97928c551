import { expect, test } from 'vitest'
import { bottleneck, corridor, gate, MEASURED_SPEEDS } from '../../bench/crowd/experiments.js'
import * as library from '../../src/index.js'
import { randomSource } from '../support/random.js'

test.each([
  ['3 m bottleneck', bottleneck, 7.18, 0.1],
  ['0.5 m gate', gate, 1.16, 0.2],
])('people pass the %s as fast as real ones', (_, experiment, measured, tolerance) => {
  const { flow, hasStalled } = experiment(library, randomSource(1).next)
  expect(hasStalled).toBe(false)
  expect(Math.abs(flow / measured - 1)).toBeLessThan(tolerance)
})

test('people slow down with density as real ones do', () => {
  const errors = MEASURED_SPEEDS.map(
    ([density, speed]) => corridor(library, randomSource(1).next, density).speed - speed,
  )
  expect(Math.hypot(...errors) / Math.sqrt(errors.length)).toBeLessThan(0.15)
})
