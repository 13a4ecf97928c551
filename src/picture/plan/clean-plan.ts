// Reduces a floor plan to its walls. Ink is traced as strokes, and a stroke goes only for a reason: it draws a door, it
// is thinner than the walls, or it is a small mark that touches nothing. Every size is measured in the picture.
import type { Raster } from '../raster.js'
import { findDimensionLines } from './dimension-lines.js'
import { findDoors, measureDoorway } from './doors.js'
import { findDoubleLines } from './double-lines.js'
import { bodyOf, type PlanDrawing, traceDrawing } from './drawing.js'
import { bridgeBreaks, fillPinholes } from './grain.js'
import { drawHollows, findHollows } from './hollow-walls.js'
import { dropLooseMarks } from './loose-marks.js'
import { mendFaintLines, shadeOf } from './shade.js'
import { type InkSheet, inkedCells, median, sheetOf, withoutRim } from './sheet.js'
import { findThickWalls } from './thick-walls.js'
import { findWallWidth, longStrokes, usualWidth } from './wall-width.js'

export interface CleaningOptions {
  /** Strokes thinner than this many pixels are no walls. Default: found from the picture. */
  wallWidth?: number
}

export interface CleanedPlan {
  mask: Raster
  notes: string[]
  /** The usual width of the doorways that have a swing, in pixels, if there are any. */
  doorWidth?: number
}

/** In pixels. A wall that is just as wide as the width given stays, though it measures a little less. */
const MEASURING_ERROR = 0.25

/** `mask` has 1 for ink, and is not changed. `gray` is the picture that it was made from. */
export function cleanPlan(mask: Raster, gray: Raster, { wallWidth }: CleaningOptions = {}): CleanedPlan {
  const sheet = sheetOf(mask)
  const ink = inkedCells(sheet)
  const shade = shadeOf(sheet, ink, gray)
  mendFaintLines(sheet, ink, shade)
  const pinholeCount = fillPinholes(sheet)
  const drawing = traceDrawing(sheet, shade)

  const doors = findDoors(drawing)
  const doorRadius = doors.length > 0 ? median(doors.map(({ arc }) => arc.radius)) : undefined
  const doorPen = median(doors.map(({ arc }) => arc.width))
  const leastWidth = wallWidth === undefined ? findWallWidth(drawing, doorPen) : wallWidth - MEASURING_ERROR

  const thick = leastWidth === undefined ? undefined : findThickWalls(drawing, leastWidth, doors)
  const dropped = new Set(doors.flatMap((door) => door.cells))
  const opened = erase(drawing, (cell) => dropped.has(cell))
  if (!thick) for (const cell of findDimensionLines(drawing, doorPen)) dropped.add(cell)
  const walls = erase(drawing, (cell) => dropped.has(cell) || thick?.isWall[cell] === 0)
  const pen = doorPen || usualWidth(longStrokes(drawing).filter((stroke) => stroke.width < (leastWidth ?? Infinity)))
  if (!thick && doors.length === 0) bridgeBreaks(walls, drawing.extent, pen, pinholeCount)
  const closed = findHollows(opened, drawing.extent, pen, doorRadius)
  drawHollows([...closed, ...findDoubleLines(drawing, opened, pen, doorRadius)], opened, walls, pen + 1)
  const hasSolidWalls = doorPen > 0 && (leastWidth ?? 0) > doorPen
  const markCount = dropLooseMarks(walls, drawing.extent, doorRadius, hasSolidWalls ? thick?.body : undefined)

  const notes = [describe(wallWidth ?? leastWidth, doors.length, markCount)]
  const doorways = doors.map((door) => measureDoorway(walls, door))
  return { mask: withoutRim(walls), notes, doorWidth: median(doorways) || undefined }
}

/** The ink without that of some cells of the skeleton. What a kept cell also covers stays, so no wall is notched. */
function erase(drawing: PlanDrawing, isDropped: (cell: number) => boolean): InkSheet {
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
      ? 'No width parts the walls from the other lines, so thin lines were kept'
      : `Strokes thinner than ${Number(wallWidth.toFixed(1))} pixels were dropped, except for windows and hollow walls`
  return `Read as a floor plan, with ${count(doorCount, 'door swing')} known by shape and ${count(markCount, 'small mark')} erased. ${lines}; wallWidth sets the width.`
}
