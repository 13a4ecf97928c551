import { DEFAULT_QUERY_FILTER, findPath } from 'navcat'
import { buildNavcatMesh } from '../nav-mesh/navcat-mesh.js'

/** How far from an end it looks for the mesh: recast-navigation's default. */
const HALF_EXTENTS = [1, 1, 1]

export function setUp({ map }) {
  const navMesh = buildNavcatMesh(map)
  return {
    navcat: {
      find: ({ from, to }) =>
        findPath(navMesh, [from.x, 0, from.y], [to.x, 0, to.y], HALF_EXTENTS, DEFAULT_QUERY_FILTER),
      read: ({ path }) => ({ points: path.map(({ position: [x, , z] }) => ({ x, y: z })) }),
    },
  }
}
