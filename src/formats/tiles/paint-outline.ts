/** Paints the cells that a shape covers: those whose center it holds, and those that its edge runs through. */

import { hypot } from '../../base/math.js'
import type { Point } from '../../geometry/point.js'
import { plus, type Vector } from '../../world/lattice.js'
import type { TileGrid } from './tile-grid.js'

/** A polygon or an open line, in pixels. */
export interface PixelOutline {
  points: readonly Point[]
  isClosed: boolean
}

/** In cells: how far apart the points are at which an edge is looked at. */
const EDGE_STEP = 1 / 16
/** The share of a cell's width that is its core. Shapes drawn freehand overlap the rim of cells meant to be free. */
const CORE = 0.75
/** The core for a thin shape, which could lie wholly in the rims: all but the cell's very edge. */
const WHOLE_CORE = 0.999
/** In cells: twice the area over the perimeter. A long strip any thicker cannot miss the cores. */
const THIN = 0.3

export function paintOutline(grid: TileGrid, { points, isClosed }: PixelOutline, paint: number): void {
  const corners = points.map((point) => grid.toLattice(point))
  const edges = corners.map((corner, at): PixelEdge => [corner, corners[at + 1] ?? (isClosed ? corners[0] : corner)])
  const thickness = isClosed ? thicknessOf(edges) : 0
  if (thickness > 0) grid.paintInside(points, paint)
  // A line has no inside, so it must count even where it runs just between two cells.
  const core = thickness > THIN ? CORE : thickness > 1 - WHOLE_CORE ? WHOLE_CORE : undefined
  for (const edge of edges) paintEdge(grid, edge, core, paint)
}

type PixelEdge = readonly [Vector, Vector]

function thicknessOf(edges: readonly PixelEdge[]): number {
  let [doubleArea, perimeter] = [0, 0]
  for (const [a, b] of edges) {
    doubleArea += a.x * b.y - a.y * b.x
    perimeter += hypot(b.x - a.x, b.y - a.y)
  }
  return perimeter === 0 ? 0 : Math.abs(doubleArea) / perimeter
}

function paintEdge(grid: TileGrid, [from, to]: PixelEdge, core: number | undefined, paint: number): void {
  const { lattice, layout } = grid
  const run = plus(to, from, -1)
  const [startX, endX] = shareWithin(from.x, run.x, layout.columns)
  const [startY, endY] = shareWithin(from.y, run.y, layout.rows)
  const [start, end] = [Math.max(0, startX, startY), Math.min(1, endX, endY)]
  if (start > end) return
  const steps = Math.max(1, Math.ceil(((end - start) * hypot(run.x, run.y)) / EDGE_STEP))
  for (let step = 0; step <= steps; step++) {
    const position = plus(from, run, start + ((end - start) * step) / steps)
    const index = grid.indexAt(position)
    if (index < 0 || grid.paints[index] === paint) continue
    const center = lattice.centerOf(lattice.cellAt(position))
    const isInCore = core === undefined || grid.indexAt(plus(center, plus(position, center, -1), 1 / core)) === index
    if (isInCore) grid.paint(index, paint)
  }
}

/** The shares of a run between which it is near the map, along one axis. */
function shareWithin(from: number, run: number, cells: number): [number, number] {
  if (run === 0) return from >= -1 && from <= cells ? [0, 1] : [1, 0]
  const [a, b] = [(-1 - from) / run, (cells - from) / run]
  return a < b ? [a, b] : [b, a]
}
