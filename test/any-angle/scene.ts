import { between, cross, sidesOf } from './plane.js'

export const hasArea = (ring) => sidesOf(ring).reduce((sum, [a, b]) => sum + cross(ring[0], a, b), 0) !== 0

export const several = (count, make) => Array.from({ length: count }, make)

/** A random world beside a plain model of its walls, edited in step. Most are degenerate on purpose. */
export class Scene {
  /** Often on a vertex or an edge, and mostly where a body of the radius fits. */
  point(radius = 0) {
    const tries = several(this.random.chance(0.05) ? 1 : 12, () => this.anyPoint())
    return tries.find((point) => this.walls.fits(point, radius)) ?? tries[0]
  }

  anyPoint() {
    const { random, walls } = this
    if (walls.edges.length === 0 || random.chance(0.7)) return this.spot()
    return between(...random.pick(walls.edges), random.pick([0, 0.5]))
  }

  /** Some of these make gaps exactly as wide as the body. */
  radius() {
    return this.unit * this.random.pick([0.01, 0.1, 0.25, 0.3, 0.5, 0.5, 0.6, Math.SQRT1_2, 1, this.random.next()])
  }
}
