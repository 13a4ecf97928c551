import type { IntList } from '../../base/arrays.js'
import { sign } from '../../base/bits.js'
import { OPEN } from '../../nav/grid/cell-flags.js'
import type { SquareGrid } from '../../nav/grid/square-grid.js'
import { CUT_CORNERS, directionBetween, ORTHOGONAL, type StepRule } from '../../nav/grid/steps.js'

/**
 * Whether nothing blocks the open way between two cells: diagonally first and then straight, or with four neighbors
 * vertically first. No route is shorter, and a search's waypoints are joined by such ways.
 */
export function isOpenWayClear(cells: Uint8Array, stride: number, rule: StepRule, from: number, to: number): boolean {
  const bend = bendOfOpenWay(stride, rule, from, to)
  return isRunClear(cells, stride, rule, from, bend) && isRunClear(cells, stride, rule, bend, to)
}

/** Along a straight run, one of the two cells beside a step is its start and the other its end. */
function isRunClear(cells: Uint8Array, stride: number, rule: StepRule, from: number, to: number): boolean {
  const rows = ((to / stride) | 0) - ((from / stride) | 0)
  const columnStep = sign(to - from - rows * stride)
  const rowOffset = sign(rows) * stride
  for (let cell = from; cell !== to; cell += columnStep + rowOffset) {
    const sides = cells[cell + columnStep] + cells[cell + rowOffset]
    if (cells[cell + columnStep + rowOffset] === 0 || sides < (rule === CUT_CORNERS ? 1 : 2)) return false
  }
  return true
}

export type TerrainTest = (id: number) => boolean

/**
 * Of the open ways between some cells, from the one at `first` on: the place of the cell at which the first ends that cannot be
 * taken now, on terrains that pass a test. If all can, the number of cells.
 */
export function firstShutLeg(walkable: SquareGrid, { items, length }: IntList, passes: TerrainTest, first = 0): number {
  const { cells, grid, rule } = walkable
  const { stride, terrain } = grid
  let cell = items[first]
  let y = (cell / stride) | 0
  for (let at = first + 1; at < length; ) {
    const rows = ((items[at] / stride) | 0) - y
    const columns = items[at] - cell - rows * stride
    const columnStep = rule === ORTHOGONAL && rows !== 0 ? 0 : sign(columns)
    const rowOffset = sign(rows) * stride
    const steps = columnStep === 0 ? Math.abs(rows) : Math.min(Math.abs(columns), Math.abs(rows || columns))
    for (let left = steps; left > 0; left--) {
      const next = cell + columnStep + rowOffset
      // Between regular cells the cost stays the same.
      if (cells[next] !== OPEN || (cells[cell + columnStep] & cells[cell + rowOffset] & OPEN) === 0) {
        if (!(walkable.movesFrom(cell) & (1 << directionBetween(stride, cell, next)) && passes(terrain[next])))
          return at
      }
      cell = next
    }
    y += sign(rows) * steps
    if (cell === items[at]) at++
  }
  return length
}

/** The cell at which the open way between two cells bends. If it does not, that is one of the two. */
export function bendOfOpenWay(stride: number, rule: StepRule, from: number, to: number): number {
  const rows = ((to / stride) | 0) - ((from / stride) | 0)
  if (rule === ORTHOGONAL) return from + rows * stride
  const columns = to - from - rows * stride
  return from + Math.min(Math.abs(rows), Math.abs(columns)) * (Math.sign(rows) * stride + Math.sign(columns))
}
