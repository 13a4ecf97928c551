/**
 * The pairs of bodies that can see each other. The list also holds those that soon may, so it serves until some body has
 * left the spot where it was listed (Verlet 1967, "Computer experiments on classical fluids").
 */
import type { Archive } from '../../../base/archive.js'
import { grown, IntList } from '../../../base/arrays.js'
import { hypot, squaredHypot } from '../../../base/math.js'
import { AWAY, type Bodies, type BodyWalls, PERSON } from '../bodies.js'
import { DISC_GAIT, PERSON_GAIT } from './gait.js'
import { DISC_WIDTH, PairFinder } from './pair-finder.js'

/** In radii: the least and the most that a body looks beyond its rim. The most bounds its neighbors in a throng. */
const SHORTEST_LOOK = 1
const LONGEST_LOOK = 3
/** As a share of its sight: how far a body may go before the list is made again. */
const SKIN = 0.25
/** From the first squeeze to the second, a body looks less and less far. In a pile it would otherwise see thousands. */
const PRESSED = 0.1
const BURIED = 0.2

export class Neighbors {
  /** Two slots for each pair. */
  readonly pairs = new IntList()
  /** By slot. Two bodies heed each other when their centers are nearer than the sum of their sights. */
  sights = new Float64Array(0)
  private listed = new Float64Array(0)
  private cores = new Float64Array(0)
  private listedCount = 0
  /** After a restore, the pairs follow from what was listed. */
  private lacksPairs = false
  private readonly finder = new PairFinder()

  update(bodies: Bodies, grounds: readonly BodyWalls[], seconds: number): void {
    const { count, positions, radii, speeds, preferredVelocities, kinds, squeezes } = bodies
    if (this.sights.length < count) {
      this.sights = grown(this.sights, count)
      this.listed = grown(this.listed, DISC_WIDTH * count)
      this.cores = grown(this.cores, count)
    }
    const { sights, listed } = this
    let isStale = count !== this.listedCount
    for (let slot = 0; slot < count; slot++) {
      const radius = radii[slot]
      const { lookTime } = kinds[slot] === PERSON ? PERSON_GAIT : DISC_GAIT
      const look = Math.min(LONGEST_LOOK * radius, Math.max(SHORTEST_LOOK * radius, lookTime * speeds[slot]))
      const stride = seconds * hypot(preferredVelocities[2 * slot], preferredVelocities[2 * slot + 1])
      const view = squeezes[slot] > PRESSED ? (BURIED - squeezes[slot]) / (BURIED - PRESSED) : 1
      sights[slot] = radius + Math.max(view * look, stride)
      const at = DISC_WIDTH * slot
      const spare = listed[at + 2] - sights[slot]
      const moved = squaredHypot(positions[2 * slot] - listed[at], positions[2 * slot + 1] - listed[at + 1])
      if (spare < 0 || moved > spare * spare || listed[at + 3] !== floorOf(bodies, grounds, slot)) isStale = true
    }
    if (isStale) this.list(bodies, grounds)
    if (isStale || this.lacksPairs) this.finder.find(listed, count, this.pairs, this.cores)
    this.lacksPairs = false
  }

  transfer(archive: Archive): void {
    this.listedCount = archive.integer(this.listedCount)
    this.listed = archive.array(this.listed, DISC_WIDTH * this.listedCount)
    this.cores = archive.array(this.cores, this.listedCount)
    if (!archive.isReading) return
    this.sights = new Float64Array(this.listedCount)
    this.lacksPairs = true
  }

  private list(bodies: Bodies, grounds: readonly BodyWalls[]): void {
    const { listed, sights } = this
    for (let slot = 0; slot < bodies.count; slot++) {
      listed[DISC_WIDTH * slot] = bodies.positions[2 * slot]
      listed[DISC_WIDTH * slot + 1] = bodies.positions[2 * slot + 1]
      listed[DISC_WIDTH * slot + 2] = (1 + SKIN) * sights[slot]
      listed[DISC_WIDTH * slot + 3] = floorOf(bodies, grounds, slot)
    }
    this.listedCount = bodies.count
    this.cores.set(bodies.radii.subarray(0, bodies.count))
  }
}

function floorOf(bodies: Bodies, grounds: readonly BodyWalls[], slot: number): number {
  return bodies.grounds[slot] === AWAY ? -1 : grounds[bodies.grounds[slot]].level
}
