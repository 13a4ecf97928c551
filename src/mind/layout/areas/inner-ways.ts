import { getOrAdd } from '../../../base/maps.js'
import { distanceBetween, type Point } from '../../../geometry/point.js'
import { angleAt } from '../../../geometry/vectors.js'
import { chainShortcuts } from '../../../search/core/chain.js'
import type { Crossing } from './ends.js'
import { type CrossingEnd, crossingByNodes, endAt, endOf, tableOf } from './ends.js'
import type { FocalPoint } from './focal-point.js'
import type { AreaGround } from './ground.js'

/** A way by known points that is longer than the straight line by less than this factor needs no closer look. */
const SURELY_SHORT = 1.25
/** New bends are added for a way only if they shorten it by this factor. */
const WORTH_BENDS = 1.3
/** A way by known points that is longer than the straight line by this factor may lead round the far side of a block. */
const SUSPECT_DETOUR = 2
/** In spacings: what is allowed on top of that, to spare a flood for each end that stands just round a corner. */
const SMALL_DETOUR = 8
/** In radians. A way that turns by more in all is tortuous: one right angle is, a slight kink is not. */
const TORTUOUS_TURN = Math.PI / 3
/** How many other ends of crossings are remembered: a start and a goal. */
const KEPT_ENDS = 2
const NO_BENDS: readonly FocalPoint[] = []

/** The ways across one area: the points inside it by which its passages see each other, and which of them see which. */
export class InnerWays {
  readonly points: FocalPoint[] = []
  readonly lengths: Float64Array
  readonly isTortuous: boolean
  private readonly inner: CrossingEnd[] = []
  /** Those between two doors that have been asked for, by their place in `lengths`. */
  private readonly crossings = new Map<number, Crossing>()
  private readonly recent: CrossingEnd[] = []

  constructor(
    private readonly ground: AreaGround,
    private readonly doors: readonly CrossingEnd[],
    gaps: readonly FocalPoint[],
  ) {
    for (const gap of gaps) this.add(gap)
    const hidden = doors.map((from, at) => doors.slice(at + 1).filter((to) => !ground.sees(from.eye, to.eye)))
    for (const [at, from] of doors.entries()) for (const to of hidden[at]) this.addBends(from, to)
    let mostTurn = 0
    this.lengths = tableOf(doors, (from, to) => {
      if (!hidden[doors.indexOf(from)].includes(to)) return distanceBetween(from.position, to.position)
      const { length, via } = this.byPoints(from, to) ?? crossingByNodes(ground, from, to)
      const line = [from.eye, ...via.map(({ position }) => position), to.eye]
      mostTurn = Math.max(
        mostTurn,
        via.reduce((turn, _, at) => turn + angleAt(line[at], line[at + 1], line[at + 2]), 0),
      )
      return length
    })
    this.isTortuous = mostTurn > TORTUOUS_TURN
  }

  cross(start: Point, goal: Point): Crossing {
    const from = this.endAt(start)
    const to = this.endAt(goal)
    const [first, second] = [this.doors.indexOf(from), this.doors.indexOf(to)]
    if (first < 0 || second < 0) return this.findCrossing(from, to)
    return getOrAdd(this.crossings, first * this.doors.length + second, () => this.findCrossing(from, to))
  }

  private findCrossing(from: CrossingEnd, to: CrossingEnd): Crossing {
    const straight = distanceBetween(from.position, to.position)
    if (this.ground.sees(from.eye, to.eye)) return { length: straight, via: NO_BENDS }
    const known = this.byPoints(from, to)
    if (
      known !== undefined &&
      known.length <= SUSPECT_DETOUR * straight + SMALL_DETOUR * this.ground.radar.lattice.spacing
    )
      return known
    const found = crossingByNodes(this.ground, from, to)
    return known !== undefined && known.length <= WORTH_BENDS * found.length ? known : found
  }

  private add(point: FocalPoint): void {
    if (endAt(this.inner, point.position) !== undefined) return
    this.points.push(point)
    this.inner.push(endOf(point.position))
  }

  private addBends(from: CrossingEnd, to: CrossingEnd): void {
    const known = this.byPoints(from, to)?.length ?? Infinity
    if (known <= SURELY_SHORT * distanceBetween(from.position, to.position)) return
    const { length, via } = crossingByNodes(this.ground, from, to)
    if (WORTH_BENDS * length < known) for (const bend of via) this.add(bend)
  }

  private byPoints(from: CrossingEnd, to: CrossingEnd): Crossing | undefined {
    const { lengths, before } = this.reachOf(from)
    const sights = this.sightsOf(to)
    let length = Infinity
    let last = -1
    for (let point = 0; point < sights.length; point++) {
      if (lengths[point] + sights[point] >= length) continue
      length = lengths[point] + sights[point]
      last = point
    }
    const via: FocalPoint[] = []
    for (let point = last; point >= 0; point = before[point]) via.push(this.points[point])
    return last < 0 ? undefined : { length, via: via.reverse() }
  }

  private sightsOf({ position, eye, sights }: CrossingEnd): number[] {
    while (sights.length < this.points.length) {
      const point = this.points[sights.length].position
      sights.push(this.ground.sees(eye, point) ? distanceBetween(position, point) : Infinity)
    }
    return sights
  }

  private reachOf(end: CrossingEnd): NonNullable<CrossingEnd['reach']> {
    if (end.reach?.lengths.length === this.points.length) return end.reach
    const lengths = [...this.sightsOf(end)]
    const before = chainShortcuts(lengths, (next, point) => this.sightsOf(this.inner[point])[next])
    end.reach = { lengths, before }
    return end.reach
  }

  private endAt({ x, y }: Point): CrossingEnd {
    const known = endAt(this.doors, { x, y }) ?? endAt(this.recent, { x, y })
    if (known !== undefined) return known
    if (this.recent.unshift(endOf({ x, y })) > KEPT_ENDS) this.recent.pop()
    return this.recent[0]
  }
}
