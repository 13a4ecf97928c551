import { goesStraight, type Point } from '../geometry/point.js'
import { everyCellNear } from '../geometry/segment.js'
import type { Grid } from './grid.js'
import { BresenhamLine, checkLine } from './line.js'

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
    return addLine([[+x0, +y0]], x0, y0, x1, y1)
  },

  /** A path with every cell between its points. One of fewer than two points gives `[]`. */
  expandPath(path: number[][]): number[][] {
    if (path.length < 2) return []
    const cells = [[+path[0][0], +path[0][1]]]
    for (let at = 1; at < path.length; at++) addLine(cells, path[at - 1][0], path[at - 1][1], path[at][0], path[at][1])
    return cells
  },

  /** A path without the points that a straight line can skip. Such a line touches no blocked cell, not even at a corner. */
  smoothenPath(grid: Grid, path: number[][]): number[][] {
    if (path.length === 0) return []
    const kept = [copyOf(path[0])]
    for (let at = 2; at < path.length; at++) {
      const [from, to] = [pointOf(kept[kept.length - 1]), pointOf(path[at])]
      if (!goesStraight(from, pointOf(path[at - 1]), to) && !isClear(grid, from, to)) kept.push(copyOf(path[at - 1]))
    }
    kept.push(copyOf(path[path.length - 1]))
    return kept
  },

  /** A path with just its ends and the points at which it turns. */
  compressPath(path: number[][]): number[][] {
    const kept: number[][] = []
    for (let at = 0; at < path.length; at++) {
      const isEnd = at === 0 || at === path.length - 1
      if (isEnd || turnsAt(path[at - 1], path[at], path[at + 1])) kept.push(copyOf(path[at]))
    }
    return kept
  },
}

function copyOf(point: number[]): number[] {
  return [point[0], point[1]]
}

function distance(from: number[], to: number[]): number {
  const dx = to[0] - from[0]
  const dy = to[1] - from[1]
  return Math.sqrt(dx * dx + dy * dy)
}

function turnsAt(before: number[], point: number[], after: number[]): boolean {
  const arriving = distance(before, point)
  const leaving = distance(point, after)
  return (
    (point[0] - before[0]) / arriving !== (after[0] - point[0]) / leaving ||
    (point[1] - before[1]) / arriving !== (after[1] - point[1]) / leaving
  )
}

/** Adds the cells of a line, but for its first. */
function addLine(cells: number[][], x0: number, y0: number, x1: number, y1: number): number[][] {
  for (const line = new BresenhamLine(x0, y0, x1, y1); line.advance(); ) cells.push([line.x, line.y])
  return cells
}

function pointOf(pair: number[]): Point {
  return { x: +pair[0], y: +pair[1] }
}

/** Whether every cell that the line touches is walkable, but for its first, which a path may leave. */
function isClear(grid: Grid, from: Point, to: Point): boolean {
  checkLine(from.x, from.y, to.x, to.y)
  // Adding 0 turns -0 into 0.
  return everyCellNear(from, to, 0.5, (x, y) => grid.isWalkableAt(x + 0, y + 0) || (x === from.x && y === from.y))
}
