// Node stands in for the engines that are not at hand, by taking each liberty that the language allows them.
import { expect, test } from 'vitest'
import { digestsInNode, partingsOf, scriptOfRuns, WITH_NATIVE_MATH } from './engines.js'

function becomeAnotherEngine(): void {
  const fixed = /^(abs|ceil|clz32|floor|fround|imul|max|min|round|sign|sqrt|trunc)$/
  for (const name of Object.getOwnPropertyNames(Math)) {
    const native = Reflect.get(Math, name)
    if (typeof native !== 'function' || fixed.test(name)) continue
    Reflect.set(Math, name, (...values: number[]) => {
      const result = native(...values)
      return Number.isInteger(result) ? result : result * (1 + Number.EPSILON)
    })
  }

  // Any stable sort is allowed. This one asks about other pairs than V8's does, and the other way round.
  type Compare = (a: unknown, b: unknown) => number
  const sorted = (items: unknown[], compare: Compare): unknown[] => {
    if (items.length < 2) return items
    const [left, right] = [items.slice(0, items.length >> 1), items.slice(items.length >> 1)].map((half) =>
      sorted(half, compare),
    )
    let [l, r] = [0, 0]
    return items.map(() =>
      l === left.length || (r < right.length && compare(left[l], right[r]) > 0) ? right[r++] : left[l++],
    )
  }
  for (const prototype of [Array.prototype, Object.getPrototypeOf(Int32Array.prototype)]) {
    const { sort } = prototype
    prototype.sort = function (this: unknown[], compare?: Compare) {
      return compare ? Object.assign(this, sorted([...this], compare)) : sort.call(this)
    }
    prototype.toSorted = function (this: unknown[], compare?: Compare) {
      return this.slice().sort(compare)
    }
  }

  // A machine that is far slower.
  let time = 0
  Date.now = performance.now = () => (time += 1000)
}

async function partingsFromAnotherEngine(script: string): Promise<Record<string, number>> {
  return partingsOf(...(await Promise.all([digestsInNode(script), digestsInNode(script, becomeAnotherEngine)])))
}

test('no bit of a run depends on how the engine rounds, sorts or keeps time', async () => {
  expect(await partingsFromAnotherEngine(await scriptOfRuns())).toEqual({})
})

test("with the engine's own Math, the runs would differ", async () => {
  const partings = await partingsFromAnotherEngine(await scriptOfRuns([WITH_NATIVE_MATH]))
  // Explorers go by whole cells and whole prices, which an ulp hardly ever changes.
  expect(Object.keys(partings)).toEqual(expect.arrayContaining(['crowd', 'walkers', 'minds', 'swarm', 'maps']))
})
