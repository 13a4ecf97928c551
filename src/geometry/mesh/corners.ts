import { IntList } from '../../base/arrays.js'
import { orientVertices } from '../orient.js'
import { nextEdge, previousEdge, triangleOf } from './half-edges.js'
import type { MeshLocation } from './locator.js'
import type { Mesh } from './mesh.js'

/** Where a corner's walls lie, seen along a line that leaves it. */
export const WALL_LEFT = 1
export const WALL_RIGHT = 2
/** The line, drawn backward, goes in between the walls: no taut route runs along it. */
export const WALL_BOTH = WALL_LEFT | WALL_RIGHT

/**
 * The places that a shortest route can touch: the sectors of free space round a vertex that span half a turn or more.
 * Where walls meet in a point, each side is a sector of its own, so nothing slips through.
 */
export class Corners {
  readonly count: number
  /** The corner at the start of each half-edge, or -1. */
  readonly atEdge: Int32Array
  /** The half-edge along the wall with which each sector starts. The sector lies to its left. */
  readonly firstEdges: Int32Array
  /** x and y of each corner. */
  readonly coords: Float64Array
  /** x and y of the far end of each corner's first wall, then of its last. */
  readonly wallEnds: Float64Array
  private readonly tolerance: number

  constructor(private readonly mesh: Mesh) {
    this.tolerance = mesh.tolerance
    const { coords, origins, across } = mesh
    const firstEdges = new IntList()
    const lastEnds = new IntList()
    this.atEdge = new Int32Array(origins.length).fill(-1)
    for (const first of mesh.wallEdges) {
      let last = first
      while (across[previousEdge(last)] >= 0) last = across[previousEdge(last)]
      const lastEnd = origins[previousEdge(last)]
      if (orientVertices(coords, origins[first], origins[nextEdge(first)], lastEnd) > 0) continue
      for (let edge = first; edge >= 0; edge = across[previousEdge(edge)]) this.atEdge[edge] = firstEdges.length
      firstEdges.push(first)
      lastEnds.push(lastEnd)
    }
    this.count = firstEdges.length
    this.firstEdges = firstEdges.view()
    this.coords = new Float64Array(2 * this.count)
    this.wallEnds = new Float64Array(4 * this.count)
    for (let corner = 0; corner < this.count; corner++) {
      const first = this.firstEdges[corner]
      for (let axis = 0; axis < 2; axis++) {
        this.coords[2 * corner + axis] = coords[2 * origins[first] + axis]
        this.wallEnds[4 * corner + axis] = coords[2 * origins[nextEdge(first)] + axis]
        this.wallEnds[4 * corner + 2 + axis] = coords[2 * lastEnds.items[corner] + axis]
      }
    }
  }

  /**
   * The sides on which the walls lie when looking from a corner to a point. A wall that lies on that line but for rounding
   * is on neither, so that no route is lost to corners that are only nearly in line.
   */
  wallSides(corner: number, x: number, y: number): number {
    const { coords, wallEnds, tolerance } = this
    const dx = x - coords[2 * corner]
    const dy = y - coords[2 * corner + 1]
    let sides = 0
    for (let at = 4 * corner; at < 4 * corner + 4; at += 2) {
      const wallX = wallEnds[at] - coords[2 * corner]
      const wallY = wallEnds[at + 1] - coords[2 * corner + 1]
      const cross = dx * wallY - dy * wallX
      const slack = tolerance * (Math.abs(dx) + Math.abs(dy) + Math.abs(wallX) + Math.abs(wallY))
      sides |= +(cross > slack) * WALL_LEFT + +(cross < -slack) * WALL_RIGHT
    }
    return sides
  }

  locationOf(corner: number): MeshLocation {
    const triangles: number[] = []
    for (let edge = this.firstEdges[corner]; edge >= 0; edge = this.mesh.across[previousEdge(edge)])
      triangles.push(triangleOf(edge))
    return { x: this.coords[2 * corner], y: this.coords[2 * corner + 1], triangles }
  }
}
