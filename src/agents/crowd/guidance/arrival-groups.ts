import type { Goal } from '../../goal.js'
import type { Member } from '../member.js'

/** In radii, times the root of their number: how far from a goal those who stand round it may reach. */
const GROUP_SPREAD = 1.6

/** Counts those who stand at each goal. Only one can stand on a point, so the others have arrived when they join them. */
export class ArrivalGroups {
  private readonly counts = new Map<string, number>()

  join({ goal }: Member): void {
    if (goal !== undefined) this.counts.set(goal.key, (this.counts.get(goal.key) ?? 0) + 1)
  }

  leave({ state, goal }: Member): void {
    if (state !== 'arrived' || goal === undefined) return
    const count = (this.counts.get(goal.key) ?? 1) - 1
    if (count > 0) this.counts.set(goal.key, count)
    else this.counts.delete(goal.key)
  }

  isAt(goal: Goal | undefined): boolean {
    return goal !== undefined && this.counts.has(goal.key)
  }

  /** How far from a goal a body may be held up by those who stand there, or who press toward it as it does. */
  reachAround(goal: Goal | undefined, radius: number): number {
    return goal === undefined
      ? 0
      : goal.within + GROUP_SPREAD * radius * (1 + Math.sqrt(this.counts.get(goal.key) ?? 0))
  }
}
