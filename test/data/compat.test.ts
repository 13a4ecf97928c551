import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { basename } from 'node:path'
import Real from 'pathfinding'
import { test } from 'vitest'
import PF from '../../src/compat/index.js'
import { loadScenario } from '../../src/node/index.js'
import { checkPath, lengthOf, ROUNDING, RULES } from '../compat/paths.js'
import { dataFiles } from './data-folder.js'

const maps = dataFiles('movingai', '.map').map((path) => [basename(path), path])

test.each(maps)('the drop-in matches the scenario and the real package on %s', async (_, path) => {
  const rows = readFileSync(path, 'utf8').trim().split(/\r?\n/).slice(4)
  const matrix = rows.map((row) => [...row].map((symbol) => Number(!'.GS'.includes(symbol))))
  const [grid, queries] = [new PF.Grid(matrix), await loadScenario(`${path}.scen`)]
  const endsOf = ({ from, to }) => [from.column, from.row, to.column, to.row]

  const finder = new PF.AStarFinder({ allowDiagonal: true, dontCrossCorners: true })
  for (const query of queries.filter((_, at) => at % 20 === 0)) {
    const length = lengthOf(finder.findPath(...endsOf(query), grid.clone()))
    assert.ok(Math.abs(length - query.length) <= query.tolerance, `line ${query.line} gave ${length}`)
  }

  // The real package is too slow to ask it more.
  const ends = endsOf(queries[queries.length >> 1])
  for (const diagonalMovement of RULES.filter((rule) => rule !== PF.DiagonalMovement.Never)) {
    const name = diagonalMovement === PF.DiagonalMovement.Always ? 'AStarFinder' : 'BreadthFirstFinder'
    const [ours, real] = [
      [PF, grid],
      [Real, new Real.Grid(matrix)],
    ].map(([library, map]) => new library[name]({ diagonalMovement }).findPath(...ends, map))
    checkPath(matrix, diagonalMovement, ends, ours)
    assert.ok(lengthOf(ours) <= lengthOf(real) + ROUNDING)
    if (name === 'BreadthFirstFinder') assert.equal(ours.length, real.length)
  }
})
