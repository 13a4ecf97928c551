import type { Point } from '../../../geometry/point.js'
import type { Bounds } from '../../../geometry/polygons/rings.js'
import type { CellBox } from '../../../world/edit-log.js'
import type { Frame } from '../../../world/frame.js'

export function grow({ left, top, right, bottom }: Bounds, margin: number): Bounds {
  return { left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin }
}

export function join(a: Bounds | undefined, b: Bounds): Bounds {
  if (a === undefined) return b
  return {
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  }
}

export function overlap(a: Bounds, b: Bounds): Bounds {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  }
}

export function boundsRound(points: readonly Point[]): Bounds {
  const bounds = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity }
  for (const { x, y } of points) {
    bounds.left = Math.min(bounds.left, x)
    bounds.top = Math.min(bounds.top, y)
    bounds.right = Math.max(bounds.right, x)
    bounds.bottom = Math.max(bounds.bottom, y)
  }
  return bounds
}

/** Bounds in world units that hold a box of cells whole. */
export function boundsOfCells(frame: Frame, { left, top, right, bottom }: CellBox): Bounds {
  const first = frame.lattice.centerOf({ column: left, row: top })
  const last = frame.lattice.centerOf({ column: right, row: bottom })
  // Every other line of hexagons is shifted by half a cell.
  const reach = frame.lattice.kind === 'hex' ? 1.1 : 0.5
  const [x0, y0, x1, y1] = [first.x - reach, first.y - reach, last.x + reach, last.y + reach]
  return boundsRound([frame.fromGrid(x0, y0), frame.fromGrid(x1, y0), frame.fromGrid(x0, y1), frame.fromGrid(x1, y1)])
}

/** The cells that some bounds may reach into. The box is not cut to the grid. */
export function cellsUnder(frame: Frame, { left, top, right, bottom }: Bounds): CellBox {
  const corners = [left, right].flatMap((x) => [top, bottom].map((y) => frame.cellAt({ x, y })))
  return grow(boundsRound(corners.map(({ column, row }) => ({ x: column, y: row }))), 1)
}
