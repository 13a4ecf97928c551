import { distanceBetween, type Point } from '../../../geometry/point.js'
import type { Crossing, FocalPoint } from '../layout.js'
import { type CrossingEnd, crossingByNodes, endOf, endOfPassage } from './ends.js'
import { lineOfCut, PointBetween } from './focal-point.js'
import type { AreaGround } from './ground.js'
import type { MarkedArea } from './openings.js'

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
  private readonly doors: CrossingEnd[]
  private readonly recent: CrossingEnd[] = []

  constructor(
    private readonly ground: AreaGround,
    private readonly area: MarkedArea,
  ) {
    const count = area.passages.length
    this.doors = area.passages.map((passage) => endOfPassage(ground, area, passage))
    this.lengths = new Float64Array(count * count)
    for (const cut of area.gaps) this.add(new PointBetween(lineOfCut(cut, ground.lattice.floor), [area, area]))
    const hidden: [number, number][] = []
    this.doors.forEach((from, first) => {
      for (let second = first + 1; second < count; second++) {
        const to = this.doors[second]
        this.setLength(first, second, distanceBetween(from.position, to.position))
        if (!ground.sees(from.eye, to.eye, area.mark)) hidden.push([first, second])
      }
    })
    this.addBends(hidden)
    let mostTurn = 0
    for (const [first, second] of hidden) {
      const [from, to] = [this.doors[first], this.doors[second]]
      const { length, via } = this.byPoints(from, to) ?? crossingByNodes(this.ground, this.area, from, to)
      this.setLength(first, second, length)
      mostTurn = Math.max(mostTurn, turnOf([from.eye, ...via.map(({ position }) => position), to.eye]))
    }
    this.isTortuous = mostTurn > TORTUOUS_TURN
  }

  cross(start: Point, goal: Point): Crossing {
    const from = this.endAt(start)
    const to = this.endAt(goal)
    const straight = distanceBetween(start, goal)
    if (this.ground.sees(from.eye, to.eye, this.area.mark)) return { length: straight, via: NO_BENDS }
    const known = this.byPoints(from, to)
    if (known !== undefined && known.length <= SUSPECT_DETOUR * straight + SMALL_DETOUR * this.ground.lattice.spacing)
      return known
    const found = crossingByNodes(this.ground, this.area, from, to)
    return known !== undefined && known.length <= WORTH_BENDS * found.length ? known : found
  }

  private setLength(first: number, second: number, length: number): void {
    this.lengths[first * this.doors.length + second] = length
    this.lengths[second * this.doors.length + first] = length
  }

  private add(point: FocalPoint): void {
    if (this.points.some(({ position }) => distanceBetween(position, point.position) === 0)) return
    this.points.push(point)
    this.inner.push(endOf(point.position))
  }

  private addBends(hidden: readonly [number, number][]): void {
    const { ground, area } = this

    for (const [first, second] of hidden) {
      const [from, to] = [this.doors[first], this.doors[second]]
      const known = this.byPoints(from, to)?.length ?? Infinity
      if (known <= SURELY_SHORT * distanceBetween(from.position, to.position)) continue
      const { length, via } = crossingByNodes(ground, area, from, to)
      if (WORTH_BENDS * length < known) for (const bend of via) this.add(bend)
    }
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
      sights.push(this.ground.sees(eye, point, this.area.mark) ? distanceBetween(position, point) : Infinity)
    }
    return sights
  }

  /** Dijkstra's algorithm without a queue, as the points are few. */
  private reachOf(end: CrossingEnd): NonNullable<CrossingEnd['reach']> {
    if (end.reach?.lengths.length === this.points.length) return end.reach
    const lengths = [...this.sightsOf(end)]
    const before = lengths.map(() => -1)
    const open = lengths.map((_, point) => point)
    while (open.length > 1) {
      let best = 0
      for (let at = 1; at < open.length; at++) if (lengths[open[at]] < lengths[open[best]]) best = at
      const [point] = open.splice(best, 1)
      if (lengths[point] === Infinity) break
      const sights = this.sightsOf(this.inner[point])
      for (const next of open) {
        if (lengths[point] + sights[next] >= lengths[next]) continue
        lengths[next] = lengths[point] + sights[next]
        before[next] = point
      }
    }
    end.reach = { lengths, before }
    return end.reach
  }

  private endAt({ x, y }: Point): CrossingEnd {
    const isThere = ({ position }: CrossingEnd): boolean => position.x === x && position.y === y
    const known = this.doors.find(isThere) ?? this.recent.find(isThere)
    if (known !== undefined) return known
    if (this.recent.unshift(endOf({ x, y })) > KEPT_ENDS) this.recent.pop()
    return this.recent[0]
  }
}

/** The sum of a line's turns, in radians. */
function turnOf(line: readonly Point[]): number {
  let turn = 0
  for (let at = 2; at < line.length; at++) {
    const [a, b, c] = [line[at - 2], line[at - 1], line[at]]
    const [ux, uy, vx, vy] = [b.x - a.x, b.y - a.y, c.x - b.x, c.y - b.y]
    turn += Math.abs(Math.atan2(ux * vy - uy * vx, ux * vx + uy * vy))
  }
  return turn
}
