/** Tells a route as one person would tell another: walk by walk, and no more than can be kept in mind. */
import type { Point } from '../geometry/point.js'
import type { Leg } from '../search/core/search.js'
import type { Place } from '../world/world.js'
import { type Building, labelOfPlace } from './building.js'
import type { StepData } from './step.js'
import { GuideTrail } from './trail.js'
import { WalkNarrator } from './walk-narrator.js'

/** What a visitor can keep in mind: so many steps, and one more for each so many meters. */
const FEW_STEPS = 5
const METERS_A_STEP = 10
/** In meters: a turn this soon is told with the step before if need be, and one sooner still is surely the first. */
const SOON = 6
const NO_ROOM_FOR_ANOTHER = 4
/** In meters: the longest walk between two links that is only the way from one flight to the next. */
const LONGEST_LANDING = 12

export interface NarratedTrip {
  readonly points: readonly Point[]
  readonly legs: readonly Leg[]
  /** In world units. */
  readonly length: number
  /** The places that were asked for, if the ends were given by name. */
  readonly from: Place | undefined
  readonly to: Place | undefined
}

/** Landmarks are told as far as the other steps leave room for them. No step is left out that a visitor needs. */
export function narrate(building: Building, trip: NarratedTrip): StepData[] {
  const most = FEW_STEPS + Math.floor(trip.length / building.meter / METERS_A_STEP)
  let steps = stepsOf(building, trip, Infinity)
  const needed = steps.filter(({ kind }) => kind !== 'pass').length
  if (steps.length > Math.max(most, needed)) steps = stepsOf(building, trip, most - needed)
  for (const join of [withoutTheObvious, doorWithLink, withNextTurn, twoDoors]) {
    for (let at = steps.length - 2; at >= 0 && steps.length > most; at--) {
      const joined = join(steps[at], steps[at + 1])
      if (joined === undefined) continue
      const unsaid = steps[at].meters + steps[at + 1].meters - joined.meters
      steps.splice(at, 2, joined)
      if (unsaid > 0) steps[at + 1].meters += unsaid
    }
  }
  return steps
}

function doorWithLink(step: StepData, next: StepData): StepData | undefined {
  if (step.kind !== 'door' || step.turn || step.next || next.kind !== 'link' || next.side !== undefined)
    return undefined
  const { name, placeKind, ...door } = step
  return { ...door, ...next, meters: step.meters + next.meters }
}

function withNextTurn(
  step: StepData,
  { kind, side, meters, count, atEnd, slight, sharp, next }: StepData,
): StepData | undefined {
  const isFirstTurning =
    kind === 'turn' && !slight && !sharp && !next && (count === 1 || atEnd || meters < NO_ROOM_FOR_ANOTHER)
  const isFree = step.next === undefined && step.kind !== 'link' && step.kind !== 'pass'
  return isFree && isFirstTurning && meters < SOON && (side === 'left' || side === 'right')
    ? { ...step, next: side }
    : undefined
}

function twoDoors(step: StepData, next: StepData): StepData | undefined {
  const isOnlyAhead = ({ side, through, among, across }: StepData): boolean =>
    side === 'ahead' && through === 'door' && !among && !across
  return step.kind === 'door' && !step.turn && !step.next && isOnlyAhead(step) && isOnlyAhead(next)
    ? { ...next, doors: (next.doors ?? 1) + 1, meters: step.meters + next.meters }
    : undefined
}

/** A bend of the corridor, or a door across it, unless something is counted from there. */
function withoutTheObvious(step: StepData, next: StepData): StepData | undefined {
  const isAcross = step.kind === 'door' && step.side === 'ahead' && !step.among && !step.turn && !step.across
  const isBend = step.slight === true && step.count === undefined
  const isCounted = next.across || (next.count !== undefined && next.side !== 'ahead' && next.after === undefined)
  // A visitor would take an untold door for the end of the way, or for the one that is meant.
  const misleads =
    isAcross && (next.atEnd || next.kind === 'link' || (next.side === 'ahead' && next.through !== undefined))
  return (isAcross || isBend) && !isCounted && !misleads && !step.next
    ? { ...next, meters: step.meters + next.meters }
    : undefined
}

function stepsOf(building: Building, { points, legs, from, to }: NarratedTrip, landmarks: number): StepData[] {
  const steps: StepData[] = []
  const rides = legs.filter(({ mode }) => mode !== 'walk')
  let unsaid = 0
  for (let at = 0; at <= rides.length; at++) {
    const [before, next] = [rides[at - 1] as Leg | undefined, rides.at(at)]
    const trail = new GuideTrail(building, points.slice(before?.end ?? 0, (next?.start ?? points.length) + 1))
    const floor = next && points[next.end].floor !== points[next.start].floor ? points[next.end].floor : undefined
    const last = steps.at(-1)
    if (last?.floor !== undefined && floor !== undefined && last.mode === next?.mode && isLanding(building, trail)) {
      last.floor = floor
      unsaid += trail.length / building.meter
      continue
    }
    const origin = before === undefined ? labelOfPlace(from) : { placeKind: before.mode }
    const spare = landmarks - steps.filter(({ kind }) => kind === 'pass').length
    const told = new WalkNarrator(building, trail, origin, spare).tell(
      next === undefined
        ? { kind: 'arrive', ...labelOfPlace(to) }
        : { kind: 'link', mode: next.mode, ...(floor !== undefined && { floor }) },
    ).steps
    told[0].meters += unsaid
    unsaid = 0
    steps.push(...told)
  }
  return steps
}

function isLanding(building: Building, trail: GuideTrail): boolean {
  return (
    trail.length < LONGEST_LANDING * building.meter && !trail.crossings.some(({ passage }) => building.isDoor(passage))
  )
}
