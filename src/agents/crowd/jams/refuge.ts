/**
 * Where a body goes to let another by: the nearest spot off the other's track. If it is in a dead end and has none, it comes
 * out past the other, which then makes way in turn. So the two change places, as in Luna and Bekris 2011, "Push and swap".
 */

import { pow } from '../../../base/math.js'
import { distanceBetween, type Point } from '../../../geometry/point.js'
import type { CrowdState } from '../crowd-state.js'
import type { Member } from '../member.js'
import type { Roadmap } from './roadmap.js'
import { JamSurroundings } from './surroundings.js'
import { Track } from './track.js'

/** As a share of the distance at which two touch: how far from a track a refuge is. */
const BERTH = 1.02
/** As a share of the distance between them: how near to the other its way may lead, since that one backs off a little. */
const BRUSH = 0.75
/** In the two bodies' radii: how much of a track a refuge is off. */
const HORIZON = 60
const MOST_NODES = 2500
/** In the same unit: two can pass where the walls are this far off. */
const ROOMY = 1.2
/** Where there is no such room, it comes out this far the first time, and twice as far each time, in rounds of so many. */
const FIRST_WAY_OUT = 3
const ROUND = 4

export interface Refuge {
  readonly points: readonly Point[]
  /** Whether the way there leads past the other, which must then give way first. */
  readonly isPast: boolean
}

interface RefugeRequest {
  /** Those whom it makes way for, the nearest first. */
  readonly leaders: readonly Member[]
  /** How often it has done so in vain, and whether it may come out past that one. */
  readonly attempts: number
  readonly mayPass: boolean
}

export function findRefuge(
  crowdState: CrowdState,
  roadmap: Roadmap,
  member: Member,
  { leaders, attempts, mayPass }: RefugeRequest,
): Refuge | undefined {
  const { radii } = crowdState.bodies
  const [leader] = leaders
  if (leader?.walk === undefined) return undefined
  const [start, radius] = [crowdState.positionOf(member), radii[member.slot]]
  const width = radius + radii[leader.slot]
  const tracks = leaders.flatMap((one) => (one.walk ? new Track(crowdState, one, one.walk, HORIZON * width) : []))
  const [track] = tracks
  const search = (from: Point, avoided: Point[], accepts?: (spot: Point) => boolean): Point[] | undefined => {
    const circles = avoided.map(({ x, y }) => ({
      x,
      y,
      radius: BRUSH * Math.min(width, distanceBetween(from, { x, y })),
    }))
    const isRefuge = (spot: Point): boolean =>
      tracks.every((one) => !one.meets(spot, radius, BERTH)) && (accepts?.(spot) ?? true)
    return roadmap.find(new JamSurroundings(crowdState, member, circles), from, {
      mostCost: Infinity,
      mostNodes: MOST_NODES,
      estimate: () => 0,
      endFrom: (spot) => (isRefuge(spot) ? spot : undefined),
    })
  }
  // From behind the other's goal it might never get out again.
  const atGoal = track.isWhole && member.goal !== undefined ? [track.end] : []
  // A track only roughly follows a bend, so where it stood may be in the way though it is off that.
  const leastWay = attempts > 0 ? BRUSH * width : 0
  const aside = (avoided: Point[]): Refuge | undefined => {
    const points = search(start, avoided, (spot) => distanceBetween(spot, start) >= leastWay)
    return points && { points, isPast: false }
  }
  const past = (): Refuge | undefined => {
    const from = crowdState.footingOf(member).beside(track.points[0])
    if (from === undefined) return undefined
    const walls = crowdState.wallsOf(member)
    const isFar = (spot: Point, way: number): boolean => distanceBetween(spot, from) >= way
    const isRoomy = (spot: Point): boolean =>
      isFar(spot, 2 * width) && walls.nearestEdge(spot.x, spot.y, ROOMY * width) < 0
    let out = search(from, [start], isRoomy)
    for (let way = FIRST_WAY_OUT * width * pow(2, attempts % ROUND); out === undefined && way > width; way /= 1.5)
      out = search(from, [start], (spot) => isFar(spot, way))
    return out && { points: [start, ...track.backFrom(start), ...out], isPast: true }
  }
  const [clear, behindGoal, anyhow] = [[track.points[0], ...atGoal], [track.points[0]], []].map(
    (avoided) => () => aside(avoided),
  )
  // What has not helped is not tried first again.
  const orders = [
    [clear, past, behindGoal],
    [behindGoal, past],
    [past, behindGoal],
  ]
  for (const attempt of [...(mayPass ? orders[attempts % orders.length] : [behindGoal]), anyhow]) {
    const refuge = attempt()
    if (refuge !== undefined) return refuge
  }
  return undefined
}
