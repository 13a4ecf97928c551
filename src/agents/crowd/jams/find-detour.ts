/** A quicker way than a body's own, for when others stand or queue on that. It joins the old path again far ahead. */
import { spreadShare } from '../../../base/even-spread.js'
import { distanceBetween, lengthOf, type Point } from '../../../geometry/point.js'
import { between } from '../../../geometry/vectors.js'
import { isFixed } from '../bodies.js'
import type { CrowdState } from '../crowd-state.js'
import { nearestOf, pointInReach } from '../guidance/homes.js'
import type { WaypointPath } from '../guidance/path.js'
import type { Member } from '../member.js'
import { type RoadmapGoal, SPACING } from './roadmap.js'
import type { JamSurroundings } from './surroundings.js'
import { TOUCHING, Track } from './track.js'

/** In radii, and in spots: how far ahead a detour joins the path, and how much ground is searched for it. */
const HORIZON = 120
const MOST_NODES = 12_000
/** A detour must save so many seconds, and a share of the time that the other bodies cost. */
const LEAST_SAVING = 1
/** That share differs from body to body, or a whole queue would leave for the other door at once. */
const LEAST_SHARE = 0.25
const MOST_SHARE = 0.65
/** A spot that is slower than this is taken. */
const TAKEN = 3
/** An estimate this many times too high finds a good way after far fewer nodes than the best one. */
const GREED = 1.1
/** In checks: how long it is slow against a post before its own way counts as shut. */
const CAUGHT = 4
/** As a share of `within`: how far inside its range a detour ends. */
const INSIDE = 0.999

/** What a search for a detour is to find. */
export interface DetourRequest {
  /** Any of these will do, or any spot `within` reach of one. They end its path if that `isWhole`, and else it goes on at `next`. */
  readonly ends: readonly Point[]
  readonly within: number
  readonly isWhole: boolean
  readonly next: number
  /** Whether bodies that cannot be pushed shut its own way. */
  readonly isShut: boolean
  readonly mostCost: number
  readonly mostNodes: number
}

/** `undefined` if no detour could be worth it. `growth` is how many times the usual ground is searched. */
export function requestDetour(
  crowdState: CrowdState,
  surroundings: JamSurroundings,
  path: WaypointPath,
  growth: number,
): DetourRequest | undefined {
  const { radius, member } = surroundings
  const track = new Track(crowdState, member, { path, at: member.at }, growth * HORIZON * radius)
  const within = track.isWhole && member.isOnLastWalk ? member.within : 0
  const ends = endsOf(crowdState, member, track)
  const own = within > 0 ? upTo(track.points, ends, within) : track.points
  const cost = isCaught(crowdState, member)
    ? Infinity
    : own.reduce((sum, point, at) => (at > 0 ? sum + surroundings.costOf(own[at - 1], point) : 0), 0)
  const length = lengthOf(own)
  const saving = LEAST_SHARE + (MOST_SHARE - LEAST_SHARE) * spreadShare(member.id)
  const last = own[own.length - 1]
  // Where others stand on the rim of its range, a free spot on that is worth a walk round it, or to another of its goals.
  const walkRound = !isTaken(surroundings, last, within) ? 0 : ends.length > 1 ? Infinity : 2 * Math.PI * within
  const mostCost =
    (1 - saving) * cost + saving * length + walkRound - LEAST_SAVING * crowdState.bodies.speeds[member.slot]
  if (mostCost <= length) return undefined
  const { isWhole, next } = track
  return { ends, within, isWhole, next, isShut: cost === Infinity, mostCost, mostNodes: growth * MOST_NODES }
}

export function goalOfDetour(
  crowdState: CrowdState,
  surroundings: JamSurroundings,
  request: DetourRequest,
): RoadmapGoal {
  const { radius, member } = surroundings
  const { ends, within, isWhole, isShut, mostCost, mostNodes } = request
  return {
    mostCost,
    mostNodes,
    estimate: (spot) => GREED * Math.max(0, distanceBetween(spot, nearestOf(ends, spot)) - within),
    endFrom(spot) {
      const nearest = nearestOf(ends, spot)
      const distance = distanceBetween(spot, nearest)
      const step = distance - INSIDE * within
      if (step > 2 * SPACING * radius) return undefined
      // The middle of a path can be joined anywhere near it.
      if (!isWhole) return crowdState.wallsOf(member).sees(spot.x, spot.y, nearest.x, nearest.y) ? spot : undefined
      const end = step > 0 ? between(spot, nearest, step / distance) : spot
      if (within > 0 && pointInReach(member, end, member.pathGoal) === undefined) return undefined
      if (!isShut && isTaken(surroundings, end, within)) return undefined
      return surroundings.passes(spot, end) && surroundings.obeysOneWaySteps(spot, end) ? end : undefined
    },
  }
}

function isTaken(surroundings: JamSurroundings, { x, y }: Point, within: number): boolean {
  return within > 0 && surroundings.slownessAt(x, y) > TAKEN
}

/** Whether it has long been held against bodies that cannot be pushed, and no others. Its track may only graze them. */
function isCaught(crowdState: CrowdState, member: Member): boolean {
  const { bodies } = crowdState
  if (crowdState.fixedCount === 0 || member.progress.slowChecks < CAUGHT) return false
  const touched = crowdState.membersNear(member, TOUCHING * bodies.radii[member.slot])
  return touched.length > 0 && touched.every(({ slot }) => isFixed(bodies, slot))
}

/** On its last walk, any of its goals on this floor will do. */
function endsOf(crowdState: CrowdState, member: Member, track: Track): Point[] {
  const { pathGoal: goal, floor, within } = member
  if (!track.isWhole || !member.isOnLastWalk || goal === undefined) return [track.end]
  const points = goal.points.filter((point) => point.floor === floor.name)
  const footing = crowdState.footingOf(member)
  const ends = within > 0 ? points : points.flatMap((point) => footing.atGoal(point, 0) ?? [])
  return ends.length > 0 ? ends : [track.end]
}

/** A line, as far as about where it comes within some distance of one of the ends. */
function upTo(points: readonly Point[], ends: readonly Point[], within: number): Point[] {
  const beyond = (point: Point): number => distanceBetween(point, nearestOf(ends, point)) - within
  const inside = points.findIndex((point, at) => at > 0 && beyond(point) <= 0)
  if (inside < 0) return [...points]
  const [a, b] = [points[inside - 1], points[inside]]
  return [...points.slice(0, inside), between(a, b, Math.max(0, Math.min(1, beyond(a) / distanceBetween(a, b))) || 0)]
}
