import { withBottlenecks } from '../../geometry/mesh/bottlenecks.js'
import { Corners } from '../../geometry/mesh/corners.js'
import { Locator } from '../../geometry/mesh/locator.js'
import { Mesh } from '../../geometry/mesh/mesh.js'
import { View } from '../../geometry/mesh/view.js'
import type { FloorWalls } from '../walls/floor-walls.js'
import { DiscRoom } from './disc-room.js'
import { TautGraph } from './taut-graph.js'

/** How many radii keep what was found out for them. */
const MOST_RADII = 16
/** How many corners in sight of others are remembered. They take 4 bytes each. */
const MOST_SIGHTS = 2 ** 24

const planes = new WeakMap<FloorWalls, Plane>()

export function planeOf(walls: FloorWalls): Plane {
  let plane = planes.get(walls)
  if (plane === undefined) {
    plane = new Plane(walls)
    planes.set(walls, plane)
  }
  return plane
}

/** The free space of one floor as triangles and corners, with all that any-angle searches derive from it. */
export class Plane {
  readonly mesh: Mesh
  readonly corners: Corners
  readonly locator: Locator
  readonly view: View
  private tautGraph: TautGraph | undefined = undefined
  private refinement: { mesh: Mesh; locator: Locator } | undefined = undefined
  private readonly rooms = new Map<number, DiscRoom>()
  private readonly sights = new Map<number, Int32Array>()
  private sightCount = 0

  constructor(readonly walls: FloorWalls) {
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
      const mesh = new Mesh(withBottlenecks(this.mesh, this.corners, this.locator.tolerance))
      this.refinement = { mesh, locator: new Locator(mesh) }
    }
    return this.refinement
  }

  roomFor(radius: number): DiscRoom {
    let room = this.rooms.get(radius)
    if (room === undefined) {
      if (this.rooms.size >= MOST_RADII) this.rooms.delete([...this.rooms.keys()][0])
      room = new DiscRoom(this, radius)
      this.rooms.set(radius, room)
    }
    return room
  }

  /** Works out beforehand what the search for a disc's route would work out as it goes. */
  prepareFor(room: DiscRoom): void {
    for (let corner = 0; corner < this.corners.count && this.sightCount <= MOST_SIGHTS; corner++) {
      if (room.arcOf(corner).free.length > 0) this.sightsFrom(corner)
    }
    if (this.corners.count > 0) room.regionsAt(this.corners.seatOf(0))
  }

  /** Every corner that a corner sees. */
  sightsFrom(corner: number): Int32Array {
    let sights = this.sights.get(corner)
    if (sights === undefined) {
      if (this.sightCount > MOST_SIGHTS) {
        this.sights.clear()
        this.sightCount = 0
      }
      sights = this.view.fromCorner(corner, false).view().slice()
      this.sights.set(corner, sights)
      this.sightCount += sights.length
    }
    return sights
  }
}
