import { grown } from '../../../base/arrays.js'
import { type Bodies, type BodyWalls, PERSON } from '../bodies.js'
import { THRONG } from './gait.js'
import type { Neighbors } from './neighbors.js'
import type { WallSlider } from './wall-slider.js'

/** Numbers for each encounter: the unit direction from its first body to its second, their distance, and that at which they touch. */
export const MEASURES = 4
export const DISTANCE = 2
export const TOUCH = 3

/** The pairs of bodies that heed each other in this step. */
export class Encounters {
  count = 0
  /** Two for each encounter. */
  slots = new Int32Array(0)
  measures = new Float64Array(0)

  constructor(
    private readonly bodies: Bodies,
    private readonly slider: WallSlider,
  ) {}

  find({ pairs, sights }: Neighbors, grounds: readonly BodyWalls[]): void {
    if (this.slots.length < pairs.length) {
      this.slots = grown(this.slots, pairs.length)
      this.measures = grown(this.measures, (MEASURES * pairs.length) / 2)
    }
    const { slots, measures } = this
    const { positions, radii, kinds, layers } = this.bodies
    const { items, length } = pairs
    const squeezes = this.bodies.squeezes.fill(0, 0, this.bodies.count)
    let count = 0
    for (let at = 0; at < length; at += 2) {
      const a = items[at]
      const b = items[at + 1]
      const dx = positions[2 * b] - positions[2 * a]
      const dy = positions[2 * b + 1] - positions[2 * a + 1]
      const squared = dx * dx + dy * dy
      const sight = sights[a] + sights[b]
      if (squared >= sight * sight || (layers[a] & layers[b]) === 0) continue
      const distance = Math.sqrt(squared)
      const width = radii[a] + radii[b]
      if (distance > width && this.isHidden(a, b, distance, grounds)) continue
      const inverse = distance > 0 ? 1 / distance : 0
      slots[2 * count] = a
      slots[2 * count + 1] = b
      measures[MEASURES * count] = dx * inverse
      measures[MEASURES * count + 1] = dy * inverse
      measures[MEASURES * count + DISTANCE] = distance
      const touch = kinds[a] === PERSON && kinds[b] === PERSON ? THRONG.squeeze * width : width
      measures[MEASURES * count + TOUCH] = touch
      count++
      if (distance >= touch) continue
      squeezes[a] = Math.max(squeezes[a], 1 - distance / touch)
      squeezes[b] = Math.max(squeezes[b], 1 - distance / touch)
    }
    this.count = count
  }

  /** Whether a wall is between them. Water that only one of them shuns hides nothing. */
  private isHidden(a: number, b: number, distance: number, grounds: readonly BodyWalls[]): boolean {
    const { clearances } = this.slider
    if (clearances[a] + clearances[b] > distance) return false
    const { positions, grounds: groundOf } = this.bodies
    if (groundOf[a] !== groundOf[b]) return false
    return !grounds[groundOf[a]].walls.sees(
      positions[2 * a],
      positions[2 * a + 1],
      positions[2 * b],
      positions[2 * b + 1],
    )
  }
}
