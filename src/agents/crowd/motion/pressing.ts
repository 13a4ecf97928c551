/**
 * A steered body pushes others aside, but does not crush those who cannot go anywhere: it stops at them as at a wall. Pressure
 * gathers far from where it is put on, so what counts is the deepest overlap in the whole clump of bodies that touch.
 */
import { grown, IntList } from '../../../base/arrays.js'
import { rootOf, unite } from '../../../base/disjoint-sets.js'
import { hypot } from '../../../base/math.js'
import { type Bodies, type BodyWalls, HELD, STEERED } from '../bodies.js'
import { DISTANCE, type Encounters, MEASURES, TOUCH } from './encounters.js'
import { HalfPlanes } from './half-planes.js'
import type { WallSlider } from './wall-slider.js'

/** As shares of the distance at which two touch: from the first overlap in a clump to the second, it is pushed less and less. */
const PRESSED = 0.06
const PINNED = 0.1
/** A move that causes a deeper one is taken back. It is above `PINNED`, so that the next move is not tried. */
const CRUSHED = 0.12
/** How far into another a move may lead. Past its middle, that one would come out behind. */
const DEEPEST_MOVE = 0.5
/** The widest gap across which two are in one clump. Those that were just parted are left a little apart. */
const CLUMPED = 0.02

export class Pressing {
  /** Where a steered body that moves meets one of another kind: the steered one's places in the encounters' `slots`. */
  private readonly pushes = new IntList()
  /** By slot: the clumps as sets, and the deepest overlap of each at its root. */
  private clumps = new Int32Array(0)
  private depths = new Float64Array(0)
  private readonly planes = new HalfPlanes()

  constructor(
    private readonly bodies: Bodies,
    private readonly slider: WallSlider,
  ) {}

  /** Cuts down the `aims` of steered bodies. To be called in each step, before they move. */
  restrain(encounters: Encounters, aims: Float64Array, grounds: readonly BodyWalls[], seconds: number): void {
    const { slots, measures } = encounters
    const { planes, pushes } = this
    this.findPushes(encounters, aims)
    if (pushes.length > 0) this.findClumps(encounters)
    for (let place = 0; place < pushes.length; ) {
      const slot = slots[pushes.items[place]]
      const speed = hypot(aims[2 * slot], aims[2 * slot + 1])
      let isRestrained = false
      planes.clear()
      for (; place < pushes.length && slots[pushes.items[place]] === slot; place++) {
        const end = pushes.items[place]
        const [at, sign] = [MEASURES * (end >> 1), 1 - 2 * (end & 1)]
        const gap = Math.max(0, measures[at + DISTANCE] - measures[at + TOUCH])
        const ease = Math.min(1, Math.max(0, (PINNED - this.depthAt(slots[end ^ 1])) / (PINNED - PRESSED)))
        const limit = gap / seconds + ease * Math.min(speed, (DEEPEST_MOVE * measures[at + TOUCH]) / seconds)
        if (limit >= speed) continue
        planes.add(sign * measures[at], sign * measures[at + 1], limit)
        isRestrained = true
      }
      if (!isRestrained) continue
      this.slider.limit(slot, grounds[this.bodies.grounds[slot]].walls, seconds, planes)
      planes.project(aims[2 * slot], aims[2 * slot + 1])
      aims[2 * slot] = planes.x
      aims[2 * slot + 1] = planes.y
    }
  }

  /**
   * After bodies were parted: backs steered ones off from the clumps that they still crush, and says whether there were any.
   * None ends farther behind its start than it wished to go ahead, so nobody shifts one that stands.
   */
  recoil(encounters: Encounters, starts: Float64Array, grounds: readonly BodyWalls[], seconds: number): boolean {
    if (this.pushes.length === 0) return false
    const { slots, measures } = encounters
    const { positions, preferredVelocities, radii, grounds: groundOf } = this.bodies
    let hasMoved = false
    this.findClumps(encounters)
    for (const end of this.pushes.view()) {
      const [slot, other] = [slots[end], slots[end ^ 1]]
      const touch = measures[MEASURES * (end >> 1) + TOUCH]
      const dx = positions[2 * other] - positions[2 * slot]
      const dy = positions[2 * other + 1] - positions[2 * slot + 1]
      const distance = hypot(dx, dy)
      const excess = (this.depthAt(other) - CRUSHED) * Math.min(touch, 2 * radii[other])
      const spareX = positions[2 * slot] - starts[2 * slot] + seconds * preferredVelocities[2 * slot]
      const spareY = positions[2 * slot + 1] - starts[2 * slot + 1] + seconds * preferredVelocities[2 * slot + 1]
      const back = Math.min(excess, (spareX * dx + spareY * dy) / distance)
      if (!(back > 0) || distance > (1 + CLUMPED) * touch) continue
      this.slider.move(slot, grounds[groundOf[slot]].walls, (-back * dx) / distance, (-back * dy) / distance)
      hasMoved = true
    }
    return hasMoved
  }

  /** Those of one steered body follow each other. */
  private findPushes({ count, slots }: Encounters, aims: Float64Array): void {
    const { kinds } = this.bodies
    this.pushes.length = 0
    if (!kinds.subarray(0, this.bodies.count).includes(STEERED)) return
    for (let end = 0; end < 2 * count; end++) {
      const slot = slots[end]
      if (kinds[slot] !== STEERED || kinds[slots[end ^ 1]] === STEERED) continue
      if (aims[2 * slot] !== 0 || aims[2 * slot + 1] !== 0) this.pushes.push(end)
    }
    this.pushes.view().sort((a, b) => slots[a] - slots[b] || a - b)
  }

  private findClumps({ count, slots, measures }: Encounters): void {
    const { positions, kinds, count: bodyCount } = this.bodies
    if (this.clumps.length < bodyCount) {
      this.clumps = grown(this.clumps, bodyCount)
      this.depths = grown(this.depths, bodyCount)
    }
    const [clumps, depths] = [this.clumps, this.depths.fill(0, 0, bodyCount)]
    for (let slot = 0; slot < bodyCount; slot++) clumps[slot] = slot
    for (let at = 0; at < count; at++) {
      const a = slots[2 * at]
      const b = slots[2 * at + 1]
      const distance = hypot(positions[2 * b] - positions[2 * a], positions[2 * b + 1] - positions[2 * a + 1])
      const depth = 1 - distance / measures[MEASURES * at + TOUCH]
      if (depth < -CLUMPED) continue
      if (passesPressure(kinds[a]) && passesPressure(kinds[b])) unite(clumps, a, b)
      depths[a] = Math.max(depths[a], depth)
      depths[b] = Math.max(depths[b], depth)
    }
    for (let slot = 0; slot < bodyCount; slot++) {
      const root = rootOf(clumps, slot)
      depths[root] = Math.max(depths[root], depths[slot])
    }
  }

  private depthAt(slot: number): number {
    return this.depths[rootOf(this.clumps, slot)]
  }
}

const passesPressure = (kind: number): boolean => kind !== STEERED && kind !== HELD
