/**
 * The four steering sensors, as rays. They are read in every step, so all four go over one short list of the lines near
 * the body, which is faster than four casts. The plane is cut into squares, and each has such a list.
 */
import { IntList } from '../../base/arrays.js'
import { cos, sin, square } from '../../base/math.js'
import { squaredGap } from '../../geometry/segment.js'
import type { WallIndex } from '../../geometry/wall-index.js'
import { FRONT_LEFT, FRONT_RIGHT, type Pose, SIDE_LEFT, SIDE_RIGHT } from './agent/senses.js'

/** In radians from the heading. The side sensors look ahead enough to see a bend open. */
const FRONT = 0.15
const SIDE = 1.2
/** By sensor. */
export const SENSOR_ANGLES = [FRONT, -FRONT, SIDE, -SIDE] as const
const [FRONT_X, FRONT_Y, SIDE_X, SIDE_Y] = [cos(FRONT), sin(FRONT), cos(SIDE), sin(SIDE)]
/** In radii: how far the sensors reach, which is under the least sight. With more, walls far down a side passage mislead them. */
const RANGE = 10
/** In radii: how far `clearanceAt` looks. */
const CLOSE = 4
/** In radii. Smaller squares have shorter lists, but more lists must be made. */
const SQUARE_SIDE = 6
/** Squares this many apart take turns in one slot, which bounds the memory. A power of two. */
const SLOTS_ACROSS = 64

/** The lines that can be sensed from within a square: x and y of each one's start, then of its end. */
interface NearLines {
  readonly column: number
  readonly row: number
  readonly lines: number[]
  /** Those of them that `clearanceAt` can meet. */
  readonly close: number[]
}

export class SteeringSensors {
  /** Left by `read`, by sensor: the distance to the line that it meets, or the range. */
  readonly distances = new Float64Array(SENSOR_ANGLES.length)
  readonly range: number
  private readonly side: number
  private readonly slots = new Array<NearLines | undefined>(SLOTS_ACROSS * SLOTS_ACROSS).fill(undefined)
  private readonly edges = new IntList()

  constructor(
    private readonly walls: WallIndex,
    private readonly radius: number,
  ) {
    this.range = RANGE * radius
    this.side = SQUARE_SIDE * radius
  }

  read(pose: Pose): void {
    const { x, y, headingX, headingY } = pose
    const { lines } = this.linesNear(pose)
    const { distances } = this
    for (let sensor = 0; sensor < distances.length; sensor++) distances[sensor] = this.range
    const frontLeftX = headingX * FRONT_X - headingY * FRONT_Y
    const frontLeftY = headingY * FRONT_X + headingX * FRONT_Y
    const frontRightX = headingX * FRONT_X + headingY * FRONT_Y
    const frontRightY = headingY * FRONT_X - headingX * FRONT_Y
    const sideLeftX = headingX * SIDE_X - headingY * SIDE_Y
    const sideLeftY = headingY * SIDE_X + headingX * SIDE_Y
    const sideRightX = headingX * SIDE_X + headingY * SIDE_Y
    const sideRightY = headingY * SIDE_X - headingX * SIDE_Y
    for (let at = 0; at < lines.length; at += 4) {
      const ax = lines[at] - x
      const ay = lines[at + 1] - y
      const bx = lines[at + 2] - x
      const by = lines[at + 3] - y
      shorten(distances, FRONT_LEFT, frontLeftX, frontLeftY, ax, ay, bx, by)
      shorten(distances, FRONT_RIGHT, frontRightX, frontRightY, ax, ay, bx, by)
      shorten(distances, SIDE_LEFT, sideLeftX, sideLeftY, ax, ay, bx, by)
      shorten(distances, SIDE_RIGHT, sideRightX, sideRightY, ax, ay, bx, by)
    }
  }

  /** The distance to the nearest line on any side, or less if that is far. */
  clearanceAt(pose: Pose): number {
    const { x, y } = pose
    const lines = this.linesNear(pose).close
    let least = square(CLOSE * this.radius)
    for (let at = 0; at < lines.length; at += 4) {
      const squared = squaredGap(
        x - lines[at],
        y - lines[at + 1],
        lines[at + 2] - lines[at],
        lines[at + 3] - lines[at + 1],
      )
      if (squared < least) least = squared
    }
    return Math.sqrt(least)
  }

  private linesNear({ x, y }: Pose): NearLines {
    const column = Math.floor(x / this.side)
    const row = Math.floor(y / this.side)
    const slot = (row & (SLOTS_ACROSS - 1)) * SLOTS_ACROSS + (column & (SLOTS_ACROSS - 1))
    const near = this.slots[slot]
    if (near !== undefined && near.column === column && near.row === row) return near
    const made = this.listFor(column, row)
    this.slots[slot] = made
    return made
  }

  private listFor(column: number, row: number): NearLines {
    const { edges, walls, side } = this
    const x = (column + 0.5) * side
    const y = (row + 0.5) * side
    const reach = this.range + side * Math.SQRT1_2
    walls.edgesNear(x, y, x, y, reach, edges)
    const { lines } = walls
    const closeReach = CLOSE * this.radius + side * Math.SQRT1_2
    const near: NearLines = { column, row, lines: [], close: [] }
    for (let at = 0; at < edges.length; at++) {
      const start = 4 * edges.items[at]
      const startX = lines[start] - x
      const startY = lines[start + 1] - y
      const runX = lines[start + 2] - lines[start]
      const runY = lines[start + 3] - lines[start + 1]
      const facesSquare = startX * runY - startY * runX > (-side / 2) * (Math.abs(runX) + Math.abs(runY))
      const squared = facesSquare ? squaredGap(-startX, -startY, runX, runY) : Infinity
      if (squared > reach * reach) continue
      for (let part = start; part < start + 4; part++) near.lines.push(lines[part])
      for (let part = start; squared <= closeReach * closeReach && part < start + 4; part++)
        near.close.push(lines[part])
    }
    return near
  }
}

/** Ends a ray from the origin at the line from a to b, if that starts to its right and ends to its left. */
function shorten(
  distances: Float64Array,
  sensor: number,
  dx: number,
  dy: number,
  ax: number,
  ay: number,
  bx: number,
  by: number,
): void {
  const toRight = ax * dy - ay * dx
  const toLeft = by * dx - bx * dy
  // One test that seldom passes is much faster than two that pass half the time.
  if (toRight * toLeft < 0 || toRight + toLeft <= 0) return
  const distance = (ax * by - ay * bx) / (toRight + toLeft)
  if (distance > 0 && distance < distances[sensor]) distances[sensor] = distance
}
