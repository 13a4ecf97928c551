import type { Point } from '../../geometry/point.js'
import { MeshQuery } from '../../route/queries/mesh-query.js'
import { TangentSearch } from '../../search/mesh/tangent-search.js'
import type { World } from '../../world/world.js'
import type { SpeciesFilter } from '../species-filter.js'

/** The turning points of the shortest walk between two points of one floor. It takes no link. */
export function exactWay(world: World, { query }: SpeciesFilter, from: Point, to: Point): Point[] | undefined {
  const nav = new MeshQuery(world.state, query, 1)
  const [start, goal] = [nav.standingAt(from), nav.standingAt(to)]
  if (start === undefined || goal === undefined) return undefined
  const isHopeless = (most: number): boolean => start.graph.areApart(start.location, goal.location, most)
  const search = new TangentSearch([start], [goal], [], { sites: nav, links: [], rate: 1, isAimed: true, isHopeless })
  const points = search.advance(Infinity) === 'found' ? search.path().points : undefined
  search.release()
  return points?.slice(1, -1).map(({ x, y }) => ({ x, y }))
}
