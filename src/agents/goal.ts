import type { Point, Where } from '../geometry/point.js'
import type { WorldState } from '../world/world-state.js'
import type { AgentGoal } from './agent-state.js'

/** A checked goal: any of some points, and how near is near enough. Agents whose goals have equal keys share a search. */
export class Goal {
  private madeKey: string | undefined = undefined

  constructor(
    readonly points: readonly Point[],
    /** In world units. */
    readonly within: number,
  ) {}

  static read(state: WorldState, given: AgentGoal, within: number): Goal {
    if (!Array.isArray(given)) return new Goal([state.locate(given as Where, 'The goal')], within)
    return new Goal(
      Array.from(given, (where, at) => state.locate(where, `Goal ${at}`)),
      within,
    )
  }

  get key(): string {
    this.madeKey ??= JSON.stringify([this.within, this.points])
    return this.madeKey
  }

  equals(other: Goal | undefined): boolean {
    if (other === this) return true
    if (other?.within !== this.within || other.points.length !== this.points.length) return false
    return this.points.every(({ x, y, z, floor }, at) => {
      const point = other.points[at]
      return x === point.x && y === point.y && z === point.z && floor === point.floor
    })
  }
}
