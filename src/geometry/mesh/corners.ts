import { IntList } from '../../base/arrays.js'
import { orient, orientVertices } from '../orient.js'
import { nextEdge, previousEdge, triangleOf } from './half-edges.js'
import type { Seat } from './locator.js'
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

  constructor(private readonly mesh: Mesh) {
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

  /** The sides on which the walls lie when looking from a corner to a point. It is 0 if both lie on that line. */
  wallSides(corner: number, x: number, y: number): number {
    const { coords, wallEnds } = this
    const cornerX = coords[2 * corner]
    const cornerY = coords[2 * corner + 1]
    const first = orient(cornerX, cornerY, x, y, wallEnds[4 * corner], wallEnds[4 * corner + 1])
    const last = orient(cornerX, cornerY, x, y, wallEnds[4 * corner + 2], wallEnds[4 * corner + 3])
    return (first > 0 || last > 0 ? WALL_LEFT : 0) | (first < 0 || last < 0 ? WALL_RIGHT : 0)
  }

  seatOf(corner: number): Seat {
    const triangles: number[] = []
    for (let edge = this.firstEdges[corner]; edge >= 0; edge = this.mesh.across[previousEdge(edge)])
      triangles.push(triangleOf(edge))
    return { x: this.coords[2 * corner], y: this.coords[2 * corner + 1], triangles }
  }
}
