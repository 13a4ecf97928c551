// V8's own functions are the oracle. They are good to an ulp, which the limits here allow for.
import { expect, test } from 'vitest'
import * as math from '../../src/base/math.js'
import { type Random, seededRandom } from '../../src/base/random.js'

type Name = keyof typeof math & keyof Math
type Source = (random: Random) => number

const within =
  (least: number, most: number): Source =>
  (random) =>
    least + (most - least) * random()
const positive: Source = (random) => 10 ** within(-323, 308)(random)
const tiny: Source = (random) => (random() - 0.5) * 10 ** (-20 * random())
const nearOne: Source = (random) => 1 - Math.abs(tiny(random))
const nearAxis: Source = (random) => (Math.floor(100 * random()) * Math.PI) / 2 + tiny(random)
const [unit, angle] = [within(-1, 1), within(-1e6, 1e6)]

const both = (name: Name, values: number[]): number[] =>
  [math, Math].map((from) => (from[name] as (...values: number[]) => number)(...values))

function ulpsBetween(numbers: number[]): number {
  const [one, other] = new BigInt64Array(Float64Array.from(numbers).buffer)
  return Math.abs(Number(one - other))
}

test.for<[Name, number, Source[][]]>([
  ['sin', 2, [[tiny], [angle], [nearAxis]]],
  ['cos', 2, [[tiny], [angle], [nearAxis]]],
  ['tan', 4, [[tiny], [angle], [nearAxis]]],
  [
    'atan2',
    2,
    [
      [unit, unit],
      [tiny, tiny],
      [positive, positive],
    ],
  ],
  ['asin', 4, [[unit], [tiny], [nearOne]]],
  ['acos', 4, [[unit], [tiny], [nearOne]]],
  ['exp', 1, [[tiny], [within(-750, 712)]]],
  ['sinh', 2, [[tiny], [within(-5, 5)]]],
  ['atanh', 4, [[unit], [tiny], [nearOne]]],
  ['log', 2, [[positive], [nearOne], [within(0, 4)]]],
  ['log2', 2, [[positive], [nearOne], [within(0, 4)]]],
  ['log10', 4, [[positive], [nearOne], [within(0, 40)]]],
  ['pow', 8, [[within(0.1, 10), within(-3, 3)]]],
  [
    'hypot',
    3,
    [
      [unit, unit],
      [unit, unit, unit],
      [positive, positive],
      [tiny, tiny],
    ],
  ],
])('%s is within %i ulps', ([name, limit, ranges]) => {
  const random = seededRandom(1)
  for (const sources of ranges) {
    const errors = Array.from({ length: 5000 }, () =>
      ulpsBetween(
        both(
          name,
          sources.map((source) => source(random)),
        ),
      ),
    )
    expect(Math.max(...errors)).toBeLessThanOrEqual(limit)
  }
})

const EDGES = [0, -0, Infinity, -Infinity, NaN]

test.for<Name>(['sin', 'cos', 'tan', 'asin', 'acos', 'exp', 'sinh', 'atanh', 'log', 'log2', 'log10'])(
  '%s takes zeros, infinities and NaN as Math does',
  (name) => {
    for (const x of EDGES) {
      const [ours, theirs] = both(name, [x])
      expect(ours, `${x}`).toBe(theirs)
    }
  },
)

test('directions along the axes and diagonals are exact', () => {
  const values = [...EDGES, 3, -3]
  for (const y of values) for (const x of values) expect(math.atan2(y, x), `${y}, ${x}`).toBe(Math.atan2(y, x))
})

test('a huge angle still gives a point on the circle', () => {
  for (const huge of [1e7, -1e18, 1e300]) expect(Math.hypot(math.sin(huge), math.cos(huge))).toBeCloseTo(1, 14)
  expect(math.sin(1e7)).toBeCloseTo(Math.sin(1e7), 8)
})

test('a length neither overflows nor underflows', () => {
  for (const scale of [0, Number.MIN_VALUE, 2 ** -600, 1, 2 ** 600, Infinity])
    expect(math.hypot(3 * scale, -4 * scale)).toBe(5 * scale)
})

test('whole powers of two and ten, and their logarithms, are exact', () => {
  for (let n = -1000; n <= 1000; n++) {
    const power = n < 0 ? 1 / Number(1n << BigInt(-n)) : Number(1n << BigInt(n))
    expect([math.pow(2, n), math.log2(power)]).toEqual([power, n])
    expect([power, power * (2 - Number.EPSILON)].map(math.powerOfTwoBelow)).toEqual([power, power])
  }
  for (let n = -22; n <= 22; n++) expect([math.pow(10, n), math.log10(Number(`1e${n}`))]).toEqual([Number(`1e${n}`), n])
})

test('powers of zero and Infinity, and endless ones, are those of Math', () => {
  for (const base of [0, 0.5, 2, Infinity])
    for (const exponent of [0, Infinity, -Infinity, ...(base % Infinity ? [1e9] : [0.5, -0.5, 1.5, 3])])
      expect(math.pow(base, exponent), `${base}, ${exponent}`).toBe(base ** exponent)
})
