// A door is an arc with a leaf: a straight line from one end of the arc to its center. A rounded corner of a wall has
// no leaf, and a round column has no ends.

import { distanceBetween, type Point } from '../../geometry/point.js'
import { between, headingOf } from '../../geometry/vectors.js'
import { type DrawnArc, findArcs, slackOf, spotOn } from './arcs.js'
import { bestSpoke, centersInBand, centersOnArc, runsOn, type Spoke, withoutPassers } from './door-lines.js'
import type { PlanDrawing } from './drawing.js'
import { castRay, cellAt, type InkSheet, median } from './sheet.js'

export interface Door {
  arc: DrawnArc
  /** The cells of the skeleton that draw the door: its arc, its leaf, and any sill across the doorway. */
  cells: number[]
  /** The wall that the door shuts against starts here, and runs on along `heading`. */
  jamb: Point
  heading: Point
}

/** In radians: from a door drawn half open to a right angle that runs on into its neighbor's. */
const LEAST_SWEEP = 0.7
const MOST_SWEEP = 2.4
/** In radians: nearly a right angle. */
const SURE_SWEEP = 1.3
/** In radians. A door that sweeps more than this beyond a right angle is drawn wide open. */
const MOST_OVERRUN = 0.45
/** The share of a spoke that is inked if a line is drawn there. */
const DRAWN_SHARE = 0.85
/** A door's lines are at most this many times as wide as its arc, and a pixel more where they meet. */
const SAME_PEN = 1.4
/** In door widths: how far behind the hinge a sill may lie, which is the thickness of a wall. */
const SILL_DEPTH = 0.3
/** In door widths: how much of each end of a doorway is left alone, since the jambs may be there. */
const JAMB_SHARE = 0.12
/** In radii: the rings along which a door's way is checked, and the share of its sweep left out at each end. */
const SWEPT_RINGS = [0.3, 0.45, 0.6, 0.75]
const SWEPT_MARGIN = 0.25
/** In radii: how far the other hinge of a double door may be from where it is expected. */
const TWIN_SLACK = 0.7
/** In pixels. Jogs in a wall pass for parts of smaller arcs. */
const SMALL_RADIUS = 22
/** In radii: the chord of most of a quarter circle. */
const WHOLE_CHORD = 1.22
/** The share by which the sizes of two like doors may differ. */
const LIKENESS = 0.15
/** Arcs under this share of the usual door's radius are furniture, and open no wall. */
const LEAST_DOOR_SHARE = 0.55
/** In radii: the least and most width of a single doorway, and how far from the hinge's line its jambs may stand. */
const LEAST_DOORWAY = 0.9
const MOST_DOORWAY = 1.5
const JAMB_OFFSET = 0.4

export function findDoors(drawing: PlanDrawing): Door[] {
  const swings = findArcs(drawing)
    .filter((arc) => arc.end - arc.start >= LEAST_SWEEP && arc.end - arc.start <= MOST_SWEEP)
    .map((arc) => ({ arc, spokes: [bestSpoke(drawing, arc, arc.start), bestSpoke(drawing, arc, arc.end)] }))
    .filter(({ spokes }) => spokes.some((spoke) => spoke.inked >= DRAWN_SHARE))
  const usual = median(swings.map(({ arc }) => arc.radius))
  const pen = median(swings.map(({ arc }) => arc.width))
  const arcs = swings.map(({ arc }) => arc)
  return swings
    .filter(
      ({ arc }) => arc.radius >= LEAST_DOOR_SHARE * usual && arc.width <= SAME_PEN * pen && isSweptClear(drawing, arc),
    )
    .filter(({ arc }) => isPlain(arc) || arcs.some((other) => vouchesFor(other, arc)))
    .flatMap(({ arc, spokes }) => readDoor(drawing, arc, spokes, arcs) ?? [])
}

/** In pixels, from jamb to jamb, since a swing may be drawn smaller than its doorway. Failing that, the radius. */
export function measureDoorway(walls: InkSheet, { arc, jamb, heading }: Door): number {
  const middle = between(arc.center, jamb, 0.5)
  const most = MOST_DOORWAY * arc.radius
  let least = Infinity
  for (let side = -JAMB_OFFSET * arc.radius; side <= JAMB_OFFSET * arc.radius; side++) {
    const from = { x: middle.x - heading.y * side, y: middle.y + heading.x * side }
    const gap = castRay(walls, from, heading, 0, most) + castRay(walls, from, { x: -heading.x, y: -heading.y }, 0, most)
    if (gap >= LEAST_DOORWAY * arc.radius) least = Math.min(least, gap)
  }
  return least <= most ? Math.max(least, arc.radius) : arc.radius
}

function isPlain({ radius, unbroken }: DrawnArc): boolean {
  return radius >= SMALL_RADIUS || unbroken >= WHOLE_CHORD * radius
}

/** A doubtful arc is believed if one of its size is plain to see, or is the other half of a double door. */
function vouchesFor(other: DrawnArc, arc: DrawnArc): boolean {
  const isLike = (size: number): boolean => Math.abs(size - arc.radius) <= LIKENESS * arc.radius
  return isLike(other.radius) && (isPlain(other) || isLike(distanceBetween(other.center, arc.center) / 2))
}

/** A leaf cannot swing through a wall, so some ring of its way is blank, whatever label lies in it. */
function isSweptClear({ sheet }: PlanDrawing, arc: DrawnArc): boolean {
  const sweep = arc.end - arc.start
  return SWEPT_RINGS.some((share) => {
    for (let turn = SWEPT_MARGIN * sweep; turn <= (1 - SWEPT_MARGIN) * sweep; turn += 0.5 / arc.radius) {
      const { x, y } = spotOn(arc, arc.start + turn, share)
      if (sheet.data[cellAt(sheet, x, y)]) return false
    }
    return true
  })
}

/** Whether an arc shuts against another, as the halves of a double door do. */
function meetsTwin(arc: DrawnArc, jamb: Point, arcs: DrawnArc[]): boolean {
  const mirrored = { x: 2 * jamb.x - arc.center.x, y: 2 * jamb.y - arc.center.y }
  return arcs.some((other) => distanceBetween(other.center, mirrored) < TWIN_SLACK * arc.radius)
}

function readDoor(drawing: PlanDrawing, arc: DrawnArc, spokes: Spoke[], arcs: DrawnArc[]): Door | undefined {
  const isPen = (cell: number): boolean => drawing.widths[cell] <= SAME_PEN * arc.width + 1
  const leafEnd = leafEndOf(drawing, arc, spokes)
  const leaf = spokes[leafEnd]
  const swing = trimToRightAngle(arc, leaf, leafEnd)
  const jamb = spotOn(arc, leafEnd === 0 ? swing.end : swing.start)
  const drawn = centersOnArc(drawing, swing)
  // A leaf that runs on past its tip is a wall against which the door opens.
  if (!runsOn(drawing, leaf.hinge, leaf.tip)) {
    const slack = slackOf(arc) + arc.width
    drawn.push(...centersInBand(drawing, leaf.hinge, leaf.tip, [JAMB_SHARE, 1 + JAMB_SHARE / 2], [-slack, slack]))
  }
  const cells = withoutPassers(drawing, drawn)
  const isDouble = meetsTwin(arc, jamb, arcs)
  const isInWall = runsOn(drawing, leaf.hinge, jamb)
  if (isDouble || isInWall) {
    const [front, back] = [slackOf(arc) + arc.width, SILL_DEPTH * arc.radius]
    const sides = leafEnd === 0 ? [-front, back] : [-back, front]
    cells.push(...centersInBand(drawing, leaf.hinge, jamb, [JAMB_SHARE, isDouble ? 1 : 1 - JAMB_SHARE], sides))
  } else if (spokes[1 - leafEnd].inked >= DRAWN_SHARE) {
    // A closed quarter circle that no wall leads to is a shower or a table.
    return undefined
  }
  // A short arc is easily a chance, so it counts only in the gap of a wall.
  if (!isDouble && !isInWall && arc.end - arc.start < SURE_SWEEP) return undefined
  return { arc, cells: cells.filter(isPen), jamb, heading: headingOf(leaf.hinge, jamb) }
}

/** An arc seems to run on across the end of a hollow wall, which must stay shut. */
function trimToRightAngle(arc: DrawnArc, leaf: Spoke, leafEnd: number): DrawnArc {
  const tip = leafEnd === 0 ? arc.start + leaf.shift : arc.end + leaf.shift
  const sweep = leafEnd === 0 ? arc.end - tip : tip - arc.start
  if (sweep <= Math.PI / 2 || sweep > Math.PI / 2 + MOST_OVERRUN) return arc
  return leafEnd === 0 ? { ...arc, end: tip + Math.PI / 2 } : { ...arc, start: tip - Math.PI / 2 }
}

/** Which spoke is the leaf. If a sill makes both drawn, the doorway is the one in line with a wall, or the finer. */
function leafEndOf(drawing: PlanDrawing, arc: DrawnArc, spokes: Spoke[]): number {
  if (spokes.some((spoke) => spoke.inked < DRAWN_SHARE)) return spokes[0].inked > spokes[1].inked ? 0 : 1
  const [first, second] = spokes.map(({ hinge, tip }) => runsOn(drawing, hinge, tip))
  if (first !== second) return first ? 1 : 0
  const slack = SILL_DEPTH * arc.radius
  const [firstInk, secondInk] = spokes.map(({ hinge, tip }) =>
    centersInBand(drawing, hinge, tip, [SILL_DEPTH, 1 - SILL_DEPTH], [-slack, slack]).reduce(
      (sum, cell) => sum + drawing.widths[cell],
      0,
    ),
  )
  return firstInk > secondInk ? 0 : 1
}
