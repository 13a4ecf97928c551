import assert from 'node:assert/strict'
import Real from 'pathfinding'
import { MOST_UNPACKED_CELLS } from '../../src/compat/find-path.js'
import PF from '../../src/compat/index.js'

export const RULES = Object.values(Real.DiagonalMovement)
export const FINDERS = Object.keys(Real).filter((name) => name.endsWith('Finder'))
export const ROUNDING = 1e-9

export const lengthOf = (path) => Real.Util.pathLength(path)

export function randomMatrix(random, longestSide) {
  const [width, height] = [random.between(1, longestSide), random.between(1, longestSide)]
  const share = random.pick([0, 0.05, 0.2, 0.35, 0.5])
  return Array.from({ length: height }, () => Array.from({ length: width }, () => Number(random.chance(share))))
}

/** The matrix in the corner of a blocked grid that is large enough for jumps. */
export function largeGrid(matrix) {
  const side = Math.max(Math.floor(Math.sqrt(MOST_UNPACKED_CELLS)) + 1, matrix.length, matrix[0].length)
  const rows = Array.from({ length: side }, () => new Uint8Array(side).fill(1))
  for (const [y, row] of matrix.entries()) rows[y].set(row)
  return new PF.Grid(rows)
}

export const smallOrLargeGrid = (random, matrix) => (random.chance(0.5) ? new PF.Grid(matrix) : largeGrid(matrix))

export const randomCell = (random, matrix) => [
  random.between(0, matrix[0].length - 1),
  random.between(0, matrix.length - 1),
]

/** Every step must be one that the real grid offers. Only the ends may be blocked. */
export function checkPath(matrix, rule, ends, path) {
  assert.deepEqual([...path[0], ...path.at(-1)], ends)
  const grid = new Real.Grid(matrix)
  for (let at = 1; at < path.length; at++) {
    if (at === path.length - 1) grid.setWalkableAt(...path[at], true)
    const neighbors = grid.getNeighbors(grid.getNodeAt(...path[at - 1]), rule)
    assert.ok(neighbors.includes(grid.getNodeAt(...path[at])), `no step from ${path[at - 1]} to ${path[at]}`)
  }
}

/** Holds a search on our grid to the real Dijkstra on the matrix that the grid should equal. */
export function checkShortest(finder, grid, matrix, ends) {
  const { diagonalMovement } = finder
  const path = finder.findPath(...ends, grid)
  const expected = new Real.DijkstraFinder({ diagonalMovement }).findPath(...ends, new Real.Grid(matrix))
  assert.equal(path.length > 0, expected.length > 0)
  assert.ok(Math.abs(lengthOf(path) - lengthOf(expected)) < ROUNDING)
  if (path.length > 0) checkPath(matrix, diagonalMovement, ends, path)
}

/** What a call gives, or that it throws. */
function outcomeOf(call) {
  try {
    return { value: JSON.stringify(call()) }
  } catch (error) {
    return { error }
  }
}

/** Ours must give the same, or a clear error where the real one crashes. */
export function checkSameOutcome(ours, real, label) {
  const [actual, expected] = [outcomeOf(ours), outcomeOf(real)]
  if (expected.error) assert.equal(actual.error?.name, 'WayfolkError', label)
  else assert.deepEqual(actual, expected, label)
}
