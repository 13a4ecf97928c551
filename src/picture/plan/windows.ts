// A window is a thin line that carries a wall on across a gap. It reaches wall at both ends, and meets at least one of
// them end on; furniture, treads and dimension lines meet walls from the side.
import { distanceBetween, type Point } from '../../geometry/point.js'
import { between, headingOf } from '../../geometry/vectors.js'
import type { Door } from './doors.js'
import type { PlanDrawing, Stroke } from './drawing.js'
import { castRay, cellAt, type InkSheet, isSetNear, normalsOf, spotOf } from './sheet.js'

/** In pixels: how far a straight line's ink may lie from where it is expected. */
const SLACK = 1
/** In pixels, and in widths of the pen. A shorter stroke has no heading to speak of. */
const LEAST_SPAN = 6
const LEAST_SPAN_IN_PENS = 4
/** A wall is met end on if it goes on at least this many times as far as it is broad. A square pier counts. */
const END_ON = 0.8
/** In pixels of full ink. A finer line is hardly there. */
const FAINT_WIDTH = 0.6
/** In widths of a gap: between these distances from it lies the swing of its door, single or double. */
const SWING_NEAR = 0.25
const SWING_FAR = 1.1
/** The cosine of 15°: a line this near to a doorway's heading is in line with it. */
const IN_LINE = 0.966
/** In door widths: how near to a door's jamb a partition starts, and how long it is at least. */
const JAMB_REACH = 0.3
const LEAST_PARTITION = 0.5

/** The skeleton's cells along the thin lines that are windows, or partitions in which a door hangs. */
export function findThinWalls(
  drawing: PlanDrawing,
  thinStrokes: Stroke[],
  walls: InkSheet,
  doors: Door[],
): Set<number> {
  const cells = new Set<number>()
  for (const stroke of thinStrokes) {
    if (stroke.span < Math.max(LEAST_SPAN, LEAST_SPAN_IN_PENS * stroke.width)) continue
    if (cells.has(stroke.cells[stroke.cells.length >> 1])) continue
    // The middle half, since thinning bends the ends toward the middle of the wall.
    const quarter = stroke.cells.length >> 2
    const [from, to] = [quarter, stroke.cells.length - 1 - quarter].map((i) => spotOf(walls, stroke.cells[i]))
    if (walls.data[stroke.cells[stroke.cells.length >> 1]]) continue
    const passed: number[] = []
    const ends = [runToWall(drawing, walls, from, to, passed), runToWall(drawing, walls, to, from, passed)]
    const isWindow =
      ends.every((end) => end.isAtWall) &&
      ends.some((end) => isEndOn(walls, end)) &&
      !isSill(drawing, walls, stroke, ends)
    if (!isWindow && !isPartition(ends, doors)) continue
    for (const cell of [...stroke.cells, ...passed]) cells.add(cell)
  }
  return cells
}

interface LineEnd extends Point {
  heading: Point
  isAtWall: boolean
}

/** Follows a line on from `to` until its ink ends or becomes wall. */
function runToWall(
  { sheet, skeleton }: PlanDrawing,
  walls: InkSheet,
  from: Point,
  to: Point,
  passed: number[],
): LineEnd {
  const heading = headingOf(from, to)
  for (let { x, y } = to; ; x += heading.x, y += heading.y) {
    const isAtWall = isSetNear(walls, x, y, heading, SLACK)
    if (isAtWall || !isSetNear(sheet, x, y, heading, SLACK) || !(heading.x || heading.y)) {
      return { x, y, heading, isAtWall }
    }
    const cell = cellAt(sheet, x, y)
    if (skeleton.data[cell]) passed.push(cell)
    for (const step of sheet.around) if (skeleton.data[cell + step]) passed.push(cell + step)
  }
}

function isEndOn(walls: InkSheet, { x, y, heading }: LineEnd): boolean {
  let length = 0
  while (isSetNear(walls, x + heading.x * length, y + heading.y * length, heading, SLACK + 1)) length++
  let breadth = 0
  const middle = { x: x + (heading.x * length) / 2, y: y + (heading.y * length) / 2 }
  for (const sign of [-1, 1]) {
    for (let side = 0.5; breadth * END_ON <= length; side++) {
      const isWall = walls.data[cellAt(walls, middle.x - sign * side * heading.y, middle.y + sign * side * heading.x)]
      if (isWall) breadth++
      else if (side > SLACK + 1) break
    }
  }
  return length >= END_ON * breadth
}

/** A line across an inner gap is a door's sill if it is faint, or if a swing too rough to be known spans it. */
function isSill({ sheet }: PlanDrawing, walls: InkSheet, stroke: Stroke, [from, to]: LineEnd[]): boolean {
  const gap = distanceBetween(from, to)
  const normals = normalsOf(from.heading)
  if (normals.some((normal) => castRay(walls, between(from, to, 0.5), normal, 0) === Infinity)) return false
  if (stroke.width < FAINT_WIDTH) return true
  return normals.some((normal) =>
    [0.25, 0.75].every((share) => {
      const start = between(from, to, share)
      const toInk = castRay(sheet, start, normal, SWING_NEAR * gap, SWING_FAR * gap)
      return toInk + stroke.width < castRay(walls, start, normal, 0, 2 * gap)
    }),
  )
}

function isPartition([first, second]: LineEnd[], doors: Door[]): boolean {
  if (!first.isAtWall && !second.isAtWall) return false
  return doors.some(({ arc, jamb, heading }) => {
    if (Math.abs(heading.x * first.heading.x + heading.y * first.heading.y) < IN_LINE) return false
    if (Math.hypot(first.x - second.x, first.y - second.y) < LEAST_PARTITION * arc.radius) return false
    return [first, second].some((end) => {
      const along = (end.x - jamb.x) * heading.x + (end.y - jamb.y) * heading.y
      const across = (end.y - jamb.y) * heading.x - (end.x - jamb.x) * heading.y
      const reach = JAMB_REACH * arc.radius
      return !end.isAtWall && Math.abs(across) < reach && along < reach && along > -arc.radius - reach
    })
  })
}
