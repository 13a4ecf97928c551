/**
 * Two breadth-first searches, one from each end, that take turns node by node and stop where they first touch.
 *
 * That is neither the path with the fewest steps nor the shortest. It is the one that `BiBreadthFirstFinder` must not
 * be worse than, by either measure.
 */
import type { Point } from '../geometry/point.js'
import { COLUMN_STEP, ROW_STEP } from '../search/grid/steps.js'
import { isCell } from './coordinates.js'
import { sidesNeeded } from './diagonal-movement.js'
import type { Trip } from './step-search.js'
import type { Walls } from './walls.js'

/** The directions in the order of `Grid.getNeighbors`, which decides where the two meet. */
const NEIGHBOR_ORDER = [0, 2, 4, 6, 7, 1, 3, 5]

/** Every cell of the path, or none. */
export function pathByFirstMeeting(walls: Walls, { start, goal, rule }: Trip): Point[] {
  const { width, height } = walls
  const needed = sidesNeeded(rule)
  const openAt = (x: number, y: number): number => (isCell(walls, x, y) && !walls.isBlocked(x, y) ? 1 : 0)
  const queues = [start, goal].map(({ x, y }) => [y * width + x])
  /** By cell: which search has reached it, counted from 1, and from where. An end is its own parent. */
  const owners = new Uint8Array(width * height)
  const parents = new Int32Array(width * height)
  for (const [side, [end]] of queues.entries()) {
    owners[end] = side + 1
    parents[end] = end
  }
  const wayBack = (last: number): Point[] => {
    const cells = [last]
    for (let cell = last; parents[cell] !== cell; cell = parents[cell]) cells.push(parents[cell])
    return cells.map((cell) => ({ x: cell % width, y: Math.floor(cell / width) }))
  }

  for (let turn = 0; turn < queues[0].length && turn < queues[1].length; turn++) {
    for (let side = 0; side < 2; side++) {
      const cell = queues[side][turn]
      const x = cell % width
      const y = (cell / width) | 0
      for (const direction of NEIGHBOR_ORDER) {
        const column = x + COLUMN_STEP[direction]
        const row = y + ROW_STEP[direction]
        const next = row * width + column
        if (owners[next] === side + 1 || !openAt(column, row)) continue
        if (direction & 1 && openAt(column, y) + openAt(x, row) < needed) continue
        if (owners[next] !== 0)
          return wayBack(side === 0 ? cell : next)
            .reverse()
            .concat(wayBack(side === 0 ? next : cell))
        owners[next] = side + 1
        parents[next] = cell
        queues[side].push(next)
      }
    }
  }
  return []
}
