/** Where a body of some radius can stand. */
import { boundsHold } from '../../geometry/bounds.js'
import type { Point } from '../../geometry/point.js'
import { type MeshLocation, navMeshOf } from '../../nav/mesh/nav-mesh.js'
import { nearestSpots } from '../../nav/mesh/nearest-spots.js'
import { discFits } from '../../nav/walls/disc-fits.js'
import { type FloorWalls, wallsOf } from '../../nav/walls/floor-walls.js'
import { lineOfSight } from '../../nav/walls/line-of-sight.js'
import type { CrowdFilter } from './crowd-filter.js'
import type { FormerWalls } from './former-walls.js'

/** In radii: a body that cannot stand on a free goal has arrived when it is as near as it gets, and no farther than this. */
export const GOAL_REACH = 3
/** In radii: how far from a wall a body is set down, so that rounding does not leave it inside. */
const SET_DOWN = 1 + 1e-9
/** How many points a search for a way out visits before it takes longer steps. */
const MOST_FLOODED = 2000

export class CrowdFooting {
  constructor(
    readonly crowdFilter: CrowdFilter,
    readonly radius: number,
  ) {}

  /** The point itself if the body fits there, else the nearest spot where it does, if there is any. */
  near(point: Point): Point | undefined {
    return this.beside(point) ?? this.spotNear(point, Infinity, false)
  }

  /** The same if that spot is near and in sight, as it is for a body that only leans on a wall. */
  beside(point: Point): Point | undefined {
    if (this.fits(point)) return point
    return this.isFree(point) ? this.spotNear(point, GOAL_REACH * this.radius, true) : undefined
  }

  /** As `near`, for a body that stood there before some edits. It stays on its side of the walls that were there then. */
  onOwnSide(point: Point, former: FormerWalls): Point | undefined {
    const inSight = this.beside(point)
    const isOwn = (spot: Point): boolean => !former.wasBetween(point, spot)
    if (inSight !== undefined && isOwn(inSight)) return inSight
    const nearest = this.spotNear(point, Infinity, false)
    return nearest === undefined || isOwn(nearest) ? nearest : this.wayOut(point, former)
  }

  /** Floods the ground that was open, by steps that grow with the edit, until the body fits. */
  private wayOut(origin: Point, former: FormerWalls): Point | undefined {
    for (let step = this.radius / 2; ; step *= 2) {
      const reached = new Map([['0 0', [0, 0]]])
      for (const [column, row] of reached.values()) {
        const from = { ...origin, x: origin.x + step * column, y: origin.y + step * row }
        const spot = this.isFree(from) ? this.spotNear(from, this.radius + step, true) : undefined
        if (spot !== undefined && !former.wasBetween(from, spot)) return spot
        if (reached.size > MOST_FLOODED) break
        for (const next of [
          [column + 1, row],
          [column - 1, row],
          [column, row + 1],
          [column, row - 1],
        ]) {
          const to = { x: origin.x + step * next[0], y: origin.y + step * next[1] }
          if (
            !reached.has(next.join(' ')) &&
            boundsHold(this.wallsAt(origin).bounds, to.x, to.y) &&
            !former.wasBetween(from, to)
          )
            reached.set(next.join(' '), next)
        }
      }
      if (reached.size <= MOST_FLOODED) return undefined
    }
  }

  /** Where a body stands that has come to a goal, if it can come near enough. */
  atGoal(goal: Point, within: number): Point | undefined {
    const { world } = this.crowdFilter
    if (this.fits(goal)) return goal
    if (this.isFree(goal)) return this.spotNear(goal, Math.max(within, GOAL_REACH * this.radius), true)
    const spot = world.state.floorOf(goal).contains(goal) ? this.spotNear(goal, within, false) : undefined
    return spot && lineOfSight(world, spot, goal) ? spot : undefined
  }

  private wallsAt(point: Point): FloorWalls {
    const { world, filter } = this.crowdFilter
    return wallsOf(world.state.floorOf(point), filter)
  }

  private isFree(point: Point): boolean {
    return this.wallsAt(point).isFree(point.x, point.y)
  }

  private fits(point: Point): boolean {
    return discFits(this.wallsAt(point), point, this.radius, 1)
  }

  private spotNear(point: Point, limit: number, mustSee: boolean): Point | undefined {
    const walls = this.wallsAt(point)
    const navMesh = navMeshOf(walls)
    const accepts = ({ x, y }: MeshLocation): boolean => !mustSee || walls.sees(x, y, point.x, point.y)
    const among = (radius: number): MeshLocation | undefined =>
      nearestSpots(navMesh, radius, point, { limit, accepts }).locations[0]
    const location = among(SET_DOWN * this.radius) ?? among(this.radius)
    return location && this.crowdFilter.world.state.floorOf(point).labeled<Point>({ x: location.x, y: location.y })
  }
}
