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
import { APEX_CORNER, Crossings, ONWARD_LEFT, ONWARD_RIGHT, POCKET } from './crossings.js'
import { nextEdge, previousEdge, triangleOf } from './half-edges.js'
import type { MeshLocation } from './locator.js'
import type { Mesh } from './mesh.js'
import { ALL_POCKETS, type PocketRange, Pockets } from './pockets.js'

/** Below this share of one of its terms, rounding could have changed the sign of a cross product. */
const DOUBTFUL = 1e-15

export class View {
  readonly pockets: Pockets
  private readonly crossings: Crossings
  private readonly isCoarse: boolean
  /** The corners that the last look found. One may be listed twice. */
  private readonly seen = new IntList()
  /** Wedges put off for later: the right bound, then 4 × the left bound plus its wall sides. Each has its own triangle. */
  private readonly putOff: Int32Array

  constructor(
    private readonly mesh: Mesh,
    private readonly corners: Corners,
  ) {
    this.pockets = new Pockets(mesh, corners)
    this.crossings = new Crossings(mesh, corners, this.pockets)
    this.isCoarse = mesh.outline.coords.every(isCoarse)
    this.putOff = new Int32Array(2 * mesh.parts.length)
  }

  /**
   * The corners in sight, valid until the next look. With `isTaut`, only those round which a route can go on. It may leave out
   * those in pockets that are not `wanted`.
   */
  from({ x, y, triangles }: MeshLocation, isTaut: boolean, wanted = ALL_POCKETS): IntList {
    const { corners, seen } = this
    const { atEdge, coords } = corners
    seen.length = 0
    for (const triangle of triangles) {
      for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++)
        if (this.leadsOut(edge, x, y, triangles)) this.lookThrough(edge, x, y, -1, wanted)
    }
    if (isTaut) {
      const { items, length } = seen
      seen.length = 0
      for (let at = 0; at < length; at++) if (corners.wallSides(items[at], x, y) !== WALL_BOTH) seen.push(items[at])
    }
    // The location's own corners always stay: rounding may have put it just behind their wall.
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
      this.lookThrough(nextEdge(edge), coords[2 * corner], coords[2 * corner + 1], isTaut ? corner : -1, ALL_POCKETS)
      if (atEdge[previousEdge(edge)] >= 0) this.seen.push(atEdge[previousEdge(edge)])
    }
    return this.seen
  }

  /** Whether the segment between two locations is free and passes through no vertex. */
  isOpenBetween(from: MeshLocation, to: MeshLocation): boolean {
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

  /**
   * Looks from right to left, and into no pockets but the `wanted`. With a `tautAt` corner, wedges wholly between its walls'
   * backward extensions are dropped. A wedge's bound is named by a half-edge whose apex lies on it.
   */
  private lookThrough(exit: number, x: number, y: number, tautAt: number, wanted: PocketRange): void {
    const { seen, putOff, pockets } = this
    const { apexes, fields } = this.crossings
    const doubtful = this.isCoarse && isCoarse(x) && isCoarse(y) ? 0 : DOUBTFUL
    let right = nextEdge(exit)
    let left = previousEdge(exit)
    let entry = this.mesh.across[exit]
    let rightSides = this.sidesToward(tautAt, right)
    let leftSides = this.sidesToward(tautAt, left)
    let pending = 0
    for (;;) {
      const rightX = apexes[4 * right] - x
      const rightY = apexes[4 * right + 1] - y
      let leftX = apexes[4 * left] - x
      let leftY = apexes[4 * left + 1] - y
      while (entry >= 0 && (rightSides & leftSides) !== WALL_BOTH) {
        const pocket = fields[8 * entry + POCKET]
        if (pocket >= 0 && !pockets.holds(pocket, wanted)) break
        const apexX = apexes[4 * entry] - x
        const apexY = apexes[4 * entry + 1] - y
        let turn = rightX * apexY - rightY * apexX
        if (Math.abs(turn) < doubtful * Math.abs(rightX * apexY)) turn = this.exactTurn(x, y, right, entry)
        if (turn <= 0) {
          entry = fields[8 * entry + ONWARD_LEFT]
          continue
        }
        turn = leftX * apexY - leftY * apexX
        if (Math.abs(turn) < doubtful * Math.abs(leftX * apexY)) turn = this.exactTurn(x, y, left, entry)
        if (turn < 0) {
          putOff[pending++] = entry
          putOff[pending++] = 4 * left + leftSides
          left = entry
          leftX = apexX
          leftY = apexY
          if (leftSides !== rightSides) leftSides = this.sidesToward(tautAt, left)
        }
        entry = fields[8 * entry + ONWARD_RIGHT]
      }
      if (pending === 0) return
      rightSides = leftSides
      leftSides = putOff[--pending] & 3
      left = putOff[pending] >> 2
      right = putOff[--pending]
      if (fields[8 * right + APEX_CORNER] >= 0) seen.push(fields[8 * right + APEX_CORNER])
      entry = fields[8 * right + ONWARD_LEFT]
    }
  }

  private exactTurn(x: number, y: number, from: number, to: number): number {
    const { apexes } = this.crossings
    return orient(x, y, apexes[4 * from], apexes[4 * from + 1], apexes[4 * to], apexes[4 * to + 1])
  }

  private sidesToward(corner: number, bound: number): number {
    const { apexes } = this.crossings
    return corner < 0 ? 0 : this.corners.wallSides(corner, apexes[4 * bound], apexes[4 * bound + 1])
  }
}

/** Differences of such numbers have at most 26 bits, so their cross products are not rounded. */
function isCoarse(value: number): boolean {
  return Math.abs(value) <= 2 ** 16 && Number.isInteger(value * 2 ** 8)
}
