/**
 * Where an agent goes: a depth-first search that many share through the markers (Tarry, 1895; Brass, Cabrera-Mora,
 * Gasparri and Xiao, 2011). Each marker but the first hangs on the arrow that its maker came from, so they form a tree. An
 * arrow turns red when it ends in a dead end, closes a loop, or leads to a marker whose own arrows are all red. The arrows
 * on the way to the goal therefore stay yellow, and in the end nothing else is left to take.
 */
import { hypot } from '../../../base/math.js'
import { pickFrom, type Random } from '../../../base/random.js'
import type { Point } from '../../../geometry/point.js'
import { arrowAlong, isOnWaysOf } from './junction.js'
import { LoopWatch } from './loop-watch.js'
import {
  type Arrow,
  type ArrowName,
  gapBetween,
  isSameArrow,
  type Lookout,
  type MarkedWaypoint,
  type Marker,
} from './marker.js'
import type { Bead } from './passages.js'
import { arrowsOutOf, type Scout } from './scout.js'
import type { Senses } from './senses.js'

/** Each look on the way to the first marker gains room, so a few are enough. */
const MOST_FIRST_LOOKS = 24
/** In clearances of a marker: how far an agent must have gone before it can be said to come back. */
const AWAY = 1.5

/** A way to walk. */
export interface SwarmLeg {
  readonly way: readonly MarkedWaypoint[]
  /** A lookout needs only to be near, as does the marker that it came from. A junction must be entered, and the goal stepped on. */
  readonly endsAt: 'lookout' | 'origin' | 'junction' | 'goal'
  /** Whether it starts along an arrow, or with a turn about. Otherwise the agent just goes on. */
  readonly setsOff: boolean
  /** Whether it was only seen and never walked, so that a gap on it may prove too narrow. */
  readonly isUntried: boolean
}

/** Yields each leg, and goes on when the agent is at its end or is stuck. It is told how many waypoints were left. */
export type SwarmJourney<Result> = Generator<SwarmLeg, Result, number>

/** The last stretch of an agent that has arrived: from an arrow, or from the start. */
export interface Arrival {
  readonly from: ArrowName | undefined
  readonly trail: readonly MarkedWaypoint[]
}

type StretchEnd = Marker | 'goal' | 'dead-end'

export class SwarmExplorer {
  /** Arrows that it knows to be of no use, and will turn red when it next stands by them. */
  private readonly useless = new Map<number, number[]>()
  private trail: MarkedWaypoint[]

  constructor(
    private readonly senses: Senses,
    private readonly scout: Scout,
    private readonly random: Random,
    /** The way from the start to the first marker. It ends where the agent is. */
    readonly firstTrail: MarkedWaypoint[],
  ) {
    this.trail = firstTrail
  }

  /** Ends with `undefined` if all that can be reached is explored. */
  *live(): SwarmJourney<Arrival | undefined> {
    const first = yield* this.findFirstMarker()
    if (first === 'goal') return { from: undefined, trail: this.trail }
    for (let marker = first; ; ) {
      for (const arrow of this.useless.get(marker.id) ?? []) marker.arrows[arrow].color = 'red'
      this.useless.delete(marker.id)
      const arrow = this.choose(marker)
      if (arrow === undefined) {
        if (marker.parent === undefined) return undefined
        marker = yield* this.goBack(marker.arrows[0].way, marker.parent)
        continue
      }
      const from = { marker: marker.id, arrow: marker.arrows.indexOf(arrow) }
      const end = yield* this.follow(marker, arrow, from)
      if (end === 'goal') return { from, trail: this.trail }
      const goesOn = end !== 'dead-end' && (isSameArrow(end.parent, from) || this.closeLoop(end, from))
      marker = goesOn ? end : yield* this.goBack(this.trail.toReversed(), from)
    }
  }

  /** Green first, and else the yellow that the fewest have taken. */
  private choose({ arrows }: Marker): Arrow | undefined {
    let least: Arrow[] = []
    for (const arrow of arrows) {
      if (arrow.color === 'red' || arrow.lookout === undefined) continue
      if (least.length === 0 || arrow.takers < least[0].takers) least = [arrow]
      else if (arrow.takers === least[0].takers) least.push(arrow)
    }
    if (least.length === 0) return undefined
    const arrow = pickFrom(least, this.random)
    arrow.color = 'yellow'
    if (arrow.takers++ === 0) arrow.openedAt = this.senses.now()
    return arrow
  }

  private *findFirstMarker(): SwarmJourney<Marker | 'goal'> {
    const { senses, scout, trail } = this
    for (let looks = 1; ; looks++) {
      const { way, lookout } = scout.findMiddle(senses, trail[trail.length - 1], looks >= MOST_FIRST_LOOKS)
      yield this.noted(way, { setsOff: true, endsAt: 'lookout' })
      if (lookout === undefined) continue
      const { layout, toGoal } = scout.survey(senses, lookout, true)
      if (toGoal !== undefined && (yield* this.land(toGoal))) return 'goal'
      if (layout.kind === 'junction')
        return senses.markerAt(lookout, () => true) ?? this.putMarker(layout.root, undefined)
    }
  }

  private *follow(origin: Marker, arrow: Arrow, from: ArrowName): SwarmJourney<StretchEnd> {
    const { senses, scout } = this
    this.trail = [origin]
    let { way } = arrow
    let lookout = arrow.lookout as Lookout
    let isAway = false
    let spot: MarkedWaypoint = origin
    const isOther = (marker: Marker): boolean => (isAway || marker !== origin) && isOnWaysOf(marker, spot)
    // A marker placed since the arrow was first taken could stop some of its takers short, so it counts only at a junction.
    // So does a newer one beside the origin, which has left the forks between them to the origin's arrows.
    const stopsAll = (marker: Marker): boolean =>
      marker.placedAt < (isAway ? arrow.openedAt : origin.placedAt) && isOther(marker)
    const loop = new LoopWatch()
    for (;;) {
      for (let at = 0; at < way.length; at++) {
        spot = way[at]
        isAway ||= hypot(spot.x - origin.x, spot.y - origin.y) > AWAY * origin.clearance
        const met = senses.markerAt(spot, stopsAll)
        if (met !== undefined) return yield* this.enter(met, way.slice(0, at + 1), from)
      }
      if (
        this.fellShort(yield this.noted(way, { setsOff: way === arrow.way, endsAt: 'lookout' })) ||
        loop.closesAt(lookout, way)
      )
        return 'dead-end'
      if (way[way.length - 1].isSpent) return 'dead-end'
      const { layout, toGoal } = scout.survey(senses, lookout)
      if (toGoal !== undefined && (yield* this.land(toGoal))) return 'goal'
      if (layout.kind === 'dead-end') return 'dead-end'
      if (layout.kind === 'junction') return yield* this.mark(layout.root, from, isOther)
      way = layout.way
      lookout = layout.lookout
    }
  }

  /** Steps into a junction that it has recognized, and marks it unless that is done. */
  private *mark(root: Bead, from: ArrowName, isOther: (marker: Marker) => boolean): SwarmJourney<StretchEnd> {
    const middle = { x: root.x, y: root.y, clearance: root.radius }
    if ((yield { way: [middle], setsOff: false, endsAt: 'junction', isUntried: true }) > 0) return 'dead-end'
    const child = this.senses.markerAt(middle, ({ parent }) => isSameArrow(parent, from))
    if (child !== undefined && gapBetween(child, middle) === 0) return child
    const met = this.senses.markerAt(middle, isOther)
    return met === undefined ? this.putMarker(root, from) : yield* this.enter(met, [], from)
  }

  /** Says whether the agent got to the goal, or as near as a wall beside the goal lets it. If not, it comes back. */
  private *land(way: readonly MarkedWaypoint[]): SwarmJourney<boolean> {
    const { trail } = this
    const lookout = trail.length - 1
    const isShort = this.fellShort(yield this.noted(way, { setsOff: true, endsAt: 'goal' }))
    if (this.scout.isBesideGoal(this.senses)) {
      if (isShort) trail.push(this.here())
      return true
    }
    yield { way: trail.slice(lookout).reverse(), setsOff: true, endsAt: 'lookout', isUntried: false }
    trail.length = lookout + 1
    return false
  }

  private here(): MarkedWaypoint {
    return { x: this.senses.x, y: this.senses.y, clearance: this.firstTrail[0].clearance }
  }

  /** Walks into a marker's junction, and writes on it where from. */
  private *enter(marker: Marker, way: readonly MarkedWaypoint[], from: ArrowName): SwarmJourney<StretchEnd> {
    if (this.fellShort(yield this.noted([...way, marker], { setsOff: this.trail.length === 1, endsAt: 'junction' })))
      return 'dead-end'
    if (!marker.walks.some((walk) => isSameArrow(walk.from, from)))
      marker.walks.push({ from, by: arrowAlong(marker, this.trail), trail: this.trail })
    return marker
  }

  /** Says whether the agent should stay at the marker where the loop has closed, and not walk back to tell of it. */
  private closeLoop(marker: Marker, from: ArrowName): boolean {
    const by: Arrow | undefined = marker.arrows[arrowAlong(marker, this.trail)]
    if (by?.color === 'green') by.color = 'red'
    if (marker.id !== from.marker && !marker.arrows.some(({ color }) => color === 'green')) return false
    this.remember(from)
    return true
  }

  private *goBack(way: readonly MarkedWaypoint[], to: ArrowName): SwarmJourney<Marker> {
    yield { way, setsOff: true, endsAt: 'origin', isUntried: false }
    this.remember(to)
    return this.senses.markerAt(way[way.length - 1], ({ id }) => id === to.marker) as Marker
  }

  private remember({ marker, arrow }: ArrowName): void {
    this.useless.set(marker, [...(this.useless.get(marker) ?? []), arrow])
  }

  private putMarker(root: Bead, parent: ArrowName | undefined): Marker {
    const { senses, trail } = this
    const isTaken = (point: Point): boolean =>
      senses.markerAt(point, (other) => other.id !== parent?.marker && isOnWaysOf(other, point)) !== undefined
    const arrows = arrowsOutOf(root, isTaken)
    if (parent !== undefined)
      arrows.unshift({ color: 'yellow', way: trail.toReversed(), lookout: undefined, takers: 0, openedAt: Infinity })
    const walks = parent === undefined ? [] : [{ from: parent, by: 0, trail }]
    return senses.putMarker({ x: root.x, y: root.y, clearance: root.radius, arrows, parent, walks })
  }

  private noted(way: readonly MarkedWaypoint[], { setsOff, endsAt }: Pick<SwarmLeg, 'setsOff' | 'endsAt'>): SwarmLeg {
    for (const point of way) this.trail.push(point)
    return { way, setsOff, endsAt, isUntried: endsAt === 'goal' || this.trail !== this.firstTrail }
  }

  /** Takes the waypoints that the agent did not get to off its trail, and says whether there were any. */
  private fellShort(left: number): boolean {
    if (left > 0) this.trail.length -= left
    return left > 0
  }
}
