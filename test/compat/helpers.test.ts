import assert from 'node:assert/strict'
import Real from 'pathfinding'
import { test } from 'vitest'
import PF from '../../src/compat/index.js'
import { forSeeds } from '../support/random.js'
import { RULES, randomCell, randomMatrix } from './paths.js'

test('Util and Heuristic give what the real ones give', () => {
  forSeeds(80, (random) => {
    const matrix = randomMatrix(random, 14)
    const points = Array.from({ length: random.between(1, 5) }, () => randomCell(random, matrix))
    const chain = (path) => path.reduce((parent, [x, y]) => ({ x, y, parent }), undefined)
    for (const path of [points, [points[0], ...Real.Util.expandPath(points).slice(1)]]) {
      const before = structuredClone(path)
      const answers = ({ Util, Heuristic }) => [
        Util.pathLength(path),
        Util.expandPath(path),
        Util.compressPath(path),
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

test('smoothenPath goes round a wall that a line of cells would slip past', () => {
  const grid = new PF.Grid(['010', '010', '000'].map((row) => [...row].map(Number)))
  const path = new PF.AStarFinder().findPath(0, 0, 2, 2, grid)
  assert.equal(PF.Util.smoothenPath(grid, path).join(' '), '0,0 0,2 2,2')
})

test('smoothenPath keeps a point only where the line past it would touch a wall, and adds no line that does', () => {
  const touches = ([ax, ay], [bx, by], x, y) =>
    Math.abs((bx - ax) * (y - ay) - (by - ay) * (x - ax)) <= (Math.abs(bx - ax) + Math.abs(by - ay)) / 2 &&
    (x - ax) * (x - bx) <= 0 &&
    (y - ay) * (y - by) <= 0
  forSeeds(300, (random) => {
    const matrix = randomMatrix(random, 14)
    const [start, goal] = [randomCell(random, matrix), randomCell(random, matrix)]
    matrix[start[1]][start[0]] = 0
    const grid = new PF.Grid(matrix)
    const path = new PF.AStarFinder({ diagonalMovement: random.pick(RULES) }).findPath(...start, ...goal, grid)
    if (path.length < 2) return
    const isClear = (a, b) => matrix.every((row, y) => row.every((cell, x) => cell === 0 || !touches(a, b, x, y)))
    const kept = PF.Util.smoothenPath(grid, path).map((point) => path.findIndex((cell) => `${cell}` === `${point}`))
    assert.deepEqual([kept[0], kept.at(-1)], [0, path.length - 1])
    for (let at = 1; at < kept.length; at++) {
      const [from, to] = [kept[at - 1], kept[at]]
      const isOwnRun =
        PF.Util.expandPath([path[from], path[to]]).join() === path.slice(from, to + 1).join() &&
        [0, Math.abs(path[to][1] - path[from][1])].includes(Math.abs(path[to][0] - path[from][0]))
      assert.ok(isOwnRun || isClear(path[from], path[to]))
      if (at < kept.length - 1) assert.ok(!isClear(path[from], path[to + 1]))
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
