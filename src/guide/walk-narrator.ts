/**
 * Tells one walk, from the start or a link to the next link or the goal. Doors divide it into stretches, and each stretch is
 * a few straight runs. The narrator keeps the way that the visitor faces, and counts doors from the last thing that it said.
 */

import { compassOf, type Handedness } from '../geometry/compass.js'
import type { Point } from '../geometry/point.js'
import { dot, headingOf, offset } from '../geometry/vectors.js'
import { otherSide } from '../mind/districts.js'
import { sideOf, turnOf } from './bearings.js'
import { type Building, isRoomLike, isSameWay, outwardOf, type RoomExit, waysOut } from './building.js'
import { hallsOn, wayOutOf } from './halls.js'
import { landmarkOn } from './landmarks.js'
import { type Run, runsOf, SLIGHT, STRAIGHT_ON, squaredTo } from './runs.js'
import { countOf, type Sight, sightsFrom, sightsOn } from './sights.js'
import type { Label, StepData } from './step.js'
import { isPocket, thresholdsOf } from './thresholds.js'
import type { GuideTrail, TrailCrossing } from './trail.js'
import { cueOf } from './turns.js'

/** In meters: a run this short just after a door is the step out of it, and one just before is the step into it. */
const AT_THE_DOOR = 2
/** In meters. */
const SIDESTEP = 1.5
/** In meters: a goal this near to the last run is beside it. */
const BESIDE = 3
/** In meters: a spot farther than this from the door of its room is not found by entering. */
const FAR_INSIDE = 10

type StepFields = Omit<StepData, 'meters' | 'position'>

export class WalkNarrator {
  readonly steps: StepData[] = []
  private readonly hand: Handedness
  private heading: Point | undefined = undefined
  /** How far along the trail the last step was. */
  private said = 0

  /** It names at most so many landmarks. */
  constructor(
    private readonly building: Building,
    private readonly trail: GuideTrail,
    private readonly origin: Label,
    private landmarks: number,
  ) {
    this.hand = building.world.state.floorOf(trail.points[0]).frame.yAxis === 'up' ? -1 : 1
  }

  /** `end` is the link or the arrival. */
  tell(end: StepFields): this {
    const { building, trail, origin, steps } = this
    const { exit, doors, endsBehindDoor } = thresholdsOf(building, trail, {
      isFromNamedRoom: origin.name !== undefined,
      isFromStairs: origin.placeKind === 'stairs',
      isToStairs: (end.mode ?? end.placeKind) === 'stairs',
    })
    if (exit !== undefined) this.leave(exit)
    const halls = hallsOn(building, trail)
    // What a walk does behind its last door is not told.
    const last = endsBehindDoor ? (doors.at(-1)?.along ?? 0) : Infinity
    for (const way of trail.crossings) {
      const entry = halls.get(way)
      if (entry !== undefined && entry.along >= this.said && way.along <= last) this.cross(entry, way)
      else if (doors.includes(way)) this.goThrough(way)
    }
    const door = steps.at(-1)
    const entry = doors.at(-1) ?? exit
    if (!endsBehindDoor || door === undefined || entry === undefined || this.isFarInside(entry, end)) {
      const side = this.walkToEnd()
      this.say(trail.length, { ...end, ...side })
    } else if (door.kind === 'leave')
      this.say(trail.length, {
        ...building.labelOf(end.kind === 'arrive' && end.name === undefined ? entry.into : undefined),
        ...end,
      })
    else if (end.kind === 'link') {
      door.placeKind = end.mode
      this.say(trail.length, end)
    } else {
      // The door and the arrival are one step.
      const meters = door.meters + (trail.length - this.said) / building.meter
      const { name, placeKind, ...way } = door
      steps[steps.length - 1] = {
        ...(end.name === undefined ? door : way),
        ...end,
        position: trail.pointAt(trail.length),
        meters,
      }
    }
    return this
  }

  private isFarInside({ along, into }: TrailCrossing, { name }: StepFields): boolean {
    const { building, trail } = this
    // Past a first room's door, any ground may be a corridor.
    const far = this.steps.at(-1)?.kind === 'leave' ? BESIDE : FAR_INSIDE
    return trail.length - along > far * building.meter && (name === undefined || name !== building.labelOf(into).name)
  }

  private say(along: number, fields: StepFields): void {
    const reached = Math.max(this.said, along)
    this.steps.push({
      ...fields,
      position: this.trail.pointAt(reached),
      meters: (reached - this.said) / this.building.meter,
    })
    this.said = reached
  }

  private leave({ passage, from, into, direction, along }: TrailCrossing): void {
    const { building, trail, hand } = this
    const isFlight = (other: RoomExit): boolean =>
      this.origin.placeKind === 'stairs' &&
      !building.isDoor(other.passage) &&
      isPocket(building, [otherSide(other.passage, other.area)])
    const inside = new Set([from, ...trail.areasBetween(0, along)].flatMap((area) => building.roomOf(area)))
    inside.delete(into)
    const others = waysOut(inside).filter(
      (other) =>
        !isSameWay(passage, other.passage) && !inside.has(otherSide(other.passage, other.area)) && !isFlight(other),
    )
    const inItsWall = others.filter(
      (other) =>
        building.areAlike(other.passage, passage) && dot(outwardOf(other.passage, other.area), direction) > STRAIGHT_ON,
    )
    // Doors in one wall are counted from the left, as one faces them.
    const toLeft = inItsWall.filter(
      (other) => turnOf(direction, offset(passage.point.position, other.passage.point.position), hand) === 'left',
    )
    this.say(along, {
      kind: 'leave',
      ...(this.origin.name === undefined && building.labelOf(trail.first)),
      ...this.origin,
      through: building.isDoor(passage) ? 'door' : 'opening',
      ...(others.length > 0 && { compass: compassOf(direction, hand) }),
      ...(inItsWall.length > 0 && { count: toLeft.length + 1, among: inItsWall.length + 1 }),
    })
    this.heading = direction
  }

  private goThrough(door: TrailCrossing): void {
    const { building, trail, hand } = this
    const { along, direction, into, passage } = door
    const runs = this.runsTo(along, door)
    const last = runs[runs.length - 1]
    const isShort = (most: number): boolean => runs.length > 1 && last.end - last.start < most * building.meter
    const facesDoor = (run: Run): boolean => dot(run.heading, direction) > STRAIGHT_ON
    const passesDoor = (run: Run): boolean => Math.abs(dot(run.heading, direction)) < SLIGHT
    // A door that is only a step to one side of the way's end is ahead, and one a few steps off the way is beside it.
    if (isShort(SIDESTEP) && facesDoor(runs[runs.length - 2])) runs.pop()
    else if (isShort(BESIDE) && facesDoor(last) && passesDoor(runs[runs.length - 2]) && this.seesFrom(last.start, door))
      runs.pop()
    let run = this.follow(runs, along, direction)
    if (sideOf(run.heading, direction, hand) === 'behind') {
      // The door is in the wall that the visitor came in by.
      const across = squaredTo(run.heading, headingOf(trail.pointAt(this.said), passage.point.position))
      if (Math.abs(dot(across, run.heading)) < SLIGHT) run = this.follow([{ ...run, heading: across }], along, across)
    }
    const { sights, wanted } = this.lookAlong({ ...run, end: along }, door)
    const { side } = wanted as Sight
    const label = building.labelOf(isRoomLike(into) ? into : undefined)
    this.say(along, {
      kind: 'door',
      ...label,
      side,
      ...countOf(building, sights, wanted as Sight),
      through: building.isDoor(passage) ? 'door' : 'opening',
    })
    // A door's line can be a little askew, where its jambs are not alike.
    const square = squaredTo(run.heading, direction)
    this.heading = dot(square, direction) > STRAIGHT_ON ? square : direction
  }

  private seesFrom(along: number, { passage: { point } }: TrailCrossing): boolean {
    const { x, y } = this.trail.pointAt(along)
    return this.building.wallsAt(point.position).sees(x, y, point.position.x, point.position.y)
  }

  private cross(entry: TrailCrossing, exit: TrailCrossing): void {
    const { building, hand } = this
    const runs = this.runsTo(entry.along)
    const facing = runs.at(-1)?.heading ?? this.heading
    if (entry.along > this.said && facing && dot(facing, entry.direction) < SLIGHT) this.goThrough(entry)
    else this.follow(runs, entry.along, entry.direction)
    const heading = this.heading as Point
    const isDoor = building.isDoor(exit.passage)
    this.say(exit.along, {
      kind: 'door',
      ...building.labelOf(isDoor && isRoomLike(exit.into) ? exit.into : undefined),
      across: building.labelOf(exit.from).name ?? true,
      ...wayOutOf(building, exit, heading, hand),
      through: isDoor ? 'door' : 'opening',
    })
    this.heading = squaredTo(heading, exit.direction)
  }

  /** To a goal or a link that has no door of its own. Returns the side that it is on. */
  private walkToEnd(): Pick<StepData, 'side'> {
    const { trail, building } = this
    const runs = this.runsTo(trail.length)
    const tail = runs.at(-1)
    if (tail === undefined) return {}
    const isAside = runs.length > 1 && tail.end - tail.start < BESIDE * building.meter
    if (isAside) runs.pop()
    const run = this.follow(runs, trail.length, tail.heading)
    this.lookAlong(run)
    return { side: isAside ? sideOf(run.heading, tail.heading, this.hand) : 'ahead' }
  }

  /** Without the step out of the last door, and the step into the next. */
  private runsTo(end: number, door?: TrailCrossing): Run[] {
    const { building, trail, heading, said } = this
    const isStep = (from: number, to: number, direction: Point | undefined): boolean =>
      direction !== undefined &&
      to - from < AT_THE_DOOR * building.meter &&
      dot(headingOf(trail.pointAt(from), trail.pointAt(to)), direction) > STRAIGHT_ON
    const marks = trail.marksBetween(said, end)
    while (marks.length > 2 && isStep(said, marks[1], heading)) marks.shift()
    while (marks.length > 2 && isStep(marks[marks.length - 2], end, door?.direction)) marks.pop()
    const runs = runsOf(building, trail, marks[0], marks[marks.length - 1], heading)
    if (runs.length < 2) return runs
    const [first, second] = runs
    const isWithin = (most: number): boolean => first.end - first.start < most * building.meter
    const isFalseStart = heading
      ? isWithin(SIDESTEP) && dot(second.heading, heading) > STRAIGHT_ON
      : isWithin(dot(first.heading, second.heading) > SLIGHT ? BESIDE : AT_THE_DOOR)
    return isFalseStart ? runs.slice(1) : runs
  }

  /** Tells the turns onto each run, and returns the last. `toward` is the way to start if there is none. */
  private follow(runs: readonly Run[], end: number, toward: Point): Run {
    const { hand, steps } = this
    if (this.heading === undefined) {
      this.heading = runs[0]?.heading ?? toward
      this.say(0, { kind: 'start', ...this.origin, compass: compassOf(this.heading, hand) })
    }
    let before: Run = { start: this.said, end, heading: this.heading }
    for (const [at, run] of runs.entries()) {
      const last = steps[steps.length - 1]
      if (dot(before.heading, run.heading) <= STRAIGHT_ON) {
        if (at === 0 && last.through !== undefined && last.turn === undefined)
          last.turn = turnOf(before.heading, run.heading, hand)
        else this.turn({ ...before, end: run.start }, run)
      }
      before = { ...run, start: this.said }
    }
    this.heading = before.heading
    return before
  }

  private turn(before: Run, run: Run): void {
    const { building, trail, hand } = this
    const { sights } = this.lookAlong(before)
    const cue = cueOf(building, trail, { ...before, start: Math.max(before.start, this.said) }, run, sights)
    // The two arms of a U-turn face opposite ways, so only where the second lies tells the side.
    const toward = cue.sharp ? offset(trail.pointAt(before.start), trail.pointAt(run.end)) : run.heading
    this.say(run.start, { kind: 'turn', side: turnOf(before.heading, toward, hand), ...cue })
  }

  /** Names a landmark on a run if it may. Returns the sights that come after that, and the one that is the way on. */
  private lookAlong(run: Run, exit?: TrailCrossing): { sights: Sight[]; wanted: Sight | undefined } {
    const { building, trail } = this
    let sights = sightsOn(building, trail, run, this.hand, exit)
    const wantedOf = (): Sight | undefined => sights.find(({ passage }) => passage === exit?.passage)
    const landmark = this.landmarks > 0 ? landmarkOn(building, run, sights) : undefined
    if (landmark !== undefined) {
      this.landmarks--
      this.say(landmark.along, { kind: 'pass', ...building.labelOf(landmark.beyond), side: landmark.side })
      sights = sightsFrom(landmark, sights, wantedOf(), building.meter)
    }
    return { sights, wanted: wantedOf() }
  }
}
