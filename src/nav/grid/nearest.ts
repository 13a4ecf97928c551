import type { Point } from '../../geometry/point.js'
import { distanceBetween, roundingAt } from '../../geometry/point.js'
import type { GridShape } from '../../world/cell-grid.js'
import { IRREGULAR } from './cell-flags.js'
import { blockAround, someCellIn } from './nearby-cells.js'
import type { WalkableGrid } from './walkable-grid.js'

/** Distances closer than this, in cells or as a share of themselves, are a tie. */
const TIE_TOLERANCE = 1e-9

/** A point farther from the map than this, in cells, is drawn in: beyond, rounding would hide which cell is nearest. */
const FARTHEST = 1e6

/** The cells that tie for nearest, and their distance. */
interface NearestCells {
  cells: number[]
  distance: number
}

/** The greatest distance from a point that is no farther than another but for rounding. In world units. */
export function tiedWith(distance: number, point: Point): number {
  return distance * (1 + TIE_TOLERANCE) + roundingAt(point)
}

/**
 * The accepted cells that fit and whose centers are nearest to a point, no farther than `limit` world units.
 * `accepts` must give one answer for a whole component.
 */
export function nearestCells(
  walkable: WalkableGrid,
  point: Point,
  limit: number,
  accepts: (cell: number) => boolean,
): NearestCells {
  if (!walkable.floor.isSquare) return nearestOnLattice(walkable, point, limit, accepts)
  const { cellSize } = walkable.floor.frame
  const { cells, distance } = nearestSquares(walkable, point, limit / cellSize, accepts)
  return { cells, distance: distance * cellSize }
}

/** Looks ever farther out. */
function nearestOnLattice(
  walkable: WalkableGrid,
  point: Point,
  limit: number,
  accepts: (cell: number) => boolean,
): NearestCells {
  const { floor, grid } = walkable
  const { cellSize, bounds } = floor.frame
  const center = floor.frame.toGrid(point)
  for (let reach = 2 * cellSize; ; reach *= 2) {
    const isWhole = reach >= bounds.width + bounds.height + grid.layers * cellSize
    const whole = { ...grid.wholeBox(), firstLayer: 0, lastLayer: Math.max(0, grid.layers - 1) }
    const nearest: NearestCells = { cells: [], distance: isWhole ? limit : Math.min(limit, reach) }
    someCellIn(grid, isWhole ? whole : blockAround(floor, [center, center], reach / cellSize + 1, 0), (cell) => {
      if (!walkable.fits(cell) || !accepts(cell)) return false
      const distance = Math.min(Number.MAX_VALUE, distanceBetween(point, floor.centerAt(cell)))
      if (tiedWith(distance, point) < nearest.distance) nearest.cells = []
      if (distance <= tiedWith(nearest.distance, point)) nearest.cells.push(cell)
      nearest.distance = Math.min(nearest.distance, distance)
      return false
    })
    if (nearest.cells.length > 0) return nearest
    if (isWhole || reach >= limit) return { cells: [], distance: Infinity }
  }
}

/** Looks row by row. Lengths are in cells. */
function nearestSquares(
  { floor, grid: shape, cells: open }: WalkableGrid,
  point: Point,
  limit: number,
  accepts: (cell: number) => boolean,
): NearestCells {
  const { x, y } = drawnIn(floor.frame.toGrid(point), shape)
  const tolerance = TIE_TOLERANCE + roundingAt(point) / floor.frame.cellSize
  const firstColumn = Math.max(0, Math.min(shape.columns - 1, Math.round(x)))
  const firstRow = Math.max(0, Math.min(shape.rows - 1, Math.round(y)))
  let cells: number[] = []
  let nearest = limit

  /** Looks from the middle of a row to one side, and says whether any of that was near enough to matter. */
  const scan = (row: number, from: number, step: number): boolean => {
    const reach = Math.sqrt((nearest + tolerance) ** 2 - (row - y) ** 2)
    let column = from
    for (; column >= 0 && column < shape.columns && Math.abs(column - x) <= reach; column += step) {
      const cell = shape.indexOf(column, row)
      if (open[cell] === 0) continue
      if (!accepts(cell)) {
        // The rest of a run of regular cells is of the same component.
        for (let next = cell + step; open[next] !== 0 && (open[next] & IRREGULAR) === 0; next += step) column += step
        continue
      }
      const distance = Math.hypot(column - x, row - y)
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
  return { cells, distance: cells.length > 0 ? nearest : Infinity }
}

function drawnIn({ x, y }: Point, shape: GridShape): Point {
  const clamp = (value: number): number => Math.max(-Number.MAX_VALUE, Math.min(Number.MAX_VALUE, value))
  const scale = Math.min(1, (FARTHEST + shape.columns + shape.rows) / Math.max(Math.abs(clamp(x)), Math.abs(clamp(y))))
  return { x: clamp(x) * scale, y: clamp(y) * scale }
}
