import { afterEach, describe, expect, test, vi } from 'vitest'
import { PairFinder } from '../../src/agents/crowd/motion/pair-finder.js'
import { at } from '../support/ascii.js'
import { crowdOf, DISC, leastDistance, openFloor, PERSON, times } from './support.js'

/** About as many pairs as each person has in a packed throng. */
const THRONG_PAIRS = 100

afterEach(() => vi.restoreAllMocks())

/** The most pairs for each body that any of the steps lists. */
function mostPairs(crowd, steps, seconds) {
  const finding = vi.spyOn(PairFinder.prototype, 'find')
  let most = 0
  for (let step = 0; step < steps; step++) {
    crowd.step(seconds)
    most = Math.max(most, finding.mock.lastCall[2].length / 2 / crowd.count)
  }
  return most
}

describe.each([
  ['discs', DISC],
  ['people', PERSON],
])('%s that are put on one spot', (_, body) => {
  const pile = (count, goal) => times(count, () => ({ ...body, position: at(0, 0), goal }))

  test.each([
    ['with a goal', 50, at(40, 0)],
    ['without one', 50, undefined],
    ['in a room that is too small', 1.5, at(1, 1)],
  ])('have few neighbors each, %s', (_, half, goal) => {
    expect(mostPairs(crowdOf(openFloor(half), pile(1500, goal)), 20, 1 / 30)).toBeLessThan(THRONG_PAIRS)
  })

  test('stay there until the first step, and then spread out', () => {
    const crowd = crowdOf(openFloor(), pile(200, undefined))
    expect(crowd.positions.every((value) => value === 0)).toBe(true)
    crowd.step(15)
    expect(leastDistance(crowd)).toBeGreaterThan(body === DISC ? 0.75 : 0.3)
  })
})
