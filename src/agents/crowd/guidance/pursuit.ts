/** Follows a path: straight toward the side of the next corner, and on to the one after as soon as that is clear. */
import { ONWARD, SIDE, STRIDE } from './path.js'

/** In radii: how wide of a corner a body aims. */
const CORNER_CLEARANCE = 1.1

export class Pursuit {
  /** The unit direction to go in, the distance to the waypoint, and the length of the whole way that is left. */
  dx = 0.5
  dy = 0.5
  distance = 0.5
  remaining = 0.5
  /** To be set before `follow`: how much wider of corners it goes than it must. */
  berth = 0.5

  /**
   * `at` is the place in `waypoints` of the one aimed at so far. Returns that of the one aimed at now. A waypoint that is
   * no corner counts as passed from `slack` away.
   */
  follow(waypoints: Float64Array, at: number, x: number, y: number, radius: number, slack: number): number {
    let aimed = at
    this.aim(waypoints, aimed, x, y, radius)
    while (aimed + STRIDE < waypoints.length && this.hasPassed(waypoints, aimed, x, y, radius, slack)) {
      aimed += STRIDE
      this.aim(waypoints, aimed, x, y, radius)
    }
    this.remaining = this.distance + waypoints[aimed + ONWARD]
    return aimed
  }

  /** For a corner, or a path's end: aims at it, and says whether the body has yet to pass it. */
  keepTo(waypoints: Float64Array, at: number, x: number, y: number, radius: number): boolean {
    this.aim(waypoints, at, x, y, radius)
    this.remaining = this.distance + waypoints[at + ONWARD]
    return waypoints[at + SIDE] === 0 || !this.hasPassed(waypoints, at, x, y, radius, 0)
  }

  private aim(waypoints: Float64Array, at: number, x: number, y: number, radius: number): void {
    const toX = waypoints[at] - x
    const toY = waypoints[at + 1] - y
    const distance = Math.sqrt(toX * toX + toY * toY)
    const sine = waypoints[at + SIDE] * Math.min(1, (CORNER_CLEARANCE * radius + this.berth) / distance)
    const cosine = Math.sqrt(1 - sine * sine)
    this.distance = distance
    this.dx = distance > 0 ? (cosine * toX + sine * toY) / distance : 0
    this.dy = distance > 0 ? (cosine * toY - sine * toX) / distance : 0
  }

  private hasPassed(waypoints: Float64Array, at: number, x: number, y: number, radius: number, slack: number): boolean {
    const side = waypoints[at + SIDE]
    const offX = x - waypoints[at]
    const offY = y - waypoints[at + 1]
    if (side === 0) {
      const isBeyond =
        offX * (waypoints[at] - waypoints[at - STRIDE]) + offY * (waypoints[at + 1] - waypoints[at - STRIDE + 1]) >= 0
      return isBeyond || this.distance < slack
    }
    const outX = waypoints[at + STRIDE] - waypoints[at]
    const outY = waypoints[at + STRIDE + 1] - waypoints[at + 1]
    // Until the body is across the line that leaves the corner, the corner hides the next waypoint.
    if (side * (outX * offY - outY * offX) >= 0) return false
    if (outX * offX + outY * offY >= 0) return true
    const { dx, dy } = this
    this.aim(waypoints, at + STRIDE, x, y, radius)
    const isClear = side * (dx * this.dy - dy * this.dx) <= 0
    this.aim(waypoints, at, x, y, radius)
    return isClear
  }
}
