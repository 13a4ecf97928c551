// A hollow wall that is open at its ends encloses nothing, but it is still two like lines that run side by side. Rungs
// are laid from one line to the other, so a doorway, where the lines stop, stays open.
import type { Point } from '../../geometry/point.js'
import { headingOf } from '../../geometry/vectors.js'
import { type Cavity, fillCavity, findCavities } from './cavities.js'
import type { PlanDrawing, Stroke } from './drawing.js'
import { LEAST_ELONGATION, MOST_IN_DOORS } from './hollow-walls.js'
import { cellAt, extentOf, groupsOf, type InkSheet, inkedCells, median, normalsOf, spotOf } from './sheet.js'

/** With no doors to go by, the most breadth of a wall: in pen widths, and as a share of the drawing's extent. */
const MOST_IN_PENS = 14
const MOST_OF_EXTENT = 0.025
/** In breadths: the least length of a stub or pier, which counts if a long wall is as broad. */
const LEAST_STUB = 1.5
/** In the most breadths. A smaller figure is a letter. */
const LEAST_FIGURE = 1.5
/** In the most breadths. A narrower space is the inside of a pier. */
const LEAST_ROOM = 2
/** Two breadths are alike within this many pixels, or this share. */
const GRID_ERROR = 1.5
const BREADTH_ERROR = 0.15
/** The ratio within which two lines are drawn with one pen. */
const SAME_PEN = 1.7
/** In spacings of the lines: the clear floor on both sides of a wall. Treads and hatching have none. */
const CLEARANCE = 1.4
/** In cells to either side: the stretch that gives a line's heading. */
const ARM = 6
/** In pixels: a step too short to pass over a line. */
const STEP = 0.5

/** It runs from a line to the line beside it. */
interface Rung {
  from: Point
  heading: Point
  length: number
}

/** Sizes are in pixels. `length` is that of the stretches with clear floor on both sides. */
interface Ladder {
  rungs: Rung[]
  breadth: number
  length: number
}

/** The blank between double lines. `sheet` is the ink with its doors opened. */
export function findDoubleLines(
  drawing: PlanDrawing,
  sheet: InkSheet,
  pen: number,
  doorWidth: number | undefined,
): Cavity[] {
  const most = doorWidth ? MOST_IN_DOORS * doorWidth : Math.min(MOST_IN_PENS * pen, MOST_OF_EXTENT * drawing.extent)
  const ladders = linesOf(drawing, sheet, most).flatMap((stroke) =>
    [0, 1].flatMap((side) => ladderOf(drawing, sheet, stroke, side, most + pen) ?? []),
  )
  const long = ladders.filter(({ length, breadth }) => length >= LEAST_ELONGATION * breadth)
  if (long.length === 0) return []
  const filled = { ...sheet, data: sheet.data.slice() }
  for (const { rungs, breadth } of ladders) {
    if (long.some((wall) => isAlike(breadth, wall.breadth))) for (const rung of rungs) drawRung(filled, rung)
  }
  // With no door to tell the scale, a strip that is the only way into some room is a corridor.
  const countRooms = (cavities: Cavity[]): number =>
    cavities.filter(({ breadth }) => breadth > LEAST_ROOM * most).length
  const cavities = findCavities(filled, Infinity)
  if (!doorWidth && countRooms(cavities) > countRooms(findCavities(sheet, Infinity))) return []
  // Rungs leave pockets where walls turn or meet.
  const isRung = (cell: number): boolean => filled.data[cell] > sheet.data[cell]
  const pockets = cavities.filter((cavity) => cavity.breadth <= most && touches(sheet, cavity, isRung))
  for (const pocket of pockets) fillCavity(filled, pocket)
  const cells = inkedCells(filled).filter(isRung)
  const runs = Array.from(cells).flatMap((cell) => [cell, cell + 1])
  return [{ area: cells.length, breadth: median(long.map(({ breadth }) => breadth)), runs }]
}

/** The strokes that are left on the sheet, without those of letters. */
function linesOf({ strokes }: PlanDrawing, sheet: InkSheet, most: number): Stroke[] {
  const isLarge = new Uint8Array(sheet.data.length)
  for (const figure of groupsOf(sheet, inkedCells(sheet))) {
    if (extentOf(sheet, figure) >= LEAST_FIGURE * most) for (const cell of figure) isLarge[cell] = 1
  }
  return strokes.filter(({ cells }) => cells.length > ARM && isLarge[cells[cells.length >> 1]])
}

function ladderOf(
  drawing: PlanDrawing,
  sheet: InkSheet,
  stroke: Stroke,
  side: number,
  most: number,
): Ladder | undefined {
  const spots = stroke.cells.map((cell) => spotOf(sheet, cell))
  const rungs: Rung[] = []
  const clear: number[] = []
  spots.forEach((from, i) => {
    const normals = normalsOf(headingOf(spots[Math.max(0, i - ARM)], spots[Math.min(spots.length - 1, i + ARM)]))
    const heading = normals[side]
    const crossings = crossingsOf(sheet, from, heading, (1 + CLEARANCE) * most)
    if (!(crossings[0] <= most)) return
    // A wall may be drawn with more than two lines.
    const room = CLEARANCE * crossings[0]
    const length = crossings.find((along, n) => !(crossings[n + 1] <= along + room)) ?? Infinity
    for (const along of crossings) if (along <= most) rungs.push({ from, heading, length: along })
    if (length > most || !isSamePen(drawing, stroke, from.x + heading.x * length, from.y + heading.y * length)) return
    if (crossingsOf(sheet, from, normals[1 - side], room).length === 0) clear.push(length)
  })
  const breadth = median(clear)
  const pixelsPerCell = Math.max(1, stroke.span / spots.length)
  const length = clear.filter((other) => isAlike(other, breadth)).length * pixelsPerCell
  if (length <= LEAST_STUB * breadth) return undefined
  return { breadth, length, rungs: rungs.filter((rung) => isAlike(rung.length, breadth)) }
}

/** How far it is to the middle of each line that a ray meets within `most` pixels, after the one that it starts on. */
function crossingsOf(sheet: InkSheet, from: Point, heading: Point, most: number): number[] {
  // Two cells a step, or the ray would slip between the corners of a fine slanted line.
  const isInk = (along: number): boolean => {
    const [x, y] = [from.x + heading.x * along, from.y + heading.y * along]
    return sheet.data[cellAt(sheet, x, y)] + sheet.data[cellAt(sheet, x - heading.x * STEP, y)] > 0
  }
  const crossings: number[] = []
  for (let along = 0; along <= most; along += STEP) {
    if (!isInk(along)) continue
    const start = along
    while (along < start + most && isInk(along + STEP)) along += STEP
    if (start > 0) crossings.push((start + along) / 2)
  }
  return crossings
}

function isSamePen({ sheet, strokeAt }: PlanDrawing, { width }: Stroke, x: number, y: number): boolean {
  const cell = cellAt(sheet, x, y)
  return [0, ...sheet.around].some((step) => {
    const other = strokeAt(cell + step)?.width
    return other !== undefined && Math.max(other, width) <= SAME_PEN * Math.min(other, width)
  })
}

function isAlike(breadth: number, usual: number): boolean {
  return Math.abs(breadth - usual) <= Math.max(GRID_ERROR, BREADTH_ERROR * usual)
}

function drawRung(sheet: InkSheet, { from, heading, length }: Rung): void {
  for (let along = 0; along <= length; along += STEP) {
    sheet.data[cellAt(sheet, from.x + heading.x * along, from.y + heading.y * along)] = 1
  }
}

function touches({ width }: InkSheet, { runs }: Cavity, isSought: (cell: number) => boolean): boolean {
  for (let i = 0; i < runs.length; i += 2) {
    for (let cell = runs[i]; cell < runs[i + 1]; cell++) {
      if (isSought(cell - 1) || isSought(cell + 1) || isSought(cell - width) || isSought(cell + width)) return true
    }
  }
  return false
}
