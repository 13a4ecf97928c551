import { distanceBetween, type Point } from '../../../geometry/point.js'
import type { Crossing, FocalPoint } from '../layout.js'
import { type CrossingEnd, crossingByNodes, endOf, endOfPassage } from './ends.js'
import { lineOfCut, PointBetween } from './focal-point.js'
import type { AreaGround } from './ground.js'
import type { MarkedArea } from './openings.js'

/** An area is tortuous if its crossings are longer than straight lines by this factor, all taken together. */
const TORTUOUS_DETOUR = 1.2

/**
 * The ways across an area with so many passages and gaps that it would take too long to find which see which. Lengths are
 * estimated from steps between nodes, and a crossing finds its bends when they are read.
 */
export class ClutteredWays {
  readonly points: readonly FocalPoint[]
  readonly lengths: Float64Array
  readonly isTortuous: boolean
  private readonly doors: readonly CrossingEnd[]

  constructor(
    private readonly ground: AreaGround,
    private readonly area: MarkedArea,
  ) {
    const doors = area.passages.map((passage) => endOfPassage(ground, area, passage))
    this.doors = doors
    this.points = area.gaps.map((cut) => new PointBetween(lineOfCut(cut, ground.lattice.floor), [area, area]))
    this.lengths = new Float64Array(doors.length ** 2)
    let excess = 0
    for (let first = 0; first < doors.length; first++) {
      for (let second = first + 1; second < doors.length; second++) {
        const length = this.lengthBetween(doors[first], doors[second])
        this.lengths[first * doors.length + second] = length
        this.lengths[second * doors.length + first] = length
        excess += length - TORTUOUS_DETOUR * distanceBetween(doors[first].position, doors[second].position)
      }
    }
    this.isTortuous = excess > 0
  }

  cross(start: Point, goal: Point): Crossing {
    const { ground, area } = this
    const [from, to] = [this.endAt(start), this.endAt(goal)]
    // Many crossings in a row share the end that is no passage, and so one flood.
    const length = this.doors.includes(to) ? this.lengthBetween(from, to) : this.lengthBetween(to, from)
    let via: Crossing['via'] | undefined
    return {
      length,
      get via() {
        via ??= crossingByNodes(ground, area, from, to).via
        return via
      },
    }
  }

  /** The straight distance, plus a spacing for each step beyond those that open ground would take. */
  private lengthBetween(from: CrossingEnd, to: CrossingEnd): number {
    const { shape, spacing } = this.ground.lattice
    const straight = distanceBetween(from.position, to.position)
    if (from.node < 0 || to.node < 0) return straight
    const across = Math.abs(shape.columnOf(from.node) - shape.columnOf(to.node))
    const down = Math.abs(shape.rowOf(from.node) - shape.rowOf(to.node))
    return straight + spacing * Math.max(0, this.ground.stepsBetween(from.node, to.node) - across - down)
  }

  private endAt(point: Point): CrossingEnd {
    const door = this.doors.find(({ position }) => position.x === point.x && position.y === point.y)
    return door ?? endOf(point, point, this.ground.nodeNear(point, this.area.mark))
  }
}
