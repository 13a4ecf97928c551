import type { Point } from '../geometry/point.js'
import type { BlockingGrid } from './cell-steps.js'
import { sidesNeeded } from './diagonal-movement.js'
import type { GridTrip } from './step-search.js'

/** The ends and the one bend of a path as short as across open ground, if there is one. Most connectors need no search. */
export function findOpenWay(cells: BlockingGrid, { start, goal, rule }: GridTrip): Point[] | undefined {
  const needed = sidesNeeded(rule)
  const [columns, rows] = [goal.x - start.x, goal.y - start.y]
  const diagonals = Math.min(Math.abs(columns), Math.abs(rows))
  // One of the two legs. It may come first or last. A plain product can be -0, which would slow every later point.
  const [x, y] =
    needed > 2 ? [0, rows] : [Math.imul(diagonals, Math.sign(columns)), Math.imul(diagonals, Math.sign(rows))]
  for (const bend of [
    { x: start.x + x, y: start.y + y },
    { x: goal.x - x, y: goal.y - y },
  ]) {
    if (isRunClear(cells, start, bend, needed) && isRunClear(cells, bend, goal, needed)) return [start, bend, goal]
  }
  return undefined
}

/** Whether a row, a column or a diagonal can be walked. Its first cell may be blocked. */
function isRunClear(cells: BlockingGrid, from: Point, to: Point, sidesNeeded: number): boolean {
  const [dx, dy] = [Math.sign(to.x - from.x) | 0, Math.sign(to.y - from.y) | 0]
  for (let x = from.x | 0, y = from.y | 0; x !== to.x || y !== to.y; x += dx, y += dy) {
    if (cells.isBlocked(x + dx, y + dy)) return false
    if (dx === 0 || dy === 0) continue
    if (Number(!cells.isBlocked(x + dx, y)) + Number(!cells.isBlocked(x, y + dy)) < sidesNeeded) return false
  }
  return true
}
