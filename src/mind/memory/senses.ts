/** A walker's contact with the true world: what it sees and feels goes into its mental map. */
import { distanceBetween, type Point } from '../../geometry/point.js'
import { pointBetween, shareNearest } from '../../geometry/segment.js'
import { filterOf, QueryFilter } from '../../nav/query-filter.js'
import { discFits, discPasses } from '../../nav/walls/disc-fits.js'
import { type FloorWalls, wallsOf } from '../../nav/walls/floor-walls.js'
import { obeysOneWaySteps } from '../../nav/walls/segment-cost.js'
import { GROUND } from '../../world/terrain.js'
import type { World } from '../../world/world.js'
import type { SpeciesFilter } from '../abilities.js'
import type { BodyStep } from './body-steps.js'
import type { MentalMap, News } from './mental-map.js'

/** In the walls' tolerances. Planned lines may come this much nearer than the radius, by rounding. */
const SLACK = 8
/** A walker looks round this many times in the distance that it sees, and at least every so many meters. */
const LOOKS_PER_SIGHT = 4
const LONGEST_STRIDE = 2

export class MindSenses {
  private readonly filter: QueryFilter
  /** It sees over what it can enter, over what only its own kind cannot, and over see-through terrain. */
  private readonly opaque: QueryFilter

  constructor(
    private readonly world: World,
    private readonly speciesFilter: SpeciesFilter,
    private readonly map: MentalMap,
  ) {
    this.filter = filterOf(world.state, speciesFilter.query)
    const { terrains } = world.state
    this.opaque = new QueryFilter(terrains.costs.map((_, id) => (terrains.hides(id) ? this.filter.costs[id] : 1)))
  }

  /** How far it walks between two looks, in world units. */
  strideAt(point: Point): number {
    const { map, speciesFilter } = this
    if (map.needsNoLook) return Infinity
    return Math.max(
      map.grainAt(point) / 2,
      Math.min(map.sight / LOOKS_PER_SIGHT, LONGEST_STRIDE / speciesFilter.metersPerUnit),
    )
  }

  look(eye: Point): News {
    return this.map.look(eye, this.opaque)
  }

  sees(eye: Point, point: Point): boolean {
    if (eye.floor !== point.floor || distanceBetween(eye, point) > this.map.sight) return false
    return wallsOf(this.world.state.floorOf(eye), this.opaque).sees(eye.x, eye.y, point.x, point.y)
  }

  fits(point: Point): boolean {
    return discFits(this.wallsAt(point), point, this.speciesFilter.radius, SLACK)
  }

  isClear(from: Point, to: Point): boolean {
    const walls = this.wallsAt(from)
    return (
      discPasses(walls, from, to, this.speciesFilter.radius, SLACK) &&
      obeysOneWaySteps(walls.floor, this.filter, from, to)
    )
  }

  /** Feels for the first wall on a step that is not clear. */
  grope(from: Point, to: Point): News {
    const parts = Math.ceil((2 * distanceBetween(from, to)) / this.map.grainAt(from))
    let [near, far] = [from, from]
    for (let part = 1; part <= parts && this.isClear(near, far); part++) {
      near = far
      far = pointBetween(from, to, part / parts)
    }
    return this.map.touch(near, far, this.speciesFilter.radius)
  }

  /** Whether news is a reason to think again: a surprise, or a wall, hard ground or a shut link on the way ahead. */
  spoils({ isSurprise, discoveries, lostLinks }: News, position: Point, steps: readonly BodyStep[]): boolean {
    if (isSurprise || lostLinks.some((id) => steps.some(({ link }) => link?.id === id))) return true
    if (discoveries.length === 0) return false
    const grain = this.map.grainAt(position)
    return steps.some(({ to, link }, at) => {
      const from = steps[at + 1]?.to ?? position
      return (
        link === undefined &&
        to.floor === position.floor &&
        discoveries.some((spot) => this.hinders(spot, grain, from, to))
      )
    })
  }

  private hinders(spot: Point, grain: number, from: Point, to: Point): boolean {
    const reach = this.speciesFilter.radius + grain
    if (spot.x + reach < Math.min(from.x, to.x) || spot.x - reach > Math.max(from.x, to.x)) return false
    if (spot.y + reach < Math.min(from.y, to.y) || spot.y - reach > Math.max(from.y, to.y)) return false
    const share = shareNearest(from, to, spot)
    const nearest = pointBetween(from, to, share)
    if (distanceBetween(spot, nearest) > reach) return false
    const { costs } = this.filter
    if (costs[this.world.state.floorOf(to).terrainAt(nearest)] > costs[GROUND]) return true
    const margin = grain / distanceBetween(from, to)
    return !this.isClear(pointBetween(from, to, share - margin), pointBetween(from, to, share + margin))
  }

  private wallsAt(point: Point): FloorWalls {
    return wallsOf(this.world.state.floorOf(point), this.filter)
  }
}
