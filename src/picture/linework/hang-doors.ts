/** Marks the doorway of each door, and cuts it through a wall that is drawn across it. */

import { mostBy } from '../../base/arrays.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import { between, headingOf, leftOf, moved } from '../../geometry/vectors.js'
import { DOOR, FLOOR, WALL } from '../plan/findings.js'
import type { Raster } from '../raster.js'
import type { Stroke } from './linework.js'
import { METER } from './measures.js'
import { paintFill, paintStroke } from './paint.js'
import type { Swing } from './swings.js'
import { clearSpanOf } from './trim-jambs.js'

/** In pixels: how deep a doorway may be cut, how far a door may stand from its jambs, and the width of its mark. */
const DEEPEST = 0.6 * METER
const JAMB = 0.25 * METER
const MARK = 2
/** In pixels: the least and the most length of a door that is drawn as a line. */
const LENGTHS = [0.55 * METER, 3 * METER]

/** Returns the middle of each. */
export function hangDoors(labels: Raster, swings: readonly Swing[], doorLines: readonly Stroke[]): Point[] {
  const isWall = ({ x, y }: Point): boolean => labels.data[Math.floor(y) * labels.width + Math.floor(x)] === WALL
  /** How far it is from a point to what is looked for, or `undefined` if it is farther than `most`. */
  const stepsTo = (wall: boolean, from: Point, heading: Point, most: number): number | undefined => {
    for (let step = 0; step <= most; step += 0.5) if (isWall(moved(from, heading, step)) === wall) return step
    return undefined
  }
  const isAtJamb = (end: Point, other: Point): boolean => {
    const along = headingOf(other, end)
    return [0, -MARK, MARK].some((aside) => stepsTo(true, moved(end, leftOf(along), aside), along, JAMB) !== undefined)
  }
  const shutEndOf = ({ hinge, ends, spokes }: Swing): Point => {
    const score = (at: number): number => (spokes[at].length === 0 ? 2 : 0) + Number(isAtJamb(ends[at], hinge))
    return ends[mostBy([0, 1], score)]
  }
  const lines = doorLines.filter(({ a, b }) => {
    const length = distanceBetween(a, b)
    const isLeaf = swings.some(({ hinge, radius }) => distanceBetween(hinge, between(a, b, 0.5)) < radius)
    return length > LENGTHS[0] && length < LENGTHS[1] && !isLeaf && isAtJamb(a, b) && isAtJamb(b, a)
  })
  const doorways = [...swings.map((swing) => ({ a: swing.hinge, b: shutEndOf(swing) })), ...lines]
  for (const { a, b } of doorways) {
    const [middle, across] = [between(a, b, 0.5), leftOf(headingOf(a, b))]
    // A door may be drawn just beside the wall that it is in.
    const inWall = [0, -1, 1, -MARK, MARK].map((aside) => moved(middle, across, aside)).find(isWall)
    if (inWall === undefined) continue
    const [front, back] = [1, -1].map((side) =>
      stepsTo(false, inWall, headingOf(inWall, moved(inWall, across, side)), DEEPEST),
    )
    if (front === undefined || back === undefined) continue
    const [from, to] = clearSpanOf(a, b)
    const [ahead, behind] = [front + MARK + 1, -back - MARK - 1]
    const cut = [
      moved(from, across, ahead),
      moved(to, across, ahead),
      moved(to, across, behind),
      moved(from, across, behind),
    ]
    paintFill([cut], labels, (pixel) => {
      if (labels.data[pixel] === WALL) labels.data[pixel] = FLOOR
    })
  }
  for (const { a, b } of doorways) {
    const along = headingOf(a, b)
    paintStroke(moved(a, along, -JAMB), moved(b, along, JAMB), MARK, labels, (pixel) => {
      if (labels.data[pixel] === FLOOR) labels.data[pixel] = DOOR
    })
  }
  return doorways.map(({ a, b }) => between(a, b, 0.5))
}
