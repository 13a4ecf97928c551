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
  /** Wedges put off for later: a half-edge to leave by, which starts at the wedge's right bound, and the left bound. */
  private readonly putOff = new IntList()

  constructor(
    private readonly mesh: Mesh,
    private readonly corners: Corners,
  ) {}

  /** The corners in sight, valid until the next look. With `isTaut`, only those round which a route can go on. */
  from({ x, y, triangles }: Seat, isTaut: boolean): IntList {
    const { corners, seen } = this
    const { atEdge, coords } = corners
    seen.length = 0
    for (const triangle of triangles) {
      for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++)
        if (this.leadsOut(edge, x, y, triangles)) this.lookThrough(edge, x, y, -1)
    }
    if (isTaut) {
      const { items, length } = seen
      seen.length = 0
      for (let at = 0; at < length; at++) if (corners.wallSides(items[at], x, y) !== WALL_BOTH) seen.push(items[at])
    }
    // The seat's own corners always stay: rounding may have put it just behind their wall.
    for (const triangle of triangles) {
      for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        const corner = atEdge[edge]
        if (corner >= 0 && (coords[2 * corner] !== x || coords[2 * corner + 1] !== y)) seen.push(corner)
      }
    }
    return seen
  }

  /**
   * The corners that a corner sees, in order from its first wall to its last. With `isTaut`, it may leave out those toward
   * which no taut route leaves it.
   */
  fromCorner(corner: number, isTaut: boolean): IntList {
    const { across } = this.mesh
    const { atEdge, coords, firstEdges } = this.corners
    this.seen.length = 0
    if (atEdge[nextEdge(firstEdges[corner])] >= 0) this.seen.push(atEdge[nextEdge(firstEdges[corner])])
    for (let edge = firstEdges[corner]; edge >= 0; edge = across[previousEdge(edge)]) {
      this.lookThrough(nextEdge(edge), coords[2 * corner], coords[2 * corner + 1], isTaut ? corner : -1)
      if (atEdge[previousEdge(edge)] >= 0) this.seen.push(atEdge[previousEdge(edge)])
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

  /** Looks from right to left. With a `tautAt` corner, wedges wholly between its walls' backward extensions are dropped. */
  private lookThrough(exit: number, x: number, y: number, tautAt: number): void {
    const { coords, origins, across } = this.mesh
    const { seen, putOff } = this
    const { atEdge } = this.corners
    let right = 2 * origins[exit]
    let left = 2 * origins[nextEdge(exit)]
    let entry = across[exit]
    for (;;) {
      if (entry >= 0 && tautAt >= 0 && this.isSlack(tautAt, right, left)) entry = -1
      while (entry >= 0) {
        const leftExit = previousEdge(entry)
        const apex = 2 * origins[leftExit]
        if (orient(x, y, coords[right], coords[right + 1], coords[apex], coords[apex + 1]) <= 0) {
          entry = across[leftExit]
          continue
        }
        entry = across[nextEdge(entry)]
        if (orient(x, y, coords[left], coords[left + 1], coords[apex], coords[apex + 1]) >= 0) continue
        putOff.push(leftExit)
        putOff.push(left)
        left = apex
        if (entry >= 0 && tautAt >= 0 && this.isSlack(tautAt, right, left)) entry = -1
      }
      if (putOff.length === 0) return
      left = putOff.pop()
      const leftExit = putOff.pop()
      if (atEdge[leftExit] >= 0) seen.push(atEdge[leftExit])
      right = 2 * origins[leftExit]
      entry = across[leftExit]
    }
  }

  private isSlack(corner: number, right: number, left: number): boolean {
    const { corners } = this
    const { coords } = this.mesh
    return (
      corners.wallSides(corner, coords[right], coords[right + 1]) === WALL_BOTH &&
      corners.wallSides(corner, coords[left], coords[left + 1]) === WALL_BOTH
    )
  }
}
