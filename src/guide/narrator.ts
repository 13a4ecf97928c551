/**
 * Tells a route as one person would tell another. Doors divide each walk into stretches, and each stretch is a few straight
 * runs. The narrator keeps the way that the visitor faces, and counts doors from the last thing that it said.
 */
import { leastBy } from '../base/arrays.js'
import { distanceBetween, type Point } from '../geometry/point.js'
import { dot, offset } from '../geometry/vectors.js'
import type { Area } from '../mind/layout/areas/area.js'
import type { Leg } from '../search/core/search.js'
import type { Place } from '../world/world.js'
import { compassOf, type Handedness, rightward, sideOf } from './bearings.js'
import { type Building, isWithinRoom, outwardOf } from './building.js'
import { type Run, runsOf, STRAIGHT_ON, squaredTo } from './runs.js'
import { countOf, endsAhead, type Sight, sightsOn } from './sights.js'
import type { StepData } from './step.js'
import { type Crossing, Trail } from './trail.js'

/** In meters: a turn this soon after a door belongs to it, and one this soon before a door is the turn into it. */
const AT_THE_DOOR = 2
/** In meters: how near to a turn its turning or its landmark is. */
const AT_THE_TURN = 3
/** In meters: the shortest run with a landmark, and how far that is from both its ends. */
const LONG_RUN = 12
const MID_RUN = 3
/** More doors than this are hard to count. */
const MOST_COUNTED = 3
/** The cosine of the widest turn that is slight. */
const SLIGHT = 0.55
const LANDMARKS: ReadonlySet<string | undefined> = new Set(['toilets', 'stairs', 'lift', 'landmark'])

type Label = Pick<StepData, 'name' | 'placeKind'>
type Fields = Omit<StepData, 'meters' | 'position'>

export interface Trip {
  readonly points: readonly Point[]
  readonly legs: readonly Leg[]
  /** The places that were asked for, if the ends were given by name. */
  readonly from: Place | undefined
  readonly to: Place | undefined
}

/** With at most `landmarks` steps of the kind `'pass'`. */
export function narrate(building: Building, trip: Trip, landmarks: number): StepData[] {
  const { points, legs } = trip
  const steps: StepData[] = []
  const rides = legs.filter(({ mode }) => mode !== 'walk')
  let unsaid = 0
  for (let at = 0; at <= rides.length; at++) {
    const [before, next] = [rides[at - 1] as Leg | undefined, rides[at] as Leg | undefined]
    const trail = new Trail(building, points.slice(before?.end ?? 0, (next?.start ?? points.length) + 1))
    const floor = next && points[next.end].floor
    const link = next && { mode: next.mode, ...(floor !== points[next.start].floor && { floor }) }
    const last = steps.at(-1)
    const isStayingOn =
      last?.floor !== undefined && link?.floor !== undefined && last.mode === link.mode && isOnLanding(building, trail)
    if (isStayingOn) {
      last.floor = link.floor
      unsaid += trail.length / building.meter
      continue
    }
    const spare = landmarks - steps.filter(({ kind }) => kind === 'pass').length
    const told = new WalkNarrator(building, trail, spare).tell(
      before ? { placeKind: before.mode } : labelOf(trip.from),
      link,
      labelOf(trip.to),
    )
    told[0].meters += unsaid
    unsaid = 0
    steps.push(...told)
  }
  return steps
}

/** Whether a walk between two links is only the way from one flight to the next. */
function isOnLanding(building: Building, trail: Trail): boolean {
  return trail.length < LONG_RUN * building.meter && !trail.crossings.some(({ passage }) => building.isDoor(passage))
}

function labelOf(place: Place | undefined): Label {
  return place === undefined ? {} : { name: place.name, ...(place.kind !== undefined && { placeKind: place.kind }) }
}

/** Tells one walk, from the start or a link to the next link or the goal. */
class WalkNarrator {
  private readonly steps: StepData[] = []
  private readonly hand: Handedness
  private heading: Point | undefined = undefined
  /** How far along the trail the last step was. */
  private said = 0

  constructor(
    private readonly building: Building,
    private readonly trail: Trail,
    private landmarks: number,
  ) {
    this.hand = building.world.state.floorOf(trail.points[0]).frame.yAxis === 'up' ? -1 : 1
  }

  tell(from: Label, link: Pick<StepData, 'mode' | 'floor'> | undefined, to: Label): StepData[] {
    const { building, trail } = this
    const ways = trail.crossings.filter(({ passage }) => !isWithinRoom(passage))
    const gates = ways.filter(({ passage }) => building.isDoor(passage))
    // A room at either end is left or entered by its door, or by its opening if it has no door.
    const [first, last] = [ways.at(0), ways.at(-1)]
    const isRoom = (area: Area): boolean => area.kind === 'room' || area.passages.length <= 2
    const exit =
      first && isRoom(first.from) && (first === gates[0] || !this.isVestibule(0, gates[0]))
        ? first
        : this.isVestibule(0, gates[0])
          ? gates[0]
          : undefined
    const lastGate = gates.at(-1)
    const entry =
      lastGate && lastGate === last && isRoom(lastGate.into)
        ? lastGate
        : this.isVestibule(trail.length, lastGate)
          ? lastGate
          : undefined
    const origin = from.name === undefined && from.placeKind === undefined ? this.labelAt(trail.first) : from
    if (exit !== undefined) this.leave(exit, origin)
    for (const gate of gates) if (gate !== exit && gate.along >= (exit?.along ?? 0)) this.goThrough(gate, origin)
    const goal = to.name === undefined ? this.labelAt(trail.areasBetween(trail.length, trail.length).at(0)) : to
    const door = this.steps.at(-1)
    if (entry === undefined || door?.kind !== 'door') {
      const side = entry === undefined ? this.walkToEnd(origin) : {}
      this.say(trail.length, link ? { kind: 'link', ...link, ...side } : { kind: 'arrive', ...goal, ...side })
    } else if (link) this.say(trail.length, { kind: 'link', ...link })
    else {
      const { side, count, among, through } = door
      this.steps.pop()
      this.said -= door.meters * building.meter
      this.say(trail.length, { kind: 'arrive', ...goal, side, count, ...(among && { among }), through })
    }
    return this.steps
  }

  /** Whether a door is only a few steps from an end of the trail, whatever nooks lie between. */
  private isVestibule(end: number, gate: Crossing | undefined): boolean {
    return gate !== undefined && Math.abs(gate.along - end) < AT_THE_TURN * this.building.meter
  }

  private say(along: number, fields: Fields, position = this.trail.pointAt(along)): void {
    const reached = Math.max(this.said, along)
    this.steps.push({ ...fields, position, meters: (reached - this.said) / this.building.meter })
    this.said = reached
  }

  private labelAt(area: Area | undefined): Label {
    return labelOf(area && this.building.namesOf(area)[0])
  }

  private leave({ passage, from, direction, along }: Crossing, origin: Label): void {
    const { building, trail, hand } = this
    const exits = building
      .roomOf(from)
      .flatMap((area) =>
        area.passages.filter((way) => !isWithinRoom(way) && way !== passage).map((way) => outwardOf(way, area)),
      )
    // The wall that it is in tells it from the others, unless they share that wall.
    const isAloneInWall = exits.every((other) => dot(other, direction) < STRAIGHT_ON)
    const compass = compassOf(isAloneInWall ? direction : offset(trail.points[0], passage.point.position), hand)
    const through = building.isDoor(passage) ? 'door' : 'opening'
    this.say(along, { kind: 'leave', ...origin, through, ...(exits.length > 0 && { compass }) })
    this.heading = direction
  }

  private goThrough(gate: Crossing, origin: Label): void {
    const { building, trail, hand } = this
    const runs = this.runsTo(gate.along)
    const turnIn = runs.at(-1)
    const isTurnIn =
      turnIn !== undefined &&
      turnIn.end - turnIn.start < AT_THE_DOOR * building.meter &&
      dot(turnIn.heading, gate.direction) > SLIGHT
    if (isTurnIn && runs.length > 1) runs.pop()
    let run = this.follow(runs, gate.along, origin, gate.direction)
    if (sideOf(run.heading, gate.direction, hand) === 'behind') {
      // The door is in the wall that the visitor came in by.
      const across = squaredTo(run.heading, offset(trail.pointAt(this.said), gate.passage.point.position))
      if (Math.abs(dot(across, run.heading)) < SLIGHT)
        run = this.follow([{ ...run, heading: across }], gate.along, origin, across)
    }
    const sights = this.sightsAfterLandmark(run, gate)
    const wanted = sights.find(({ passage }) => passage === gate.passage) as Sight
    const isRoom = gate.into.kind === 'room' || gate.into.passages.length <= 2
    this.say(gate.along, {
      kind: 'door',
      ...(isRoom && this.labelAt(gate.into)),
      side: wanted.side,
      ...countOf(sights, wanted, building.meter),
      through: 'door',
    })
    const square = squaredTo(run.heading, gate.direction)
    this.heading = dot(square, gate.direction) > STRAIGHT_ON ? square : gate.direction
  }

  /** To a goal or a link that has no door of its own. Returns the side that it is on. */
  private walkToEnd(origin: Label): Pick<StepData, 'side'> {
    const { trail, building } = this
    const runs = this.runsTo(trail.length)
    if (runs.length === 0) return {}
    const tail = runs[runs.length - 1]
    const isAside = runs.length > 1 && tail.end - tail.start < AT_THE_TURN * building.meter
    if (isAside) runs.pop()
    const run = this.follow(runs, trail.length, origin, tail.heading)
    this.sightsAfterLandmark(run)
    return { side: isAside ? sideOf(run.heading, tail.heading, this.hand) : 'ahead' }
  }

  private runsTo(end: number): Run[] {
    const runs = runsOf(this.building, this.trail, this.said, end, this.heading)
    const isStepOut =
      runs.length > 1 &&
      this.heading !== undefined &&
      dot(runs[0].heading, this.heading) > STRAIGHT_ON &&
      runs[0].end - this.said < AT_THE_DOOR * this.building.meter
    return isStepOut ? runs.slice(1) : runs
  }

  /** Tells the turns onto each run, and returns the last. `toward` is the way to face if there is none. */
  private follow(runs: readonly Run[], end: number, origin: Label, toward: Point): Run {
    const { hand } = this
    if (this.heading === undefined) {
      this.heading = runs[0]?.heading ?? toward
      this.say(0, { kind: 'start', ...origin, compass: compassOf(this.heading, hand) })
    }
    let before: Run = { start: this.said, end, heading: this.heading }
    for (const [at, run] of runs.entries()) {
      const last = this.steps[this.steps.length - 1]
      if (dot(before.heading, run.heading) <= STRAIGHT_ON) {
        const side = rightward(before.heading, run.heading, hand) > 0 ? 'right' : 'left'
        if (at === 0 && (last.kind === 'leave' || last.kind === 'door') && last.turn === undefined) last.turn = side
        else this.turn({ ...before, end: run.start }, run, side)
      }
      before = run
    }
    this.heading = before.heading
    return before
  }

  private turn(before: Run, run: Run, side: 'left' | 'right'): void {
    const { building, trail } = this
    const { meter } = building
    const corner = trail.pointAt(run.start)
    const cosine = dot(before.heading, run.heading)
    const near = trail.crossings.filter(
      ({ passage, along, direction }) =>
        !isWithinRoom(passage) &&
        !building.isDoor(passage) &&
        Math.abs(along - run.start) < AT_THE_TURN * meter &&
        sideOf(before.heading, direction, this.hand) === side,
    )
    const turning = near.length > 0 ? leastBy(near, ({ along }) => Math.abs(along - run.start)) : undefined
    const sights = this.sightsAfterLandmark(before, turning)
    const wanted = sights.find(({ passage }) => passage === turning?.passage)
    const fields: Fields = {
      kind: 'turn',
      side: cosine < -STRAIGHT_ON ? 'behind' : side,
      ...(cosine > SLIGHT && { slight: true }),
    }
    const justPassed = sights.findLast(
      ({ isDoor, side: own, passage, along }) =>
        isDoor &&
        (own === 'left' || own === 'right') &&
        along < run.start - meter / 2 &&
        distanceBetween(passage.point.position, corner) < AT_THE_TURN * meter,
    )
    if (cosine <= SLIGHT && endsAhead(building, corner, before.heading)) fields.atEnd = true
    else if (wanted !== undefined) Object.assign(fields, countOf(sights, wanted, meter), { through: 'opening' })
    else Object.assign(fields, this.labelAt(justPassed?.beyond))
    this.say(run.start, fields)
  }

  /** Names a landmark on a long run if it may, and returns the sights that come after that. */
  private sightsAfterLandmark(run: Run, exit?: Crossing): Sight[] {
    const { building, trail } = this
    const { meter } = building
    const sights = sightsOn(building, trail, run, this.hand, exit?.passage)
    if (this.landmarks <= 0 || run.end - run.start < LONG_RUN * meter) return sights
    const wanted = sights.find(({ passage }) => passage === exit?.passage)
    const nameOf = ({ beyond }: Sight): string | undefined => this.labelAt(beyond).name
    const named = sights.filter(
      (sight) =>
        sight.isDoor &&
        (sight.side === 'left' || sight.side === 'right') &&
        sight.along > run.start + MID_RUN * meter &&
        sight.along < run.end - MID_RUN * meter &&
        nameOf(sight) !== undefined &&
        // A room with two doors would leave it open which one to count from.
        sights.every((other) => other === sight || other.beyond !== sight.beyond),
    )
    const amenity = named.findLast(({ beyond }) => LANDMARKS.has(this.labelAt(beyond).placeKind))
    const countAfter = (sight: Sight | undefined): number =>
      wanted === undefined ? 0 : countOf(after(sight), wanted, meter).count
    const after = (sight: Sight | undefined): Sight[] =>
      sights.filter((other) => other === wanted || sight === undefined || other.ahead > sight.ahead + meter / 2)
    const landmark = countAfter(amenity) > MOST_COUNTED ? named.at(-1) : amenity
    if (landmark === undefined) return sights
    this.landmarks--
    this.say(landmark.along, { kind: 'pass', ...this.labelAt(landmark.beyond), side: landmark.side })
    return after(landmark)
  }
}
