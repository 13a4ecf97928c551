import assert from 'node:assert/strict'
import Real from 'pathfinding'
import { test } from 'vitest'
import PF from '../../src/compat/index.js'
import { forSeeds } from '../support/random.js'
import { randomCell, randomMatrix } from './paths.js'

test('Util and Heuristic give what the real ones give', () => {
  forSeeds(80, (random) => {
    const matrix = randomMatrix(random, 14)
    const points = Array.from({ length: random.between(1, 5) }, () => randomCell(random, matrix))
    const chain = (path) => path.reduce((parent, [x, y]) => ({ x, y, parent }), undefined)
    for (const path of [points, [points[0], ...Real.Util.expandPath(points).slice(1)]]) {
      const before = structuredClone(path)
      const answers = ({ Util, Heuristic, Grid }) => [
        Util.pathLength(path),
        Util.expandPath(path),
        Util.compressPath(path),
        Util.smoothenPath(new Grid(matrix), path),
        Util.interpolate(...path[0], ...path.at(-1)),
        Util.backtrace(chain(path)),
        Util.biBacktrace(chain(path), chain(points)),
        Object.values(Heuristic).map((estimate) => estimate(...path[0])),
      ]
      assert.deepEqual(answers(PF), answers(Real))
      assert.deepEqual(path, before)
    }
  })
})

test('an empty path stays empty, and a line that never ends is refused', () => {
  const { smoothenPath, compressPath, expandPath, interpolate } = PF.Util
  assert.deepEqual([smoothenPath(new PF.Grid(1, 1), []), compressPath([]), expandPath([])], [[], [], []])
  for (const x of [0.5, NaN, Infinity]) assert.throws(() => interpolate(0, 0, x, 0), { code: 'invalid-point' })
})

test('Heap orders items as the real one does, ties included', () => {
  const byKey = (a, b) => a.key - b.key
  forSeeds(30, (random) => {
    const [ours, real] = [new PF.Heap(byKey), new Real.Heap(byKey)]
    const methods = Object.keys(Real.Heap.prototype).filter((name) => !['clone', 'copy', 'clear'].includes(name))
    for (let id = 0; id < 80; id++) {
      const method = random.chance(0.3) ? 'push' : random.pick(methods)
      const isHeld = ['updateItem', 'heapify', 'contains'].includes(method) && !real.empty()
      const item = isHeld ? random.pick(real.toArray()) : { id, key: 0 }
      if (!isHeld || method !== 'contains') item.key = random.between(0, 9)
      const [actual, expected] = [ours[method](item), real[method](item)]
      if (!['updateItem', 'heapify'].includes(method)) assert.deepEqual(actual, expected, method)
      assert.deepEqual(ours.toArray(), real.toArray(), method)
    }
    const [keys, count] = [real.toArray().map(({ key }) => key), random.between(0, 6)]
    for (const method of ['nlargest', 'nsmallest']) {
      assert.deepEqual(PF.Heap[method](keys, count), Real.Heap[method]([...keys], count))
    }
    const copy = ours.copy()
    ours.clear()
    assert.equal(ours.size(), 0)
    assert.deepEqual(
      keys.map(() => copy.pop().key),
      keys.toSorted(),
    )
  })
})
