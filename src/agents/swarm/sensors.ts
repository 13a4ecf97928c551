/**
 * The four steering sensors, as rays. They are read in every step, so all four go over one short list of the lines near
 * the body, which is faster than four casts. It has the nearest first, so a reading stops before most that are hidden.
 */
import { cos, sin } from '../../base/math.js'
import type { WallIndex } from '../../geometry/wall-index.js'
import { FRONT_LEFT, FRONT_RIGHT, type Pose, SIDE_LEFT, SIDE_RIGHT } from './agent/senses.js'
import { LINE_STRIDE, NearLines } from './near-lines.js'

/** In radians from the heading. The side sensors look ahead enough to see a bend open. */
const FRONT = 0.15
const SIDE = 1.2
/** By sensor. */
export const SENSOR_ANGLES = [FRONT, -FRONT, SIDE, -SIDE] as const
const [FRONT_X, FRONT_Y, SIDE_X, SIDE_Y] = [cos(FRONT), sin(FRONT), cos(SIDE), sin(SIDE)]
/** In radii: how far the front sensors reach. That is a corridor's width, which is early enough to take a bend. */
const FRONT_RANGE = 7
/** Likewise, and under the least sight. With more, walls far down a side passage mislead the side sensors. */
const SIDE_RANGE = 10
/** In radii: how far `clearanceAt` looks. */
const CLOSE = 5
/** In radii. Smaller squares have shorter lists, but more lists must be made. */
const SQUARE_SIDE = 6

export class SteeringSensors {
  /** By sensor: one over how far it reaches. */
  readonly inverseRanges: Float64Array
  /** Left by `read`, by sensor: one over the distance to the line that it meets, or else over its range. */
  readonly inverseDistances = new Float64Array(SENSOR_ANGLES.length)
  private readonly near: NearLines

  constructor(
    walls: WallIndex,
    private readonly radius: number,
  ) {
    this.inverseRanges = Float64Array.from(
      [FRONT_RANGE, FRONT_RANGE, SIDE_RANGE, SIDE_RANGE],
      (radii) => 1 / (radii * radius),
    )
    this.near = new NearLines(walls, SQUARE_SIDE * radius, SIDE_RANGE * radius)
  }

  read(pose: Pose): void {
    const { x, y, headingX, headingY } = pose
    this.near.find(pose)
    const { lines, first, end, offCenter } = this.near
    const { inverseDistances, inverseRanges } = this
    const frontEnd = FRONT_RANGE * this.radius + offCenter
    let frontLeft = inverseRanges[FRONT_LEFT]
    let frontRight = inverseRanges[FRONT_RIGHT]
    let sideLeft = inverseRanges[SIDE_LEFT]
    let sideRight = inverseRanges[SIDE_RIGHT]
    for (let at = first; at < end; at += LINE_STRIDE) {
      const isInFrontRange = lines[at] <= frontEnd
      if (!isInFrontRange && (lines[at] - offCenter) * Math.min(sideLeft, sideRight) > 1) break
      const middleX = lines[at + 1] - x
      const middleY = lines[at + 2] - y
      const halfX = lines[at + 3]
      const halfY = lines[at + 4]
      const scale = 1 / (middleX * halfY - middleY * halfX)
      // The line as the body sees it. The sensors of a pair then mirror each other, and share their products.
      const ahead = middleX * headingX + middleY * headingY
      const left = middleY * headingX - middleX * headingY
      const halfAhead = halfX * headingX + halfY * headingY
      const halfLeft = halfY * headingX - halfX * headingY
      sideLeft = nearer(sideLeft, left * SIDE_X - ahead * SIDE_Y, halfLeft * SIDE_X - halfAhead * SIDE_Y, scale)
      sideRight = nearer(sideRight, left * SIDE_X + ahead * SIDE_Y, halfLeft * SIDE_X + halfAhead * SIDE_Y, scale)
      if (!isInFrontRange) continue
      frontLeft = nearer(frontLeft, left * FRONT_X - ahead * FRONT_Y, halfLeft * FRONT_X - halfAhead * FRONT_Y, scale)
      frontRight = nearer(frontRight, left * FRONT_X + ahead * FRONT_Y, halfLeft * FRONT_X + halfAhead * FRONT_Y, scale)
    }
    inverseDistances[FRONT_LEFT] = frontLeft
    inverseDistances[FRONT_RIGHT] = frontRight
    inverseDistances[SIDE_LEFT] = sideLeft
    inverseDistances[SIDE_RIGHT] = sideRight
  }

  /** The distance to the nearest line on any side, or less if that is far. */
  clearanceAt(pose: Pose): number {
    const { x, y } = pose
    this.near.find(pose)
    const { lines, first, end, offCenter } = this.near
    let least = CLOSE * this.radius
    for (let at = first; at < end && lines[at] <= least + offCenter; at += LINE_STRIDE) {
      const middleX = lines[at + 1] - x
      const middleY = lines[at + 2] - y
      const halfX = lines[at + 3]
      const halfY = lines[at + 4]
      // This is `squaredGap` without its branches, times the square of half the length.
      const squaredHalf = halfX * halfX + halfY * halfY
      const pastEnd = Math.abs(middleX * halfX + middleY * halfY) - squaredHalf
      const beyond = (pastEnd + Math.abs(pastEnd)) / 2
      const across = middleX * halfY - middleY * halfX
      const squared = beyond * beyond + across * across
      if (squared < least * least * squaredHalf) least = Math.sqrt(squared / squaredHalf)
    }
    return least
  }
}

/**
 * One over the length of a ray, which a line cuts short if it crosses from right to left. The line's middle is `aside` of
 * the ray, and its half runs `across` it.
 */
function nearer(inverse: number, aside: number, across: number, scale: number): number {
  // One branch that is seldom taken is much faster than two that the processor cannot foresee.
  return +(Math.abs(aside) < across) & +(across * scale > inverse) ? across * scale : inverse
}
