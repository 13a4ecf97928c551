import { CUT_CORNERS, ORTHOGONAL, type StepRule } from '../../nav/grid/steps.js'

/**
 * Whether nothing blocks the open way between two cells: diagonally first and then straight, or with four neighbors
 * vertically first. No route is shorter, and a search's waypoints are joined by such ways.
 */
export function isOpenWayClear(cells: Uint8Array, stride: number, rule: StepRule, from: number, to: number): boolean {
  const rows = ((to / stride) | 0) - ((from / stride) | 0)
  const columns = to - from - rows * stride
  const columnStep = Math.sign(columns)
  const rowOffset = Math.sign(rows) * stride
  let cell = from
  if (rule === ORTHOGONAL) {
    for (let steps = Math.abs(rows); steps > 0; steps--) {
      cell += rowOffset
      if (cells[cell] === 0) return false
    }
  } else {
    for (let steps = Math.min(Math.abs(rows), Math.abs(columns)); steps > 0; steps--) {
      const beside = cells[cell + columnStep]
      const below = cells[cell + rowOffset]
      cell += columnStep + rowOffset
      if (cells[cell] === 0 || (rule === CUT_CORNERS ? beside | below : beside & below) === 0) return false
    }
  }
  const step = rule !== ORTHOGONAL && Math.abs(rows) > Math.abs(columns) ? rowOffset : columnStep
  while (cell !== to) {
    cell += step
    if (cells[cell] === 0) return false
  }
  return true
}

/** The cell at which the open way between two cells bends. If it does not, that is one of the two. */
export function bendOfOpenWay(stride: number, rule: StepRule, from: number, to: number): number {
  const rows = ((to / stride) | 0) - ((from / stride) | 0)
  if (rule === ORTHOGONAL) return from + rows * stride
  const columns = to - from - rows * stride
  return from + Math.min(Math.abs(rows), Math.abs(columns)) * (Math.sign(rows) * stride + Math.sign(columns))
}
