/**
 * The border of where a disc's center can be: straight stretches beside the walls, and arcs round their corners. Each
 * wall nearby covers one interval of a stretch or an arc, and the rest is free.
 */
import { IntList } from '../base/arrays.js'
import { acos, atan2, cos, hypot, sin, square } from '../base/math.js'
import type { Point } from './point.js'
import type { WallIndex } from './wall-index.js'

/** Each probe at least halves a free interval, and costs far less than the walls within a large radius do. */
const MOST_PROBES = 12
/** In tolerances: what a sweep allows for rounding. That is more than the rim does, so a way along the rim always passes. */
const SWEEP_TOLERANCES = 4
/** In radians. A bend this slight sticks out from its arc by less than rounding. */
const LEAST_BEND = 1e-6

/** Starts and ends of intervals in turn, in rising order. */
export type Intervals = readonly number[]

/** A line that starts at (x, y) and runs in the unit direction (dx, dy). */
export interface RimLine {
  readonly x: number
  readonly y: number
  readonly dx: number
  readonly dy: number
  readonly length: number
}

/** An arc round (x, y) that starts in the unit direction (dx, dy) and turns left by `span` radians, at most π. */
export interface Arc {
  readonly x: number
  readonly y: number
  readonly dx: number
  readonly dy: number
  readonly span: number
}

/** Open intervals, in any order. */
type Covered = [number, number][]

/** A stretch or an arc, measured from 0 to `end`. */
interface RimPiece {
  readonly end: number
  pointAt(at: number): Point
  /** How far a part of this measure strays from its chord. */
  bulgeOver(measure: number): number
  /** Adds what a wall covers. */
  cover(wall: RimLine, covered: Covered): void
}

export function stretchBetween(x: number, y: number, toX: number, toY: number): RimLine {
  const length = hypot(toX - x, toY - y)
  return { x, y, dx: (toX - x) / length, dy: (toY - y) / length, length }
}

/** The angle of a direction from the arc's start, between −π/2 and 3π/2. */
export function angleOn({ dx, dy }: Pick<Arc, 'dx' | 'dy'>, towardX: number, towardY: number): number {
  const angle = atan2(dx * towardY - dy * towardX, dx * towardX + dy * towardY)
  return angle < -Math.PI / 2 ? angle + 2 * Math.PI : angle
}

export function pointOnArc({ x, y, dx, dy }: Arc, angle: number, radius: number): { x: number; y: number } {
  const [along, aside] = [radius * cos(angle), radius * sin(angle)]
  return { x: x + along * dx - aside * dy, y: y + along * dy + aside * dx }
}

/** The tips of segments that touch an arc from outside, between two of its angles. Bends are in radians. Given a `rim`, they keep to it. */
export function bendsRound(
  arc: Arc,
  radius: number,
  [start, end]: readonly [number, number],
  largestBend: number,
  rim?: Rim,
): Point[] {
  /** Where a wall opposite leaves no room for a bend's tip, two slighter ones take its place. */
  const tipsOf = (from: number, by: number): Point[] => {
    const tip = pointOnArc(arc, from + by / 2, radius / cos(by / 2))
    const fits =
      Math.abs(by) < LEAST_BEND ||
      [from, from + by].every((angle) => rim?.canSweep(pointOnArc(arc, angle, radius), tip) !== false)
    return fits ? [tip] : [...tipsOf(from, by / 2), ...tipsOf(from + by / 2, by / 2)]
  }
  const length = Math.max(1, Math.ceil(Math.abs(end - start) / largestBend - LEAST_BEND))
  const by = (end - start) / length
  return Array.from({ length }, (_, at) => tipsOf(start + at * by, by)).flat()
}

export class Rim {
  private readonly nearby = new IntList()
  /** A wall covers only what is nearer than this, so that a gap exactly as wide as the disc stays open. */
  private readonly reach: number

  constructor(
    private readonly walls: WallIndex,
    private readonly radius: number,
  ) {
    this.reach = radius - walls.tolerance
  }

  /** For a radius above 0: whether the disc can go straight from a point in free space to another. */
  readonly canSweep = (from: Point, to: Point): boolean =>
    this.walls.isClear(from.x, from.y, to.x, to.y, this.radius - SWEEP_TOLERANCES * this.walls.tolerance)

  /** The line of a wall, moved into free space by `offset`. */
  stretchOf(wall: number, offset = this.radius): RimLine {
    const { x, y, dx, dy, length } = stretchBetween(...this.walls.lineOf(wall))
    return { x: x - offset * dy, y: y + offset * dx, dx, dy, length }
  }

  /** As distances from its start. */
  freeOnStretch(stretch: RimLine): Intervals {
    const { x, y, dx, dy, length } = stretch
    return this.#freeOn({
      end: length,
      pointAt: (along) => ({ x: x + along * dx, y: y + along * dy }),
      bulgeOver: () => 0,
      cover: (wall, covered) => coverStretch(stretch, wall, this.reach, covered),
    })
  }

  /** As angles from its start. */
  freeOnArc(arc: Arc): Intervals {
    const { radius, reach } = this
    return this.#freeOn({
      end: arc.span,
      pointAt: (angle) => pointOnArc(arc, angle, radius),
      bulgeOver: (span) => radius * (1 - cos(span / 2)),
      cover: (wall, covered) => coverArc(arc, radius, wall, reach, covered),
    })
  }

  /** A few probes settle most pieces. Only what they leave is held against every wall near it. */
  #freeOn({ end, pointAt, bulgeOver, cover }: RimPiece): Intervals {
    const { walls, reach, nearby } = this
    let free: Intervals = [0, end]
    if (reach <= 0) return free
    const covered: Covered = []
    for (let probe = 0; probe < MOST_PROBES; probe++) {
      const { x, y } = pointAt((free[0] + free[1]) / 2)
      const wall = walls.nearestEdge(x, y, reach)
      if (wall < 0) break
      cover(this.stretchOf(wall, 0), covered)
      free = uncovered(end, covered)
      if (free.length === 0) return free
    }
    const [low, high] = [free[0], free[free.length - 1]]
    const [from, to] = [pointAt(low), pointAt(high)]
    walls.edgesNear(from.x, from.y, to.x, to.y, this.radius + bulgeOver(high - low), nearby)
    for (let at = 0; at < nearby.length; at++) cover(this.stretchOf(nearby.items[at], 0), covered)
    return uncovered(end, covered)
  }
}

function coverStretch({ x, y, dx, dy }: RimLine, wall: RimLine, reach: number, covered: Covered): void {
  const along = (wall.x - x) * dx + (wall.y - y) * dy
  const aside = (wall.y - y) * dx - (wall.x - x) * dy
  const [alongRate, asideRate] = [wall.dx * dx + wall.dy * dy, wall.dy * dx - wall.dx * dy]
  // The interval ends where the disc touches an end of the wall, or touches it from one of its two sides.
  const touches = asideRate === 0 ? [] : [1, -1].map((side) => (side * reach * alongRate - aside) / asideRate)
  let [low, high] = [Infinity, -Infinity]
  for (const touch of [0, wall.length, ...touches]) {
    const at = Math.max(0, Math.min(wall.length, touch))
    const squaredHalf = reach * reach - square(aside + at * asideRate)
    if (squaredHalf < 0 && (at === 0 || at === wall.length)) continue
    const half = Math.sqrt(Math.max(0, squaredHalf))
    low = Math.min(low, along + at * alongRate - half)
    high = Math.max(high, along + at * alongRate + half)
  }
  if (low < high) covered.push([low, high])
}

function coverArc(arc: Arc, radius: number, wall: RimLine, reach: number, covered: Covered): void {
  const { x, y } = arc
  const foot = (x - wall.x) * wall.dx + (y - wall.y) * wall.dy
  const height = Math.abs((y - wall.y) * wall.dx - (x - wall.x) * wall.dy)
  if (height >= radius + reach) return
  const spread = Math.sqrt(Math.max(0, radius * radius - square(height - reach)))
  const ends = [-spread, spread].map((offset) => {
    const at = Math.max(0, Math.min(wall.length, foot + offset))
    const [towardX, towardY] = [wall.x + at * wall.dx - x, wall.y + at * wall.dy - y]
    const distance = Math.sqrt(towardX * towardX + towardY * towardY)
    const cosine = ((radius - reach) * (radius + reach) + distance * distance) / (2 * radius * distance)
    return { angle: angleOn(arc, towardX, towardY), half: acos(cosine) }
  })
  // The corner's own walls end up here too: the arc's span already keeps clear of them.
  if (!(ends[0].half > 0 && ends[1].half > 0)) return
  ends[1].angle += 2 * Math.PI * Math.round((ends[0].angle - ends[1].angle) / (2 * Math.PI))
  const low = Math.min(...ends.map(({ angle, half }) => angle - half))
  const high = Math.max(...ends.map(({ angle, half }) => angle + half))
  for (const turn of [-2 * Math.PI, 0, 2 * Math.PI]) covered.push([low + turn, high + turn])
}

/** What open intervals leave of the range from 0 to `end`. A single point counts. */
function uncovered(end: number, covered: Covered): Intervals {
  const free: number[] = []
  let from = 0
  for (const [low, high] of covered.sort((a, b) => a[0] - b[0])) {
    if (low >= end) break
    if (low >= from) free.push(from, low)
    from = Math.max(from, high)
  }
  if (from <= end) free.push(from, end)
  return free
}
