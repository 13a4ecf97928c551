/**
 * A constrained Delaunay triangulation that takes and gives up vertices and walls one at a time, by flipping edges (Lawson,
 * 1977; Sloan, 1993; Kallmann, Bieri and Thalmann, 2003). Which side of a line a point lies on is decided exactly. The circle
 * test only keeps the triangles plump, so it flips nothing that rounding leaves in doubt.
 *
 * Triangle t has the half-edges 4t, 4t + 1 and 4t + 2, and lies on the left of each (see `orient`).
 */
import { grown, IntList } from '../../base/arrays.js'
import { type Bounds, ringAround, widened } from '../bounds.js'
import { orient, orientVertices } from '../orient.js'
import type { Point } from '../point.js'

/** The first vertices are the corners of a frame far round all others. */
export const FRAME_VERTICES = 4
/** An unused place that stands for the twin of the frame's sides. */
const BEYOND_FRAME = 3
/** As a share of its terms: more than rounding can do to the circle test. */
const DOUBTFUL = 1e-14

export const nextEdge = (edge: number): number => (edge & ~3) | ((0b00_10_01 >> (2 * (edge & 3))) & 3)
export const previousEdge = (edge: number): number => (edge & ~3) | ((0b01_00_10 >> (2 * (edge & 3))) & 3)
export const triangleOf = (edge: number): number => edge >> 2

export class Triangulation {
  /** Grows with every change. A triangle or a half-edge keeps its number only until then, but a vertex for good. */
  version = 0
  /** x and y of each vertex. */
  coords = new Float64Array(64)
  /** The vertex at which each half-edge starts, or -1 in a triangle that is not in use. */
  origins = new Int32Array(64)
  /** The same edge in the neighboring triangle. At a wall it is `~(2 × that + 1)` if this side is free, else `~(2 × that)`. */
  across = new Int32Array(64)
  /** For each vertex, one half-edge that starts there. */
  leaving = new Int32Array(32)
  /** The numbers of vertices and triangles are below these. */
  vertexLimit = FRAME_VERTICES
  triangleLimit = 2
  /** The triangles whose vertices or walls have changed since `takeChanged`, each once. */
  readonly #changed = new IntList()
  #isChanged = new Uint8Array(16)
  readonly #spareVertices = new IntList()
  readonly #spareTriangles = new IntList()
  /** Half-edges that may fail the circle test. */
  readonly #doubtful = new IntList()

  constructor(bounds: Bounds) {
    const frame = widened(bounds, Math.max(bounds.right - bounds.left, bounds.bottom - bounds.top) || 1)
    this.coords.set(ringAround(frame).flatMap(({ x, y }) => [x, y]))
    this.across.fill(~(2 * BEYOND_FRAME), 0, 8)
    this.#setTriangle(0, 0, 1, 2)
    this.#setTriangle(4, 2, 3, 0)
    this.#join(2, 6)
  }

  takeChanged(visit: (triangle: number) => void): void {
    while (this.#changed.length > 0) {
      const triangle = this.#changed.pop()
      this.#isChanged[triangle] = 0
      visit(triangle)
    }
  }

  startOf(edge: number): Point {
    return { x: this.coords[2 * this.origins[edge]], y: this.coords[2 * this.origins[edge] + 1] }
  }

  twinOf(edge: number): number {
    const across = this.across[edge]
    return across >= 0 ? across : ~across >> 1
  }

  /** Whether a half-edge is the free side of a wall. */
  isFace(edge: number): boolean {
    return this.across[edge] < 0 && (~this.across[edge] & 1) === 1
  }

  /** The half-edge that leaves the same vertex next to the left. It is not for the frame's vertices. */
  leftOf(edge: number): number {
    return this.twinOf(previousEdge(edge))
  }

  /** The half-edge from one vertex to another, or -1. */
  edgeBetween(from: number, to: number): number {
    if (from < FRAME_VERTICES) return this.twinOf(this.edgeBetween(to, from))
    let edge = this.leaving[from]
    do {
      if (this.origins[nextEdge(edge)] === to) return edge
      edge = this.leftOf(edge)
    } while (edge !== this.leaving[from])
    return -1
  }

  /** A triangle that holds a point inside the frame, found by a walk from one that is in use. */
  triangleAt(x: number, y: number, near: number): number {
    const { coords, origins } = this
    let triangle = near
    // Among triangles that are not Delaunay, a walk that always tried the edges in one order could go round for ever.
    for (let shuffle = 1, tried = 0; tried < 3; ) {
      const edge = 4 * triangle + (((shuffle >>> 16) + tried++) % 3)
      const from = 2 * origins[edge]
      const to = 2 * origins[nextEdge(edge)]
      if (orient(coords[from], coords[from + 1], coords[to], coords[to + 1], x, y) >= 0) continue
      triangle = triangleOf(this.twinOf(edge))
      shuffle = (Math.imul(shuffle, 1103515245) + 12345) | 0
      tried = 0
    }
    return triangle
  }

  /** The vertex of a triangle that lies at a point, or -1. */
  vertexAt(x: number, y: number, triangle: number): number {
    const { coords, origins } = this
    for (let edge = 4 * triangle; edge < 4 * triangle + 3; edge++)
      if (coords[2 * origins[edge]] === x && coords[2 * origins[edge] + 1] === y) return origins[edge]
    return -1
  }

  /** Splits the triangle that holds a new point, which lies on no wall. */
  addVertex(x: number, y: number, triangle: number): number {
    const vertex = this.#spareVertices.length > 0 ? this.#spareVertices.pop() : this.vertexLimit++
    if (vertex === this.leaving.length) {
      this.leaving = grown(this.leaving)
      this.coords = grown(this.coords)
    }
    this.coords[2 * vertex] = x
    this.coords[2 * vertex + 1] = y
    const [first, second, third] = [4 * triangle, this.#newTriangle(), this.#newTriangle()]
    const { origins, across } = this
    const [a, b, c] = [origins[first], origins[first + 1], origins[first + 2]]
    this.#setTriangle(first, a, b, vertex)
    this.#setTriangle(second, b, c, vertex)
    this.#setTriangle(third, c, a, vertex)
    this.#join(second, across[first + 1])
    this.#join(third, across[first + 2])
    this.#join(first + 1, second + 2)
    this.#join(second + 1, third + 2)
    this.#join(third + 1, first + 2)
    for (const edge of [first, second, third]) {
      // A point on an edge leaves a flat triangle.
      if (this.#turn(origins[edge], origins[edge + 1], vertex) === 0) this.#flip(edge)
      else this.#doubtful.push(edge)
    }
    this.#makeDelaunay()
    return vertex
  }

  /** Takes out a vertex at which no wall ends. */
  removeVertex(vertex: number): void {
    const { origins, across, leaving } = this
    const isDownToThree = (edge: number): boolean => this.leftOf(this.leftOf(this.leftOf(edge))) === edge
    for (let edge = leaving[vertex]; !isDownToThree(edge); ) {
      const left = origins[previousEdge(edge)]
      const right = origins[previousEdge(across[edge])]
      const isEar = this.#turn(right, origins[nextEdge(edge)], left) > 0 && this.#turn(right, left, vertex) >= 0
      if (isEar) this.#flip(edge)
      edge = isEar ? leaving[vertex] : this.leftOf(edge)
    }
    const spokes = [leaving[vertex], this.leftOf(leaving[vertex]), this.leftOf(this.leftOf(leaving[vertex]))]
    const [a, b, c] = spokes.map((spoke) => origins[nextEdge(spoke)])
    const outside = spokes.map((spoke) => across[nextEdge(spoke)])
    const first = spokes[0] & ~3
    this.#setTriangle(first, a, b, c)
    outside.forEach((twin, at) => {
      this.#join(first + at, twin)
      this.#doubtful.push(first + at)
      if (at === 0) return
      origins.fill(-1, spokes[at] & ~3, spokes[at] | 3)
      this.#spareTriangles.push(triangleOf(spokes[at]))
    })
    this.#spareVertices.push(vertex)
    this.#makeDelaunay()
  }

  /** Puts a wall with its free side on the left between two vertices. It must cross no other, and pass through no vertex. */
  addWall(from: number, to: number): void {
    let edge = this.edgeBetween(from, to)
    if (edge < 0) edge = this.#clearWay(from, to)
    else if (this.isFace(edge)) return
    const twin = this.twinOf(edge)
    this.across[edge] = ~(2 * twin + 1)
    if (this.across[twin] >= 0) this.across[twin] = ~(2 * edge)
    this.touch(edge)
    this.touch(twin)
    this.#makeDelaunay()
  }

  removeWall(edge: number): void {
    const twin = this.twinOf(edge)
    if (this.isFace(twin)) this.across[edge] = ~(2 * twin)
    else this.#join(edge, twin)
    this.touch(edge)
    this.touch(twin)
    this.#doubtful.push(edge)
    this.#makeDelaunay()
  }

  hasWalls(vertex: number): boolean {
    let edge = this.leaving[vertex]
    do {
      if (this.across[edge] < 0) return true
      edge = this.leftOf(edge)
    } while (edge !== this.leaving[vertex])
    return false
  }

  /** Flips the edges that cross the line between two vertices until none is left, and returns the edge on that line. */
  #clearWay(from: number, to: number): number {
    const { origins, across } = this
    const sideOf = (edge: number): number => Math.sign(this.#turn(from, to, origins[edge]))
    let spoke = this.leaving[from]
    while (sideOf(nextEdge(spoke)) > 0 || sideOf(previousEdge(spoke)) <= 0) spoke = this.leftOf(spoke)
    const crossing: [number, number][] = []
    for (let edge = nextEdge(spoke); origins[nextEdge(edge)] !== to && origins[edge] !== to; ) {
      if (across[edge] < 0 || sideOf(edge) === 0) throw new Error('Walls must meet only at their ends.')
      crossing.push([origins[edge], origins[nextEdge(edge)]])
      const fromApex = previousEdge(across[edge])
      edge = sideOf(fromApex) > 0 ? nextEdge(across[edge]) : fromApex
    }
    for (const [a, b] of crossing) {
      const edge = this.edgeBetween(a, b)
      const [left, right] = [previousEdge(edge), previousEdge(across[edge])]
      const [c, d] = [origins[left], origins[right]]
      const isConvex = this.#turn(d, b, c) > 0 && this.#turn(c, a, d) > 0
      if (!isConvex || sideOf(left) * sideOf(right) < 0) crossing.push(isConvex ? [c, d] : [a, b])
      if (!isConvex) continue
      this.#flip(edge)
      this.#doubtful.push(left)
    }
    return this.edgeBetween(from, to)
  }

  #makeDelaunay(): void {
    const doubtful = this.#doubtful
    while (doubtful.length > 0) {
      const edge = doubtful.pop()
      if (this.across[edge] >= 0 && this.origins[edge] >= 0 && this.#isInCircle(edge)) this.#flip(edge)
    }
    this.version++
  }

  /** Whether the vertex beyond a half-edge clearly lies in the circle round its triangle. */
  #isInCircle(edge: number): boolean {
    const { coords, origins } = this
    const beyond = 2 * origins[previousEdge(this.across[edge])]
    const first = edge & ~3
    const ax = coords[2 * origins[first]] - coords[beyond]
    const ay = coords[2 * origins[first] + 1] - coords[beyond + 1]
    const bx = coords[2 * origins[first + 1]] - coords[beyond]
    const by = coords[2 * origins[first + 1] + 1] - coords[beyond + 1]
    const cx = coords[2 * origins[first + 2]] - coords[beyond]
    const cy = coords[2 * origins[first + 2] + 1] - coords[beyond + 1]
    const a = ax * ax + ay * ay
    const b = bx * bx + by * by
    const c = cx * cx + cy * cy
    const determinant = a * (bx * cy - by * cx) + b * (cx * ay - cy * ax) + c * (ax * by - ay * bx)
    return determinant > DOUBTFUL * (a * b + b * c + c * a)
  }

  /** Replaces an edge by the other diagonal of its two triangles, which then lies on the half-edges before it and its twin. */
  #flip(edge: number): void {
    const { origins, across, leaving } = this
    const doubtful = this.#doubtful
    const twin = across[edge]
    const before = previousEdge(edge)
    const twinBefore = previousEdge(twin)
    leaving[origins[edge]] = nextEdge(twin)
    leaving[origins[twin]] = nextEdge(edge)
    origins[edge] = origins[twinBefore]
    origins[twin] = origins[before]
    this.#join(edge, across[twinBefore])
    this.#join(twin, across[before])
    this.#join(before, twinBefore)
    this.touch(edge)
    this.touch(twin)
    doubtful.push(edge)
    doubtful.push(nextEdge(edge))
    doubtful.push(twin)
    doubtful.push(nextEdge(twin))
  }

  /** Gives a half-edge its entry of `across`, and makes its twin point back. */
  #join(edge: number, entry: number): void {
    const { across } = this
    across[edge] = entry
    const twin = this.twinOf(edge)
    across[twin] = entry >= 0 ? edge : ~(2 * edge + (~across[twin] & 1))
  }

  #setTriangle(first: number, a: number, b: number, c: number): void {
    const { origins, leaving } = this
    origins[first] = a
    origins[first + 1] = b
    origins[first + 2] = c
    this.touch(first)
    for (let edge = first; edge < first + 3; edge++) leaving[origins[edge]] = edge
  }

  /** Lists a half-edge's triangle as changed. */
  touch(edge: number): void {
    if (this.#isChanged[triangleOf(edge)] === 0) this.#changed.push(triangleOf(edge))
    this.#isChanged[triangleOf(edge)] = 1
  }

  /** Returns its first half-edge. */
  #newTriangle(): number {
    const first = 4 * (this.#spareTriangles.length > 0 ? this.#spareTriangles.pop() : this.triangleLimit++)
    if (first === this.origins.length) {
      this.origins = grown(this.origins)
      this.across = grown(this.across)
      this.#isChanged = grown(this.#isChanged)
    }
    return first
  }

  #turn(a: number, b: number, c: number): number {
    return orientVertices(this.coords, a, b, c)
  }
}
