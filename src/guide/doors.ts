/** Tells a door from a corridor's mouth or a gap beside a column: by what the plan draws, or else by the walls. */
import { distanceBetween, type Point } from '../geometry/point.js'
import { cross, dot, headingOf, leftOf, moved, offset } from '../geometry/vectors.js'
import type { WallIndex } from '../geometry/wall-index.js'
import type { Passage } from '../mind/layout/areas/area.js'

/** In meters: how far before its wall a door may be drawn, and how near to a jamb its middle may be. */
const OFF_THE_SILL = 0.35
const FROM_THE_JAMB = 0.1
/** In meters from a jamb: where the wall that holds a door is felt for. What ends before the last is a column. */
const [STUB, FARTHER_ON, PAST_A_COLUMN] = [0.08, 0.3, 0.9]
/** In meters: from how far before that wall, and by how much its face may recede between the first two. */
const STAND_BACK = 0.45
const UNEVEN = 0.11

/** Whether the middle of a drawn door lies in a passage. */
export function hangsIn({ point: { position, jambs, width }, depth }: Passage, door: Point, meter: number): boolean {
  const [along, away] = [headingOf(jambs[0], jambs[1]), offset(position, door)]
  const isInLine = Math.abs(cross(along, away)) < depth / 2 + OFF_THE_SILL * meter
  return isInLine && Math.abs(dot(along, away)) < width / 2 - FROM_THE_JAMB * meter
}

/** Whether a drawn door stands crosswise at one of its jambs. The pier between two doors looks like the end of a wall. */
export function isAtJamb({ point: { position, jambs, width } }: Passage, door: Point): boolean {
  const along = Math.abs(dot(headingOf(jambs[0], jambs[1]), offset(position, door)))
  return along > width / 3 && distanceBetween(position, door) < width
}

/** Whether a wall runs on from a jamb in line with the gap. No door hangs between two corners, or from a column. */
export function isInWall({ point: { jambs, position }, depth }: Passage, walls: WallIndex, meter: number): boolean {
  const reach = depth / 2 + STAND_BACK * meter
  const sees = (a: Point, b: Point): boolean => walls.sees(a.x, a.y, b.x, b.y)
  return jambs.some((jamb, at) => {
    const along = headingOf(jambs[1 - at], jamb)
    const [front, back] = [1, -1].map((side) => {
      const across = moved({ x: 0, y: 0 }, leftOf(along), side)
      const eyeAt = (gone: number): Point => moved(moved(jamb, along, gone * meter), across, reach)
      const [sill, near, far, past] = [-distanceBetween(jamb, position) / meter, STUB, FARTHER_ON, PAST_A_COLUMN].map(
        eyeAt,
      )
      const faceFrom = ({ x, y }: Point): number =>
        walls.cast(x, y, -across.x, -across.y, 2 * reach) < 0 ? Infinity : walls.distance
      const isFace = sees(sill, near) && faceFrom(near) < Infinity
      // A short stub ends at the wall that it juts from.
      const isEven = !sees(near, far) || Math.abs(faceFrom(far) - faceFrom(near)) < UNEVEN * meter
      return { isWall: isFace && isEven, past: sees(sill, past) ? past : undefined }
    })
    return front.isWall && back.isWall && !(front.past && back.past && sees(front.past, back.past))
  })
}
