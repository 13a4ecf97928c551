import type { Point } from '../../geometry/point.js'
import { AnyAngleVenue } from '../../search/any-angle/any-angle-venue.js'
import { Destinations } from '../../search/any-angle/destinations.js'
import type { FreeSite } from '../../search/any-angle/site.js'
import { TangentSearch } from '../../search/any-angle/tangent-search.js'
import type { World } from '../../world/world.js'
import type { Physique } from '../physique.js'

/** The turning points of the shortest walk between two points of one floor. It takes no link. */
export function exactWay(world: World, { query }: Physique, from: Point, to: Point): Point[] | undefined {
  const venue = new AnyAngleVenue(world.state, query, 1)
  const [start, goal] = [venue.add(from), venue.add(to)] as FreeSite[]
  if (!venue.fits(start.node) || !venue.mayReach(start.node, goal.node)) return undefined
  const manner = { rate: 1, isAimed: true, report: undefined }
  const search = new TangentSearch(start, new Destinations([goal], [], [], 1), manner)
  const points = search.advance(Infinity) === 'found' ? search.course().points : undefined
  search.release()
  return points?.slice(1, -1).map(({ x, y }) => ({ x, y }))
}
