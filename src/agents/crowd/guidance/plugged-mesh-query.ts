/**
 * A world in which every gap too narrow for a body is plugged by a thin wall. A point's shortest route there passes the
 * same corners as the body's would, and is found many times sooner. The steering then keeps the body off those corners.
 */
import { nextEdge, triangleOf } from '../../../geometry/mesh/half-edges.js'
import { type NavMesh, navMeshOf } from '../../../nav/mesh/nav-mesh.js'
import { FloorWalls } from '../../../nav/walls/floor-walls.js'
import type { Query } from '../../../route/options.js'
import { MeshQuery } from '../../../route/queries/mesh-query.js'
import type { Floor } from '../../../world/floor.js'
import type { WorldState } from '../../../world/world-state.js'

/** How many radii keep their plugged planes. */
const MOST_KEPT = 16

const plugged = new WeakMap<NavMesh, Map<number, NavMesh>>()

export class PluggedMeshQuery extends MeshQuery {
  private readonly bodyRadius: number

  constructor(state: WorldState, query: Query, rate: number) {
    super(state, { ...query, radius: 0 }, rate)
    this.bodyRadius = query.radius
  }

  protected override navMeshFor(floor: Floor): NavMesh {
    return pluggedNavMesh(floor, super.navMeshFor(floor), this.bodyRadius)
  }
}

export function pluggedNavMesh(floor: Floor, navMesh: NavMesh, radius: number): NavMesh {
  const { frame, shapes } = floor
  if (shapes === undefined && frame.lattice.kind === 'square' && 2 * radius <= frame.cellSize) return navMesh
  const byRadius = plugged.get(navMesh) ?? new Map<number, NavMesh>()
  plugged.set(navMesh, byRadius)
  let result = byRadius.get(radius)
  if (result === undefined) {
    if (byRadius.size >= MOST_KEPT) byRadius.delete([...byRadius.keys()][0])
    result = plug(navMesh, radius)
    byRadius.set(radius, result)
  }
  return result
}

function plug(navMesh: NavMesh, radius: number): NavMesh {
  const { mesh } = navMesh.refined
  const { outline, origins, across, parts } = mesh
  const [starts, ends] = [Array.from(outline.starts), Array.from(outline.ends)]
  const squaredWidth = (2 * radius - mesh.tolerance) ** 2
  for (let edge = 0; edge < origins.length; edge++) {
    if (across[edge] < 0 || parts[triangleOf(edge)] < 0 || mesh.squaredLengthOf(edge) >= squaredWidth) continue
    starts.push(origins[edge])
    ends.push(origins[nextEdge(edge)])
  }
  if (starts.length === outline.starts.length) return navMesh
  return navMeshOf(
    new FloorWalls({ coords: outline.coords, starts: Int32Array.from(starts), ends: Int32Array.from(ends) }),
  )
}
