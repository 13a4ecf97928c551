/** Routes as minds give them, put together from the lines that they walk and the links that they take. */
import { distanceBetween, type Point } from '../geometry/point.js'
import { pointBetween } from '../geometry/segment.js'
import { costRange, filterOf, type QueryFilter } from '../nav/query-filter.js'
import { visitTerrains } from '../nav/walls/segment-cost.js'
import type { Route } from '../route/route.js'
import type { Leg } from '../search/core/search.js'
import type { Floor } from '../world/floor.js'
import type { World } from '../world/world.js'
import { speciesFilterOf } from './abilities.js'
import type { Why } from './choice/why.js'
import type { District } from './districts.js'
import type { Passage } from './layout/areas/area.js'
import type { FocalPoint } from './layout/areas/focal-point.js'
import { WalkedTrail } from './memory/trail.js'
import type { Species } from './species.js'

/** A `Route` with the thinking behind it. */
export type MindRoute = Route & {
  why: Why
  /** From the start's to the end's. */
  districts: District[]
  /** Those that it heads for, in order. */
  focalPoints: FocalPoint[]
  /** In seconds. */
  duration: number | null
}

/** A passage of a route, which lies on the segment that ends at `pointIndex`. */
export interface PlannedPassage {
  readonly position: Point
  readonly pointIndex: number
  /** Only if the way was chosen by districts: the passage, and all of the area before it. */
  readonly passage?: Passage
  readonly choices?: readonly Passage[]
}

export interface MindPlan {
  readonly route: MindRoute
  readonly passages: readonly PlannedPassage[]
  /** Whether it is only the first stretch of the way. */
  readonly isCut?: boolean
}

export interface RouteGait {
  points: Point[]
  legs: Leg[]
  length: number
  cost: number
  duration: number
  /** In world units. */
  longestSwim: number
}

/** As a share of a segment. A shorter piece of it is rounding, at a cell's corner. */
export const SLIVER = 1e-7

/** Measures a route for a species, and splits its walks where it starts and stops swimming or running. */
export function withGaits(
  world: World,
  species: Species,
  route: Pick<Route, 'points' | 'legs'>,
  isHurried: boolean,
): RouteGait {
  const pacer = new Pacer(world, species, route.points[0], isHurried)
  for (const { start, end, mode, link } of route.legs) {
    if (link !== undefined) pacer.takeLink(route.points[end], mode, link)
    else for (let at = start; at < end; at++) pacer.walkTo(route.points[at + 1])
  }
  const { points, legs } = pacer.trail
  return { points, legs: legs.length > 0 ? legs : [{ start: 0, end: 0, mode: 'walk' }], ...pacer.totals }
}

/** `undefined` if it swims farther than it can: a line may stay in the water for longer than the way that it was drawn from. */
export function gaitIfAble(
  world: World,
  species: Species,
  route: Pick<Route, 'points' | 'legs'>,
  isHurried: boolean,
): Omit<RouteGait, 'longestSwim'> | undefined {
  const { longestSwim, ...gait } = withGaits(world, species, route, isHurried)
  return species.swim && longestSwim * world.metersPerUnit > species.swim.distance ? undefined : gait
}

class Pacer {
  readonly trail: WalkedTrail
  readonly totals = { length: 0, cost: 0, duration: 0, longestSwim: 0 }
  private readonly filter: QueryFilter
  /** In world units. */
  private runLeft: number
  private swum = 0
  private last: { floor: Floor; evenCost: number | undefined } | undefined = undefined

  constructor(
    private readonly world: World,
    private readonly species: Species,
    start: Point,
    isHurried: boolean,
  ) {
    this.trail = new WalkedTrail({ ...start })
    this.filter = filterOf(world.state, speciesFilterOf(world, species).query)
    this.runLeft = isHurried && species.run ? species.run.distance / world.metersPerUnit : 0
  }

  takeLink(to: Point, mode: string, link: number): void {
    const { totals, world } = this
    const cost = world.state.links.byId.get(link)?.cost ?? 0
    this.trail.takeLink({ ...to }, mode, link)
    totals.cost += cost
    totals.duration += (cost * world.metersPerUnit) / this.species.speed
    this.swum = 0
  }

  walkTo(to: Point): void {
    const { totals, filter, species } = this
    const from = this.trail.end
    const length = distanceBetween(from, to)
    const floor = this.world.state.floorOf(from)
    const evenCost = this.evenCostOf(floor)
    if (length > 0 && evenCost !== undefined && this.runLeft === 0) {
      this.count(length, 'walk', evenCost)
      totals.length += length
      this.trail.walkTo({ ...to })
      this.trail.turn()
      return
    }
    const ends: { share: number; mode: string }[] = []
    let walked = 0
    const cover = (share: number, mode: string, cost: number): void => {
      if (share < SLIVER) return
      walked += share
      if (ends[ends.length - 1]?.mode === mode) ends.pop()
      ends.push({ share: walked, mode })
      this.count(share * length, mode, cost)
    }
    const cross = (isWater: boolean, share: number, cost: number): void => {
      const run = isWater ? 0 : Math.min(share, this.runLeft / length)
      cover(run, 'run', cost)
      cover(share - run, isWater ? 'swim' : 'walk', cost)
    }
    if (length > 0 && evenCost !== undefined) cross(false, 1, evenCost)
    else {
      visitTerrains(floor, filter, [from, to], (terrain, share) => {
        if (!filter.blocked[terrain])
          cross(species.waters.includes(floor.terrains.names[terrain]), share, filter.costs[terrain])
      })
    }
    totals.length += length
    ends.forEach(({ share, mode }, at) => {
      this.trail.walkTo(at === ends.length - 1 ? { ...to } : pointBetween(from, to, share), mode)
      this.trail.turn()
    })
  }

  /** What each world unit costs, if the floor is dry and that is the same everywhere. */
  private evenCostOf(floor: Floor): number | undefined {
    if (this.last?.floor !== floor) {
      const { counts } = floor.painted
      const { lowest, highest } = costRange(this.filter, counts)
      const hasWater = this.species.waters.some((name) => counts[floor.terrains.find(name) ?? -1] > 0)
      this.last = { floor, evenCost: lowest === highest && !hasWater ? lowest : undefined }
    }
    return this.last.evenCost
  }

  private count(length: number, mode: string, cost: number): void {
    const { totals, species } = this
    const speed = mode === 'run' && species.run ? species.run.speed : species.speed
    totals.cost += length * cost
    totals.duration += (length * cost * this.world.metersPerUnit) / speed
    if (mode === 'run') this.runLeft = Math.max(0, this.runLeft - length)
    this.swum = mode === 'swim' ? this.swum + length : 0
    totals.longestSwim = Math.max(totals.longestSwim, this.swum)
  }
}
