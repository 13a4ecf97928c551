import type { Door } from './doors.js'
import { bodyOf, type PlanDrawing, type Stroke, strokeOf } from './drawing.js'
import { extentOf, groupsOf, type InkSheet } from './sheet.js'
import { findThinWalls } from './windows.js'

export interface ThickWalls {
  /** By cell of the skeleton: whether it is part of a thick wall, or of a window in one. */
  isWall: Uint8Array
  /** The ink of the thick walls alone. */
  body: InkSheet
}

/** In wall widths. A thick spot that is shorter is where thin lines meet. */
const LEAST_WALL_LENGTH = 2
/** A wall that narrows for a stretch stays whole down to this share of the least width. */
const NARROWING = 0.75

export function findThickWalls(drawing: PlanDrawing, leastWidth: number, doors: Door[]): ThickWalls {
  const { sheet, centers, widths, strokes } = drawing
  const isWall = new Uint8Array(sheet.data.length)
  const wallCenters = (): Int32Array => centers.filter((cell) => isWall[cell])
  for (const cell of centers) isWall[cell] = Number(widths[cell] >= leastWidth)
  const thinRuns = (stroke: Stroke): Stroke[] =>
    runsOutside(stroke.cells, isWall).map((run) => strokeOf(sheet, widths, run))
  for (const run of strokes.filter((stroke) => stroke.width >= leastWidth).flatMap(thinRuns)) {
    if (run.width >= NARROWING * leastWidth) for (const cell of run.cells) isWall[cell] = 1
  }
  for (const group of groupsOf(sheet, wallCenters())) {
    const widest = group.reduce((most, cell) => Math.max(most, widths[cell]), 0)
    const isKnot = extentOf(sheet, group) < LEAST_WALL_LENGTH * widest && widest < LEAST_WALL_LENGTH * leastWidth
    if (isKnot) for (const cell of group) isWall[cell] = 0
  }
  const body = bodyOf(drawing, wallCenters(), 1)
  const thinStrokes = strokes.flatMap(thinRuns)
  for (const cell of findThinWalls(drawing, thinStrokes, body, doors)) isWall[cell] = 1
  return { isWall, body }
}

function runsOutside(cells: number[], isWall: Uint8Array): number[][] {
  const runs: number[][] = []
  cells.forEach((cell, i) => {
    if (isWall[cell]) return
    if (i === 0 || isWall[cells[i - 1]]) runs.push([])
    runs[runs.length - 1].push(cell)
  })
  return runs
}
