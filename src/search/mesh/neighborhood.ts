/**
 * The area near enough to a goal and in sight of it. Its border is made of the circle round the goal, the shadows that
 * corners cast, and the rim along the walls. A shortest route meets it at a right angle, or in one of its vertices.
 */
import { IntList } from '../../base/arrays.js'
import { circleCrossings, lineCircleCrossings, lineCrossings } from '../../geometry/crossings.js'
import { triangleOf } from '../../geometry/mesh/half-edges.js'
import type { MeshLocation } from '../../geometry/mesh/locator.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import { type RimLine, stretchBetween } from '../../geometry/rim.js'
import type { WallIndex } from '../../geometry/wall-index.js'
import { wallsOf } from '../../nav/walls/floor-walls.js'
import { seesOnFloor } from '../../nav/walls/line-of-sight.js'
import { dot, plus } from '../../world/lattice.js'
import type { Zone } from '../core/search.js'
import type { FreeSite, Site, Sites } from './site.js'
import { type Heading, headingAlong, headingTo, type Stop, type Target } from './stops.js'

/** In cells: a step that is well above rounding and well below any detail. */
const NUDGE = 1e-6

export class Neighborhood implements Zone, Target {
  readonly isWorthListing = false
  readonly vertices: FreeSite[] = []
  /** The sites made for routes that end here. */
  private readonly arrivals = new Set<number>()
  private readonly shadows: RimLine[]
  /** What hides the goal, which is the same whatever this query may walk on. */
  private readonly screens: WallIndex
  private readonly isGoalInOpen: boolean

  constructor(
    readonly goal: Site,
    readonly distance: number,
    private readonly start: Site,
    private readonly sites: Sites,
  ) {
    this.screens = wallsOf(goal.level.floor).index
    this.isGoalInOpen = this.screens.isFree(goal.point.x, goal.point.y)
    this.shadows = this.findShadows()
    for (const point of this.borderCrossings()) {
      const location = this.locationAt(point)
      if (location !== undefined) this.vertices.push({ ...this.siteAt(location), location })
    }
  }

  contains(node: number): boolean {
    const { level, point } = this.sites.at(node)
    return this.arrivals.has(node) || (level === this.goal.level && this.locationAt(point) !== undefined)
  }

  /** Every connected piece of the area holds the start, the goal, a vertex or a whole piece of the rim. */
  some(test: (node: number) => boolean): boolean {
    const { goal, start, vertices, distance } = this
    if ([goal, start, ...vertices].some(({ node }) => test(node))) return true
    const { room } = goal.level
    return room
      .wallsNear(goal.point, goal.point, distance)
      .some((wall) =>
        room.rimPointsToward(wall, goal.point).some((point) => this.locationAt(point) && test(this.siteAt(point).node)),
      )
  }

  approachesFrom(stop: Stop): { heading: Heading; end: Point }[] {
    const approaches: { heading: Heading; end: Point }[] = []
    const approach = (heading: Heading, length: number): void => {
      const { departure, dx, dy } = heading
      approaches.push({ heading, end: { x: departure.x + length * dx, y: departure.y + length * dy } })
    }
    const toGoal = headingTo(stop, this.goal.point)
    if (toGoal !== undefined)
      approach(toGoal, Math.max(0, distanceBetween(toGoal.departure, this.goal.point) - this.distance))
    for (const { x, y, dx, dy, length } of this.shadows) {
      for (const side of [1, -1]) {
        const ahead = side * ((y - stop.center.y) * dx - (x - stop.center.x) * dy)
        const along = (stop.center.x - x) * dx + (stop.center.y - y) * dy + side * stop.side * stop.level.room.radius
        const heading = ahead >= 0 && along >= 0 && along <= length && headingAlong(stop, -side * dy, side * dx)
        if (heading) approach(heading, ahead)
      }
    }
    return approaches
  }

  locationAt(point: Point): MeshLocation | undefined {
    const { level, point: goal } = this.goal
    const { navMesh, room, floor } = level
    const distance = distanceBetween(point, goal)
    if (distance > this.distance + room.tolerance) return undefined
    const location = navMesh.locator.locationAt(point.x, point.y)
    if (location === undefined || !room.fits(location)) return undefined
    if (distance <= NUDGE * floor.frame.cellSize) return location
    const before = this.onRay(point, -NUDGE)
    if (!this.isSeen(point, before)) return undefined
    return location.triangles.length > 1 ? this.sideFacing(location, before) : location
  }

  siteAt({ x, y }: Point): Site {
    const site = this.sites.add(this.goal.level.floor.labeled<Point>({ x, y }))
    this.arrivals.add(site.node)
    return site
  }

  /** `before` lies just short of the point. It tells the near face of a wall from the far one. */
  private isSeen(point: Point, before: Point): boolean {
    const { level, point: goal } = this.goal
    const { floor } = level
    if (this.isGoalInOpen) return this.screens.sees(goal.x, goal.y, point.x, point.y)
    if (floor.shapes !== undefined) return seesOnFloor(floor, goal, point)
    const isOwn = floor.indexAt(before) === floor.indexAt(goal)
    return (
      isOwn ||
      (floor.indexAt(before) >= 0 && this.screens.isFree(before.x, before.y) && seesOnFloor(floor, goal, before))
    )
  }

  /** A point on a thin wall, or where two walls touch, is in sight from one side only. */
  private sideFacing(location: MeshLocation, before: Point): MeshLocation {
    const { mesh, locator } = this.goal.level.navMesh
    const side =
      locator.locationAt(before.x, before.y)?.triangles.filter((one) => location.triangles.includes(one)) ?? []
    for (const triangle of side) {
      for (const entry of mesh.across.subarray(3 * triangle, 3 * triangle + 3)) {
        const next = triangleOf(entry)
        if (entry >= 0 && location.triangles.includes(next) && !side.includes(next)) side.push(next)
      }
    }
    return side.length === 0 ? location : { ...location, triangles: side }
  }

  /** The point that lies some cells farther from the goal. */
  private onRay(point: Point, cells: number): Point {
    const { level, point: goal } = this.goal
    const stretch = (cells * level.floor.frame.cellSize) / distanceBetween(goal, point)
    return { x: point.x + stretch * (point.x - goal.x), y: point.y + stretch * (point.y - goal.y) }
  }

  /** From each vertex that the goal can see past, away from the goal and up to the circle. */
  private findShadows(): RimLine[] {
    const { point: goal, level } = this.goal
    const { coords, starts } = this.screens.outline
    const walls = new IntList()
    this.screens.edgesNear(goal.x, goal.y, goal.x, goal.y, this.distance, walls)
    const vertices = new Set(walls.view().map((wall) => 2 * starts[wall]))
    const casters = [...vertices].sort((a, b) => a - b).map((at) => ({ x: coords[at], y: coords[at + 1] }))
    return [...casters, ...(this.isGoalInOpen ? [] : this.cornersOfOwnCell())].flatMap(({ x, y }) => {
      const { dx, dy, length } = stretchBetween(goal.x, goal.y, x, y)
      if (length <= level.room.tolerance || length > this.distance + level.room.tolerance) return []
      const isSeen = this.isSeen({ x, y }, this.onRay({ x, y }, -NUDGE))
      const isSeenPast = isSeen && this.isSeen(this.onRay({ x, y }, 2 * NUDGE), this.onRay({ x, y }, NUDGE))
      return isSeen ? [{ x, y, dx, dy, length: isSeenPast ? Math.max(0, this.distance - length) : 0 }] : []
    })
  }

  private cornersOfOwnCell(): Point[] {
    const { frame } = this.goal.level.floor
    const { sides } = frame.lattice
    const center = frame.lattice.centerOf(frame.cellAt(this.goal.point))
    return sides.map((side, at) => {
      const next = sides[(at + 1) % sides.length]
      const { x, y } = plus(center, plus(side, next), 0.5 / (1 + dot(side, next)))
      return frame.fromGrid(x, y)
    })
  }

  /** Where any two parts of the border meet, and some more points. */
  private *borderCrossings(): Iterable<Point> {
    const { distance } = this
    const { point: goal, level } = this.goal
    const { room } = level
    for (const wall of room.wallsNear(goal, goal, distance)) {
      const arc = room.arcBefore(wall)
      yield* lineCircleCrossings(room.rim.stretchOf(wall), goal, distance)
      if (arc !== undefined) yield* circleCrossings(arc, room.radius, goal, distance)
    }
    for (const shadow of this.shadows) {
      const end = { x: shadow.x + shadow.length * shadow.dx, y: shadow.y + shadow.length * shadow.dy }
      yield shadow
      if (shadow.length === 0) continue
      yield end
      for (const wall of room.wallsNear(shadow, end, 0)) {
        const arc = room.arcBefore(wall)
        yield* lineCrossings(shadow, room.rim.stretchOf(wall))
        if (arc !== undefined) yield* lineCircleCrossings(shadow, arc, room.radius)
      }
    }
  }
}
