/** A crowd as orders see it. */
import { mostBy } from '../../base/arrays.js'
import { WayfolkError } from '../../base/errors.js'
import type { Point } from '../../geometry/point.js'
import { discPasses } from '../../nav/walls/disc-fits.js'
import { wallsOf } from '../../nav/walls/floor-walls.js'
import type { AgentGoal } from '../agent-state.js'
import { Goal } from '../goal.js'
import type { Claim, Ground } from '../orders/formation.js'
import type { Troop } from '../orders/orders.js'
import { STEERED } from './bodies.js'
import type { CrowdState } from './crowd-state.js'
import type { CrowdGuide } from './guidance/guide.js'

/** In radii of the widest. */
const SPACING = 3

export class CrowdTroop implements Troop {
  constructor(
    private readonly crowdState: CrowdState,
    private readonly guide: CrowdGuide,
  ) {}

  positionOf(id: number): Point {
    return this.crowdState.positionOf(this.crowdState.table.get(id))
  }

  checkObeys(id: number): void {
    if (this.crowdState.table.get(id).settings.kind === STEERED)
      throw new WayfolkError('invalid-argument', `Agent ${id} is steered, so it takes no goal.`)
  }

  head(id: number, goal: AgentGoal | undefined): void {
    const { table, world } = this.crowdState
    const member = table.get(id)
    if (goal !== undefined) this.checkObeys(id)
    this.guide.setGoal(member, goal === undefined ? undefined : Goal.read(world, goal, member.within))
  }

  withinOf(id: number): number {
    return this.crowdState.table.get(id).within
  }

  /** Those who are idle make way, and so claim nothing. */
  claimsAgainst(ids: ReadonlySet<number>): Claim[] {
    const { crowdState } = this
    const group = Array.from(ids, (id) => crowdState.table.get(id).settings)
    const [{ radius }, layers] = [mostBy(group, (one) => one.radius), group.reduce((bits, one) => bits | one.layers, 0)]
    return crowdState.members.flatMap((member) => {
      const { id, settings, goal, home } = member
      const slot = goal?.within === 0 && goal.points.length === 1 ? goal.points[0] : undefined
      const spot = home !== undefined || settings.speed === 0 ? crowdState.positionOf(member) : slot
      return spot && !ids.has(id) && settings.layers & layers ? { spot, gap: radius + settings.radius } : []
    })
  }

  /** A slot suits the widest, and is free of all that any of them may not enter. */
  groundFor(ids: readonly number[]): Ground {
    const { table, world } = this.crowdState
    const members = ids.map((id) => table.get(id))
    const footing = this.crowdState.footingOf(mostBy(members, ({ settings }) => settings.radius))
    const filters = [...new Set(members.map(({ crowdFilter }) => crowdFilter.filter))]
    const passes = (from: Point, to: Point): boolean =>
      filters.every((filter) => {
        const walls = wallsOf(world.state.floorOf(from), filter)
        return walls.isFree(to.x, to.y) && discPasses(walls, from, to, footing.radius, 1)
      })
    return {
      leastSpacing: 2 * footing.radius,
      spacing: SPACING * footing.radius,
      isSquare: false,
      near: (point) => footing.near(point),
      step: (from, to) => (passes(from, to) ? to : undefined),
    }
  }
}
