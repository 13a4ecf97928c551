import fc from 'fast-check'
import { runsOf } from './depth.js'

/** A small seeded generator (mulberry32) with the draws that tests need. */
export function randomSource(seed) {
  let state = seed | 0
  const next = () => {
    state = (state + 0x6d2b79f5) | 0
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state)
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32
  }
  const between = (low, high) => low + Math.floor(next() * (high - low + 1))
  return { next, between, chance: (share) => next() < share, pick: (items) => items[between(0, items.length - 1)] }
}

/**
 * Runs a property for a fixed series of seeds. `runsOf` says how many.
 * PROPERTY_SEED runs only the seed that a failure printed as its counterexample.
 */
export function forSeeds(runs, property) {
  if (process.env.PROPERTY_SEED) return property(randomSource(Number(process.env.PROPERTY_SEED)))
  fc.assert(
    fc.property(fc.noShrink(fc.noBias(fc.integer())), (seed) => {
      property(randomSource(seed))
    }),
    { seed: 1, numRuns: runsOf(runs) },
  )
}
