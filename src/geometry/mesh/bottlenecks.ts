/**
 * Adds a vertex to a wall wherever a corner opposite makes a passage narrowest. In the mesh of the result every
 * bottleneck is an edge, so a disc can go from one triangle to the next exactly if the edge between them is as long as
 * the disc is wide. The search across edges follows Demyen and Buro (2006).
 */
import type { Outline } from '../outline.js'
import type { Corners } from './corners.js'
import { nextEdge, previousEdge } from './half-edges.js'
import type { Mesh } from './mesh.js'

/** In tolerances. A vertex nearer than this to another, or to the corner, could break the outline's promises. */
const LEAST_SPACING = 1000

export function withBottlenecks(mesh: Mesh, corners: Corners): Outline {
  const spacing = LEAST_SPACING * mesh.tolerance
  const feet = findFeet(mesh, corners, spacing)
  const { outline, twins } = mesh
  const coords = Array.from(outline.coords)
  const [starts, ends]: number[][] = [[], []]
  const splits = new Map<number, number[]>()
  const split = (edge: number): number[] => {
    const [from, to] = [2 * mesh.origins[edge], 2 * mesh.origins[nextEdge(edge)]]
    const least = spacing / Math.sqrt(mesh.squaredLengthOf(edge))
    const vertices: number[] = []
    let last = 0
    for (const share of (feet.get(edge) ?? []).sort((a, b) => a - b)) {
      if (share - last < least || 1 - share < least) continue
      last = share
      vertices.push(coords.length / 2)
      for (const axis of [0, 1]) coords.push(coords[from + axis] + share * (coords[to + axis] - coords[from + axis]))
    }
    return vertices
  }
  for (const edge of feet.keys()) splits.set(edge, split(edge))
  mesh.wallEdges.forEach((edge, wall) => {
    starts.push(outline.starts[wall])
    for (const vertex of splits.get(edge) ?? splits.get(twins[edge])?.toReversed() ?? []) {
      ends.push(vertex)
      starts.push(vertex)
    }
    ends.push(outline.ends[wall])
  })
  return { coords: Float64Array.from(coords), starts: Int32Array.from(starts), ends: Int32Array.from(ends) }
}

/** The shares along each wall at which to split it. Both sides of a thin wall are listed under the lower half-edge. */
function findFeet(mesh: Mesh, { atEdge }: Corners, spacing: number): Map<number, number[]> {
  const { coords, origins, twins, across } = mesh
  const feet = new Map<number, number[]>()
  for (let edge = 0; edge < origins.length; edge++) {
    if (atEdge[edge] < 0) continue
    const [x, y] = [coords[2 * origins[edge]], coords[2 * origins[edge] + 1]]
    const squaredWidth = Math.min(mesh.squaredLengthOf(edge), mesh.squaredLengthOf(previousEdge(edge)))
    for (const pending = [nextEdge(edge)]; pending.length > 0; ) {
      const facing = pending.pop() as number
      const [from, to] = [2 * origins[facing], 2 * origins[nextEdge(facing)]]
      const [dx, dy] = [coords[to] - coords[from], coords[to + 1] - coords[from + 1]]
      const length = Math.sqrt(dx * dx + dy * dy)
      const share = ((x - coords[from]) * dx + (y - coords[from + 1]) * dy) / (length * length)
      const height = (dx * (y - coords[from + 1]) - dy * (x - coords[from])) / length
      if (share <= 0 || share >= 1 || height <= 0 || height * height >= squaredWidth) continue
      if (across[facing] >= 0) {
        pending.push(nextEdge(across[facing]), previousEdge(across[facing]))
      } else if (height > spacing) {
        const wall = Math.min(facing, twins[facing])
        const shares = feet.get(wall) ?? []
        feet.set(wall, shares)
        shares.push(wall === facing ? share : 1 - share)
      }
    }
  }
  return feet
}
