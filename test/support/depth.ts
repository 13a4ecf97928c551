// `npm test` is a quick sample of the tests, and `npm run test:soak` runs them in full.
import { test } from 'vitest'

/**
 * Set by the projects of `npm test`, unless more runs or a seed are asked for.
 * A check that a property's seeds met enough cases of some kind holds only at full depth.
 */
export const IS_QUICK = process.env.QUICK_TESTS === '1' && !process.env.PROPERTY_RUNS && !process.env.PROPERTY_SEED

/** The share of a property's seeds that a quick run takes. */
const QUICK_SHARE = 0.1

/** How many of a property's runs to make. PROPERTY_RUNS multiplies them, for a deeper look. */
export function runsOf(count: number): number {
  return Math.ceil(count * (IS_QUICK ? QUICK_SHARE : Number(process.env.PROPERTY_RUNS ?? 1)))
}

/** `test` for a long run, which a quick run skips. */
export const soak = test.skipIf(IS_QUICK)
