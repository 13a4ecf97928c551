// Looks in a plan's ink for the lines that draw a door.
import { distanceBetween, type Point } from '../../geometry/point.js'
import { headingOf } from '../../geometry/vectors.js'
import { type DrawnArc, slackOf, spotOn } from './arcs.js'
import type { PlanDrawing, Stroke } from './drawing.js'
import { cellAt, isSetNear } from './sheet.js'

/** A line from an end of an arc toward its center. */
export interface Spoke {
  tip: Point
  hinge: Point
  /** In radians, from the end of the arc to the tip. */
  shift: number
  /** The share of it that is inked. */
  inked: number
}

/** In radians. A fitted center is not exact, so a leaf is looked for this far to either side. */
const LEAF_SLACK = 0.3
/** Bound the search for a leaf: its turns to either side, and the spots checked along each. */
const MOST_LEAF_STEPS = 16
const MOST_LEAF_SAMPLES = 24
/** In door widths: the stretch past the end of a spoke in which a wall is looked for. */
const BEYOND_START = 0.15
const BEYOND_END = 0.4

export function bestSpoke({ sheet }: PlanDrawing, arc: DrawnArc, angle: number): Spoke {
  // From the middle outward, in steps too small to pass over a line.
  const steps = Math.min(MOST_LEAF_STEPS, Math.ceil((2 * LEAF_SLACK * arc.radius) / (arc.width + 1)))
  const turns = Array.from({ length: 2 * steps + 1 }, (_, i) => ((i & 1 ? i + 1 : -i) * LEAF_SLACK) / 2 / steps)
  const samples = Math.min(MOST_LEAF_SAMPLES, Math.ceil(arc.radius))
  let best: Spoke = { tip: spotOn(arc, angle), hinge: arc.center, shift: 0, inked: 0 }
  for (const turn of turns) {
    for (const shift of turns) {
      const tip = spotOn(arc, angle + shift)
      const hinge = spotOn({ center: tip, radius: arc.radius }, angle + shift + turn, -1)
      const heading = headingOf(tip, hinge)
      let hits = 0
      for (let i = 0; i < samples; i++) {
        const along = ((1 - LEAF_SLACK) * arc.radius * (i + 1)) / samples
        if (isSetNear(sheet, tip.x + heading.x * along, tip.y + heading.y * along, heading, 0.5)) hits++
      }
      if (hits / samples > best.inked) best = { tip, hinge, shift, inked: hits / samples }
      if (hits === samples) return best
    }
  }
  return best
}

/** Whether a line goes on beyond its end, give or take the thickness of a wall. */
export function runsOn({ sheet }: PlanDrawing, from: Point, to: Point): boolean {
  const heading = headingOf(from, to)
  const length = distanceBetween(from, to)
  for (let along = BEYOND_START * length; along <= BEYOND_END * length; along++) {
    if (!isSetNear(sheet, to.x + heading.x * along, to.y + heading.y * along, heading, BEYOND_START * length))
      return false
  }
  return true
}

/** Leaves out the arc's very ends, where the center line is that of the wall it meets. */
export function centersOnArc({ skeleton }: PlanDrawing, arc: DrawnArc): number[] {
  const cells = new Set<number>()
  const slack = slackOf(arc)
  const spare = (arc.width + slack + 1) / arc.radius
  for (let angle = arc.start + spare; angle <= arc.end - spare; angle += 0.5 / arc.radius) {
    for (let offset = -slack; offset <= slack; offset += 0.5) {
      const { x, y } = spotOn(arc, angle, 1 + offset / arc.radius)
      if (skeleton.data[cellAt(skeleton, x, y)]) cells.add(cellAt(skeleton, x, y))
    }
  }
  return [...cells]
}

/** `shares` bound the band along the line, and `sides` across it, in pixels toward greater angles. */
export function centersInBand(
  { skeleton }: PlanDrawing,
  from: Point,
  to: Point,
  shares: number[],
  sides: number[],
): number[] {
  const cells = new Set<number>()
  const { x, y } = headingOf(from, to)
  const length = distanceBetween(from, to)
  for (let along = shares[0] * length; along <= shares[1] * length; along += 0.5) {
    for (let side = sides[0]; side <= sides[1]; side += 0.5) {
      const cell = cellAt(skeleton, from.x + x * along - y * side, from.y + y * along + x * side)
      if (skeleton.data[cell]) cells.add(cell)
    }
  }
  return [...cells]
}

/** Leaves out the cells of strokes that mostly lie elsewhere, such as a wall that the arc grazes. */
export function withoutPassers({ strokeAt }: PlanDrawing, cells: number[]): number[] {
  const counts = new Map<Stroke | undefined, number>()
  for (const cell of new Set(cells)) counts.set(strokeAt(cell), (counts.get(strokeAt(cell)) ?? 0) + 1)
  return cells.filter((cell) => 2 * (counts.get(strokeAt(cell)) ?? 0) > (strokeAt(cell)?.cells.length ?? Infinity))
}
