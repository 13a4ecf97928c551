/**
 * What becomes of a ray that touches a wall without crossing an edge cleanly.
 *
 * Think of two rays, one a hair to its left and one a hair to its right. The ray passes a vertex if one of the two does.
 * It may change from one to the other wherever no edge lies along it. So it grazes corners and runs along walls, but
 * never slips between two walls that touch, nor through a thin wall that it follows.
 */
import type { Outline } from './outline.js'

/** A start and a unit direction. */
export interface UnitRay {
  x: number
  y: number
  dx: number
  dy: number
}

const LEFT = 1
const RIGHT = 2
const BOTH = LEFT | RIGHT

export class RayContacts {
  /** The edges at vertex v are `around[firsts[v]]` up to `around[firsts[v + 1]]`. */
  private readonly firsts: Int32Array
  private readonly around: Int32Array
  /** Set by `sidesShutAt`: the vertex before on an edge along the ray, or -1, and that edge's free sides. */
  private previous = -1
  private freeSides = 0

  constructor(
    private readonly outline: Outline,
    private readonly tolerance: number,
    private readonly ray: Readonly<UnitRay>,
  ) {
    const { coords, starts, ends } = outline
    const firsts = new Int32Array(coords.length / 2 + 1)
    for (let edge = 0; edge < starts.length; edge++) {
      firsts[starts[edge]]++
      firsts[ends[edge]]++
    }
    for (let vertex = 1; vertex < firsts.length; vertex++) firsts[vertex] += firsts[vertex - 1]
    this.firsts = firsts
    this.around = new Int32Array(2 * starts.length)
    for (let edge = 0; edge < starts.length; edge++) {
      this.around[--firsts[starts[edge]]] = edge
      this.around[--firsts[ends[edge]]] = edge
    }
  }

  /** Whether an edge is one face of a wall of no thickness. */
  isThin(edge: number): boolean {
    const { starts, ends } = this.outline
    for (let at = this.firsts[ends[edge]]; at < this.firsts[ends[edge] + 1]; at++) {
      if (ends[this.around[at]] === starts[edge]) return true
    }
    return false
  }

  /** How far along the ray a vertex lies. */
  along(vertex: number): number {
    const { coords } = this.outline
    const { x, y, dx, dy } = this.ray
    return (coords[2 * vertex] - x) * dx + (coords[2 * vertex + 1] - y) * dy
  }

  /** For a vertex that lies on the ray, and that the ray has reached: whether it ends there. */
  stopsAt(vertex: number): boolean {
    if (this.along(vertex) <= this.tolerance) return !this.mayLeave(vertex)
    const shut = this.sidesShutAt(vertex)
    if (shut === 0 || shut === BOTH) return shut === BOTH
    // One side is open here. The ray must have come along that side of the edges that lead here.
    const open = BOTH - shut
    while (this.previous >= 0) {
      if ((this.freeSides & open) === 0) return true
      if (this.along(this.previous) <= this.tolerance) return false
      const shutBefore = this.sidesShutAt(this.previous)
      if (shutBefore !== 0) return (shutBefore & open) !== 0
    }
    return false
  }

  /** How far to the ray's left a vertex lies. */
  private across(vertex: number): number {
    const { coords } = this.outline
    const { x, y, dx, dy } = this.ray
    return (coords[2 * vertex + 1] - y) * dx - (coords[2 * vertex] - x) * dy
  }

  /** The sides of the ray to which edges lead from a vertex on it. */
  private sidesShutAt(vertex: number): number {
    const { starts, ends } = this.outline
    let shut = 0
    this.previous = -1
    this.freeSides = 0
    for (let at = this.firsts[vertex]; at < this.firsts[vertex + 1]; at++) {
      const edge = this.around[at]
      const other = starts[edge] + ends[edge] - vertex
      const across = this.across(other)
      if (Math.abs(across) > this.tolerance) shut |= across > 0 ? LEFT : RIGHT
      else if ((this.along(other) - this.along(vertex) || other - vertex) < 0) {
        this.previous = other
        this.freeSides |= starts[edge] === other ? LEFT : RIGHT
      }
    }
    return shut
  }

  /** Whether the ray leads from a vertex into free space: the first edge met in turning left shows it its free side. */
  private mayLeave(vertex: number): boolean {
    const { starts, ends } = this.outline
    let leastTurn = Infinity
    let isFree = false
    for (let at = this.firsts[vertex]; at < this.firsts[vertex + 1]; at++) {
      const edge = this.around[at]
      const other = starts[edge] + ends[edge] - vertex
      const ahead = this.along(other) - this.along(vertex)
      if (ahead > 0 && Math.abs(this.across(other)) <= this.tolerance) return true
      const angle = Math.atan2(this.across(other) - this.across(vertex), ahead)
      const turn = angle < 0 ? angle + 2 * Math.PI : angle
      if (turn > leastTurn) continue
      isFree = (turn === leastTurn && isFree) || ends[edge] === vertex
      leastTurn = turn
    }
    return isFree
  }
}
