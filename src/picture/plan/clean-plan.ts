// Reduces a floor plan to its walls. Ink is traced as strokes, and a stroke goes only for a reason: it draws a door, it
// is thinner than the walls, or it is a small mark that touches nothing. Every size is measured in the picture.
import type { Raster } from '../raster.js'
import { fillCavity, findCavities } from './cavities.js'
import { type Door, findDoors } from './doors.js'
import { bodyOf, type Drawing, traceDrawing } from './drawing.js'
import { drawHollows, findHollows } from './hollow-walls.js'
import { dropLooseMarks } from './loose-marks.js'
import { mendFaintLines, shadeOf } from './shade.js'
import { extentOf, groupsOf, inkedCells, median, type Sheet, sheetOf, withoutRim } from './sheet.js'
import { findWallWidth, usualWidth } from './wall-width.js'
import { findThinWalls } from './windows.js'

export interface PlanOptions {
  /** The level that made the mask. The levels of ink and paper are measured, so the result does not depend on it. */
  threshold?: number
  /** Strokes thinner than this many pixels are no walls. Default: found from the picture. */
  wallWidth?: number
}

export interface CleanedPlan {
  mask: Raster
  notes: string[]
  /** The usual radius of the door arcs, in pixels, if there are any. */
  doorWidth?: number
}

/** A hole is the grain of a pencil up to this share of the picture's area: 4 pixels in a megapixel. */
const GRAIN_SHARE = 4e-6
/** In pixels. A wall that is just as wide as the width given stays, though it measures a little less. */
const MEASURING_ERROR = 0.25
/** In wall widths. A thick spot that is shorter is where thin lines meet. */
const LEAST_WALL_LENGTH = 2

/** `mask` has 1 for ink, and is not changed. `gray` is the picture that it was made from. */
export function cleanPlan(mask: Raster, gray: Raster, { wallWidth }: PlanOptions = {}): CleanedPlan {
  const drawing = readDrawing(mask, gray)
  const doors = findDoors(drawing)
  const doorWidth = doors.length > 0 ? median(doors.map(({ arc }) => arc.radius)) : undefined
  const leastWidth =
    wallWidth === undefined
      ? findWallWidth(drawing, median(doors.map(({ arc }) => arc.width)))
      : wallWidth - MEASURING_ERROR

  const doorCells = new Set(doors.flatMap((door) => door.cells))
  const opened = erase(drawing, (cell) => doorCells.has(cell))
  const isThin = leastWidth === undefined ? undefined : thinTest(drawing, leastWidth, doors)
  const walls = isThin ? erase(drawing, (cell) => doorCells.has(cell) || isThin(cell)) : opened
  const pen = usualWidth(drawing.strokes.filter((stroke) => stroke.width < (leastWidth ?? Infinity)))
  drawHollows(findHollows(opened, drawing.extent, pen, doorWidth), opened, walls, pen + 1)
  const markCount = dropLooseMarks(walls, drawing.extent, doorWidth)

  const notes = [describe(wallWidth ?? leastWidth, doors.length, markCount)]
  return { mask: withoutRim(walls), notes, doorWidth }
}

function readDrawing(mask: Raster, gray: Raster): Drawing {
  const sheet = sheetOf(mask)
  const ink = inkedCells(sheet)
  const shade = shadeOf(sheet, ink, gray)
  mendFaintLines(sheet, ink, shade)
  for (const hole of findCavities(sheet, GRAIN_SHARE * mask.data.length)) fillCavity(sheet, hole)
  return traceDrawing(sheet, shade)
}

/** Tells the cells of the skeleton that are thinner than a wall, and no window. */
function thinTest(drawing: Drawing, leastWidth: number, doors: Door[]): (cell: number) => boolean {
  const { sheet, centers, widths, strokes } = drawing
  const isWall = new Uint8Array(sheet.data.length)
  for (const cell of centers) isWall[cell] = Number(widths[cell] >= leastWidth)
  for (const group of groupsOf(
    sheet,
    centers.filter((cell) => isWall[cell]),
  )) {
    const widest = group.reduce((most, cell) => Math.max(most, widths[cell]), 0)
    const isKnot = extentOf(sheet, group) < LEAST_WALL_LENGTH * widest && widest < LEAST_WALL_LENGTH * leastWidth
    if (isKnot) for (const cell of group) isWall[cell] = 0
  }
  const walls = bodyOf(
    drawing,
    centers.filter((cell) => isWall[cell]),
    1,
  )
  const thinStrokes = strokes.filter((stroke) => stroke.cells.some((cell) => !isWall[cell]))
  for (const cell of findThinWalls(drawing, thinStrokes, walls, doors)) isWall[cell] = 1
  return (cell) => !isWall[cell]
}

/** The ink without that of some cells of the skeleton. What a kept cell also covers stays, so no wall is notched. */
function erase(drawing: Drawing, isDropped: (cell: number) => boolean): Sheet {
  const { sheet, ink, centers } = drawing
  const result = { ...sheet, data: sheet.data.slice() }
  const droppedCenters = centers.filter(isDropped)
  if (droppedCenters.length === 0) return result
  const dropped = bodyOf(drawing, droppedCenters, 2)
  const kept = bodyOf(
    drawing,
    centers.filter((cell) => !isDropped(cell)),
    0.5,
  )
  for (const cell of ink) if (dropped.data[cell] && !kept.data[cell]) result.data[cell] = 0
  return result
}

function describe(wallWidth: number | undefined, doorCount: number, markCount: number): string {
  const count = (number: number, thing: string): string => `${number} ${thing}${number === 1 ? '' : 's'}`
  const lines =
    wallWidth === undefined
      ? 'Its walls are no thicker than its other lines, so lines were kept'
      : `Strokes thinner than ${Number(wallWidth.toFixed(1))} pixels were dropped, except for windows and hollow walls`
  return `Read as a floor plan, with ${count(doorCount, 'door swing')} opened and ${count(markCount, 'small mark')} erased. ${lines}; wallWidth sets the width.`
}
