/**
 * The straight lines along which a disc's shortest route can run: the tangents between the circles round the corners (Liu and
 * Arimoto, 1992). For a point, they are the lines that touch the walls at both ends without pointing into them (the sparse
 * visibility graph of Oh and Leong, 2017).
 *
 * A corner's lines are found when a search first needs them. When a wall moves within the bounds of that look, it looks
 * again toward that place alone.
 */
import { grown, type IntList } from '../../base/arrays.js'
import {
  type Bounds,
  boundsHold,
  boundsMeet,
  boundsOfBoth,
  boundsOfPoints,
  segmentMeets,
  widened,
} from '../../geometry/bounds.js'
import { ARC_SIZE, END, SLACK, START } from '../../geometry/mesh/corners.js'
import type { Pockets } from '../../geometry/mesh/pockets.js'
import { Regions } from '../../geometry/mesh/regions.js'
import type { Point } from '../../geometry/point.js'
import { Cache } from '../cache.js'
import { DiscMesh } from './disc-mesh.js'
import type { MeshLocation, NavMesh } from './nav-mesh.js'

/** How many radii keep what was found out for them. */
const MOST_RADII = 8
/** Lines take 21 bytes each, and a hall full of pillars has quadratically many. Past this, they are found anew. */
const MOST_LINES = 2 ** 23
/** With more changes than this in its bounds, a corner's whole look is quicker than one toward each. */
const MOST_REPAIRS = 32
/** In units of the mesh's `work`. */
const WORK_PER_SIGHT = 5
const WORK_PER_SWEEP = 80

/** The flags of a line: its head lies to the right, and it is known to be free. */
export const HEAD_RIGHT = 1
export const SWEPT = 2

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
  const byRadius = graphs.get(navMesh) ?? new Cache<TangentGraph>(MOST_RADII)
  graphs.set(navMesh, byRadius)
  return byRadius.get(radius, () => new TangentGraph(navMesh, radius))
}

export class TangentGraph extends DiscMesh {
  /** Where each corner's lines start and end. Those with the corner to the left come first, each kind by falling progress. */
  bounds = new Int32Array(0)
  /** Where those start that have it to the right. */
  middles = new Int32Array(0)
  /** Four numbers for each corner: the bounds of its look. */
  looks = new Float64Array(0)
  /** The corner at the far end of each line, and its length, which is `Infinity` once it has proved blocked. */
  heads = new Int32Array(256)
  lengths = new Float64Array(256)
  flags = new Uint8Array(256)
  /** Two numbers for each line: the progress at which it leaves, and at which it arrives. */
  turns = new Float32Array(512)
  /** With those that were replaced. */
  lineCount = 0
  readonly regions: Regions
  /** For each corner: one more than the walls' version when its lines were last found right. */
  private versions = new Int32Array(0)
  private replacedCount = 0
  private readonly fans = new WeakMap<Point, Fan>()

  constructor(
    readonly navMesh: NavMesh,
    radius: number,
  ) {
    super(navMesh, radius)
    this.regions = new Regions(navMesh.mesh, Math.max(0, 2 * this.radius - 8 * this.tolerance))
  }

  /** Makes a corner's lines right. */
  update(corner: number): void {
    const { walls, corners } = this.navMesh
    const version = corner < this.versions.length ? this.versions[corner] - 1 : -1
    if (version === walls.version) return
    if (version < corners.births[corner] || !this.repair(corner, version)) {
      this.look(corner)
      this.setLines(corner, this.navMesh.view.seen, this.lookBounds())
    }
    this.versions[corner] = walls.version + 1
  }

  /**
   * Gives a corner the tangents to some that it sees, which are nearly in order from its first wall to its last. Given a
   * box, only the lines that meet it are replaced.
   */
  setLines(
    corner: number,
    { items: seen, length }: Pick<IntList, 'items' | 'length'>,
    look: Bounds,
    box?: Bounds,
  ): void {
    const { arcs, births, limit } = this.navMesh.corners
    if (this.versions.length < limit) {
      this.versions = grown(this.versions, limit)
      this.middles = grown(this.middles, limit)
      this.bounds = grown(this.bounds, 2 * limit)
      this.looks = grown(this.looks, 4 * limit)
    }
    const { bounds, middles, looks } = this
    const x = arcs[ARC_SIZE * corner]
    const y = arcs[ARC_SIZE * corner + 1]
    let count = 0
    for (let at = 0; at < length; at++) {
      const head = seen[at]
      const headX = arcs[ARC_SIZE * head]
      const headY = arcs[ARC_SIZE * head + 1]
      if (box !== undefined && !segmentMeets(x, y, headX, headY, box)) continue
      if (this.sideOfArc(head, headX - x, headY - y) === 0 && this.sideOfArc(corner, headX - x, headY - y) === 0)
        seen[count++] = head
    }
    this.makeRoom(4 * count + bounds[2 * corner + 1] - bounds[2 * corner], box === undefined)
    const before = [bounds[2 * corner], middles[corner], bounds[2 * corner + 1]]
    this.replacedCount += before[2] - before[0]
    bounds[2 * corner] = this.lineCount
    for (let half = 0; half < 2; half++) {
      const side = sideOf(half)
      const first = this.lineCount
      middles[corner] = first
      for (let line = before[half]; box !== undefined && line < before[half + 1]; line++) {
        const head = this.heads[line]
        // A head that is newer than its line has taken the number of a corner that is gone.
        if (births[head] >= this.versions[corner]) continue
        if (!segmentMeets(x, y, arcs[ARC_SIZE * head], arcs[ARC_SIZE * head + 1], box))
          this.moveLine(line, this, this.lineCount++)
      }
      for (let at = 0; at < count; at++) {
        const head = seen[side > 0 ? count - 1 - at : at]
        for (let headSide = 1; headSide >= -1; headSide -= 2) {
          if (!this.aim(arcs[ARC_SIZE * head] - x, arcs[ARC_SIZE * head + 1] - y, side, headSide)) continue
          const exit = this.progressAt(corner, side, 1)
          if (Number.isNaN(exit) && this.radius === 0) break
          const entry = Number.isNaN(exit) ? exit : this.progressAt(head, headSide, -1)
          if (!Number.isNaN(entry)) this.insertLine(first, head, headSide, exit, entry)
        }
      }
    }
    bounds[2 * corner + 1] = this.lineCount
    looks[4 * corner] = look.left
    looks[4 * corner + 1] = look.top
    looks[4 * corner + 2] = look.right
    looks[4 * corner + 3] = look.bottom
    this.versions[corner] = this.navMesh.walls.version + 1
  }

  /** Whether the disc can go along one of a corner's lines. */
  isFree(corner: number, line: number): boolean {
    if ((this.flags[line] & SWEPT) === 0) {
      const { arcs } = this.navMesh.corners
      const [x, y, head] = [arcs[ARC_SIZE * corner], arcs[ARC_SIZE * corner + 1], ARC_SIZE * this.heads[line]]
      const side = line < this.middles[corner] ? 1 : -1
      this.aim(arcs[head] - x, arcs[head + 1] - y, side, sideOf(this.flags[line]))
      this.flags[line] |= SWEPT
      this.navMesh.otherWork += WORK_PER_SWEEP
      if (!this.canSweepTangent(x, y, side)) this.lengths[line] = Infinity
    }
    return this.lengths[line] < Infinity
  }

  /** Finds the lines of some corners, and keeps only the free ones. `false` if they are too many to keep. */
  complete(corners: readonly number[]): boolean {
    for (const corner of corners) {
      if (this.lineCount > MOST_LINES) return false
      this.update(corner)
      for (let line = this.bounds[2 * corner]; line < this.bounds[2 * corner + 1]; line++) this.isFree(corner, line)
    }
    this.compact(0)
    return true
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
    navMesh.otherWork += WORK_PER_SIGHT * length
    for (let at = 0; at < length; at++) {
      const corner = items[at]
      const dx = arcs[ARC_SIZE * corner] - x
      const dy = arcs[ARC_SIZE * corner + 1] - y
      if (this.sideOfArc(corner, dx, dy) !== 0) continue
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
    let fan = this.fans.get(end)
    if (fan === undefined || walls.hasChangedIn(fan.version, fan.bounds)) {
      fan = { lines: this.fanFrom(location), bounds: this.lookBounds(), version: 0 }
      this.fans.set(end, fan)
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

  private look(corner: number, toward?: Bounds): void {
    const { navMesh } = this
    navMesh.explore(navMesh.corners.arcOf(corner), () => {
      navMesh.view.fromCorner(corner, this.radius === 0, toward)
      return navMesh.view.bounds
    })
    navMesh.otherWork += WORK_PER_SIGHT * navMesh.view.seen.length
  }

  /** Finds anew only the lines that pass where walls have moved since a version. `false` if a whole look is better. */
  private repair(corner: number, version: number): boolean {
    const { walls, view, corners } = this.navMesh
    const { looks } = this
    let look: Bounds = {
      left: looks[4 * corner],
      top: looks[4 * corner + 1],
      right: looks[4 * corner + 2],
      bottom: looks[4 * corner + 3],
    }
    const changes = walls.changesSince(version, look)
    if (changes === undefined || changes.length > MOST_REPAIRS) return false
    const center = corners.arcOf(corner)
    for (const change of changes) {
      const around = widened(change, 2 * this.radius + this.tolerance)
      if (boundsHold(around, center.x, center.y)) return false
      if (!this.mayTouchIn(corner, around)) continue
      this.look(corner, around)
      if (!boundsMeet(view.bounds, around)) continue
      look = boundsOfBoth(look, this.lookBounds())
      this.setLines(corner, view.seen, look, widened(change, 2 * this.radius))
    }
    return true
  }

  /** A tangent keeps within a diameter of the line between its corners. */
  private lookBounds(): Bounds {
    return widened(this.navMesh.view.bounds, 2 * this.radius + this.tolerance)
  }

  /** 1 if (dx, dy) points clearly out of a corner's arc, and -1 if into its wall. No tangent then runs along that line. */
  private sideOfArc(corner: number, dx: number, dy: number): number {
    const { arcs } = this.navMesh.corners
    const at = ARC_SIZE * corner
    const slack =
      2 * this.radius + 4 * this.tolerance + (this.angleTolerance + arcs[at + SLACK]) * (Math.abs(dx) + Math.abs(dy))
    const fromFirst = arcs[at + START] * dx + arcs[at + START + 1] * dy
    const fromLast = arcs[at + END] * dx + arcs[at + END + 1] * dy
    return fromFirst > slack && fromLast > slack ? 1 : fromFirst < -slack && fromLast < -slack ? -1 : 0
  }

  /** `false` proves that none of a corner's tangents leads to a center in or beyond a box. */
  private mayTouchIn(corner: number, { left, top, right, bottom }: Bounds): boolean {
    const { arcs } = this.navMesh.corners
    const at = ARC_SIZE * corner
    const sideAt = (x: number, y: number): number => this.sideOfArc(corner, x - arcs[at], y - arcs[at + 1])
    const side = sideAt(left, top)
    return side === 0 || sideAt(right, top) !== side || sideAt(left, bottom) !== side || sideAt(right, bottom) !== side
  }

  /** Puts the tangent that `aim` found last among the lines from `first` on. They come nearly in order. */
  private insertLine(first: number, head: number, headSide: number, exit: number, entry: number): void {
    const { heads, lengths, flags, turns } = this
    let line = this.lineCount++
    for (; line > first && turns[2 * line - 2] < Math.fround(exit); line--) this.moveLine(line - 1, this, line)
    heads[line] = head
    lengths[line] = this.length
    flags[line] = (headSide > 0 ? 0 : HEAD_RIGHT) | (this.radius > 0 ? 0 : SWEPT)
    turns[2 * line] = exit
    turns[2 * line + 1] = entry
  }

  private moveLine(from: number, { heads, lengths, flags, turns }: LineArrays, to: number): void {
    heads[to] = this.heads[from]
    lengths[to] = this.lengths[from]
    flags[to] = this.flags[from]
    turns[2 * to] = this.turns[2 * from]
    turns[2 * to + 1] = this.turns[2 * from + 1]
  }

  private makeRoom(count: number, mayForget: boolean): void {
    if (this.lineCount + count <= this.heads.length) return
    if (mayForget && this.lineCount - this.replacedCount > MOST_LINES) {
      this.versions.fill(0)
      this.bounds.fill(0)
      this.replacedCount = this.lineCount
    }
    this.compact(count + this.lineCount - this.replacedCount + (this.versions.length >> 2))
  }

  /** Moves the lines that are in use into new arrays, with room for so many more. */
  private compact(room: number): void {
    const { bounds, middles } = this
    const size = this.lineCount - this.replacedCount + room
    const packed = {
      heads: new Int32Array(size),
      lengths: new Float64Array(size),
      flags: new Uint8Array(size),
      turns: new Float32Array(2 * size),
    }
    let count = 0
    const keep = (first: number, end: number): number => {
      for (let line = first; line < end; line++) if (this.lengths[line] < Infinity) this.moveLine(line, packed, count++)
      return count
    }
    for (let corner = 0; corner < this.versions.length; corner++) {
      const [first, end] = [bounds[2 * corner], bounds[2 * corner + 1]]
      const middle = first < end ? middles[corner] : end
      bounds[2 * corner] = count
      middles[corner] = keep(first, middle)
      bounds[2 * corner + 1] = keep(middle, end)
    }
    Object.assign(this, packed)
    this.lineCount = count
    this.replacedCount = 0
  }
}

type LineArrays = Pick<TangentGraph, 'heads' | 'lengths' | 'flags' | 'turns'>
