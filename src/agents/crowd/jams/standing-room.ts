/**
 * The floor round a body as the cells of a puzzle: spots so far apart that bodies can stand on all of them, and walk between two
 * neighbors without touching a third. They spread from a first spot, so they follow a passage in whatever direction it leads.
 */
import { square, squaredHypot } from '../../../base/math.js'
import type { Point } from '../../../geometry/point.js'
import { squaredDistanceToSegment } from '../../../geometry/segment.js'
import { moved, nearestTo } from '../../../geometry/vectors.js'
import { assigned } from '../../orders/formation.js'
import { isFixed } from '../bodies.js'
import type { CrowdState } from '../crowd-state.js'
import type { Member } from '../member.js'
import { JamSurroundings } from './surroundings.js'

/** These bound the work to a few milliseconds. */
const MOST_SPOTS = 160
export const MOST_PUZZLED = 12
/** In spacings: the least distance between two spots, the most between two neighbors, and the least of a third from their step. */
const APART = 0.9
const LONGEST_STEP = 1.7
const CLEAR_OF_STEP = 0.75
/** In spacings: a body or a goal that is this near to a spot, and in sight of it, belongs to the puzzle. */
const REACH = 1.2

/** The axes come first, so that on a map of squares the spots are their centers. */
const DIRECTIONS = [
  { x: 1, y: 0 },
  { x: -1, y: 0 },
  { x: 0, y: 1 },
  { x: 0, y: -1 },
  { x: 0.71, y: 0.71 },
  { x: -0.71, y: -0.71 },
  { x: -0.71, y: 0.71 },
  { x: 0.71, y: -0.71 },
]

export class StandingRoom {
  readonly spots: Point[] = []
  /** Those on the spots who can move. */
  readonly members = new Set<Member>()
  private readonly surroundings: JamSurroundings
  private isFull = false

  /** The spots are made for the body of `widest`. */
  constructor(
    private readonly crowdState: CrowdState,
    private readonly widest: Member,
    first: Point,
    readonly spacing: number,
  ) {
    this.surroundings = new JamSurroundings(crowdState, widest)
    this.add(first, undefined)
    for (const spot of this.spots)
      for (const direction of DIRECTIONS) if (!this.isFull) this.add(moved(spot, direction, spacing), spot)
  }

  neighbors(): number[][] {
    const { spots, spacing } = this
    const neighbors = spots.map((): number[] => [])
    for (const [one, a] of spots.entries()) {
      const near = spots.filter((spot) => isWithin(spot, a, (LONGEST_STEP + CLEAR_OF_STEP) * spacing))
      for (const b of near) {
        const other = isWithin(a, b, LONGEST_STEP * spacing) ? spots.indexOf(b) : -1
        const isInTheWay = (spot: Point): boolean =>
          spot !== a && spot !== b && squaredDistanceToSegment(spot.x, spot.y, a, b) < square(CLEAR_OF_STEP * spacing)
        if (other <= one || near.some(isInTheWay) || !this.joins(a, b)) continue
        neighbors[one].push(other)
        neighbors[other].push(one)
      }
    }
    return neighbors
  }

  covers(point: Point): boolean {
    return this.spots.some((spot) => isWithin(spot, point, REACH * this.spacing) && this.sees(spot, point))
  }

  /** A spot of its own for each of some points, in the order that they have along a passage. There must be enough. */
  placesOf(points: readonly Point[]): number[] {
    const vacant = new Set(this.spots)
    const taken = points.map((point) => {
      const inSight = [...vacant].filter(
        (spot) => isWithin(spot, point, 2 * REACH * this.spacing) && this.sees(spot, point),
      )
      const spot = nearestTo(point, inSight.length > 0 ? inSight : [...vacant])
      vacant.delete(spot)
      return spot
    })
    return assigned(points, taken).map((spot) => this.spots.indexOf(spot))
  }

  private add(point: Point, from: Point | undefined): void {
    const { crowdState, widest, surroundings, spots, spacing, members } = this
    if (!surroundings.settle(point.x, point.y)) return
    const spot = { x: surroundings.x, y: surroundings.y }
    if (spots.some((other) => isWithin(other, spot, APART * spacing))) return
    if (from !== undefined && !(isWithin(from, spot, LONGEST_STEP * spacing) && this.joins(from, spot))) return
    const joining = [widest, ...crowdState.membersNear(widest, REACH * spacing, spot)].filter((member) => {
      const position = crowdState.positionOf(member)
      const isNew = !members.has(member) && !isFixed(crowdState.bodies, member.slot)
      return isNew && isWithin(position, spot, REACH * spacing) && this.sees(spot, position)
    })
    this.isFull = spots.length === MOST_SPOTS || members.size + joining.length > MOST_PUZZLED
    if (this.isFull) return
    for (const member of joining) members.add(member)
    spots.push(spot)
  }

  private joins(a: Point, b: Point): boolean {
    const { surroundings } = this
    return surroundings.passes(a, b) && surroundings.obeysOneWaySteps(a, b) && surroundings.obeysOneWaySteps(b, a)
  }

  private sees(a: Point, b: Point): boolean {
    return this.crowdState.wallsOf(this.widest).sees(a.x, a.y, b.x, b.y)
  }
}

const isWithin = (a: Point, b: Point, reach: number): boolean => squaredHypot(a.x - b.x, a.y - b.y) < reach * reach
