import type { Point } from '../../geometry/point.js'
import type { WorldState } from '../../world/world-state.js'
import type { AgentGoal } from '../agent-state.js'
import { locateGoal } from '../check-calls.js'

/** Goals with equal keys are the same, and share a field. */
export class CrowdGoal {
  private madeKey: string | undefined = undefined

  constructor(
    readonly points: readonly Point[],
    readonly within: number,
  ) {}

  static read(state: WorldState, given: AgentGoal, within: number): CrowdGoal {
    return new CrowdGoal(locateGoal(state, given), within)
  }

  get key(): string {
    this.madeKey ??= JSON.stringify([this.within, this.points])
    return this.madeKey
  }

  equals(other: CrowdGoal | undefined): boolean {
    if (other === this) return true
    if (other?.within !== this.within || other.points.length !== this.points.length) return false
    return this.points.every(
      ({ x, y, floor }, at) => x === other.points[at].x && y === other.points[at].y && floor === other.points[at].floor,
    )
  }
}
