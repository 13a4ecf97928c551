/**
 * The straight lines along which a disc's shortest route can run: the tangents between the circles round the corners (Liu and
 * Arimoto, 1992). For a point, they are the lines that touch the walls at both ends without pointing into them (the sparse
 * visibility graph of Oh and Leong, 2017).
 *
 * A corner's lines are found when a search first needs them. When a wall moves within the bounds of that look, it looks
 * again toward that place alone.
 */

import { grown, type IntList } from '../../base/arrays.js'
import { getOrAdd } from '../../base/maps.js'
import {
  type Bounds,
  boundsHold,
  boundsMeet,
  boundsOfBoth,
  boundsOfPoints,
  GrowingBounds,
  segmentMeets,
  widened,
} from '../../geometry/bounds.js'
import { ARC_SIZE } from '../../geometry/mesh/corners.js'
import type { Pockets } from '../../geometry/mesh/pockets.js'
import { Regions } from '../../geometry/mesh/regions.js'
import type { Point } from '../../geometry/point.js'
import { Cache } from '../cache.js'
import { DiscMesh } from './disc-mesh.js'
import type { MeshLocation, NavMesh } from './nav-mesh.js'
import { HEAD_RIGHT, SWEPT, TangentLines } from './tangent-lines.js'

/** How many radii keep what was found out for them. */
const MOST_RADII = 8
/** Lines take 21 bytes each, and a hall full of pillars has quadratically many. Past this, they are found anew. */
export const MOST_LINES = 1 << 23
/** With more changes than this in its bounds, a corner's whole look is quicker than one toward each. */
const MOST_REPAIRS = 32
/** In units of the mesh's `work`. */
const WORK_PER_LOOK = 60
const WORK_PER_SIGHT = 5
export const WORK_PER_LINE = 4
const WORK_PER_TANGENT = 10
const WORK_PER_SWEEP = 80

/** A node is a corner with the side on which it lies. */
export const nodeOf = (corner: number, side: number): number => 2 * corner + (side > 0 ? 0 : 1)
export const sideOf = (node: number): number => 1 - 2 * (node & 1)

export interface Fan {
  readonly lines: number[]
  /** They hold all that a straight way from the location can lead to. */
  readonly bounds: Bounds
  version: number
}

const graphs = /* @__PURE__ */ new WeakMap<NavMesh, Cache<TangentGraph>>()

export function tangentGraphOf(navMesh: NavMesh, radius: number): TangentGraph {
  const byRadius = getOrAdd(graphs, navMesh, () => new Cache<TangentGraph>(MOST_RADII))
  return byRadius.get(radius, () => new TangentGraph(navMesh, radius))
}

export class TangentGraph extends DiscMesh {
  lines = new TangentLines()
  /** Four numbers for each corner: the bounds of its look. */
  looks = new Float64Array(0)
  readonly regions = new Regions(this.navMesh.mesh, Math.max(0, 2 * this.radius - 8 * this.tolerance))
  /** For each corner: one more than the walls' version when its lines were last found right. */
  #versions = new Int32Array(0)
  private readonly lastLook = new GrowingBounds()
  readonly #fans = new WeakMap<Point, Fan>()

  /** Makes a corner's lines right. */
  update(corner: number): void {
    const { walls, corners } = this.navMesh
    const version = corner < this.#versions.length ? this.#versions[corner] - 1 : -1
    if (version === walls.version) return
    this.navMesh.otherWork += WORK_PER_LOOK / 2
    if (version < corners.births[corner] || !this.#repair(corner, version)) {
      this.#look(corner)
      this.setLines(corner, this.navMesh.view.seen, this.#lookBounds())
    }
    this.#versions[corner] = walls.version + 1
  }

  /** Gives a corner the tangents to some that it sees, which are nearly in order from its first wall to its last. */
  setLines(corner: number, seen: Pick<IntList, 'items' | 'length'>, look: Bounds): void {
    const { corners } = this.navMesh
    if (this.#versions.length < corners.limit) {
      this.#versions = grown(this.#versions, corners.limit)
      this.looks = grown(this.looks, 4 * corners.limit)
    }
    if (this.lines.top > MOST_LINES) {
      this.lines = new TangentLines()
      this.#versions.fill(0)
    }
    this.lines.clear(corner)
    this.#addLines(corner, seen, look)
  }

  /** Whether the disc can go along one of a corner's lines. */
  isFree(corner: number, line: number): boolean {
    const { flags, heads, middles, lengths } = this.lines
    if ((flags[line] & SWEPT) === 0) {
      const { arcs } = this.navMesh.corners
      const [x, y, head] = [arcs[ARC_SIZE * corner], arcs[ARC_SIZE * corner + 1], ARC_SIZE * heads[line]]
      const side = line < middles[corner] ? 1 : -1
      this.aim(arcs[head] - x, arcs[head + 1] - y, side, sideOf(flags[line]))
      flags[line] |= SWEPT
      this.navMesh.otherWork += WORK_PER_SWEEP
      if (!this.canSweepTangent(x, y, side)) lengths[line] = Infinity
    }
    return lengths[line] < Infinity
  }

  /**
   * Three numbers for each tangent from a location: the node that it leads to, its length, and the progress there. None is known
   * to be free. A point's may leave out the shut `pockets`.
   */
  fanFrom(location: MeshLocation, pockets?: () => Pockets | undefined): number[] {
    const { navMesh } = this
    const { view, corners } = navMesh
    const { x, y } = location
    navMesh.explore(location, () => {
      const isBounded = pockets === undefined || !navMesh.isComplete
      view.from(x, y, navMesh.trianglesOf(location), this.radius > 0 ? undefined : pockets?.(), isBounded)
      return view.bounds
    })
    const lines: number[] = []
    const { arcs } = corners
    const { items, length } = view.seen
    navMesh.otherWork += WORK_PER_LOOK + (WORK_PER_SIGHT + WORK_PER_TANGENT) * length
    for (let at = 0; at < length; at++) {
      const corner = items[at]
      const dx = arcs[ARC_SIZE * corner] - x
      const dy = arcs[ARC_SIZE * corner + 1] - y
      if (this.#sideOfArc(corner, dx, dy) !== 0) continue
      for (let side = 1; side >= -1; side -= 2) {
        if (!this.aim(dx, dy, 0, side)) continue
        const progress = this.progressAt(corner, side, -1)
        if (!Number.isNaN(progress)) lines.push(nodeOf(corner, side), this.length, progress)
      }
    }
    return lines
  }

  /** All tangents from the end of a link. They are kept as long as that is. */
  keptFanFrom(location: MeshLocation, end: Point): Fan {
    const { walls } = this.navMesh
    let fan = this.#fans.get(end)
    if (fan === undefined || walls.hasChangedIn(fan.version, fan.bounds)) {
      fan = { lines: this.fanFrom(location), bounds: this.#lookBounds(), version: 0 }
      this.#fans.set(end, fan)
    }
    fan.version = walls.version
    return fan
  }

  /** Whether flooding at most so many triangles proves that the disc cannot go from one location to another. */
  areApart(one: MeshLocation, other: MeshLocation, most: number): boolean {
    const { navMesh, regions } = this
    let areApart = false
    const flood = (): Bounds | undefined => {
      const [ends, before] = [navMesh.trianglesOf(other), regions.steps]
      areApart = navMesh.trianglesOf(one).every((start) => ends.every((end) => regions.areApart(start, end, most)))
      navMesh.otherWork += 2 * (regions.steps - before)
      return areApart || most < Infinity ? undefined : boundsOfBoth(regions.bounds, boundsOfPoints([one, other]))
    }
    navMesh.explore(one, flood)
    return areApart
  }

  #look(corner: number, toward?: Bounds): void {
    const { navMesh } = this
    navMesh.explore(navMesh.corners.arcOf(corner), () => {
      navMesh.view.fromCorner(corner, this.radius === 0, toward)
      return navMesh.view.bounds
    })
    navMesh.otherWork += WORK_PER_LOOK + WORK_PER_SIGHT * navMesh.view.seen.length
  }

  /** Given a box, it adds only the lines that meet it. */
  #addLines(
    corner: number,
    { items: seen, length }: Pick<IntList, 'items' | 'length'>,
    look: Bounds,
    box?: Bounds,
  ): void {
    const { lines } = this
    const { arcs } = this.navMesh.corners
    const x = arcs[ARC_SIZE * corner]
    const y = arcs[ARC_SIZE * corner + 1]
    let count = 0
    for (let at = 0; at < length; at++) {
      const head = seen[at]
      const headX = arcs[ARC_SIZE * head]
      const headY = arcs[ARC_SIZE * head + 1]
      if (box !== undefined && !segmentMeets(x, y, headX, headY, box)) continue
      if (this.#sideOfArc(head, headX - x, headY - y) === 0 && this.#sideOfArc(corner, headX - x, headY - y) === 0)
        seen[count++] = head
    }
    lines.reserve(corner, count)
    for (let side = 1; side >= -1; side -= 2) {
      for (let at = 0; at < count; at++) {
        const head = seen[side > 0 ? count - 1 - at : at]
        for (let headSide = 1; headSide >= -1; headSide -= 2) {
          if (!this.aim(arcs[ARC_SIZE * head] - x, arcs[ARC_SIZE * head + 1] - y, side, headSide)) continue
          const exit = this.progressAt(corner, side, 1)
          if (Number.isNaN(exit) && this.radius === 0) break
          const entry = Number.isNaN(exit) ? exit : this.progressAt(head, headSide, -1)
          if (Number.isNaN(entry)) continue
          const line = lines.insert(corner, side, exit)
          lines.heads[line] = head
          lines.lengths[line] = this.length
          lines.flags[line] = (headSide > 0 ? 0 : HEAD_RIGHT) | (this.radius > 0 ? 0 : SWEPT)
          lines.turns[2 * line + 1] = entry
        }
      }
    }
    this.navMesh.otherWork += WORK_PER_TANGENT * 4 * count
    this.looks.set([look.left, look.top, look.right, look.bottom], 4 * corner)
    this.#versions[corner] = this.navMesh.walls.version + 1
  }

  /** Finds anew only the lines that pass where walls have moved since a version. `false` if a whole look is better. */
  #repair(corner: number, version: number): boolean {
    const changes = this.navMesh.walls.changesSince(version, this.lookOf(corner))
    if (changes === undefined || changes.length > MOST_REPAIRS) return false
    return changes.length === 0 || changes.every((change) => this.#lookAgain(corner, widened(change, 2 * this.radius)))
  }

  /** Replaces the lines that meet a box, unless the corner itself lies there. */
  #lookAgain(corner: number, box: Bounds): boolean {
    const { lines, navMesh } = this
    const { x, y } = navMesh.corners.arcOf(corner)
    const around = widened(box, this.tolerance)
    if (boundsHold(around, x, y)) return false
    if (!this.#mayTouchIn(corner, around)) return true
    this.#look(corner, around)
    if (!boundsMeet(navMesh.view.bounds, around)) return true
    const { arcs, births } = navMesh.corners
    navMesh.otherWork += WORK_PER_LINE * (lines.bounds[2 * corner + 1] - lines.bounds[2 * corner])
    lines.filter(corner, (line) => {
      const head = lines.heads[line]
      // A head that is newer than its line has taken the number of a corner that is gone.
      return (
        births[head] < this.#versions[corner] &&
        !segmentMeets(x, y, arcs[ARC_SIZE * head], arcs[ARC_SIZE * head + 1], box)
      )
    })
    this.#addLines(corner, navMesh.view.seen, boundsOfBoth(this.lookOf(corner), this.#lookBounds()), box)
    return true
  }

  /** The bounds of a corner's look, until the next call. */
  lookOf(corner: number): Bounds {
    const { looks, lastLook } = this
    lastLook.left = looks[4 * corner]
    lastLook.top = looks[4 * corner + 1]
    lastLook.right = looks[4 * corner + 2]
    lastLook.bottom = looks[4 * corner + 3]
    return lastLook
  }

  /** A tangent keeps within a diameter of the line between its corners. */
  #lookBounds(): Bounds {
    return widened(this.navMesh.view.bounds, 2 * this.radius + this.tolerance)
  }

  /** Unless this is 0, no tangent runs along the line from a corner toward (dx, dy). */
  #sideOfArc(corner: number, dx: number, dy: number): number {
    return this.navMesh.corners.sideOfArc(corner, dx, dy, this.angleTolerance, 2 * this.radius + 4 * this.tolerance)
  }

  /** `false` proves that none of a corner's tangents leads to a center in or beyond a box. */
  #mayTouchIn(corner: number, { left, top, right, bottom }: Bounds): boolean {
    const { arcs } = this.navMesh.corners
    const at = ARC_SIZE * corner
    const sideAt = (x: number, y: number): number => this.#sideOfArc(corner, x - arcs[at], y - arcs[at + 1])
    const side = sideAt(left, top)
    return side === 0 || sideAt(right, top) !== side || sideAt(left, bottom) !== side || sideAt(right, bottom) !== side
  }
}
