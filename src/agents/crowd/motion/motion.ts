import { type Random, seededRandom } from '../../../base/random.js'
import { AWAY, type Bodies, type Ground, STEERED } from '../bodies.js'
import { Neighbors } from './neighbors.js'
import { WallSlider } from './wall-slider.js'

/** Turns the wishes of bodies into moves that keep them apart and out of walls. */
export class Motion {
  private readonly neighbors = new Neighbors()
  private readonly random: Random
  private slider: WallSlider | undefined

  constructor({ seed }: { seed: number; metersPerUnit: number }) {
    this.random = seededRandom(seed)
  }

  advance(bodies: Bodies, grounds: readonly Ground[], seconds: number): void {
    if (seconds <= 0) return
    const { count, positions, velocities, wishes, radii, kinds } = bodies
    this.slider ??= new WallSlider(bodies)
    this.slider.reserve()
    this.neighbors.update(bodies, grounds, seconds)
    velocities.set(wishes)
    const { items, length } = this.neighbors.pairs
    for (let at = 0; at < length; at += 2) {
      const [a, b] = [items[at], items[at + 1]]
      const dx = positions[2 * b] - positions[2 * a]
      const dy = positions[2 * b + 1] - positions[2 * a + 1]
      const overlap = radii[a] + radii[b] - Math.hypot(dx, dy)
      if (overlap <= 0) continue
      const angle = Math.atan2(dy, dx) + (dx === 0 && dy === 0 ? 2 * Math.PI : 0.1) * this.random()
      for (const [slot, push] of [
        [a, -overlap / 2],
        [b, overlap / 2],
      ]) {
        if (kinds[slot] === STEERED) continue
        velocities[2 * slot] += (push * Math.cos(angle)) / seconds
        velocities[2 * slot + 1] += (push * Math.sin(angle)) / seconds
      }
    }
    for (let slot = 0; slot < count; slot++) {
      const [x, y] = [positions[2 * slot], positions[2 * slot + 1]]
      if (bodies.grounds[slot] !== AWAY)
        this.slider.move(
          slot,
          grounds[bodies.grounds[slot]].walls,
          seconds * velocities[2 * slot],
          seconds * velocities[2 * slot + 1],
        )
      velocities[2 * slot] = (positions[2 * slot] - x) / seconds
      velocities[2 * slot + 1] = (positions[2 * slot + 1] - y) / seconds
    }
  }
}
