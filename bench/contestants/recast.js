import { NavMeshQuery } from 'recast-navigation'
import { buildRecastMesh, recastMeshBytes, recastPolygonCount } from '../nav-mesh/recast-mesh.js'

// With the defaults, long routes stop short and still report success. Detour takes no more nodes than this.
const MAX_NODES = 65_535
const ROUTE_LIMITS = { maxPathPolys: 8192, maxStraightPathPoints: 4096 }

let navMesh

export function setUp({ map }) {
  navMesh = buildRecastMesh(map)
  const query = new NavMeshQuery(navMesh, { maxNodes: MAX_NODES })
  return {
    'recast-navigation': {
      find: ({ from, to }) =>
        query.computePath({ x: from.x, y: 0, z: from.y }, { x: to.x, y: 0, z: to.y }, ROUTE_LIMITS),
      read: ({ path }) => ({ points: path.map(({ x, z }) => ({ x, y: z })) }),
    },
  }
}

export const bytesOutsideHeap = () => recastMeshBytes(navMesh)

export const moreFigures = () => ({ nodes: recastPolygonCount(navMesh) })
