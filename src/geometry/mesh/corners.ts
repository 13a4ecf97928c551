import { grown, IntList } from '../../base/arrays.js'
import { R2_STEP } from '../../base/even-spread.js'
import { orientVertices } from '../orient.js'
import { type Arc, angleOn, stretchBetween } from '../rim.js'
import { nextEdge, previousEdge, type Triangulation, triangleOf } from './triangulation.js'

/**
 * The numbers of each corner, after its x and y. They describe the arc on which a disc goes round it: the unit directions in
 * which that starts and ends, its angle, and how far rounding may have turned it.
 */
export const ARC_SIZE = 8
export const START = 2
export const END = 4
export const SPAN = 6
export const SLACK = 7

/** In radians. It can be generous: it only lets a search try a line that is not quite taut. */
export const LEAST_SLACK = 1e-5

/**
 * The places that a shortest route can touch: the sectors of free space round a vertex that span half a turn or more.
 * Where walls meet in a point, each side is a sector of its own, so nothing slips through. A corner keeps its number
 * until the walls at its vertex change.
 */
export class Corners {
  /** The corners' numbers are below this. */
  limit = 0
  arcs = new Float64Array(16 * ARC_SIZE)
  /** For each corner: what `time` was when it got its number. */
  births = new Int32Array(16)
  time = 0
  /** For each corner: its vertex, or -1 if the number is not in use, and the far end of the wall with which it starts. */
  #ends = new Int32Array(32)
  /** For each vertex: one more than the numbers of its corners, of which it has two at most, and how many sectors it has. */
  #ofVertex = new Int32Array(48)
  readonly #spares = new IntList()

  constructor(
    private readonly mesh: Triangulation,
    private readonly tolerance: number,
  ) {}

  /** The corner at the start of a half-edge in free space, or -1. */
  at(edge: number): number {
    const { origins, across } = this.mesh
    const ofVertex = this.#ofVertex
    const place = 3 * origins[edge]
    if (ofVertex[place + 2] < 2) return ofVertex[place] - 1
    let first = edge
    while (across[first] >= 0) first = nextEdge(across[first])
    for (let at = place; at < place + 2; at++)
      if (ofVertex[at] > 0 && this.#ends[2 * ofVertex[at] - 1] === origins[nextEdge(first)]) return ofVertex[at] - 1
    return -1
  }

  /** The half-edge along the wall with which a corner starts. The sector lies to its left. */
  firstEdgeOf(corner: number): number {
    return this.mesh.edgeBetween(this.#ends[2 * corner], this.#ends[2 * corner + 1])
  }

  trianglesOf(corner: number): number[] {
    const triangles: number[] = []
    for (let edge = this.firstEdgeOf(corner); edge >= 0; edge = this.mesh.across[previousEdge(edge)])
      triangles.push(triangleOf(edge))
    return triangles
  }

  arcOf(corner: number): Arc {
    const { arcs } = this
    const at = ARC_SIZE * corner
    return { x: arcs[at], y: arcs[at + 1], dx: arcs[at + START], dy: arcs[at + START + 1], span: arcs[at + SPAN] }
  }

  /** 1 if (dx, dy) points out of a corner's arc, and -1 if into its wall, by more than some angle and length. Else 0. */
  sideOfArc(corner: number, dx: number, dy: number, angle: number, length: number): number {
    const { arcs } = this
    const at = ARC_SIZE * corner
    const slack = length + (angle + arcs[at + SLACK]) * (Math.abs(dx) + Math.abs(dy))
    const fromFirst = arcs[at + START] * dx + arcs[at + START + 1] * dy
    const fromLast = arcs[at + END] * dx + arcs[at + END + 1] * dy
    return fromFirst > slack && fromLast > slack ? 1 : fromFirst < -slack && fromLast < -slack ? -1 : 0
  }

  has(corner: number): boolean {
    return this.#ends[2 * corner] >= 0
  }

  /** Finds the corners of a vertex anew, after a wall there came or went. */
  update(vertex: number): void {
    const { mesh } = this
    const { coords, origins, across } = mesh
    if (3 * vertex >= this.#ofVertex.length) this.#ofVertex = grown(this.#ofVertex, 3 * mesh.vertexLimit)
    const wide: [number, number][] = []
    let sectors = 0
    let edge = mesh.leaving[vertex]
    do {
      if (mesh.isFace(edge)) {
        let last = edge
        while (across[previousEdge(last)] >= 0) last = across[previousEdge(last)]
        const [firstEnd, lastEnd] = [origins[nextEdge(edge)], origins[previousEdge(last)]]
        if (this.#isWide(vertex, firstEnd, lastEnd)) wide.push([firstEnd, lastEnd])
        sectors++
        mesh.touch(edge)
      }
      edge = mesh.leftOf(edge)
    } while (edge !== mesh.leaving[vertex])
    // Two corners lie back to back. Their order along an odd direction stays when a wall only gets longer or shorter.
    const rank = ([end]: [number, number]): number => coords[2 * end] * R2_STEP.x + coords[2 * end + 1] * R2_STEP.y
    if (wide.length > 1 && rank(wide[0]) > rank(wide[1])) wide.reverse()
    this.#ofVertex[3 * vertex + 2] = sectors
    for (let at = 0; at < 2; at++) {
      const before = this.#ofVertex[3 * vertex + at] - 1
      if (at < wide.length) this.#ofVertex[3 * vertex + at] = 1 + this.#describe(before, vertex, ...wide[at])
      else if (before >= 0) {
        this.#ofVertex[3 * vertex + at] = 0
        this.#ends[2 * before] = -1
        this.#spares.push(before)
      }
    }
  }

  /** A sector that is flat but for rounding counts too. */
  #isWide(vertex: number, firstEnd: number, lastEnd: number): boolean {
    const { coords } = this.mesh
    const turn = orientVertices(coords, vertex, firstEnd, lastEnd)
    if (turn <= 0) return true
    const [ax, ay] = [coords[2 * firstEnd] - coords[2 * vertex], coords[2 * firstEnd + 1] - coords[2 * vertex + 1]]
    const [bx, by] = [coords[2 * lastEnd] - coords[2 * vertex], coords[2 * lastEnd + 1] - coords[2 * vertex + 1]]
    return ax * bx + ay * by < 0 && turn <= this.tolerance * (Math.abs(ax - bx) + Math.abs(ay - by))
  }

  /** Writes a corner's numbers, and returns its own, which is new if `known` is -1. */
  #describe(known: number, vertex: number, firstEnd: number, lastEnd: number): number {
    const corner = known >= 0 ? known : this.#spares.length > 0 ? this.#spares.pop() : this.limit++
    if (2 * corner === this.#ends.length) {
      this.#ends = grown(this.#ends)
      this.arcs = grown(this.arcs)
      this.births = grown(this.births)
    }
    if (known < 0) this.births[corner] = this.time
    const { coords } = this.mesh
    const [x, y] = [coords[2 * vertex], coords[2 * vertex + 1]]
    const first = stretchBetween(x, y, coords[2 * firstEnd], coords[2 * firstEnd + 1])
    const last = stretchBetween(x, y, coords[2 * lastEnd], coords[2 * lastEnd + 1])
    const span = Math.max(0, angleOn({ dx: -first.dy, dy: first.dx }, last.dy, -last.dx))
    const slack = Math.max(LEAST_SLACK, (4 * this.tolerance) / Math.min(first.length, last.length))
    this.arcs.set([x, y, -first.dy, first.dx, last.dy, -last.dx, span, slack], ARC_SIZE * corner)
    this.#ends[2 * corner] = vertex
    this.#ends[2 * corner + 1] = firstEnd
    return corner
  }
}
