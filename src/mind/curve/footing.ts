import { IntList } from '../../base/arrays.js'
import type { Point } from '../../geometry/point.js'
import type { WallIndex } from '../../geometry/wall-index.js'
import { heading, leftOf } from './vectors.js'

/** In the index's tolerances. The exact search allows as much, so a gap of just the body's width lets it through. */
const SLACK = 4

/** A corner that juts into free space, and the directions of the walls that come to it and leave it. */
export interface Corner extends Point {
  readonly arriving: Point
  readonly leaving: Point
}

/** What one body may do among the walls of one floor. */
export class Footing {
  private readonly nearby = new IntList()

  /** `meter` is a meter in world units. */
  constructor(
    private readonly walls: WallIndex,
    readonly radius: number,
    readonly meter: number,
    private readonly mayCross: (a: Point, b: Point) => boolean,
  ) {}

  /** Whether a straight step from a free point keeps `clearance` from all walls, and at least the radius. */
  isClear(a: Point, b: Point, clearance = 0): boolean {
    const { walls } = this
    const needed = Math.max(clearance, this.radius) - SLACK * walls.tolerance
    return needed > 0 ? walls.isClear(a.x, a.y, b.x, b.y, needed) : walls.sees(a.x, a.y, b.x, b.y)
  }

  /** Whether the step is clear, and the walker is willing to take it. */
  allows(a: Point, b: Point, clearance = 0): boolean {
    return this.isClear(a, b, clearance) && this.mayCross(a, b)
  }

  allowsAll(points: readonly Point[], clearance = 0): boolean {
    return points.every((point, at) => at === 0 || this.allows(points[at - 1], point, clearance))
  }

  /** The distance to the nearest wall, or `limit` if that is less. */
  clearanceAt({ x, y }: Point, limit: number): number {
    return this.walls.nearestEdge(x, y, limit) < 0 ? limit : this.walls.distance
  }

  nearestWall({ x, y }: Point, limit: number): Point | undefined {
    const { walls } = this
    return walls.nearestEdge(x, y, limit) < 0 ? undefined : { x: walls.hitX, y: walls.hitY }
  }

  /** How far a ray from a free point goes, up to `limit`. */
  range({ x, y }: Point, direction: Point, limit: number): number {
    return this.walls.cast(x, y, direction.x, direction.y, limit) < 0 ? limit : this.walls.distance
  }

  /** Every jutting corner within `reach` of a segment, and some that are farther. */
  cornersNear(a: Point, b: Point, reach: number): Corner[] {
    const { coords, starts, ends } = this.walls.outline
    const vertex = (id: number): Point => ({ x: coords[2 * id], y: coords[2 * id + 1] })
    this.walls.edgesNear(a.x, a.y, b.x, b.y, reach, this.nearby)
    const edges = this.nearby.view()
    const leavingFrom = new Map<number, number[]>()
    for (const edge of edges) {
      const known = leavingFrom.get(starts[edge])
      if (known === undefined) leavingFrom.set(starts[edge], [edge])
      else known.push(edge)
    }
    const corners: Corner[] = []
    for (const edge of edges) {
      const onward = leavingFrom.get(ends[edge])
      // Where several walls meet, the edge that leads straight back is the other face of a thin wall.
      for (const next of onward ?? []) {
        const isTip = ends[next] === starts[edge]
        if (isTip && onward?.length !== 1) continue
        const { x, y } = vertex(ends[edge])
        const arriving = heading(vertex(starts[edge]), { x, y })
        const leaving = heading({ x, y }, vertex(ends[next]))
        const freeSide = leftOf(arriving)
        if (isTip || freeSide.x * leaving.x + freeSide.y * leaving.y < 0) corners.push({ x, y, arriving, leaving })
      }
    }
    return corners
  }
}
