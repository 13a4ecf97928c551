/**
 * What becomes of a ray that touches a wall without crossing an edge cleanly.
 *
 * Think of two rays, one a hair to its left and one a hair to its right. The ray passes a vertex if one of the two does.
 * It may change from one to the other wherever no edge lies along it. So it grazes corners and runs along walls, but
 * never slips between two walls that touch, nor through a thin wall that it follows.
 */
import { IntList } from '../base/arrays.js'
import { atan2 } from '../base/math.js'
import type { EdgeBuckets } from './wall-index-buckets.js'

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

const isStart = (vertex: number): boolean => vertex % 4 === 0

/** A vertex is named by the place of its x among the buckets' `lines`, so `vertex ^ 2` is the other end of that edge. */
export class RayContacts {
  private readonly around = new IntList()
  readonly #tolerance: number
  /** Set by `sidesShutAt`: the vertex before on an edge along the ray, or -1, and that edge's free sides. */
  #previous = -1
  #freeSides = 0

  constructor(
    private readonly buckets: EdgeBuckets,
    private readonly ray: Readonly<UnitRay>,
  ) {
    this.#tolerance = buckets.tolerance
  }

  /** Whether an edge is one face of a wall of no thickness. */
  isThin(edge: number): boolean {
    const { lines } = this.buckets
    return this.buckets.find([lines[4 * edge + 2], lines[4 * edge + 3], lines[4 * edge], lines[4 * edge + 1]]) >= 0
  }

  /** How far along the ray a vertex lies. */
  along(vertex: number): number {
    const { lines } = this.buckets
    const { x, y, dx, dy } = this.ray
    return (lines[vertex] - x) * dx + (lines[vertex + 1] - y) * dy
  }

  /** For a vertex that lies on the ray, and that the ray has reached: whether it ends there. */
  stopsAt(vertex: number): boolean {
    if (this.along(vertex) <= this.#tolerance) return !this.#mayLeave(vertex)
    const shut = this.#sidesShutAt(vertex)
    if (shut === 0 || shut === BOTH) return shut === BOTH
    // One side is open here. The ray must have come along that side of the edges that lead here.
    const open = BOTH - shut
    while (this.#previous >= 0) {
      if ((this.#freeSides & open) === 0) return true
      if (this.along(this.#previous) <= this.#tolerance) return false
      const shutBefore = this.#sidesShutAt(this.#previous)
      if (shutBefore !== 0) return (shutBefore & open) !== 0
    }
    return false
  }

  /** How far to the ray's left a vertex lies. */
  #across(vertex: number): number {
    const { lines } = this.buckets
    const { x, y, dx, dy } = this.ray
    return (lines[vertex + 1] - y) * dx - (lines[vertex] - x) * dy
  }

  /** The far ends of the edges at a vertex. */
  #neighborsOf(vertex: number): IntList {
    const { buckets, around } = this
    const [x, y] = [buckets.lines[vertex], buckets.lines[vertex + 1]]
    buckets.load(x, y, x, y, 0)
    const { lines, entries } = buckets
    around.length = 0
    for (let at = buckets.firsts[buckets.bucketAt(x, y)]; at !== 0; at = entries[at + 1]) {
      for (let end = 4 * entries[at]; end < 4 * entries[at] + 4; end += 2)
        if (lines[end] === x && lines[end + 1] === y) around.push(end ^ 2)
    }
    return around
  }

  /** The sides of the ray to which edges lead from a vertex on it. */
  #sidesShutAt(vertex: number): number {
    const { items, length } = this.#neighborsOf(vertex)
    const { lines } = this.buckets
    let shut = 0
    this.#previous = -1
    this.#freeSides = 0
    for (let at = 0; at < length; at++) {
      const other = items[at]
      const across = this.#across(other)
      if (Math.abs(across) > this.#tolerance) shut |= across > 0 ? LEFT : RIGHT
      else if (
        (this.along(other) - this.along(vertex) ||
          lines[other] - lines[vertex] ||
          lines[other + 1] - lines[vertex + 1]) < 0
      ) {
        this.#previous = other
        this.#freeSides |= isStart(other) ? LEFT : RIGHT
      }
    }
    return shut
  }

  /** Whether the ray leads from a vertex into free space: the first edge met in turning left shows it its free side. */
  #mayLeave(vertex: number): boolean {
    const { items, length } = this.#neighborsOf(vertex)
    let leastTurn = Infinity
    let isFree = false
    for (let at = 0; at < length; at++) {
      const other = items[at]
      const ahead = this.along(other) - this.along(vertex)
      if (ahead > 0 && Math.abs(this.#across(other)) <= this.#tolerance) return true
      const angle = atan2(this.#across(other) - this.#across(vertex), ahead)
      const turn = angle < 0 ? angle + 2 * Math.PI : angle
      if (turn > leastTurn) continue
      isFree = (turn === leastTurn && isFree) || isStart(other)
      leastTurn = turn
    }
    return isFree
  }
}
