/**
 * Parts the bodies that overlap after a move, pair by pair and over a few passes (Müller et al. 2007, "Position based
 * dynamics"). The lighter moves more. Right of way has no say, as that would pump bodies into a jam.
 */
import { IntList } from '../../../base/arrays.js'
import { cos, sin, square } from '../../../base/math.js'
import type { SeededRandom } from '../../../base/random.js'
import { type Bodies, type BodyWalls, HELD, STEERED } from '../bodies.js'
import { DISTANCE, type Encounters, MEASURES, TOUCH } from './encounters.js'
import type { WallSlider } from './wall-slider.js'

const MOST_PASSES = 6
/** As a share of the distance at which they touch: an overlap that is left alone, so that a throng comes to rest. */
const SLOP = 0.002
/** In such distances a second, for each pass: how fast bodies part that were put on top of each other. */
const PARTING = 1
/** In radians: a push is turned by up to this, so that one who is pushed dead ahead slips aside. */
const SKEW = 0.02

export class Contacts {
  private readonly near = new IntList()

  constructor(
    private readonly bodies: Bodies,
    private readonly slider: WallSlider,
    public random: SeededRandom,
  ) {}

  part(encounters: Encounters, aims: Float64Array, grounds: readonly BodyWalls[], seconds: number): void {
    const { near } = this
    const { slots, measures } = encounters
    const { positions } = this.bodies
    this.findNear(encounters, seconds)
    for (let pass = 0, isClear = false; pass < MOST_PASSES && !isClear; pass++) {
      isClear = true
      for (let place = 0; place < near.length; place++) {
        const at = near.items[place]
        const a = slots[2 * at]
        const b = slots[2 * at + 1]
        const touch = measures[MEASURES * at + TOUCH]
        const dx = positions[2 * b] - positions[2 * a]
        const dy = positions[2 * b + 1] - positions[2 * a + 1]
        if (dx * dx + dy * dy >= square((1 - SLOP) * touch)) continue
        isClear = false
        const closing = Math.abs(aims[2 * a] - aims[2 * b]) + Math.abs(aims[2 * a + 1] - aims[2 * b + 1])
        const most = seconds * (PARTING * touch + closing)
        if (this.firmnessOf(b) > this.firmnessOf(a)) this.push(b, a, touch, most, grounds)
        else this.push(a, b, touch, most, grounds)
      }
    }
  }

  /** Those that this step may have brought together. */
  private findNear({ count, slots, measures }: Encounters, seconds: number): void {
    const { speeds, kinds } = this.bodies
    this.near.length = 0
    for (let at = 0; at < count; at++) {
      const a = slots[2 * at]
      const b = slots[2 * at + 1]
      const gap = measures[MEASURES * at + DISTANCE] - measures[MEASURES * at + TOUCH]
      const steered = (kinds[a] === STEERED ? 1 : 0) + (kinds[b] === STEERED ? 1 : 0)
      if (steered === 1 || (steered === 0 && speeds[a] + speeds[b] > 0 && gap < seconds * (speeds[a] + speeds[b])))
        this.near.push(at)
    }
  }

  /** One that holds pushes a steered body, that one of speed 0, and that the rest. */
  private firmnessOf(slot: number): number {
    const { kinds, speeds } = this.bodies
    return kinds[slot] === HELD ? 3 : kinds[slot] === STEERED ? 2 : +(speeds[slot] === 0)
  }

  private push(first: number, second: number, touch: number, most: number, grounds: readonly BodyWalls[]): void {
    const { positions, radii, kinds, grounds: groundOf } = this.bodies
    const x = positions[2 * second]
    const y = positions[2 * second + 1]
    const dx = x - positions[2 * first]
    const dy = y - positions[2 * first + 1]
    const distance = Math.sqrt(dx * dx + dy * dy)
    const angle = distance > 0 ? 0 : 2 * Math.PI * this.random()
    const nx = distance > 0 ? dx / distance : cos(angle)
    const ny = distance > 0 ? dy / distance : sin(angle)
    const overlap = Math.min(most, touch - distance)
    const isFixed = this.firmnessOf(first) > 0
    if (kinds[first] === STEERED) this.bodies.leashes[second] = 0
    const push = isFixed ? overlap : overlap / (1 + square(radii[second] / radii[first]))
    const skew = SKEW * (2 * this.random() - 1)
    this.slider.move(second, grounds[groundOf[second]].walls, push * (nx - skew * ny), push * (ny + skew * nx))
    if (isFixed) return
    // The first makes up for what a wall kept the second from.
    const left = overlap - (positions[2 * second] - x) * nx - (positions[2 * second + 1] - y) * ny
    this.slider.move(first, grounds[groundOf[first]].walls, -left * nx, -left * ny)
  }
}
