/**
 * What a point sees, by triangular expansion: a wedge of sight is handed from triangle to triangle, and splits at each
 * vertex inside it (Bungiu, Hemmer, Hershberger, Huang and Kröller, 2014).
 *
 * A corner hides what lies exactly behind it. A route along that line goes from corner to corner, which is how it is kept
 * from slipping between two walls that touch.
 */
import { IntList } from '../../base/arrays.js'
import { orient } from '../orient.js'
import { type Corners, WALL_BOTH } from './corners.js'
import { nextEdge, previousEdge, triangleOf } from './half-edges.js'
import type { Seat } from './locator.js'
import type { Mesh } from './mesh.js'

export class View {
  /** The corners that the last look found. One may be listed twice. */
  private readonly seen = new IntList()
  /** Wedges still to follow: a half-edge to enter by, and the vertices that bound it on the right and on the left. */
  private readonly wedges = new IntList()

  constructor(
    private readonly mesh: Mesh,
    private readonly corners: Corners,
  ) {}

  /** The corners in sight, valid until the next look. */
  from({ x, y, triangles }: Seat): IntList {
    const { atEdge, coords } = this.corners
    this.seen.length = 0
    for (const triangle of triangles) {
      for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        const corner = atEdge[edge]
        if (corner >= 0 && (coords[2 * corner] !== x || coords[2 * corner + 1] !== y)) this.seen.push(corner)
        if (this.leadsOut(edge, x, y, triangles)) this.lookThrough(edge, x, y, -1)
      }
    }
    return this.seen
  }

  /** The corners that a corner sees. With `isTaut`, it may leave out those toward which no taut route leaves it. */
  fromCorner(corner: number, isTaut: boolean): IntList {
    const { across } = this.mesh
    const { atEdge, coords, firstEdges } = this.corners
    this.seen.length = 0
    if (atEdge[nextEdge(firstEdges[corner])] >= 0) this.seen.push(atEdge[nextEdge(firstEdges[corner])])
    for (let edge = firstEdges[corner]; edge >= 0; edge = across[previousEdge(edge)]) {
      if (atEdge[previousEdge(edge)] >= 0) this.seen.push(atEdge[previousEdge(edge)])
      this.lookThrough(nextEdge(edge), coords[2 * corner], coords[2 * corner + 1], isTaut ? corner : -1)
    }
    return this.seen
  }

  /** Whether the segment between two seats is free and passes through no vertex. */
  isOpenBetween(from: Seat, to: Seat): boolean {
    const { coords, origins, across } = this.mesh
    const sideOf = (edge: number): number =>
      orient(from.x, from.y, to.x, to.y, coords[2 * origins[edge]], coords[2 * origins[edge] + 1])
    for (const triangle of from.triangles) {
      if (to.triangles.includes(triangle)) return true
      for (let exit = 3 * triangle; exit < 3 * triangle + 3; exit++) {
        if (sideOf(exit) >= 0 || sideOf(nextEdge(exit)) <= 0 || !this.leadsOut(exit, from.x, from.y, from.triangles))
          continue
        for (let entry = across[exit]; entry >= 0; ) {
          if (to.triangles.includes(triangleOf(entry))) return true
          const side = sideOf(previousEdge(entry))
          entry = side === 0 ? -1 : across[side > 0 ? nextEdge(entry) : previousEdge(entry)]
        }
      }
    }
    return false
  }

  private leadsOut(edge: number, x: number, y: number, own: readonly number[]): boolean {
    const { coords, origins, across } = this.mesh
    if (across[edge] < 0 || own.includes(triangleOf(across[edge]))) return false
    const right = 2 * origins[edge]
    const left = 2 * origins[nextEdge(edge)]
    return orient(x, y, coords[right], coords[right + 1], coords[left], coords[left + 1]) > 0
  }

  /** With a `tautAt` corner, wedges that lie wholly between the backward extensions of its walls are dropped. */
  private lookThrough(exit: number, x: number, y: number, tautAt: number): void {
    const { coords, origins, across } = this.mesh
    const { seen, wedges } = this
    const { atEdge } = this.corners
    this.addWedge(across[exit], 2 * origins[exit], 2 * origins[nextEdge(exit)], tautAt)
    while (wedges.length > 0) {
      const left = wedges.pop()
      const right = wedges.pop()
      for (let entry = wedges.pop(); entry >= 0; ) {
        const leftExit = previousEdge(entry)
        const apex = 2 * origins[leftExit]
        if (orient(x, y, coords[right], coords[right + 1], coords[apex], coords[apex + 1]) <= 0) {
          entry = across[leftExit]
        } else if (orient(x, y, coords[left], coords[left + 1], coords[apex], coords[apex + 1]) >= 0) {
          entry = across[nextEdge(entry)]
        } else {
          if (atEdge[leftExit] >= 0) seen.push(atEdge[leftExit])
          this.addWedge(across[leftExit], apex, left, tautAt)
          this.addWedge(across[nextEdge(entry)], right, apex, tautAt)
          break
        }
      }
    }
  }

  private addWedge(entry: number, right: number, left: number, tautAt: number): void {
    if (entry < 0) return
    const { corners, wedges } = this
    const { coords } = this.mesh
    if (
      tautAt >= 0 &&
      corners.wallSides(tautAt, coords[right], coords[right + 1]) === WALL_BOTH &&
      corners.wallSides(tautAt, coords[left], coords[left + 1]) === WALL_BOTH
    )
      return
    wedges.push(entry)
    wedges.push(right)
    wedges.push(left)
  }
}
