import type { Point } from '../../geometry/point.js'
import { plus, type Vector } from '../../world/lattice.js'
import type { PixelOutline } from './paint-outline.js'
import { WALL_PAINT } from './palette.js'
import { TileGrid } from './tile-grid.js'
import { shifted } from './tiled-shapes.js'

/** In cells. Shapes that reach farther are painted anew each time, so that only the part on the map costs time. */
const FARTHEST_REACH = 32
/** In cells: room for the cell that a shape ends in, and for hexagons' lines, which are closer than 1. */
const SPARE_REACH = 6

/** Paints the cells that an outline takes. */
type OutlinePainter = (grid: TileGrid, outline: PixelOutline, paint: number) => void

/**
 * Gives a function that paints shapes, which are measured from the center of a cell. A tile's shapes cover the same
 * neighbors wherever it lies, so those are found once, on a small grid.
 */
export function stampOf(
  grid: TileGrid,
  shapes: readonly PixelOutline[],
  paint: number,
  draw: OutlinePainter,
): (center: Point) => void {
  const zero = grid.toLattice({ x: 0, y: 0 })
  const reach = shapes
    .flatMap(({ points }) => points.map((point) => plus(grid.toLattice(point), zero, -1)))
    .reduce((most, { x, y }) => Math.max(most, Math.abs(x), Math.abs(y)), 0)
  if (reach > FARTHEST_REACH) {
    return (center) => {
      for (const shape of shapes) draw(grid, shifted(shape, center), paint)
    }
  }
  const steps = stepsTo(grid, shapes, Math.ceil(reach) + SPARE_REACH, draw)
  return (center) => {
    const position = grid.toLattice(center)
    for (const step of steps) grid.paint(grid.indexAt(plus(position, step)), paint)
  }
}

/** From a cell's center to those of the cells that the shapes cover, on the lattice. */
function stepsTo(
  { layout, lattice, input }: TileGrid,
  shapes: readonly PixelOutline[],
  reach: number,
  draw: OutlinePainter,
): Vector[] {
  const side = 2 * reach + 1
  const middle = lattice.centerOf({ column: reach, row: reach })
  const stepTo = (index: number): Vector =>
    plus(lattice.centerOf({ column: index % side, row: Math.floor(index / side) }), middle, -1)
  const [{ x, y }, { column, row }] = [stepTo(0), layout.axes]
  const firstCenter = { x: x * column.x + y * row.x, y: x * column.y + y * row.y }
  const scratch = new TileGrid({ ...layout, columns: side, rows: side, firstCenter }, input)
  for (const shape of shapes) draw(scratch, shape, WALL_PAINT)
  return [...scratch.paints.keys()].filter((index) => scratch.paints[index] === WALL_PAINT).map(stepTo)
}
