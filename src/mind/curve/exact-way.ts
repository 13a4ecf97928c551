import type { Point } from '../../geometry/point.js'
import { MeshQuery } from '../../route/queries/mesh-query.js'
import { MeshTargets } from '../../search/mesh/mesh-targets.js'
import type { FreeSite } from '../../search/mesh/site.js'
import { TangentSearch } from '../../search/mesh/tangent-search.js'
import type { World } from '../../world/world.js'
import type { SpeciesFilter } from '../species-filter.js'

/** The turning points of the shortest walk between two points of one floor. It takes no link. */
export function exactWay(world: World, { query }: SpeciesFilter, from: Point, to: Point): Point[] | undefined {
  const nav = new MeshQuery(world.state, query, 1)
  const [start, goal] = [nav.add(from), nav.add(to)] as FreeSite[]
  if (!nav.fits(start.node) || !nav.mayReach(start.node, goal.node)) return undefined
  const options = { rate: 1, isAimed: true, report: undefined }
  const search = new TangentSearch(start, new MeshTargets([goal], [], [], 1), options)
  const points = search.advance(Infinity) === 'found' ? search.path().points : undefined
  search.release()
  return points?.slice(1, -1).map(({ x, y }) => ({ x, y }))
}
