import { atan2, cos, sin } from '../../base/math.js'
import type { Point } from '../../geometry/point.js'
import type { CornerRings } from './rings.js'

const MOMENTS = 6

/** The outline from one corner to another, with running sums that tell at once how well a line fits a part of it. */
export class Span {
  readonly corners: number[]
  /** For each corner, the integrals of 1, x, y, x², xy and y² along the outline up to it, measured from the first. */
  private readonly sums: number[]
  private readonly x: number
  private readonly y: number

  constructor({ xs, ys, after }: CornerRings, first: number, last: number) {
    const corners = [first]
    do corners.push(after[corners[corners.length - 1]])
    while (corners[corners.length - 1] !== last)
    const sums = [0, 0, 0, 0, 0, 0]
    this.x = xs[first]
    this.y = ys[first]
    for (let at = 1; at < corners.length; at++) {
      const [a, b] = [corners[at - 1], corners[at]]
      const [dx, dy] = [xs[b] - xs[a], ys[b] - ys[a]]
      const [x, y] = [xs[a] - this.x + dx / 2, ys[a] - this.y + dy / 2]
      const length = Math.sqrt(dx * dx + dy * dy)
      const means = [1, x, y, x * x + (dx * dx) / 12, x * y + (dx * dy) / 12, y * y + (dy * dy) / 12]
      for (let kind = 0; kind < MOMENTS; kind++) sums.push(sums[sums.length - MOMENTS] + length * means[kind])
    }
    this.corners = corners
    this.sums = sums
  }

  get length(): number {
    return this.sums[this.sums.length - MOMENTS]
  }

  /** The least-squares line between two places of a whole ring, as a point and a direction. It may pass the start. */
  bestLine(from: number, to: number): [Point, Point] {
    const { sums } = this
    const sumOf = (kind: number): number =>
      sums[MOMENTS * to + kind] - sums[MOMENTS * from + kind] + (to < from ? sums[sums.length - MOMENTS + kind] : 0)
    const [x, y, xx, xy, yy] = [1, 2, 3, 4, 5].map((kind) => sumOf(kind) / sumOf(0))
    const angle = atan2(2 * (xy - x * y), xx - x * x - (yy - y * y)) / 2
    return [
      { x: this.x + x, y: this.y + y },
      { x: cos(angle), y: sin(angle) },
    ]
  }

  /** The integral of the squared distance to the line through a and b, between two places in `corners`. */
  misfit(from: number, to: number, ax: number, ay: number, bx: number, by: number): number {
    const { sums } = this
    const low = MOMENTS * from
    const high = MOMENTS * to
    const nx = ay - by
    const ny = bx - ax
    const offset = nx * (this.x - ax) + ny * (this.y - ay)
    const squares =
      offset * offset * (sums[high] - sums[low]) +
      2 * offset * (nx * (sums[high + 1] - sums[low + 1]) + ny * (sums[high + 2] - sums[low + 2])) +
      nx * nx * (sums[high + 3] - sums[low + 3]) +
      2 * nx * ny * (sums[high + 4] - sums[low + 4]) +
      ny * ny * (sums[high + 5] - sums[low + 5])
    return squares / (nx * nx + ny * ny)
  }
}
