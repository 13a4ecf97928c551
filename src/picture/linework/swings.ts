/**
 * Finds doors by their swings: an arc of up to a quarter turn or so, with a leaf from its center to one end. Files give
 * arcs as curves or as runs of short lines, so they are fitted to the points. Nothing here depends on the scale.
 */
import { squaredHypot } from '../../base/math.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import { squaredDistanceToSegment } from '../../geometry/segment.js'
import { angleAt, between, cross, offset } from '../../geometry/vectors.js'
import { type Figure, type Stroke, strokesOf } from './linework.js'
import { indexStrokes, type StrokesNear } from './stroke-index.js'

export interface Swing {
  readonly hinge: Point
  readonly radius: number
  readonly ends: readonly [Point, Point]
  readonly arc: readonly Stroke[]
  /** For each end: the strokes that lie between it and the hinge. One of the two is the leaf. */
  readonly spokes: readonly [Stroke[], Stroke[]]
}

/** In radians: the sharpest bend within an arc, and the least and the most that a door opens. */
const SHARPEST_BEND = 0.75
const SWEEPS = [0.45, 2.1]
const FEWEST_STROKES = 3
/** As shares of the radius: how far an arc strays from its circle, a leaf from its spoke, and a stroke's length at most. */
const ROUNDNESS = 0.03
const LEAF_THICKNESS = 0.1
const LONGEST_CHORD = 0.6
/** A leaf is one stroke at least this share of the radius long. */
const SHORTEST_LEAF = 0.7
/** A stroke so many times longer than the next is no part of the same arc. */
const MOST_UNEVENNESS = 5

export function findSwings(strokes: readonly Stroke[]): Swing[] {
  const near = indexStrokes(strokes)
  return smoothRunsOf(strokes).flatMap((arc) => swingOf(arc, near) ?? [])
}

const lengthOf = ({ a, b }: Stroke): number => distanceBetween(a, b)

/** Strokes that follow each other in the file and on the sheet, with no corner between. */
function smoothRunsOf(strokes: readonly Stroke[]): Stroke[][] {
  const runs: Stroke[][] = []
  for (const stroke of strokes) {
    if (lengthOf(stroke) === 0) continue
    const run = runs.at(-1)
    if (run !== undefined && goesOn(run, stroke)) run.push(stroke)
    else runs.push([stroke])
  }
  return runs.filter((run) => run.length >= FEWEST_STROKES)
}

/** Rounded coordinates make very short strokes uneven, so the run's last few are taken together. */
function goesOn(run: readonly Stroke[], stroke: Stroke): boolean {
  const [last, length] = [run[run.length - 1], lengthOf(stroke)]
  const usual = Math.max(...run.slice(-FEWEST_STROKES).map(lengthOf))
  if (distanceBetween(last.b, stroke.a) > length / 10 || Math.max(length / usual, usual / length) > MOST_UNEVENNESS)
    return false
  const before = run.at(-2) ?? last
  return Math.min(angleAt(last.a, stroke.a, stroke.b), angleAt(before.a, stroke.a, stroke.b)) < SHARPEST_BEND
}

function swingOf(arc: Stroke[], near: StrokesNear): Swing | undefined {
  const ends = [arc[0].a, arc[arc.length - 1].b] as const
  const hinge = centerThrough(ends[0], arc[arc.length >> 1].a, ends[1])
  const radius = distanceBetween(hinge, ends[0])
  const sweep = Math.PI - angleAt(ends[0], hinge, ends[1])
  const isOnCircle = (stroke: Stroke): boolean =>
    Math.abs(distanceBetween(hinge, stroke.b) - radius) < ROUNDNESS * radius &&
    lengthOf(stroke) < LONGEST_CHORD * radius
  const length = arc.reduce((sum, stroke) => sum + lengthOf(stroke), 0)
  if (!(sweep > SWEEPS[0] && length < SWEEPS[1] * radius && arc.every(isOnCircle))) return undefined
  const reach = LEAF_THICKNESS * radius * (1 + 1 / sweep)
  const spokeTo = (end: Point): Stroke[] => {
    const isOnSpoke = ({ x, y }: Point): boolean => squaredDistanceToSegment(x, y, hinge, end) < reach * reach
    const along = near(between(hinge, end, 0.5), radius).filter(({ a, b }) => isOnSpoke(a) && isOnSpoke(b))
    return along.some((stroke) => lengthOf(stroke) > SHORTEST_LEAF * radius) ? along : []
  }
  return { hinge, radius, ends, arc, spokes: [spokeTo(ends[0]), spokeTo(ends[1])] }
}

/** Of the circle through three points. Not finite if they are in line. */
function centerThrough(a: Point, b: Point, c: Point): Point {
  const [u, v] = [offset(a, b), offset(a, c)]
  const [uu, vv, area] = [squaredHypot(u.x, u.y), squaredHypot(v.x, v.y), 2 * cross(u, v)]
  return { x: a.x + (v.y * uu - u.y * vv) / area, y: a.y + (u.x * vv - v.x * uu) / area }
}

/** The radii of the arcs that are surely doors, which give a drawing its scale. */
export function swingRadiiOf(figures: readonly Figure[]): number[] {
  return findSwings(strokesOf(figures))
    .filter(isSureSwing)
    .map(({ radius }) => radius)
}

/** Whether an arc is a door's beyond doubt, and not a round corner or a chair. */
export function isSureSwing({ arc, spokes }: Swing): boolean {
  const { role } = arc[0].figure
  return role === 'door' || (role !== 'clear' && role !== 'window' && spokes.some((spoke) => spoke.length > 0))
}
