import { distanceBetween, type Point } from '../../../geometry/point.js'
import type { Crossing } from './ends.js'
import { type CrossingEnd, crossingByNodes, endAt, endOf, tableOf } from './ends.js'
import type { FocalPoint } from './focal-point.js'
import type { AreaGround } from './ground.js'
import { nodeNear } from './sight.js'

/** An area is tortuous if its crossings are longer than straight lines by this factor, all taken together. */
const TORTUOUS_DETOUR = 1.2

/**
 * The ways across an area with so many passages and gaps that it would take too long to find which see which. Lengths are
 * estimated from steps between nodes, and a crossing finds its bends when they are read.
 */
export class ClutteredWays {
  readonly lengths: Float64Array
  readonly isTortuous: boolean

  constructor(
    private readonly ground: AreaGround,
    private readonly doors: readonly CrossingEnd[],
    readonly points: readonly FocalPoint[],
  ) {
    let excess = 0
    this.lengths = tableOf(doors, (from, to) => {
      const length = this.lengthBetween(from, to)
      excess += length - TORTUOUS_DETOUR * distanceBetween(from.position, to.position)
      return length
    })
    this.isTortuous = excess > 0
  }

  cross(start: Point, goal: Point): Crossing {
    const { ground } = this
    const [from, to] = [this.endAt(start), this.endAt(goal)]
    // Many crossings in a row share the end that is no passage, and so one flood.
    const length = this.doors.includes(to) ? this.lengthBetween(from, to) : this.lengthBetween(to, from)
    let via: Crossing['via'] | undefined
    return {
      length,
      get via() {
        via ??= crossingByNodes(ground, from, to).via
        return via
      },
    }
  }

  /** The straight distance, plus a spacing for each step beyond those that open ground would take. */
  private lengthBetween(from: CrossingEnd, to: CrossingEnd): number {
    const { lattice } = this.ground.radar
    const straight = distanceBetween(from.position, to.position)
    if (from.node < 0 || to.node < 0) return straight
    const across = Math.abs(lattice.columnOf(from.node) - lattice.columnOf(to.node))
    const down = Math.abs(lattice.rowOf(from.node) - lattice.rowOf(to.node))
    return straight + lattice.spacing * Math.max(0, this.ground.stepsBetween(from.node, to.node) - across - down)
  }

  private endAt(point: Point): CrossingEnd {
    return endAt(this.doors, point) ?? endOf(point, point, nodeNear(this.ground.radar, point, this.ground))
  }
}
