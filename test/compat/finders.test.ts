import assert from 'node:assert/strict'
import Real from 'pathfinding'
import { test } from 'vitest'
import PF from '../../src/compat/index.js'
import { IS_QUICK } from '../support/depth.js'
import { forSeeds } from '../support/random.js'
import {
  checkPath,
  checkSameOutcome,
  checkShortest,
  FINDERS,
  largeGrid,
  lengthOf,
  ROUNDING,
  RULES,
  randomCell,
  randomMatrix,
  smallOrLargeGrid,
} from './paths.js'

const { Always, Never } = PF.DiagonalMovement

test.each(FINDERS)('%s finds a path where the real one does, and none worse', (name) => {
  // The real IDA* takes exponential time, and never ends without a path.
  const isDeepening = name === 'IDAStarFinder'
  forSeeds(30, (random) => {
    const matrix = randomMatrix(random, isDeepening ? 4 : 14)
    const grid = smallOrLargeGrid(random, matrix)
    for (const diagonalMovement of RULES) {
      const ends = [...randomCell(random, matrix), ...randomCell(random, matrix)]
      const heuristic = random.pick([undefined, ...Object.keys(Real.Heuristic)])
      const weight = random.pick([undefined, 2])
      const optionsFor = ({ Heuristic }) => ({ diagonalMovement, heuristic: Heuristic[heuristic], weight })
      const ask = (finder) => new Real[finder](optionsFor(Real)).findPath(...ends, new Real.Grid(matrix))
      const expected = isDeepening && ask('AStarFinder').length === 0 ? [] : ask(name)
      const path = new PF[name](optionsFor(PF)).findPath(...ends, grid)
      // The real searches from both ends can only meet on a third cell.
      if (!name.startsWith('Bi') || path.length > 2 || path.length === 0)
        assert.equal(path.length > 0, expected.length > 0)
      if (path.length > 0) checkPath(matrix, diagonalMovement, ends, path)
      if (expected.length === 0) continue
      if (name.includes('Breadth')) assert.ok(path.length <= expected.length)
      assert.ok(lengthOf(path) <= lengthOf(expected) + ROUNDING)
    }
  })
})

test('paths are the shortest by every rule, also on rows of several words', () => {
  forSeeds(30, (random) => {
    const matrix = randomMatrix(random, 45)
    const grid = smallOrLargeGrid(random, matrix)
    for (const diagonalMovement of RULES) {
      const ends = [...randomCell(random, matrix), ...randomCell(random, matrix)]
      checkShortest(new PF.AStarFinder({ diagonalMovement }), grid, matrix, ends)
    }
  })
})

test('jumping and stepping agree on the shortest of the paths with the fewest steps', () => {
  class SteppedGrid extends PF.Grid {
    isInside(x, y) {
      return super.isInside(x, y)
    }
  }
  forSeeds(25, (random) => {
    const matrix = randomMatrix(random, 20)
    for (const diagonalMovement of RULES) {
      const ends = [...randomCell(random, matrix), ...randomCell(random, matrix)]
      const finder = new PF.BreadthFirstFinder({ diagonalMovement })
      const [jumped, stepped] = [largeGrid(matrix), new SteppedGrid(matrix)].map((grid) =>
        finder.findPath(...ends, grid),
      )
      assert.equal(jumped.length, stepped.length)
      assert.ok(Math.abs(lengthOf(jumped) - lengthOf(stepped)) < ROUNDING)
    }
  })
})

test('BiBreadthFirstFinder takes a step more where the real one finds a shorter path that way', () => {
  let conflicts = 0
  forSeeds(12, (random) => {
    const matrix = Array.from({ length: 16 }, () => Array.from({ length: 16 }, () => Number(random.chance(0.3))))
    const grid = smallOrLargeGrid(random, matrix)
    const options = { diagonalMovement: random.pick(RULES.filter((rule) => rule !== Never)) }
    for (let trip = 0; trip < 60; trip++) {
      const ends = [...randomCell(random, matrix), ...randomCell(random, matrix)]
      const expected = new Real.BiBreadthFirstFinder(options).findPath(...ends, new Real.Grid(matrix))
      const fewest = new PF.BreadthFirstFinder(options).findPath(...ends, grid)
      if (expected.length === 0 || lengthOf(fewest) < lengthOf(expected) + ROUNDING) continue
      conflicts++
      assert.deepEqual(new PF.BiBreadthFirstFinder(options).findPath(...ends, grid), expected)
    }
  })
  if (!IS_QUICK) assert.ok(conflicts > 0)
})

const bendsOf = (path) => Real.Util.compressPath(path).length - 2

/** By a plain search over cells and headings, in which a step costs more than all bends. */
function fewestBends(matrix, [x0, y0, x1, y1]) {
  const STEP = 1000
  const costs = new Map()
  const due = [[x0, y0, -1, 0]]
  for (const [x, y, heading, cost] of due) {
    for (const [next, [dx, dy]] of [
      [0, 1],
      [1, 0],
      [0, -1],
      [-1, 0],
    ].entries()) {
      const [key, after] = [`${x + dx},${y + dy},${next}`, cost + STEP + Number(heading >= 0 && heading !== next)]
      if (matrix[y + dy]?.[x + dx] !== 0 || costs.get(key) <= after) continue
      costs.set(key, after)
      due.push([x + dx, y + dy, next, after])
    }
  }
  return Math.min(...[0, 1, 2, 3].map((heading) => costs.get(`${x1},${y1},${heading}`) ?? Infinity)) % STEP
}

test('an orthogonal path has the fewest bends of the shortest, whatever methods the grid overrides', () => {
  const boxed = ['000000', '001110', '001111', '000111', '000000', '000000'].map((row) => [...row].map(Number))
  const connector = new PF.JumpPointFinder({ diagonalMovement: Never }).findPath(0, 0, 4, 5, new PF.Grid(boxed))
  assert.equal(PF.Util.compressPath(connector).join(' '), '0,0 0,5 4,5')
  forSeeds(400, (random) => {
    const matrix = randomMatrix(random, 16)
    const ends = [...randomCell(random, matrix), ...randomCell(random, matrix)]
    matrix[ends[3]][ends[2]] = 0
    const grid = new PF.Grid(matrix)
    const method = random.pick([undefined, undefined, 'isWalkableAt', 'getNeighbors'])
    if (method) grid[method] = grid[method].bind(grid)
    const finder = new PF[random.pick(FINDERS)]({ diagonalMovement: Never })
    const path = finder.findPath(...ends, grid)
    if (ends[0] === ends[2] && ends[1] === ends[3]) return
    checkShortest(finder, grid, matrix, ends)
    if (path.length > 0) assert.equal(bendsOf(path), fewestBends(matrix, ends))
  })
})

const OWN_HEURISTICS = [
  () => 0,
  (dx, dy) => dx + 1.001 * dy,
  (dx, dy) => 10 * dy + dx / 2,
  (dx, dy) => dx * dx + dy * dy,
]

test.each(['AStarFinder', 'BestFirstFinder', 'BiAStarFinder', 'BiBestFirstFinder'])(
  "%s finds the real one's very path by a heuristic of the user's own",
  (name) => {
    forSeeds(120, (random) => {
      const matrix = randomMatrix(random, 16)
      const ends = [...randomCell(random, matrix), ...randomCell(random, matrix)]
      if (ends[0] === ends[2] && ends[1] === ends[3]) return
      const [diagonalMovement, heuristic, weight] = [RULES, OWN_HEURISTICS, [undefined, 2]].map(random.pick)
      const ask = (library) =>
        new library[name]({ diagonalMovement, heuristic, weight }).findPath(...ends, new library.Grid(matrix))
      assert.deepEqual(ask(PF), ask(Real))
    })
  },
)

test.each(['JumpPointFinder', 'IDAStarFinder'])(
  "in %s, a heuristic of the user's own chooses among the best paths",
  (name) => {
    const cornersBy = (heuristic) =>
      PF.Util.compressPath(new PF[name]({ diagonalMovement: Never, heuristic }).findPath(0, 0, 3, 3, new PF.Grid(4, 4)))
    assert.equal(cornersBy((dx, dy) => 9 * dx + 2 * dy).join(' '), '0,0 3,0 3,3')
    assert.equal(cornersBy((dx, dy) => 2 * dx + 9 * dy).join(' '), '0,0 0,3 3,3')
    forSeeds(60, (random) => {
      const matrix = randomMatrix(random, 16)
      const ends = [...randomCell(random, matrix), ...randomCell(random, matrix)]
      if (ends[0] === ends[2] && ends[1] === ends[3]) return
      const finder = new PF[name]({ diagonalMovement: random.pick(RULES), heuristic: random.pick(OWN_HEURISTICS) })
      checkShortest(finder, new PF.Grid(matrix), matrix, ends)
      const path = finder.findPath(...ends, new PF.Grid(matrix))
      if (finder.diagonalMovement === Never && path.length > 0) assert.equal(bendsOf(path), fewestBends(matrix, ends))
    })
  },
)

test('only Always squeezes between two walls', () => {
  const grid = new PF.Grid([
    [0, 1],
    [1, 0],
  ])
  for (const diagonalMovement of RULES) {
    const path = new PF.AStarFinder({ diagonalMovement }).findPath(0, 0, 1, 1, grid)
    assert.equal(path.join(' '), diagonalMovement === Always ? '0,0 1,1' : '')
  }
})

test.each(FINDERS)('%s reads its options and odd ends as the real one does', (name) => {
  const corner = [
    [0, 1],
    [0, 0],
  ]
  const flags = [{ allowDiagonal: true }, { allowDiagonal: true, dontCrossCorners: true }, { dontCrossCorners: true }]
  for (const options of [
    undefined,
    null,
    ...flags,
    { allowDiagonal: true, diagonalMovement: Never },
    { diagonalMovement: 9 },
  ]) {
    const ask = (library) => () => new library[name](options).findPath(0, 0, 1, 1, new library.Grid(corner))
    checkSameOutcome(ask(PF), ask(Real), JSON.stringify(options))
  }
  const odd = [
    [5, 0, 1, 0],
    [0, -1, 1, 0],
    [0.5, 0, 2, 0],
    [0, 0, 5, 0],
    [0, 0, 0, 5],
    [0, 0, 1.5, 0],
    [0, 0, 1, NaN],
    ['0', '0', '2', '0'],
  ]
  for (const ends of odd) {
    const ask = (library) => () => new library[name]().findPath(...ends, new library.Grid(3, 1))
    checkSameOutcome(ask(PF), ask(Real), String(ends))
  }
  assert.deepEqual(new PF[name]().findPath(-0, 0, 0, 0, new PF.Grid(3, 1)), name === 'JumpPointFinder' ? [] : [[0, 0]])
  assert.deepEqual(new PF[name]().findPath(-0, -0, 1, 0, new PF.Grid(3, 1)), [
    [0, 0],
    [1, 0],
  ])
  assert.throws(() => new PF[name]().findPath(0, 0, 1, 1, corner), /then a Grid, not a list/)
})

test('a finder keeps its options, and follows a change of its rule', () => {
  const options = { weight: 3, trackRecursion: true, timeLimit: 1e-9, allowDiagonal: true, heuristic: Math.max }
  const finder = new PF.IDAStarFinder(options)
  assert.deepEqual({ ...finder }, { ...new Real.IDAStarFinder(options) })
  assert.equal(finder.findPath(0, 0, 2, 2, new PF.Grid(3, 3)).length, 3)
  finder.diagonalMovement = Never
  assert.equal(finder.findPath(0, 0, 2, 2, new PF.Grid(3, 3)).length, 5)
  assert.equal(PF.JumpPointFinder({ diagonalMovement: Never }).findPath(0, 0, 2, 2, new PF.Grid(3, 3)).length, 5)
})

test("a grid's overridden methods decide the steps", () => {
  const finder = new PF.AStarFinder()
  const fenced = new PF.Grid(3, 2)
  fenced.isWalkableAt = (x, y) => fenced.isInside(x, y) && !(x === 1 && y === 0)
  assert.equal(finder.findPath(0, 0, 2, 0, fenced).join(' '), '0,0 0,1 1,1 2,1 2,0')

  const nested = new PF.Grid(3, 2)
  nested.isWalkableAt = (x, y) => finder.findPath(0, 0, x, y, fenced).length > 0
  assert.equal(finder.findPath(0, 0, 2, 0, nested).join(' '), '0,0 0,1 1,1 2,1 2,0')

  const wrapped = new PF.Grid(9, 1)
  wrapped.getNeighbors = ({ x }) => [1, 8].map((step) => wrapped.getNodeAt((x + step) % 9, 0))
  assert.equal(finder.findPath(1, 0, 8, 0, wrapped).join(' '), '1,0 0,0 8,0')

  assert.equal(finder.findPath(0, 0, 2, 0, new Real.Grid(3, 1)).join(' '), '0,0 1,0 2,0')
})
