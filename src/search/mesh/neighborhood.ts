/**
 * The area near enough to a goal and in sight of it. Its border is made of the circle round the goal, the shadows that
 * corners cast, and the rim along the walls. A shortest route meets it at a right angle, or in one of its vertices.
 */
import { IntList } from '../../base/arrays.js'
import { circleCrossings, lineCircleCrossings, lineCrossings } from '../../geometry/crossings.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import { type RimLine, stretchBetween } from '../../geometry/rim.js'
import type { WallIndex } from '../../geometry/wall-index.js'
import type { MeshLocation } from '../../nav/mesh/nav-mesh.js'
import { sightFilterOf, wallsOf } from '../../nav/walls/floor-walls.js'
import { seesOnFloor } from '../../nav/walls/line-of-sight.js'
import { dot, plus } from '../../world/lattice.js'
import type { Zone } from '../core/search.js'
import type { Site, Sites } from './site.js'

/** In cells: a step that is well above rounding and well below any detail. */
const NUDGE = 1e-6

export class Neighborhood implements Zone {
  readonly isWorthListing = false
  /** Whether a point can go straight from the goal to anywhere in it. */
  readonly isInSight: boolean
  /** The sites made for routes that end here. */
  readonly #arrivals = new Set<number>()
  /** What hides the goal, which is the same whatever this query may walk on. */
  readonly #screens: WallIndex
  readonly #isGoalInOpen: boolean
  #madeBorder: { shadows: RimLine[]; crossings: Point[] } | undefined
  readonly #locations = new Map<Point, MeshLocation | undefined>()

  constructor(
    readonly goal: Site,
    readonly distance: number,
    private readonly start: Site,
    private readonly sites: Sites,
  ) {
    this.#screens = wallsOf(goal.floor, sightFilterOf(goal.floor))
    this.#isGoalInOpen = this.#screens.isFree(goal.point.x, goal.point.y)
    this.isInSight = goal.location !== undefined && this.#screens === goal.graph.navMesh.walls
  }

  contains(node: number): boolean {
    const { floor, point } = this.sites.at(node)
    return this.#arrivals.has(node) || (floor === this.goal.floor && this.locationAt(point) !== undefined)
  }

  /** Every connected piece of the area holds the start, the goal, a vertex or a whole piece of the rim. */
  some(test: (node: number) => boolean): boolean {
    const { goal, start, distance } = this
    const passes = (point: Point): boolean => this.locationAt(point) !== undefined && test(this.siteAt(point).node)
    if (test(goal.node) || test(start.node) || this.#border.crossings.some(passes)) return true
    const { graph, point } = goal
    return graph.wallsNear(point, point, distance).some((wall) => graph.rimPointsToward(wall, point).some(passes))
  }

  /** Where the way toward the goal meets the circle, from a center that lies to one side. No way in is shorter. */
  nearestFrom(center: Point, side: number): Point | undefined {
    const { graph, point } = this.goal
    if (!graph.aim(point.x - center.x, point.y - center.y, side, 0)) return side === 0 ? point : undefined
    // On its way round a corner, a disc may have come into the circle already.
    if (side !== 0 && graph.radius > 0 && graph.length < this.distance) return undefined
    const { x, y } = graph.beside(center.x, center.y, side)
    const ahead = Math.max(0, graph.length - this.distance)
    return { x: x + ahead * graph.dx, y: y + ahead * graph.dy }
  }

  /** The other points at which a shortest route from there may end. */
  approachesFrom(center: Point, side: number): Point[] {
    const ends = [...this.#border.crossings]
    for (const { x, y, dx, dy, length } of this.#border.shadows) {
      const toward = Math.sign((y - center.y) * dx - (x - center.x) * dy) || 1
      const along = (center.x - x) * dx + (center.y - y) * dy + toward * side * this.goal.graph.radius
      if (along >= 0 && along <= length) ends.push({ x: x + along * dx, y: y + along * dy })
    }
    return ends
  }

  /** `undefined` unless the point lies in the area. */
  locationAt(point: Point): MeshLocation | undefined {
    if (!this.#locations.has(point)) this.#locations.set(point, this.#locate(point))
    return this.#locations.get(point)
  }

  /** Makes the site at which a route ends in the area. */
  siteAt({ x, y }: Point): Site {
    const site = this.sites.add(this.goal.floor.labeled<Point>({ x, y }))
    this.#arrivals.add(site.node)
    return site
  }

  /** Most routes end on the circle without these being asked for. */
  get #border(): { shadows: RimLine[]; crossings: Point[] } {
    if (this.#madeBorder === undefined) {
      const shadows = this.#findShadows()
      this.#madeBorder = { shadows, crossings: [...this.#borderCrossings(shadows)] }
    }
    return this.#madeBorder
  }

  #locate(point: Point): MeshLocation | undefined {
    const { graph, floor, point: goal } = this.goal
    const distance = distanceBetween(point, goal)
    if (distance > this.distance + graph.tolerance || !graph.fits(point)) return undefined
    if (distance <= NUDGE * floor.frame.cellSize) return graph.navMesh.locationAt(point.x, point.y)
    // A point on a thin wall, or where two walls touch, is in sight from one side only.
    const before = this.#onRay(point, -NUDGE)
    return this.#isSeen(point, before) ? graph.navMesh.locationAt(point.x, point.y, before) : undefined
  }

  /** `before` lies just short of the point. It tells the near face of a wall from the far one. */
  #isSeen(point: Point, before: Point): boolean {
    const { floor, point: goal } = this.goal
    if (this.#isGoalInOpen) return this.#screens.sees(goal.x, goal.y, point.x, point.y)
    if (floor.shapes !== undefined) return seesOnFloor(floor, goal, point)
    const isOwn = floor.indexAt(before) === floor.indexAt(goal)
    return (
      isOwn ||
      (floor.indexAt(before) >= 0 && this.#screens.isFree(before.x, before.y) && seesOnFloor(floor, goal, before))
    )
  }

  /** The point that lies some cells farther from the goal. */
  #onRay(point: Point, cells: number): Point {
    const { floor, point: goal } = this.goal
    const stretch = (cells * floor.frame.cellSize) / distanceBetween(goal, point)
    return { x: point.x + stretch * (point.x - goal.x), y: point.y + stretch * (point.y - goal.y) }
  }

  /** From each vertex that the goal can see past, away from the goal and up to the circle. */
  #findShadows(): RimLine[] {
    const { point: goal, graph } = this.goal
    const walls = new IntList()
    this.#screens.edgesNear(goal.x, goal.y, goal.x, goal.y, this.distance, walls)
    const casters = Array.from(walls.view(), (wall) => this.#screens.lineOf(wall)).map(([x, y]) => ({ x, y }))
    return [...casters, ...(this.#isGoalInOpen ? [] : this.#cornersOfOwnCell())].flatMap(({ x, y }) => {
      const { dx, dy, length } = stretchBetween(goal.x, goal.y, x, y)
      if (length <= graph.tolerance || length > this.distance + graph.tolerance) return []
      const isSeen = this.#isSeen({ x, y }, this.#onRay({ x, y }, -NUDGE))
      const isSeenPast = isSeen && this.#isSeen(this.#onRay({ x, y }, 2 * NUDGE), this.#onRay({ x, y }, NUDGE))
      return isSeen ? [{ x, y, dx, dy, length: isSeenPast ? Math.max(0, this.distance - length) : 0 }] : []
    })
  }

  #cornersOfOwnCell(): Point[] {
    const { frame } = this.goal.floor
    const { sides } = frame.lattice
    const center = frame.lattice.centerOf(frame.cellAt(this.goal.point))
    return sides.map((side, at) => {
      const next = sides[(at + 1) % sides.length]
      const { x, y } = plus(center, plus(side, next), 0.5 / (1 + dot(side, next)))
      return frame.fromGrid(x, y)
    })
  }

  /** Where any two parts of the border meet, and some more points. */
  *#borderCrossings(shadows: readonly RimLine[]): Iterable<Point> {
    const { distance } = this
    const { point: goal, graph } = this.goal
    const arcBefore = (wall: number): Point | undefined => {
      const corner = graph.cornerBefore(wall)
      return corner < 0 ? undefined : graph.navMesh.corners.arcOf(corner)
    }
    for (const wall of graph.wallsNear(goal, goal, distance)) {
      const arc = arcBefore(wall)
      yield* lineCircleCrossings(graph.rim.stretchOf(wall), goal, distance)
      if (arc !== undefined) yield* circleCrossings(arc, graph.radius, goal, distance)
    }
    for (const shadow of shadows) {
      const end = { x: shadow.x + shadow.length * shadow.dx, y: shadow.y + shadow.length * shadow.dy }
      yield shadow
      if (shadow.length === 0) continue
      yield end
      for (const wall of graph.wallsNear(shadow, end, 0)) {
        const arc = arcBefore(wall)
        yield* lineCrossings(shadow, graph.rim.stretchOf(wall))
        if (arc !== undefined) yield* lineCircleCrossings(shadow, arc, graph.radius)
      }
    }
  }
}
