import { hypot, square } from '../../base/math.js'
import { distanceBetween, type Point, roundingAt } from '../../geometry/point.js'
import type { GridShape } from '../../world/cell-grid.js'
import { blockAround, someCellIn } from '../../world/nearby-cells.js'
import { IRREGULAR } from './cell-flags.js'
import type { WalkableGrid } from './walkable-grid.js'

/** Distances closer than this, in cells or as a share of themselves, are a tie. */
const TIE_TOLERANCE = 1e-9

/** A point farther from the map than this, in cells, is drawn in: beyond, rounding would hide which cell is nearest. */
const FARTHEST = 1e6

export type CellTest = (cell: number) => boolean

/** The nodes that tie for nearest, and their distance in world units. */
export interface Nearest {
  nodes: number[]
  distance: number
}

/** The greatest distance from a point that is no farther than another but for rounding. In world units. */
export function tiedWith(distance: number, point: Point): number {
  return distance * (1 + TIE_TOLERANCE) + roundingAt(point)
}

/** Takes a node in if it is nearer to a point than those found so far, or as near. */
export function offerNearest(nearest: Nearest, point: Point, node: number, position: Point): void {
  const distance = Math.min(Number.MAX_VALUE, distanceBetween(point, position))
  if (tiedWith(distance, point) < nearest.distance) nearest.nodes = []
  if (distance <= tiedWith(nearest.distance, point)) nearest.nodes.push(node)
  nearest.distance = Math.min(nearest.distance, distance)
}

/**
 * The accepted cells that fit and whose centers are nearest to a point, no farther than `limit` world units.
 * It is quicker if `accepts` gives one answer for a whole component.
 */
export function nearestCells(
  walkable: WalkableGrid,
  point: Point,
  limit: number,
  accepts: CellTest,
  isByComponent = true,
): Nearest {
  const { floor, grid } = walkable
  if (floor.isSquare && isByComponent) return nearestSquares(walkable, point, limit, accepts)
  const { cellSize, bounds } = floor.frame
  const center = floor.frame.toGrid(point)
  for (let reach = 2 * cellSize; ; reach *= 2) {
    const isWhole = reach >= bounds.width + bounds.height + grid.layers * cellSize
    const whole = { ...grid.wholeBox(), firstLayer: 0, lastLayer: Math.max(0, grid.layers - 1) }
    const nearest: Nearest = { nodes: [], distance: isWhole ? limit : Math.min(limit, reach) }
    someCellIn(grid, isWhole ? whole : blockAround(floor, [center, center], reach / cellSize + 1, 0), (cell) => {
      if (walkable.fits(cell) && accepts(cell)) offerNearest(nearest, point, cell, floor.centerAt(cell))
      return false
    })
    if (nearest.nodes.length > 0) return nearest
    if (isWhole || reach >= limit) return { nodes: [], distance: Infinity }
  }
}

/** Looks row by row. It counts in cells. */
function nearestSquares(walkable: WalkableGrid, point: Point, limit: number, accepts: CellTest): Nearest {
  const { floor, grid: shape, cells: open } = walkable
  const { x, y } = drawnIn(floor.frame.toGrid(point), shape)
  const tolerance = TIE_TOLERANCE + roundingAt(point) / floor.frame.cellSize
  const firstColumn = Math.max(0, Math.min(shape.columns - 1, Math.round(x)))
  const firstRow = Math.max(0, Math.min(shape.rows - 1, Math.round(y)))
  let cells: number[] = []
  let nearest = limit / floor.frame.cellSize

  /** Looks from the middle of a row to one side, and says whether any of that was near enough to matter. */
  const scan = (row: number, from: number, step: number): boolean => {
    const reach = Math.sqrt(square(nearest + tolerance) - square(row - y))
    let column = from
    for (; column >= 0 && column < shape.columns && Math.abs(column - x) <= reach; column += step) {
      const cell = shape.indexOf(column, row)
      if (open[cell] === 0) continue
      if (!accepts(cell)) {
        // The rest of a run of regular cells is of the same component.
        for (let next = cell + step; open[next] !== 0 && (open[next] & IRREGULAR) === 0; next += step) column += step
        continue
      }
      const distance = hypot(column - x, row - y)
      if (distance < nearest - tolerance) cells = []
      nearest = Math.min(nearest, distance)
      cells.push(cell)
      return true
    }
    return column !== from
  }
  const scanRow = (row: number): boolean => {
    if (row < 0 || row >= shape.rows) return false
    const mattered = scan(row, firstColumn, -1)
    return scan(row, firstColumn + 1, 1) || mattered
  }

  scanRow(firstRow)
  for (let offset = 1, up = true, down = true; up || down; offset++) {
    up &&= scanRow(firstRow - offset)
    down &&= scanRow(firstRow + offset)
  }
  return { nodes: cells, distance: cells.length > 0 ? nearest * floor.frame.cellSize : Infinity }
}

function drawnIn({ x, y }: Point, shape: GridShape): Point {
  const clamp = (value: number): number => Math.max(-Number.MAX_VALUE, Math.min(Number.MAX_VALUE, value))
  const scale = Math.min(1, (FARTHEST + shape.columns + shape.rows) / Math.max(Math.abs(clamp(x)), Math.abs(clamp(y))))
  return { x: clamp(x) * scale, y: clamp(y) * scale }
}
