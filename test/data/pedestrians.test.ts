import { expect, test } from 'vitest'
import { bottleneck, corridor, gate, MEASURED_SPEEDS } from '../../bench/crowd/experiments.js'
import * as library from '../../src/index.js'
import { crowdOf, leastClearance, PERSON, times, twoRooms } from '../crowd/support.js'
import { at } from '../support/ascii.js'
import { randomSource } from '../support/random.js'

test.each([
  ['3 m bottleneck', bottleneck, 7.18, 0.1],
  ['0.5 m gate', gate, 1.16, 0.2],
])('people pass the %s as fast as real ones', (_, experiment, measured, tolerance) => {
  // Single runs differ by several percent, so the mean is judged, as in the benchmark.
  const runs = times(8, (index) => experiment(library, randomSource(1 + index).next))
  expect(runs.filter(({ hasStalled }) => hasStalled)).toEqual([])
  const flow = runs.reduce((sum, run) => sum + run.flow, 0) / runs.length
  expect(Math.abs(flow / measured - 1)).toBeLessThan(tolerance)
})

test('people slow down with density as real ones do', () => {
  const errors = MEASURED_SPEEDS.map(
    ([density, speed]) => corridor(library, randomSource(1).next, density).speed - speed,
  )
  expect(Math.hypot(...errors) / Math.sqrt(errors.length)).toBeLessThan(0.15)
})

test('200 people leave by a door of 1.2 m, and none is ever in a wall', () => {
  const place = (id) => at(-1 - 0.7 * Math.floor(id / 20), 0.7 * (id % 20) - 6.65)
  const crowd = crowdOf(
    twoRooms(1.2, 0.3),
    times(200, (id) => ({ ...PERSON, position: place(id), goal: at(4, 0), within: 1 })),
  )
  while (crowd.count > 0 && crowd.time < 150) {
    for (const { id } of crowd.step(0.25)) crowd.remove(id)
    expect(leastClearance(crowd)).toBeGreaterThan(0.25 - 1e-6)
  }
  expect(crowd.count).toBe(0)
})
