// Where walls are lines, no width parts them from the rest. But no wall is finer than a door's arc, so a long line that
// is finer, faces the margin and is no window only measures the building.
import { between, headingOf } from '../../geometry/vectors.js'
import { bodyOf, type PlanDrawing } from './drawing.js'
import { castRay, extentOf, groupsOf, normalsOf } from './sheet.js'
import { findThinWalls } from './windows.js'

/** In widths of the door arcs. Drafting pens come in steps of 0.7, and one pen varies by less in a scan. */
const FINER_PEN = 0.74
/** As a share of the drawing's extent. A shorter stroke may be a worn piece of wall. */
const LEAST_SPAN = 0.01
/** As a share of the extent. A smaller figure is a number, or the tick at the end of a line. */
const LEAST_WALL = 0.04

/** Cells of the skeleton. `doorPen` is the width of the door arcs in pixels, or 0. */
export function findDimensionLines(drawing: PlanDrawing, doorPen: number): number[] {
  const { sheet, strokes, centers, widths, extent } = drawing
  const fine = strokes.filter(({ width, span }) => width < FINER_PEN * doorPen && span >= LEAST_SPAN * extent)
  if (fine.length === 0) return []
  const fineCells = new Set(fine.flatMap((stroke) => stroke.cells))
  const heavy = centers.filter((cell) => widths[cell] >= FINER_PEN * doorPen && !fineCells.has(cell))
  const figures = groupsOf(sheet, heavy).filter((cells) => extentOf(sheet, cells) >= LEAST_WALL * extent)
  const walls = bodyOf(drawing, Int32Array.from(figures.flatMap((cells) => [...cells])), 1)
  const windows = findThinWalls(drawing, fine, walls, [])
  return fine
    .filter(({ from, to }) =>
      normalsOf(headingOf(from, to)).some((normal) =>
        [0.25, 0.5, 0.75].some((share) => castRay(walls, between(from, to, share), normal, 0) === Infinity),
      ),
    )
    .flatMap((stroke) => stroke.cells.filter((cell) => !windows.has(cell)))
}
