import { type Bounds, boundsOfPoints, widened } from '../../../geometry/bounds.js'
import type { CellBox } from '../../../world/cell-grid.js'
import type { Frame } from '../../../world/frame.js'

/** Bounds in world units that hold a box of cells whole. */
export function boundsOfCells(frame: Frame, { left, top, right, bottom }: CellBox): Bounds {
  const first = frame.lattice.centerOf({ column: left, row: top })
  const last = frame.lattice.centerOf({ column: right, row: bottom })
  // Every other line of hexagons is shifted by half a cell.
  const reach = frame.lattice.kind === 'hex' ? 1.1 : 0.5
  const [x0, y0, x1, y1] = [first.x - reach, first.y - reach, last.x + reach, last.y + reach]
  return boundsOfPoints([
    frame.fromGrid(x0, y0),
    frame.fromGrid(x1, y0),
    frame.fromGrid(x0, y1),
    frame.fromGrid(x1, y1),
  ])
}

/** The cells that some bounds may reach into. The box is not cut to the grid. */
export function cellsUnder(frame: Frame, { left, top, right, bottom }: Bounds): CellBox {
  const corners = [left, right].flatMap((x) => [top, bottom].map((y) => frame.cellAt({ x, y })))
  return widened(boundsOfPoints(corners.map(({ column, row }) => ({ x: column, y: row }))), 1)
}
