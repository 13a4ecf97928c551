import { NavMeshQuery } from 'recast-navigation'
import { buildRecastMesh, recastMeshBytes, recastPolygonCount } from '../nav-mesh/recast-mesh.js'

// With the defaults, long routes stop short and still report success. Detour takes no more nodes than this.
export const MAX_NODES = 65_535
const ROUTE_LIMITS = { maxPathPolys: 8192, maxStraightPathPoints: 4096 }

export const routeOn = (finder, { from, to }) =>
  finder.computePath({ x: from.x, y: 0, z: from.y }, { x: to.x, y: 0, z: to.y }, ROUTE_LIMITS)

let navMesh

export function setUp({ map }) {
  navMesh = buildRecastMesh(map)
  const finder = new NavMeshQuery(navMesh, { maxNodes: MAX_NODES })
  return {
    'recast-navigation': {
      find: (query) => routeOn(finder, query),
      read: ({ path }) => ({ points: path.map(({ x, z }) => ({ x, y: z })) }),
    },
  }
}

export const bytesOutsideHeap = () => recastMeshBytes(navMesh)

export const moreFigures = () => ({ nodes: recastPolygonCount(navMesh) })
