/**
 * Bodies whose wishes would make them collide step aside, each by half of what they lack to pass, in the time that is
 * left. A dodge depends on wishes and not on other dodges, so no two bodies can answer each other back and forth.
 */
import { grown } from '../../../base/arrays.js'
import { exp } from '../../../base/math.js'
import { type Bodies, STEERED } from '../bodies.js'
import { DISTANCE, type Encounters, MEASURES } from './encounters.js'

/** As a share of their radii together: how far apart two bodies mean to pass. */
const BERTH = 1.15
/** As a share of that: two that meet this nearly head on take the same hand, so that lanes and roundabouts form. */
const HANDEDNESS = 0.2
/** In seconds: the least time that a dodge is spread over, and how long it takes to begin and to end one. */
const LEAST_TIME = 0.25
const EASING = 0.15
/** As a share of their sight: the outer band, in which two bodies gradually come to heed each other. */
const FADE = 0.25
/** As a share of its speed: a smaller dodge is over. */
const NEGLIGIBLE = 1e-3
/** In radii: from this near to its goal, a body dodges less and less. */
const LANDING = 2

/** With less momentum than this, a body steps aside less and less. */
const NIMBLE = 0.15

/** From 0 to 1. One who gets nowhere stops stepping aside, as that may be what holds it against a doorpost. */
export function agilityOf({ momenta }: Bodies, slot: number): number {
  return Math.min(1, momenta[slot] / NIMBLE)
}

export class Dodges {
  private wanted = new Float64Array(0)

  constructor(private readonly bodies: Bodies) {}

  /** Leaves in `aims` how each body would like to move, given who is coming. */
  aim(encounters: Encounters, sights: Float64Array, aims: Float64Array, seconds: number): void {
    const { count } = this.bodies
    if (this.wanted.length < 2 * count) this.wanted = grown(this.wanted, 2 * count)
    this.wanted.fill(0, 0, 2 * count)
    this.foresee(encounters, sights)
    this.ease(aims, 1 - exp(-seconds / EASING))
  }

  private foresee({ count, slots, measures }: Encounters, sights: Float64Array): void {
    const { wanted } = this
    const { preferredVelocities, radii, remaining, speeds } = this.bodies
    for (let at = 0; at < count; at++) {
      const a = slots[2 * at]
      const b = slots[2 * at + 1]
      // The wish of one who stands is only a drift, which gives way.
      const aWalks = this.walks(a) ? 1 : 0
      const bWalks = this.walks(b) ? 1 : 0
      const wx = aWalks * preferredVelocities[2 * a] - bWalks * preferredVelocities[2 * b]
      const wy = aWalks * preferredVelocities[2 * a + 1] - bWalks * preferredVelocities[2 * b + 1]
      const closing = wx * measures[MEASURES * at] + wy * measures[MEASURES * at + 1]
      const distance = measures[MEASURES * at + DISTANCE]
      if (closing <= 0) continue
      const across = distance * (wx * measures[MEASURES * at + 1] - wy * measures[MEASURES * at])
      const squared = wx * wx + wy * wy
      const berth = BERTH * (radii[a] + radii[b])
      if (across * across >= berth * berth * squared) continue
      const speed = Math.sqrt(squared)
      const miss = across / speed
      const time = (distance * closing) / squared
      const side = miss > -HANDEDNESS * berth ? 1 : -1
      const fade = Math.min(1, (1 - distance / (sights[a] + sights[b])) / FADE)
      const rate = side * fade * Math.min(1, (berth - side * miss) / (Math.max(time, LEAST_TIME) * speed))
      // Who stops before they would meet has nothing to dodge.
      const aDodges = remaining[a] > time * speeds[a] ? 1 : 0
      const bDodges = remaining[b] > time * speeds[b] ? 1 : 0
      const share = aDodges + bDodges === 2 ? rate / 2 : rate
      wanted[2 * a] += aDodges * share * wy
      wanted[2 * a + 1] -= aDodges * share * wx
      wanted[2 * b] -= bDodges * share * wy
      wanted[2 * b + 1] += bDodges * share * wx
    }
  }

  private walks(slot: number): boolean {
    return this.bodies.remaining[slot] >= 0 || this.bodies.kinds[slot] === STEERED
  }

  private ease(aims: Float64Array, share: number): void {
    const { wanted } = this
    const { count, preferredVelocities, dodges, remaining, radii, speeds } = this.bodies
    for (let slot = 0; slot < count; slot++) {
      const wishX = preferredVelocities[2 * slot]
      const wishY = preferredVelocities[2 * slot + 1]
      const x = dodges[2 * slot] + share * (wanted[2 * slot] - dodges[2 * slot])
      const y = dodges[2 * slot + 1] + share * (wanted[2 * slot + 1] - dodges[2 * slot + 1])
      const isOver = remaining[slot] < 0 || Math.abs(x) + Math.abs(y) <= NEGLIGIBLE * share * speeds[slot]
      dodges[2 * slot] = isOver ? 0 : x
      dodges[2 * slot + 1] = isOver ? 0 : y
      aims[2 * slot] = wishX
      aims[2 * slot + 1] = wishY
      if (isOver) continue
      // A dodge is never faster than the wish, so it can stop a body but not turn it back.
      const wish = wishX * wishX + wishY * wishY
      const landing = Math.max(0, remaining[slot] / (LANDING * radii[slot]) - 0.5)
      const weight = agilityOf(this.bodies, slot) * Math.min(1, landing, Math.sqrt(wish / (x * x + y * y)))
      const aimX = wishX + weight * x
      const aimY = wishY + weight * y
      const aim = aimX * aimX + aimY * aimY
      const scale = aim > wish ? Math.sqrt(wish / aim) : 1
      aims[2 * slot] = scale * aimX
      aims[2 * slot + 1] = scale * aimY
    }
  }
}
