import type { Archive } from '../base/archive.js'
import { type Point, transferPoints, type Where } from '../geometry/point.js'
import { locateOnFoot } from '../gravity/with-gravity.js'
import type { World } from '../world/world.js'
import type { AgentGoal } from './agent-state.js'

/** A checked goal: any of some points, and how near is near enough. Agents whose goals have equal keys share a search. */
export class Goal {
  private madeKey: string | undefined = undefined

  constructor(
    readonly points: readonly Point[],
    /** In world units. */
    readonly within: number,
  ) {}

  static read(world: World, given: AgentGoal, within: number): Goal {
    if (!Array.isArray(given)) return new Goal([locateOnFoot(world, given as Where, 'The goal')], within)
    return new Goal(
      Array.from(given, (where, at) => locateOnFoot(world, where, `Goal ${at}`)),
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

/** Agents that share a goal share it again. */
export function transferGoal(archive: Archive, goal: Goal | undefined): Goal | undefined {
  return archive.shared(goal, transferOwnGoal)
}

function transferOwnGoal(archive: Archive, goal?: Goal): Goal {
  return new Goal(transferPoints(archive, goal?.points), archive.number(goal?.within))
}
