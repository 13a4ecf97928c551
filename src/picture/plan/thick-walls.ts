import type { Door } from './doors.js'
import { bodyOf, type Drawing } from './drawing.js'
import { extentOf, groupsOf, type Sheet } from './sheet.js'
import { findThinWalls } from './windows.js'

export interface ThickWalls {
  /** By cell of the skeleton: whether it is part of a thick wall, or of a window in one. */
  isWall: Uint8Array
  /** The ink of the thick walls alone. */
  body: Sheet
}

/** In wall widths. A thick spot that is shorter is where thin lines meet. */
const LEAST_WALL_LENGTH = 2

export function findThickWalls(drawing: Drawing, leastWidth: number, doors: Door[]): ThickWalls {
  const { sheet, centers, widths, strokes } = drawing
  const isWall = new Uint8Array(sheet.data.length)
  const wallCenters = (): Int32Array => centers.filter((cell) => isWall[cell])
  for (const cell of centers) isWall[cell] = Number(widths[cell] >= leastWidth)
  // A wall is not cut where it narrows for a moment.
  for (const stroke of strokes) if (stroke.width >= leastWidth) keepBetweenThickCells(stroke.cells, isWall)
  for (const group of groupsOf(sheet, wallCenters())) {
    const widest = group.reduce((most, cell) => Math.max(most, widths[cell]), 0)
    const isKnot = extentOf(sheet, group) < LEAST_WALL_LENGTH * widest && widest < LEAST_WALL_LENGTH * leastWidth
    if (isKnot) for (const cell of group) isWall[cell] = 0
  }
  const body = bodyOf(drawing, wallCenters(), 1)
  const thinStrokes = strokes.filter((stroke) => stroke.cells.some((cell) => !isWall[cell]))
  for (const cell of findThinWalls(drawing, thinStrokes, body, doors)) isWall[cell] = 1
  return { isWall, body }
}

function keepBetweenThickCells(cells: number[], isWall: Uint8Array): void {
  const thick = cells.map((cell) => isWall[cell])
  for (const cell of cells.slice(thick.indexOf(1), thick.lastIndexOf(1))) isWall[cell] = 1
}
