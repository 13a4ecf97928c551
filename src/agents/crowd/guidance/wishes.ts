import type { Member } from '../member.js'
import type { Stage } from '../stage.js'
import { type Path, STRIDE } from './path.js'
import { Pursuit } from './pursuit.js'

/** In radii: how near counts as on the goal. */
export const ON_GOAL = 1e-6
/** As a share of its speed: how fast a body drifts back to where it stood. */
const DRIFT = 0.5

/** Writes down how each body would move if it were alone. */
export class Wishes {
  private readonly pursuit = new Pursuit()

  constructor(private readonly stage: Stage) {}

  follow(member: Member, { waypoints, link }: Path, seconds: number): void {
    const { pursuit } = this
    const { positions, radii, speeds, wishes, remaining } = this.stage.bodies
    const { slot } = member
    member.at = pursuit.follow(waypoints, member.at, positions[2 * slot], positions[2 * slot + 1], radii[slot])
    const stops =
      member.at + STRIDE === waypoints.length && (link !== undefined || member.journey?.status !== 'walking')
    const usual = member.species === undefined ? speeds[slot] : speeds[slot] / this.costUnder(member)
    const speed = stops ? Math.min(usual, pursuit.distance / seconds) : usual
    wishes[2 * slot] = speed * pursuit.dx
    wishes[2 * slot + 1] = speed * pursuit.dy
    remaining[slot] = pursuit.remaining
    this.stage.bodies.straights[slot] = pursuit.distance
  }

  stand(member: Member, seconds: number): void {
    const { positions, radii, speeds, wishes, remaining } = this.stage.bodies
    const { slot, home } = member
    const dx = home === undefined ? 0 : home.x - positions[2 * slot]
    const dy = home === undefined ? 0 : home.y - positions[2 * slot + 1]
    const distance = Math.sqrt(dx * dx + dy * dy)
    const rate = distance > ON_GOAL * radii[slot] ? Math.min(1 / seconds, (DRIFT * speeds[slot]) / distance) : 0
    wishes[2 * slot] = rate * dx
    wishes[2 * slot + 1] = rate * dy
    remaining[slot] = -1
  }

  private costUnder(member: Member): number {
    const { rate, prices } = this.stage.travelerOf(member)
    if (rate !== undefined) return rate
    const cost = prices.costs[member.floor.terrainAt(this.stage.positionOf(member))]
    return cost > 0 && cost < Infinity ? cost : 1
  }
}
