import { Derivable } from '../../base/derivable.js'
import { withBottlenecks } from '../../geometry/mesh/bottlenecks.js'
import { Corners } from '../../geometry/mesh/corners.js'
import { Locator } from '../../geometry/mesh/locator.js'
import { Mesh } from '../../geometry/mesh/mesh.js'
import { View } from '../../geometry/mesh/view.js'
import { Cache } from '../cache.js'
import type { FloorWalls } from '../walls/floor-walls.js'
import { DiscMesh } from './disc-mesh.js'
import { TautGraph } from './taut-graph.js'

/** How many radii keep what was found out for them. */
const MOST_RADII = 8

export function navMeshOf(walls: FloorWalls): NavMesh {
  return walls.derived(NavMesh)
}

/** The free space of one floor as triangles and corners, with all that any-angle searches derive from it. */
export class NavMesh extends Derivable {
  readonly mesh: Mesh
  readonly corners: Corners
  readonly locator: Locator
  readonly view: View
  private tautGraph: TautGraph | undefined = undefined
  private refinement: { mesh: Mesh; locator: Locator } | undefined = undefined
  private readonly rooms = new Cache<DiscMesh>(MOST_RADII)

  constructor(readonly walls: FloorWalls) {
    super()
    this.mesh = new Mesh(walls.outline)
    this.corners = new Corners(this.mesh)
    this.locator = new Locator(this.mesh)
    this.view = new View(this.mesh, this.corners)
  }

  get graph(): TautGraph {
    this.tautGraph ??= new TautGraph(this.corners, this.view)
    return this.tautGraph
  }

  /** The mesh in which every bottleneck is an edge. */
  get refined(): { mesh: Mesh; locator: Locator } {
    if (this.refinement === undefined) {
      const mesh = new Mesh(withBottlenecks(this.mesh, this.corners))
      this.refinement = { mesh, locator: new Locator(mesh) }
    }
    return this.refinement
  }

  discMeshFor(radius: number): DiscMesh {
    return this.rooms.get(radius, () => new DiscMesh(this, radius))
  }
}
