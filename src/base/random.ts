import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64'
import { xoroshiro128plus, xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus'
import { type Archive, transferNumber } from './archive.js'
import { invalidOption } from './check.js'
import { UINT32_RANGE } from './math.js'

/** Gives numbers from 0 up to, but not including, 1. */
export type Random = () => number

export type SeededRandom = Random & { readonly generator: ReturnType<typeof xoroshiro128plus> }

/** The seed of whatever is random and was given none, so that every run can be repeated. */
const DEFAULT_SEED = 1

export function checkSeed(seed: unknown = DEFAULT_SEED): number {
  if (typeof seed === 'number' && Number.isSafeInteger(seed)) return seed
  throw invalidOption('seed', 'a whole number', seed)
}

export function seededRandom(seed: number): SeededRandom {
  // The generator takes 32 bits, so those above are folded in.
  const generator = xoroshiro128plus(seed ^ Math.imul(Math.trunc(seed / UINT32_RANGE), 0x9e3779b1))
  // Without a jump, all small seeds start near 1.
  generator.jump()
  return drawingFrom(generator)
}

export function transferRandom(archive: Archive, random?: SeededRandom): SeededRandom {
  const state = archive.list(random?.generator.getState(), transferNumber)
  return archive.isReading ? drawingFrom(xoroshiro128plusFromState(state)) : (random as SeededRandom)
}

function drawingFrom(generator: SeededRandom['generator']): SeededRandom {
  return Object.assign(() => uniformFloat64(generator), { generator })
}

export function pickFrom<Item>(items: readonly Item[], random: Random): Item {
  return items[Math.floor(random() * items.length)]
}
