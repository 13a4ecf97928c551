/** Routes as minds give them, put together from the lines that they walk and the links that they take. */
import { distanceBetween, type Point } from '../geometry/point.js'
import { costRange, filterOf, type QueryFilter } from '../nav/query-filter.js'
import { visitTerrains } from '../nav/walls/segment-cost.js'
import type { Route } from '../route/route.js'
import type { Leg } from '../search/core/search.js'
import type { World } from '../world/world.js'
import { speciesFilterOf } from './abilities.js'
import type { Why } from './choice/why.js'
import type { District } from './districts.js'
import type { Passage } from './layout/areas/area.js'
import type { FocalPoint } from './layout/areas/focal-point.js'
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
  const { gait } = pacer
  if (gait.legs.length === 0) gait.legs.push({ start: 0, end: 0, mode: 'walk' })
  return gait
}

class Pacer {
  readonly gait: RouteGait
  private readonly filter: QueryFilter
  /** In world units. */
  private runLeft: number
  private swum = 0

  constructor(
    private readonly world: World,
    private readonly species: Species,
    start: Point,
    isHurried: boolean,
  ) {
    this.gait = { points: [{ ...start }], legs: [], length: 0, cost: 0, duration: 0, longestSwim: 0 }
    this.filter = filterOf(world.state, speciesFilterOf(world, species).query)
    this.runLeft = isHurried && species.run ? species.run.distance / world.metersPerUnit : 0
  }

  takeLink(to: Point, mode: string, link: number): void {
    const { gait, world } = this
    const cost = world.state.links.byId.get(link)?.cost ?? 0
    gait.legs.push({ start: gait.points.length - 1, end: gait.points.length, mode, link })
    gait.points.push({ ...to })
    gait.cost += cost
    gait.duration += (cost * world.metersPerUnit) / this.species.speed
    this.swum = 0
  }

  walkTo(to: Point): void {
    const { gait, filter, species } = this
    const from = gait.points[gait.points.length - 1]
    const length = distanceBetween(from, to)
    const floor = this.world.state.floorOf(from)
    const { counts } = floor.painted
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
    const { lowest, highest } = costRange(filter, counts)
    const hasWater = species.waters.some((name) => counts[floor.terrains.find(name) ?? -1] > 0)
    if (length > 0 && lowest === highest && !hasWater) cross(false, 1, lowest)
    else {
      visitTerrains(floor, filter, [from, to], (terrain, share) => {
        if (!filter.blocked[terrain])
          cross(species.waters.includes(floor.terrains.names[terrain]), share, filter.costs[terrain])
      })
    }
    gait.length += length
    ends.forEach(({ share, mode }, at) => {
      const point = { ...to, x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) }
      this.extend(at === ends.length - 1 ? { ...to } : point, mode)
    })
  }

  private count(length: number, mode: string, cost: number): void {
    const { gait, species } = this
    const speed = mode === 'run' && species.run ? species.run.speed : species.speed
    gait.cost += length * cost
    gait.duration += (length * cost * this.world.metersPerUnit) / speed
    if (mode === 'run') this.runLeft = Math.max(0, this.runLeft - length)
    this.swum = mode === 'swim' ? this.swum + length : 0
    gait.longestSwim = Math.max(gait.longestSwim, this.swum)
  }

  private extend(point: Point, mode: string): void {
    const { points, legs } = this.gait
    const end = points.push(point) - 1
    const last: Leg | undefined = legs[legs.length - 1]
    if (last?.mode === mode && last.link === undefined) last.end = end
    else legs.push({ start: end - 1, end, mode })
  }
}
