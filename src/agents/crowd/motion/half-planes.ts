/**
 * The point nearest to a given one that lies in a number of half planes, all of which hold the origin. The planes are
 * taken one by one, and a point that breaks one moves to the best place on its border (Seidel 1991, "Small-dimensional
 * linear programming and convex hulls made easy").
 */
import { grown } from '../../../base/arrays.js'

/** The sine of an angle below which two borders are parallel. */
const PARALLEL = 1e-12

export class HalfPlanes {
  /** Left by `project`. */
  x = 0.5
  y = 0.5
  private planes = new Float64Array(48)
  private end = 0

  clear(): void {
    this.end = 0
  }

  /** Allows the points that go at most `limit`, which is not negative, along a direction of length 1. */
  add(nx: number, ny: number, limit: number): void {
    if (this.end === this.planes.length) this.planes = grown(this.planes)
    this.planes[this.end++] = nx
    this.planes[this.end++] = ny
    this.planes[this.end++] = limit
  }

  /** The last bits of a projection depend on the order of the planes. This gives them one that does not depend on how they came. */
  sort(): void {
    const { planes, end } = this
    for (let next = 3; next < end; next += 3)
      for (
        let at = next;
        at > 0 &&
        (planes[at - 3] - planes[at] || planes[at - 2] - planes[at + 1] || planes[at - 1] - planes[at + 2]) > 0;
        at -= 3
      )
        for (let part = at; part < at + 3; part++) {
          const value = planes[part]
          planes[part] = planes[part - 3]
          planes[part - 3] = value
        }
  }

  project(wantedX: number, wantedY: number): void {
    const { planes, end } = this
    let x = wantedX
    let y = wantedY
    for (let at = 0; at < end; at += 3) {
      const nx = planes[at]
      const ny = planes[at + 1]
      const limit = planes[at + 2]
      if (x * nx + y * ny <= limit) continue
      let low = -Infinity
      let high = Infinity
      for (let other = 0; other < at; other += 3) {
        const slope = nx * planes[other + 1] - ny * planes[other]
        const spare = planes[other + 2] - limit * (nx * planes[other] + ny * planes[other + 1])
        if (slope > PARALLEL) high = Math.min(high, spare / slope)
        else if (slope < -PARALLEL) low = Math.max(low, spare / slope)
      }
      if (low > high) {
        // Only rounding empties the range, between borders that all but coincide. Going less far is always allowed.
        const share = limit / (x * nx + y * ny)
        x *= share
        y *= share
        continue
      }
      const along = Math.min(high, Math.max(low, nx * wantedY - ny * wantedX))
      x = limit * nx - along * ny
      y = limit * ny + along * nx
    }
    this.x = x
    this.y = y
  }
}
