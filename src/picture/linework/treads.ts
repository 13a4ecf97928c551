/** Finds the steps of stairs: rows of parallel lines, a foot's length apart, or the spokes of a spiral. */
import { atan2, hypot } from '../../base/math.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import { between, cross, dot, headingOf, offset } from '../../geometry/vectors.js'
import type { Stroke } from './linework.js'
import { indexStrokes } from './stroke-index.js'

/** In meters: the least and the most depth of a step, and its width. */
const GOINGS = [0.2, 0.38]
const WIDTHS = [0.5, 6]
/** The sine of the angle up to which lines count as parallel. */
const SKEW = 0.05
/** A line beside the last step that is this many times as long is a wall. */
const MOST_EXCESS = 1.4

const lengthOf = ({ a, b }: Stroke): number => distanceBetween(a, b)

/** For each line as long as a step is wide: the lines one step from it, on its two sides. */
function neighborsAmong(strokes: readonly Stroke[], meter: number): Map<Stroke, Stroke[][]> {
  const candidates = strokes.filter((it) => lengthOf(it) > WIDTHS[0] * meter && lengthOf(it) < WIDTHS[1] * meter)
  const near = indexStrokes(candidates)
  const neighborsOf = (stroke: Stroke, side: number): Stroke[] => {
    const [middle, along] = [between(stroke.a, stroke.b, 0.5), headingOf(stroke.a, stroke.b)]
    return near(middle, GOINGS[1] * meter).filter(({ a, b }) => {
      const [toA, toB] = [offset(middle, a), offset(middle, b)]
      const going = (side * cross(along, toA)) / meter
      const isBeside = dot(along, toA) * dot(along, toB) < 0
      return isBeside && going > GOINGS[0] && going < GOINGS[1] && Math.abs(cross(along, headingOf(a, b))) < SKEW
    })
  }
  return new Map(candidates.map((stroke) => [stroke, [neighborsOf(stroke, 1), neighborsOf(stroke, -1)]]))
}

/** The steps among the lines of a layer for stairs, which also holds arrows and outlines. */
export function treadsOnLayer(strokes: readonly Stroke[], meter: number): Stroke[] {
  return [...neighborsAmong(strokes, meter)].flatMap(([stroke, sides]) => (sides.flat().length > 0 ? stroke : []))
}

/** `meter` is a meter's length in the strokes' units. */
export function findTreads(strokes: readonly Stroke[], meter: number): Set<Stroke> {
  const plain = strokes.filter(({ figure }) => figure.role === undefined)
  const inner = new Map<Stroke, Stroke[]>()
  for (const [stroke, sides] of neighborsAmong(plain, meter))
    if (sides.every((side) => side.length > 0)) inner.set(stroke, sides.flat())
  const treads = new Set<Stroke>()
  for (const [stroke, neighbors] of inner) {
    // A wall of several layers has up to four such lines. Stairs have more.
    if (new Set(neighbors.filter((it) => inner.has(it))).size < 2) continue
    for (const step of [stroke, ...neighbors.filter((it) => inner.has(it))])
      for (const tread of [step, ...(inner.get(step) ?? [])])
        if (lengthOf(tread) < MOST_EXCESS * lengthOf(stroke)) treads.add(tread)
  }
  return treads
}

export interface Spiral {
  readonly hub: Point
  readonly radius: number
  readonly treads: readonly Stroke[]
}

/** In meters: the most length of a spiral's step, and how near to each other the steps begin. */
const LONGEST_SPOKE = 1.8
const HUB = 0.25
/** The steps point in at least so many of the 24 directions of a dial. */
const FEWEST_DIRECTIONS = 8

export function findSpirals(strokes: readonly Stroke[], meter: number): Spiral[] {
  const spokes = strokes.filter(
    ({ a, b }) => distanceBetween(a, b) > WIDTHS[0] * meter && distanceBetween(a, b) < LONGEST_SPOKE * meter,
  )
  const near = indexStrokes(spokes)
  const spirals: Spiral[] = []
  for (const hub of spokes.flatMap(({ a, b }) => [a, b])) {
    if (spirals.some((spiral) => distanceBetween(spiral.hub, hub) < spiral.radius)) continue
    const treads = near(hub, HUB * meter).filter(
      ({ a, b }) => Math.min(distanceBetween(a, hub), distanceBetween(b, hub)) < HUB * meter,
    )
    const spans = treads.map(({ a, b }) =>
      distanceBetween(a, hub) < distanceBetween(b, hub) ? offset(a, b) : offset(b, a),
    )
    const directions = new Set(spans.map(({ x, y }) => (Math.round((12 * atan2(y, x)) / Math.PI) + 24) % 24))
    if (directions.size < FEWEST_DIRECTIONS) continue
    spirals.push({
      hub,
      treads,
      radius: spans.reduce((most, { x, y }) => Math.max(most, hypot(x, y)), 0) + HUB * meter,
    })
  }
  return spirals
}
