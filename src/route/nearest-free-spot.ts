import { WayfolkError } from '../base/errors.js'
import type { Point, Where } from '../geometry/point.js'
import { navMeshOf } from '../nav/mesh/nav-mesh.js'
import { nearestSpots } from '../nav/mesh/nearest-spots.js'
import { filterOf } from '../nav/query-filter.js'
import { discFits } from '../nav/walls/disc-fits.js'
import { wallsOf } from '../nav/walls/floor-walls.js'
import { checkWorld, type World } from '../world/world.js'
import { readQuery, type TravelOptions } from './options.js'

/** The body for `nearestFreeSpot`, and what blocks it. */
export type FreeSpotOptions = Pick<TravelOptions, 'radius' | 'costs' | 'speeds' | 'forbid'>

const FREE_SPOT_OPTIONS: ReadonlySet<string> = new Set<keyof FreeSpotOptions>(['radius', 'costs', 'speeds', 'forbid'])

/**
 * The nearest spot on a point's floor at which a round body fits, which is the point itself if it does. The point may lie
 * in a wall or off the map. The result is `undefined` if the body fits nowhere on that floor.
 */
export function nearestFreeSpot(world: World, where: Where, options: FreeSpotOptions = {}): Point | undefined {
  const { state } = checkWorld(world, 'nearestFreeSpot')
  const query = readQuery(options, FREE_SPOT_OPTIONS, 'nearestFreeSpot')
  const point = state.locate(where, 'The point')
  const floor = state.floorOf(point)
  if (floor.grid.layers > 0)
    throw new WayfolkError(
      'unsupported',
      'nearestFreeSpot needs a flat world, not voxels. Use findRoute with closest there.',
    )
  const filter = filterOf(state, query)
  // Triangulating a large floor takes seconds, which a point that fits need not wait for.
  if (query.radius > 0 && discFits(floor, filter, point, query.radius)) return point
  const navMesh = navMeshOf(wallsOf(floor, filter))
  const [location] = nearestSpots(navMesh, navMesh.discMeshFor(query.radius), point, {
    limit: Infinity,
    accepts: () => true,
  }).locations
  return location && floor.labeled<Point>({ x: location.x, y: location.y })
}
