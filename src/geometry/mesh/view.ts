/**
 * What a point sees, by triangular expansion: a wedge of sight is handed from triangle to triangle, and splits at each
 * vertex inside it (Bungiu, Hemmer, Hershberger, Huang and Kröller, 2014).
 *
 * A corner hides what lies exactly behind it. A route along that line goes from corner to corner, which is how it is kept
 * from slipping between two walls that touch.
 */
import { IntList } from '../../base/arrays.js'
import { type Bounds, GrowingBounds } from '../bounds.js'
import { orient } from '../orient.js'
import type { Point } from '../point.js'
import { ARC_SIZE, type Corners } from './corners.js'
import type { Pockets } from './pockets.js'
import { nextEdge, previousEdge, type Triangulation, triangleOf } from './triangulation.js'

/** Below this share of one of its terms, rounding could have changed the sign of a cross product. */
const DOUBTFUL = 1e-15

/** The reasons for which a direction is of no interest. A wedge is dropped if both its bounds have one in common. */
const UNTAUT = 1
const TOO_FAR_RIGHT = 2
const TOO_FAR_LEFT = 4
const BEHIND = 8
const REASON_BITS = 4

export class View {
  /** The corners that the last look found. One may be listed twice. */
  readonly seen = new IntList()
  /** Unless it was not `isBounded`, they hold all that the last look passed over, so nothing outside can change what it found. */
  readonly bounds = new GrowingBounds()
  /** How many triangles all looks have crossed. */
  steps = 0
  /** Wedges put off for later: the half-edge that leaves their right bound, their left bound, and its reasons. */
  readonly #putOff = new IntList()
  /** Where the look is from. As arguments, these would be boxed at each call. */
  private x = 0.5
  private y = 0.5
  private isBounded = true
  /** The corner at which the look leaves out what is not taut, or -1. */
  private tautAt = -1
  /** For a look toward a box: the ways to its rightmost, leftmost and nearest points. */
  #isNarrow = false
  private readonly ways = new Float64Array(6)

  constructor(
    private readonly mesh: Triangulation,
    private readonly corners: Corners,
  ) {}

  /** Looks from a point that lies in or on some triangles. Given `pockets`, it stays out of the shut ones. */
  from(x: number, y: number, triangles: readonly number[], pockets?: Pockets, isBounded = true): void {
    const { coords, origins } = this.mesh
    this.#begin(x, y)
    this.isBounded = isBounded
    for (const triangle of triangles) {
      for (let edge = 4 * triangle; edge < 4 * triangle + 3; edge++) {
        if (this.#leadsOut(edge, x, y, triangles)) this.#lookThrough(edge, pockets)
        if (coords[2 * origins[edge]] !== x || coords[2 * origins[edge] + 1] !== y) this.#see(edge)
      }
    }
  }

  /**
   * Looks from a corner, in order from its first wall to its last. With `isTaut`, it may leave out the corners toward which no
   * taut route leaves it, and given a box that the corner lies outside of, those in other directions.
   */
  fromCorner(corner: number, isTaut: boolean, toward?: Bounds): void {
    const { corners } = this
    const [x, y] = [corners.arcs[ARC_SIZE * corner], corners.arcs[ARC_SIZE * corner + 1]]
    const first = corners.firstEdgeOf(corner)
    this.#begin(x, y)
    this.tautAt = isTaut ? corner : -1
    if (toward !== undefined) this.#narrowTo(toward, x, y)
    this.#see(nextEdge(first))
    for (let edge = first; edge >= 0; edge = this.mesh.across[previousEdge(edge)]) {
      this.#lookThrough(nextEdge(edge), undefined)
      this.#see(previousEdge(edge))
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
        if (sideOf(exit) >= 0 || sideOf(nextEdge(exit)) <= 0 || !this.#leadsOut(exit, from.x, from.y, own)) continue
        for (let entry = across[exit]; entry >= 0; this.steps++) {
          if (ends.includes(triangleOf(entry))) return true
          const side = sideOf(previousEdge(entry))
          entry = side === 0 ? -1 : across[side > 0 ? nextEdge(entry) : previousEdge(entry)]
        }
      }
    }
    return false
  }

  #begin(x: number, y: number): void {
    this.x = x
    this.y = y
    this.isBounded = true
    this.tautAt = -1
    this.#isNarrow = false
    this.seen.length = 0
    this.bounds.clear()
    this.bounds.add(x, y)
  }

  #narrowTo({ left, top, right, bottom }: Bounds, x: number, y: number): void {
    const { ways } = this
    this.#isNarrow = true
    ways[0] = (y < top ? right : y > bottom ? left : x < left ? left : right) - x
    ways[1] = (x < left ? top : x > right ? bottom : y < top ? top : bottom) - y
    ways[2] = (y < top ? left : y > bottom ? right : x < left ? left : right) - x
    ways[3] = (x < left ? bottom : x > right ? top : y < top ? top : bottom) - y
    ways[4] = Math.max(left, Math.min(right, x)) - x
    ways[5] = Math.max(top, Math.min(bottom, y)) - y
  }

  /** Notes the vertex at the start of a half-edge. */
  #see(edge: number): void {
    const { coords, origins } = this.mesh
    const corner = this.corners.at(edge)
    if (corner >= 0) this.seen.push(corner)
    if (this.isBounded) this.bounds.add(coords[2 * origins[edge]], coords[2 * origins[edge] + 1])
  }

  #leadsOut(edge: number, x: number, y: number, own: readonly number[]): boolean {
    const { coords, origins, across } = this.mesh
    if (across[edge] < 0 || own.includes(triangleOf(across[edge]))) return false
    const right = 2 * origins[edge]
    const left = 2 * origins[nextEdge(edge)]
    return orient(x, y, coords[right], coords[right + 1], coords[left], coords[left + 1]) > 0
  }

  /** Looks through a half-edge, from right to left. A wedge's bounds are vertices. */
  #lookThrough(first: number, pockets: Pockets | undefined): void {
    const { x, y, isBounded } = this
    const putOff = this.#putOff
    const { coords, origins, across } = this.mesh
    let exit = first
    let right = origins[exit]
    let left = origins[nextEdge(exit)]
    const isChoosy = this.#isNarrow || this.tautAt >= 0
    let rightReasons = isChoosy ? this.#reasonsAgainst(right) : 0
    let leftReasons = isChoosy ? this.#reasonsAgainst(left) : 0
    let steps = 0
    for (;;) {
      const rightX = coords[2 * right] - x
      const rightY = coords[2 * right + 1] - y
      let leftX = coords[2 * left] - x
      let leftY = coords[2 * left + 1] - y
      for (; (rightReasons & leftReasons) === 0; steps++) {
        const entry = across[exit]
        const beyond = triangleOf(entry)
        if (entry < 0 || (pockets?.mouths[beyond] === entry && pockets.marks[beyond] !== pockets.stamp)) {
          // An edge that is seen whole ends at vertices that are noted anyway.
          if (isBounded && origins[exit] !== right) this.#noteHit(exit, right)
          if (isBounded && origins[nextEdge(exit)] !== left) this.#noteHit(exit, left)
          break
        }
        exit = previousEdge(entry)
        const apex = origins[exit]
        const apexX = coords[2 * apex] - x
        const apexY = coords[2 * apex + 1] - y
        const offRight = rightX * apexY - rightY * apexX
        if (Math.abs(offRight) < DOUBTFUL * Math.abs(rightX * apexY) ? this.#sideOf(right, apex) <= 0 : offRight <= 0)
          continue
        const offLeft = leftX * apexY - leftY * apexX
        if (Math.abs(offLeft) < DOUBTFUL * Math.abs(leftX * apexY) ? this.#sideOf(left, apex) < 0 : offLeft < 0) {
          putOff.push(exit)
          putOff.push((left << REASON_BITS) | leftReasons)
          left = apex
          leftX = apexX
          leftY = apexY
          if (isChoosy) leftReasons = this.#reasonsAgainst(left)
        }
        exit = nextEdge(entry)
      }
      if (putOff.length === 0) break
      rightReasons = leftReasons
      right = left
      left = putOff.pop()
      leftReasons = left & ((1 << REASON_BITS) - 1)
      left >>= REASON_BITS
      exit = putOff.pop()
      this.#see(exit)
    }
    this.steps += steps
  }

  /** Takes into the bounds the point where the ray through a vertex meets an edge. */
  #noteHit(wall: number, vertex: number): void {
    const { coords, origins } = this.mesh
    const { x, y } = this
    const dx = coords[2 * vertex] - x
    const dy = coords[2 * vertex + 1] - y
    const ax = coords[2 * origins[wall]]
    const ay = coords[2 * origins[wall] + 1]
    const wallX = coords[2 * origins[nextEdge(wall)]] - ax
    const wallY = coords[2 * origins[nextEdge(wall)] + 1] - ay
    const share = Math.max(0, Math.min(1, ((ax - x) * dy - (ay - y) * dx) / (dx * wallY - dy * wallX)))
    this.bounds.add(ax + share * wallX, ay + share * wallY)
  }

  /** Exactly: 1 if a vertex lies left of the ray through another, -1 if right of it, else 0. */
  #sideOf(from: number, to: number): number {
    const { coords } = this.mesh
    return Math.sign(orient(this.x, this.y, coords[2 * from], coords[2 * from + 1], coords[2 * to], coords[2 * to + 1]))
  }

  #reasonsAgainst(vertex: number): number {
    const { ways, tautAt, x, y } = this
    const dx = this.mesh.coords[2 * vertex] - x
    const dy = this.mesh.coords[2 * vertex + 1] - y
    let reasons = 0
    if (this.#isNarrow) {
      if (ways[0] * dy < ways[1] * dx) reasons |= TOO_FAR_RIGHT
      if (ways[2] * dy > ways[3] * dx) reasons |= TOO_FAR_LEFT
      if (ways[4] * dx + ways[5] * dy < 0) reasons |= BEHIND
    }
    // No route is taut between the backward extensions of the corner's walls.
    return tautAt >= 0 && this.corners.sideOfArc(tautAt, dx, dy, 0, 0) > 0 ? reasons | UNTAUT : reasons
  }
}
