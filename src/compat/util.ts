import { describe } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import { MAX_CELLS } from '../base/limits.js'
import type { Grid } from './grid.js'

/** A node of a search of your own, which knows where it was reached from. */
export interface TracedNode {
  /** The column. */
  x: number
  /** The row. */
  y: number
  /** None at the start. */
  parent?: TracedNode | null | undefined
}

/** Functions on paths, which are lists of `[x, y]`. None changes what it is given. */
export const Util = {
  /** The path from the first of a node's parents to the node. */
  backtrace(node: TracedNode): number[][] {
    const path: number[][] = []
    for (let at: TracedNode['parent'] = node; at; at = at.parent) path.push([at.x, at.y])
    return path.reverse()
  },

  /** The path of a search from both ends, given the two nodes at which its halves meet. */
  biBacktrace(nodeA: TracedNode, nodeB: TracedNode): number[][] {
    return Util.backtrace(nodeA).concat(Util.backtrace(nodeB).reverse())
  },

  /** In cells, along straight lines between the points. */
  pathLength(path: number[][]): number {
    let length = 0
    for (let at = 1; at < path.length; at++) length += distance(path[at - 1], path[at])
    return length
  },

  /** The cells of the line between two cells, both included (Bresenham, 1965). */
  interpolate(x0: number, y0: number, x1: number, y1: number): number[][] {
    const [columns, rows] = [Math.abs(x1 - x0), Math.abs(y1 - y0)]
    const steps = Math.max(columns, rows)
    if (!Number.isInteger(columns) || !Number.isInteger(rows) || steps > MAX_CELLS) {
      const ends = `(${describe(x0)}, ${describe(y0)}) to (${describe(x1)}, ${describe(y1)})`
      throw new WayfolkError('invalid-point', `No line of cells leads from ${ends}. Give two cells of a grid.`)
    }
    // Halfway between two cells, the line keeps to the one nearer to its start.
    const along = (from: number, to: number, step: number): number =>
      step === 0 ? from : from + Math.sign(to - from) * Math.ceil((step * Math.abs(to - from)) / steps - 0.5)
    return Array.from({ length: steps + 1 }, (_, step) => [along(+x0, x1, step), along(+y0, y1, step)])
  },

  /** A path with every cell between its points. One of fewer than two points gives `[]`. */
  expandPath(path: number[][]): number[][] {
    return path.slice(1).flatMap(([x, y], at) => Util.interpolate(path[at][0], path[at][1], x, y).slice(at > 0 ? 1 : 0))
  },

  /** A path without the points that a line of walkable cells can skip. Such a line may cut corners. */
  smoothenPath(grid: Grid, path: number[][]): number[][] {
    if (path.length === 0) return []
    const kept = [path[0]]
    for (let at = 2; at < path.length; at++) {
      const [fromX, fromY] = kept[kept.length - 1]
      const line = Util.interpolate(fromX, fromY, path[at][0], path[at][1])
      if (line.some(([x, y], step) => step > 0 && !grid.isWalkableAt(x, y))) kept.push(path[at - 1])
    }
    return [...kept, path[path.length - 1]].map(([x, y]) => [x, y])
  },

  /** A path with just its ends and the points at which it turns. */
  compressPath(path: number[][]): number[][] {
    const isKept = (point: number[], at: number): boolean =>
      at === 0 || at === path.length - 1 || turnsAt(path[at - 1], point, path[at + 1])
    return path.filter(isKept).map(([x, y]) => [x, y])
  },
}

function distance(from: number[], to: number[]): number {
  return Math.sqrt((to[0] - from[0]) ** 2 + (to[1] - from[1]) ** 2)
}

function turnsAt(before: number[], point: number[], after: number[]): boolean {
  const [arriving, leaving] = [distance(before, point), distance(point, after)]
  return [0, 1].some((axis) => (point[axis] - before[axis]) / arriving !== (after[axis] - point[axis]) / leaving)
}
