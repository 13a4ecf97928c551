import { IntList } from '../../base/arrays.js'
import type { Corners } from '../../geometry/mesh/corners.js'
import type { Locator, MeshLocation } from '../../geometry/mesh/locator.js'
import type { Mesh } from '../../geometry/mesh/mesh.js'
import type { View } from '../../geometry/mesh/view.js'
import type { Point } from '../../geometry/point.js'
import { angleOn, type Intervals, pointOnArc, Rim } from '../../geometry/rim.js'
import type { FloorWalls } from '../walls/floor-walls.js'
import { CornerArc } from './corner-arc.js'

/** In tolerances. A smaller radius is lost in rounding, and counts as none. */
const LEAST_RADIUS = 100
/** Each test allows more than the one before, so that what one of them finds always passes the next. */
const FIT_TOLERANCES = 2
const SWEEP_TOLERANCES = 4
/** In radians. It can be generous, since every tangent is swept for walls. */
const LEAST_ANGLE_TOLERANCE = 1e-5
/** How many candidates are remembered. They take 4 bytes each. */
const MOST_CANDIDATES = 2 ** 23

/** What a disc mesh needs of its navigation mesh. */
interface DiscMeshSource {
  readonly walls: FloorWalls
  readonly mesh: Mesh
  readonly corners: Corners
  readonly view: View
  readonly refined: { readonly mesh: Mesh; readonly locator: Locator }
}

/** Where a disc of one radius, which may be 0, can be on a floor. */
export class DiscMesh {
  readonly radius: number
  readonly tolerance: number
  /** How far rounding may turn a tangent. Far from the origin, that is more. */
  readonly angleTolerance: number
  private readonly arcs: (CornerArc | undefined)[]
  /** By corner, as far as they are known, and their number in all. */
  readonly candidates = new Map<number, Int32Array>()
  candidateCount = 0
  private madeRim: Rim | undefined = undefined
  private regions: Int32Array | undefined = undefined

  constructor(
    private readonly ground: DiscMeshSource,
    radius: number,
  ) {
    this.tolerance = ground.mesh.tolerance
    this.radius = radius < LEAST_RADIUS * this.tolerance ? 0 : radius
    this.angleTolerance = Math.max(LEAST_ANGLE_TOLERANCE, this.radius && Math.sqrt(this.tolerance / this.radius))
    this.arcs = new Array(ground.corners.count)
  }

  get rim(): Rim {
    this.madeRim ??= new Rim(this.ground.walls.index, this.radius, this.tolerance)
    return this.madeRim
  }

  /** Whether the disc keeps clear of all walls at a point in free space. */
  fits({ x, y }: Point): boolean {
    const { radius } = this
    return radius === 0 || this.ground.walls.index.isClear(x, y, x, y, radius - FIT_TOLERANCES * this.tolerance)
  }

  /** For a radius above 0: whether the disc can go straight from a point in free space to another. */
  canSweep(from: Point, to: Point): boolean {
    return this.ground.walls.index.isClear(from.x, from.y, to.x, to.y, this.radius - SWEEP_TOLERANCES * this.tolerance)
  }

  /** The connected parts of the room that a location lies in, if the disc fits there. Only on a wall can they be several. */
  regionsAt(location: MeshLocation): number[] {
    if (this.radius === 0) return location.triangles.map((triangle) => this.ground.mesh.parts[triangle])
    const { mesh, locator } = this.ground.refined
    this.regions ??= mesh.partsWiderThan(2 * this.radius - this.tolerance)
    return [this.regions[locator.triangleAt(location.x, location.y)]]
  }

  /** Whether the disc can go from one location to another, if it fits on both. */
  joins(one: MeshLocation, other: MeshLocation): boolean {
    const regions = this.regionsAt(other)
    return this.regionsAt(one).some((region) => regions.includes(region))
  }

  arcOf(corner: number): CornerArc {
    this.arcs[corner] ??= new CornerArc(this.ground.corners, corner, this)
    return this.arcs[corner]
  }

  /** The corners to whose circles a tangent may lead from a corner's. It sees them all, if the tangent is free. */
  candidatesFrom(corner: number): Int32Array {
    let candidates = this.candidates.get(corner)
    if (candidates === undefined) {
      if (this.candidateCount > MOST_CANDIDATES) {
        this.candidates.clear()
        this.candidateCount = 0
      }
      const arc = this.arcOf(corner)
      const seen = this.ground.view.fromCorner(corner, this.radius === 0).view()
      candidates = seen.filter((other) => arc.mayFace(this.arcOf(other)) && this.arcOf(other).mayFace(arc))
      this.candidates.set(corner, candidates)
      this.candidateCount += candidates.length
    }
    return candidates
  }

  /** Works out beforehand what searches would work out as they go. */
  prepare(): void {
    const { corners } = this.ground
    for (let corner = 0; corner < corners.count && this.candidateCount <= MOST_CANDIDATES; corner++) {
      if (this.arcOf(corner).free.length > 0) this.candidatesFrom(corner)
    }
    if (corners.count > 0) this.regionsAt(corners.locationOf(0))
  }

  /** For a radius above 0: the arc at the start of a wall, if that is a corner. */
  arcBefore(wall: number): CornerArc | undefined {
    const { corners, mesh } = this.ground
    const corner = corners.atEdge[mesh.wallEdges[wall]]
    return corner < 0 || this.radius === 0 ? undefined : this.arcOf(corner)
  }

  /** The walls whose stretch or arc may come within `reach` of a segment. */
  wallsNear(from: Point, to: Point, reach: number): Int32Array {
    const walls = new IntList()
    this.ground.walls.index.edgesNear(from.x, from.y, to.x, to.y, reach + this.radius + this.tolerance, walls)
    return walls.view()
  }

  /** The point nearest to `target` on each free piece of a wall's stretch and arc. */
  rimPointsToward(wall: number, target: Point): Point[] {
    const points: Point[] = []
    const stretch = this.rim.stretchOf(wall)
    const { x, y, dx, dy } = stretch
    for (const along of clampedToEach(this.rim.freeOnStretch(stretch), (target.x - x) * dx + (target.y - y) * dy))
      points.push({ x: x + along * dx, y: y + along * dy })
    const arc = this.arcBefore(wall)
    if (arc === undefined) return points
    // Seen from behind the corner, either end of a piece can be the nearer.
    for (const angle of [...clampedToEach(arc.free, angleOn(arc, target.x - arc.x, target.y - arc.y)), ...arc.free])
      points.push(pointOnArc(arc, angle, this.radius))
    return points
  }
}

function clampedToEach(intervals: Intervals, value: number): number[] {
  const clamped: number[] = []
  for (let at = 0; at < intervals.length; at += 2)
    clamped.push(Math.max(intervals[at], Math.min(intervals[at + 1], value)))
  return clamped
}
