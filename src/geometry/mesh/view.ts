/**
 * What a point sees, by triangular expansion: a wedge of sight is handed from triangle to triangle, and splits at each
 * vertex inside it (Bungiu, Hemmer, Hershberger, Huang and Kröller, 2014).
 *
 * A corner hides what lies exactly behind it. A route along that line goes from corner to corner, which is how it is kept
 * from slipping between two walls that touch.
 */
import { IntList } from '../../base/arrays.js'
import { boundsHold, GrowingBounds } from '../bounds.js'
import { orient } from '../orient.js'
import type { Point } from '../point.js'
import { ARC_SIZE, type Corners, END, SLACK, START } from './corners.js'
import { nextEdge, previousEdge, type Triangulation, triangleOf } from './triangulation.js'

/** Below this share of one of its terms, rounding could have changed the sign of a cross product. */
const DOUBTFUL = 1e-15

/** Where a direction lies among those that leave a corner: before, in or after the wedge in which no route is taut. */
const BEFORE = 1
const AFTER = 2
const UNTAUT = 0

export class View {
  /** The corners that the last look found. One may be listed twice. */
  readonly seen = new IntList()
  /** They hold all that the last look passed over, so nothing outside can change what it found. */
  readonly bounds = new GrowingBounds()
  /** How many triangles all looks have crossed. */
  steps = 0
  /** Wedges put off for later: the half-edge that leaves their right bound, then 4 × their left bound plus its sector. */
  private readonly putOff = new IntList()

  constructor(
    private readonly mesh: Triangulation,
    private readonly corners: Corners,
  ) {}

  /** Looks from a point that lies in or on some triangles. */
  from(x: number, y: number, triangles: readonly number[]): void {
    const { coords, origins } = this.mesh
    this.begin(x, y)
    for (const triangle of triangles) {
      for (let edge = 4 * triangle; edge < 4 * triangle + 3; edge++) {
        if (this.leadsOut(edge, x, y, triangles)) this.lookThrough(edge, x, y, -1)
        if (coords[2 * origins[edge]] !== x || coords[2 * origins[edge] + 1] !== y) this.see(edge)
      }
    }
  }

  /**
   * Looks from a corner, in order from its first wall to its last. With `isTaut`, it may leave out the corners toward which no
   * taut route leaves it.
   */
  fromCorner(corner: number, isTaut: boolean): void {
    const { corners } = this
    const [x, y] = [corners.arcs[ARC_SIZE * corner], corners.arcs[ARC_SIZE * corner + 1]]
    const first = corners.firstEdgeOf(corner)
    this.begin(x, y)
    this.see(nextEdge(first))
    for (let edge = first; edge >= 0; edge = this.mesh.across[previousEdge(edge)]) {
      this.lookThrough(nextEdge(edge), x, y, isTaut ? corner : -1)
      this.see(previousEdge(edge))
    }
  }

  /** Whether the segment between two points, each with its triangles, is free and passes through no vertex. */
  isOpenBetween(from: Point, own: readonly number[], to: Point, ends: readonly number[]): boolean {
    const { coords, origins, across } = this.mesh
    const sideOf = (edge: number): number =>
      orient(from.x, from.y, to.x, to.y, coords[2 * origins[edge]], coords[2 * origins[edge] + 1])
    for (const triangle of own) {
      if (ends.includes(triangle)) return true
      for (let exit = 4 * triangle; exit < 4 * triangle + 3; exit++) {
        if (sideOf(exit) >= 0 || sideOf(nextEdge(exit)) <= 0 || !this.leadsOut(exit, from.x, from.y, own)) continue
        for (let entry = across[exit]; entry >= 0; this.steps++) {
          if (ends.includes(triangleOf(entry))) return true
          const side = sideOf(previousEdge(entry))
          entry = side === 0 ? -1 : across[side > 0 ? nextEdge(entry) : previousEdge(entry)]
        }
      }
    }
    return false
  }

  private begin(x: number, y: number): void {
    this.seen.length = 0
    this.bounds.clear()
    this.bounds.add(x, y)
  }

  /** Notes the vertex at the start of a half-edge. */
  private see(edge: number): void {
    const { coords, origins } = this.mesh
    const corner = this.corners.at(edge)
    if (corner >= 0) this.seen.push(corner)
    this.bounds.add(coords[2 * origins[edge]], coords[2 * origins[edge] + 1])
  }

  private leadsOut(edge: number, x: number, y: number, own: readonly number[]): boolean {
    const { coords, origins, across } = this.mesh
    if (across[edge] < 0 || own.includes(triangleOf(across[edge]))) return false
    const right = 2 * origins[edge]
    const left = 2 * origins[nextEdge(edge)]
    return orient(x, y, coords[right], coords[right + 1], coords[left], coords[left + 1]) > 0
  }

  /**
   * Looks through a half-edge, from right to left. With a `tautAt` corner, wedges wholly between its walls' backward
   * extensions are dropped. A wedge's bounds are vertices.
   */
  private lookThrough(first: number, x: number, y: number, tautAt: number): void {
    const { putOff } = this
    const { coords, origins, across } = this.mesh
    let exit = first
    let right = origins[exit]
    let left = origins[nextEdge(exit)]
    let rightSector = this.sectorOf(tautAt, right)
    let leftSector = this.sectorOf(tautAt, left)
    let steps = 0
    for (;;) {
      const rightX = coords[2 * right] - x
      const rightY = coords[2 * right + 1] - y
      let leftX = coords[2 * left] - x
      let leftY = coords[2 * left + 1] - y
      for (; (rightSector | leftSector) !== UNTAUT; steps++) {
        const entry = across[exit]
        if (entry < 0) {
          // A wall that is seen whole ends at vertices that are noted anyway.
          if (origins[exit] !== right) this.noteHit(exit, x, y, rightX, rightY)
          if (origins[nextEdge(exit)] !== left) this.noteHit(exit, x, y, leftX, leftY)
          break
        }
        exit = previousEdge(entry)
        const apex = origins[exit]
        const apexX = coords[2 * apex] - x
        const apexY = coords[2 * apex + 1] - y
        let turn = rightX * apexY - rightY * apexX
        if (Math.abs(turn) < DOUBTFUL * Math.abs(rightX * apexY)) turn = this.exactTurn(x, y, right, apex)
        if (turn <= 0) continue
        turn = leftX * apexY - leftY * apexX
        if (Math.abs(turn) < DOUBTFUL * Math.abs(leftX * apexY)) turn = this.exactTurn(x, y, left, apex)
        if (turn < 0) {
          putOff.push(exit)
          putOff.push(4 * left + leftSector)
          left = apex
          leftX = apexX
          leftY = apexY
          if (leftSector !== rightSector) leftSector = this.sectorOf(tautAt, left)
        }
        exit = nextEdge(entry)
      }
      if (putOff.length === 0) break
      rightSector = leftSector
      right = left
      left = putOff.pop()
      leftSector = left & 3
      left >>= 2
      exit = putOff.pop()
      this.see(exit)
    }
    this.steps += steps
  }

  /** Takes into the bounds the point where a ray meets a wall. */
  private noteHit(wall: number, x: number, y: number, dx: number, dy: number): void {
    const { coords, origins } = this.mesh
    const ax = coords[2 * origins[wall]]
    const ay = coords[2 * origins[wall] + 1]
    const wallX = coords[2 * origins[nextEdge(wall)]] - ax
    const wallY = coords[2 * origins[nextEdge(wall)] + 1] - ay
    if (boundsHold(this.bounds, ax, ay) && boundsHold(this.bounds, ax + wallX, ay + wallY)) return
    const share = Math.max(0, Math.min(1, ((ax - x) * dy - (ay - y) * dx) / (dx * wallY - dy * wallX)))
    this.bounds.add(ax + share * wallX, ay + share * wallY)
  }

  private exactTurn(x: number, y: number, from: number, to: number): number {
    const { coords } = this.mesh
    return orient(x, y, coords[2 * from], coords[2 * from + 1], coords[2 * to], coords[2 * to + 1])
  }

  private sectorOf(corner: number, vertex: number): number {
    if (corner < 0) return BEFORE
    const { arcs } = this.corners
    const at = ARC_SIZE * corner
    const dx = this.mesh.coords[2 * vertex] - arcs[at]
    const dy = this.mesh.coords[2 * vertex + 1] - arcs[at + 1]
    const slack = arcs[at + SLACK] * (Math.abs(dx) + Math.abs(dy))
    const fromFirst = arcs[at + START] * dx + arcs[at + START + 1] * dy
    const fromLast = arcs[at + END] * dx + arcs[at + END + 1] * dy
    return fromFirst > slack && fromLast > slack ? UNTAUT : fromFirst > fromLast ? BEFORE : AFTER
  }
}
