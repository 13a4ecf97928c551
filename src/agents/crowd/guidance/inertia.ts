/** Holds a body's wish to its limits on acceleration and turning. Others and walls may still stop it at once. */
import { clamped } from '../../../geometry/bounds.js'
import type { Bodies } from '../bodies.js'
import type { Member } from '../member.js'

/** As a share of its wish: how fast a body creeps while it turns on the spot, so that it does not count as stuck. */
const CREEP = 0.02

export function limitWish(bodies: Bodies, member: Member, seconds: number): void {
  const { preferredVelocities: wishes, headings, remaining, straights } = bodies
  const { slot, settings } = member
  const [x, y] = [2 * slot, 2 * slot + 1]
  const wished = Math.sqrt(wishes[x] * wishes[x] + wishes[y] * wishes[y])
  if (wished === 0) return
  let [dx, dy] = [wishes[x] / wished, wishes[y] / wished]
  let speed = wished
  const [cos, sin] = [member.facing.x * dx + member.facing.y * dy, member.facing.x * dy - member.facing.y * dx]
  // The tangent of half the turn stands in for half its angle, which needs no trigonometry.
  const half = Math.min(1e6, (settings.turnRate * seconds) / 2)
  const mostCos = (1 - half * half) / (1 + half * half)
  if (cos < mostCos) {
    const mostSin = ((sin < 0 ? -2 : 2) * half) / (1 + half * half)
    ;[dx, dy] = [
      member.facing.x * mostCos - member.facing.y * mostSin,
      member.facing.y * mostCos + member.facing.x * mostSin,
    ]
    // On a circle of no more than half the way to its next turn, or it would go round that for ever.
    speed = Math.min(speed * clamped(cos, CREEP, 1), (settings.turnRate * straights[slot]) / 2)
  }
  const braking = Math.sqrt(2 * settings.acceleration * Math.max(Number.MIN_VALUE, remaining[slot] - settings.within))
  const step = settings.acceleration * seconds
  member.pace = Math.min(speed, member.pace + step, Math.max(step, braking))
  member.facing = { x: dx, y: dy }
  headings[x] = dx
  headings[y] = dy
  wishes[x] = member.pace * dx
  wishes[y] = member.pace * dy
}
