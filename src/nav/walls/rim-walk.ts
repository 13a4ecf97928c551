/**
 * Follows the rim of where a disc's center can be, as one would keep a hand on the wall. It turns back at each gap that is
 * too narrow for the disc, and leads through all others.
 */
import { haveSameItems, IntList } from '../../base/arrays.js'
import { getOrAdd } from '../../base/maps.js'
import type { WallLine } from '../../geometry/outline.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import { angleOn, bendsRound, pointOnArc, Rim, stretchBetween } from '../../geometry/rim.js'
import { moved } from '../../geometry/vectors.js'
import type { WallIndex } from '../../geometry/wall-index.js'

/** In tolerances: how much nearer another wall's piece must be than the next of the same. */
const TIE_TOLERANCES = 16
/** In radians: the sharpest bend of the segments that stand for an arc. */
const LARGEST_BEND = Math.PI / 4

/** A free part of the arc round a wall's start, or of the stretch beside the wall. */
export interface RimPart {
  readonly wall: WallLine
  readonly start: Point
  readonly end: Point
  /** From start to end. The disc can go straight from each to the next. */
  points(): Iterable<Point>
}

/** It holds until a wall moves. */
export class RimWalk {
  readonly rim: Rim
  readonly #near = new IntList()
  readonly #parts = new Map<number, RimPart[]>()

  /** `radius` is above 0, and `spacing` is the most that two points of a stretch lie apart. */
  constructor(
    private readonly walls: WallIndex,
    private readonly radius: number,
    private readonly spacing: number,
  ) {
    this.rim = new Rim(walls, radius)
  }

  /** `undefined` if there is no such wall. */
  partsAlong(wall: WallLine): RimPart[] | undefined {
    const edge = this.#edgesNear(startOf(wall), 0).find((near) => haveSameItems(this.walls.lineOf(near), wall))
    return edge === undefined ? undefined : this.#partsOf(edge)
  }

  /** The part that starts where one ends. Where the disc just fits a gap two do, and the one along the same walls leads through. */
  after(part: RimPart, passed: ReadonlySet<RimPart>): RimPart | undefined {
    const { wall, end } = part
    let next: RimPart | undefined
    let least = this.radius / 2
    for (const edge of this.#edgesNear(end, 2 * this.radius)) {
      for (const other of this.#partsOf(edge)) {
        const goesOn = other.wall === wall || (other.wall[0] === wall[2] && other.wall[1] === wall[3])
        const gap = distanceBetween(end, other.start) + (goesOn ? 0 : TIE_TOLERANCES * this.walls.tolerance)
        if (gap < least && other !== part && !passed.has(other)) [next, least] = [other, gap]
      }
    }
    return next
  }

  #partsOf(edge: number): RimPart[] {
    return getOrAdd(this.#parts, edge, () => this.#findParts(edge))
  }

  #findParts(edge: number): RimPart[] {
    const { rim, radius, spacing } = this
    const wall = this.walls.lineOf(edge)
    const stretch = rim.stretchOf(edge)
    const arc = { ...startOf(wall), dx: -stretch.dy, dy: stretch.dx, span: this.#turnBefore(wall) }
    const parts: RimPart[] = []
    for (const [low, high] of pairsOf(arc.span > 0 ? rim.freeOnArc(arc) : [])) {
      const [start, end] = [pointOnArc(arc, high, radius), pointOnArc(arc, low, radius)]
      const bends = (): Point[] => bendsRound(arc, radius, [high, low], LARGEST_BEND, rim)
      parts.push({ wall, start, end, points: () => [start, ...bends(), end] })
    }
    for (const [low, high] of pairsOf(rim.freeOnStretch(stretch))) {
      const pointAt = (along: number): Point => moved(stretch, { x: stretch.dx, y: stretch.dy }, along)
      parts.push({ wall, start: pointAt(low), end: pointAt(high), points: () => spaced(pointAt, low, high, spacing) })
    }
    return parts
  }

  /** In radians: how far the rim turns round a wall's start. It is 0 or less in a nook. */
  #turnBefore(wall: WallLine): number {
    const [x, y] = wall
    const ahead = stretchBetween(...wall)
    let turn = Math.PI
    for (const edge of this.#edgesNear(startOf(wall), 0)) {
      const [ax, ay, bx, by] = this.walls.lineOf(edge)
      if (bx !== x || by !== y || (ax === wall[2] && ay === wall[3])) continue
      const wedge = angleOn(ahead, ax - x, ay - y)
      turn = Math.min(turn, (wedge < 0 ? wedge + 2 * Math.PI : wedge) - Math.PI)
    }
    return turn
  }

  #edgesNear({ x, y }: Point, reach: number): number[] {
    const edges = this.#near
    this.walls.edgesNear(x, y, x, y, reach + this.walls.tolerance, edges)
    return [...edges.view()]
  }
}

function* spaced(pointAt: (along: number) => Point, low: number, high: number, spacing: number): Generator<Point> {
  const steps = Math.ceil((high - low) / spacing)
  for (let step = 0; step <= steps; step++) yield pointAt(low + ((high - low) * step) / steps)
}

const startOf = ([x, y]: WallLine): Point => ({ x, y })

/** The intervals that have some length. */
function pairsOf(intervals: readonly number[]): [number, number][] {
  return intervals.flatMap((low, at) => (at % 2 === 0 && intervals[at + 1] > low ? [[low, intervals[at + 1]]] : []))
}
