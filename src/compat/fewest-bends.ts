/**
 * Of the shortest paths without diagonal steps, one with the fewest bends, as the connectors of a diagram want it.
 *
 * Hadlock's search (1977) needs no heap: it takes the cells in the order of how many steps away from the goal it takes to
 * reach them. Then rays are shot back from the goal along shortest paths, breadth first, as `pathWithFewestTurns` does.
 */
import { IntList } from '../base/arrays.js'
import { Pool } from '../base/pool.js'
import type { Point } from '../geometry/point.js'
import type { BlockingGrid } from './cell-steps.js'
import type { GridTrip } from './step-search.js'

const X_STEPS = [0, 1, 0, -1]
const Y_STEPS = [-1, 0, 1, 0]
/** Beside the four directions' bits. */
const REACHED = 1 << 4
/** Stamps stay small integers. */
const LAST_STAMP = 1 << 30

/** The ends and the bends of the path, or none. The start may be blocked. */
export function findFewestBends(cells: BlockingGrid, { start, goal }: GridTrip): Point[] {
  const search = searches.take()
  const bends = search.flood(cells, start, goal) ? search.traceBack(cells, start, goal) : []
  searches.give(search)
  return bends
}

class BendSearch {
  /** By cell: the steps from the start, plus `stamp`. Each search starts above all earlier values, so nothing is cleared. */
  private steps = new Int32Array(0)
  private stamp = 1
  private nextStamp = 1
  /** By cell: a bit for each direction in which a ray has left it. */
  private rays = new Uint8Array(0)
  private readonly lists = [new IntList(), new IntList()]

  /** Counts the steps to every cell of every shortest path. Returns whether there is one. */
  flood(cells: BlockingGrid, start: Point, goal: Point): boolean {
    const { width, height } = cells
    if (this.steps.length < width * height || this.nextStamp > LAST_STAMP) {
      this.steps = new Int32Array(width * height)
      this.rays = new Uint8Array(width * height)
      this.nextStamp = 1
    }
    const { steps, rays, nextStamp: stamp } = this
    this.stamp = stamp
    this.nextStamp += width * height
    const [goalX, goalY] = [goal.x | 0, goal.y | 0]
    // The cells to visit on paths of `length`, and on paths two steps longer.
    let [due, later] = this.lists
    due.length = later.length = 0
    due.push(start.y * width + start.x)
    let length = Math.abs(goalX - start.x) + Math.abs(goalY - start.y)
    const offer = (cell: number, x: number, y: number, isNearer: boolean): void => {
      if (steps[cell] < stamp && !cells.isBlocked(x, y)) (isNearer ? due : later).push(cell)
    }
    for (; due.length > 0; [due, later, length] = [later, due, length + 2]) {
      while (due.length > 0) {
        const cell = due.pop()
        if (steps[cell] >= stamp) continue
        const y = (cell / width) | 0
        const x = cell - y * width
        steps[cell] = stamp + length - Math.abs(goalX - x) - Math.abs(goalY - y)
        rays[cell] = 0
        if (y > 0) offer(cell - width, x, y - 1, y > goalY)
        if (y < height - 1) offer(cell + width, x, y + 1, y < goalY)
        if (x > 0) offer(cell - 1, x - 1, y, x > goalX)
        if (x < width - 1) offer(cell + 1, x + 1, y, x < goalX)
      }
      if (steps[goalY * width + goalX] >= stamp) return true
    }
    return false
  }

  traceBack({ width, height }: BlockingGrid, start: Point, goal: Point): Point[] {
    const { steps, rays, stamp } = this
    // The cells that rays have reached, in order, and for each the entry that its ray came from.
    const [reached, sources] = this.lists
    reached.length = sources.length = 0
    reached.push(goal.y * width + goal.x)
    sources.push(-1)
    const first = start.y * width + start.x
    for (let entry = 0; reached.items[reached.length - 1] !== first; entry++) {
      const corner = reached.items[entry]
      const y = (corner / width) | 0
      const x = corner - y * width
      for (let direction = 0; direction < 4; direction++) {
        const offset = Y_STEPS[direction] * width + X_STEPS[direction]
        let room = direction === 0 ? y : direction === 1 ? width - 1 - x : direction === 2 ? height - 1 - y : x
        for (let cell = corner; room > 0 && steps[cell] > stamp; room--) {
          if (rays[cell] & (1 << direction) || steps[cell + offset] !== steps[cell] - 1) break
          rays[cell] |= 1 << direction
          cell += offset
          if (rays[cell] & REACHED) continue
          rays[cell] |= REACHED
          reached.push(cell)
          sources.push(entry)
        }
        if (rays[first] & REACHED) break
      }
    }
    const bends: Point[] = []
    for (let entry = reached.length - 1; entry >= 0; entry = sources.items[entry]) {
      bends.push({ x: reached.items[entry] % width, y: Math.floor(reached.items[entry] / width) })
    }
    return bends
  }
}

/** A pool, because a grid's overridden method may search too. */
const searches = /* @__PURE__ */ new Pool(() => new BendSearch())
