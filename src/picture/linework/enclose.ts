/** Tells the building from the sheet round it: the ground outside, the frame, and boxes such as a legend. */
import { fillPiece, largestOf, type Piece, piecesOf } from '../outside/pieces.js'
import { cellsOutOfReach } from '../outside/rolling-ball.js'
import { DOOR, FLOOR, OUTSIDE, WALL } from '../plan/findings.js'
import { RIM } from '../plan/labeling.js'
import { census, forEachPixel, piecesWhere, where } from '../plan/masks.js'
import type { Raster } from '../raster.js'
import { MARGIN, METER } from './measures.js'

/** In pixels: the radii of the balls that sweep the outside. The larger serves a building with very wide entrances. */
const BALLS = [1.3 * METER, MARGIN - 4]
/** A part without a door that is smaller than this share of the largest is a legend, a title block or a planter. */
const LEAST_WING = 0.25
/** A frame holds a building that fills at least this share of it. */
const LEAST_FRAMED = 0.1
/** A frame is a closed box, so it cuts this share of its bounds off from the sheet. */
const CLOSED_BOX = 0.98
const MOST_FRAMES = 3
/** A space that is open to the outside along this share of its rim is a nook in the outer wall. */
const OPEN_RIM = 0.2
/** So is one that is less open, if it has no door and at most this share of the building's area. */
const MOST_NOOK = 0.02

const countOf = (mask: Uint8Array): number => mask.reduce((sum, cell) => sum + cell, 0)
const enclosureOf = (labels: Raster, ball: number): Uint8Array => cellsOutOfReach(where(labels, WALL, DOOR), ball)

/** `marks` are the pixels of the rooms' labels. */
export function markOutside(labels: Raster, marks: readonly number[]): void {
  const { data } = labels
  for (let count = 0; count < MOST_FRAMES && removeFrame(labels, marks); count++);
  const [tight, loose] = BALLS.map((ball) => enclosureOf(labels, ball))
  const heldBy = (mask: Uint8Array): number => marks.filter((pixel) => mask[pixel] === 1).length
  const isLeaky = countOf(loose) > 1.5 * countOf(tight) || heldBy(loose) > 1.2 * heldBy(tight)
  const enclosed = isLeaky ? loose : tight
  for (let at = 0; at < data.length; at++) if (data[at] === FLOOR && enclosed[at] === 0) data[at] = OUTSIDE

  const parts = piecesWhere(labels, FLOOR, WALL, DOOR)
  const whole = largestOf(parts, ({ area }) => area)?.area ?? 0
  for (const part of parts) {
    if (part.area >= LEAST_WING * whole || census(labels, part, 'pixels')[DOOR] > 0) continue
    forEachPixel(part, (pixel) => {
      if (data[pixel] === FLOOR) data[pixel] = OUTSIDE
    })
  }
  const isMarked = new Set(marks)
  for (const space of piecesWhere(labels, FLOOR)) {
    const rim = census(labels, space, 'neighbors')
    const isOpen = rim[OUTSIDE] > OPEN_RIM * (rim[OUTSIDE] + rim[WALL] + rim[DOOR] + rim[RIM])
    const isNook = isOpen
      ? space.area < LEAST_WING * whole
      : rim[OUTSIDE] > 0 && rim[DOOR] === 0 && space.area < MOST_NOOK * whole
    if (isNook && !holdsAny(space, isMarked)) fillPiece(data, space, OUTSIDE)
  }
}

function holdsAny(piece: Piece, pixels: ReadonlySet<number>): boolean {
  let holds = false
  forEachPixel(piece, (pixel) => {
    holds ||= pixels.has(pixel)
  })
  return holds
}

/** A frame goes round all else and has no door. Unlike an outer wall, it leaves a whole building if it is taken away. */
function removeFrame(labels: Raster, marks: readonly number[]): boolean {
  const pieces = piecesOf(where(labels, WALL, DOOR))
  const boxOf = ({ left, right, top, bottom }: Piece): number => (right - left) * (bottom - top)
  const frame = largestOf(pieces, boxOf)
  if (frame === undefined || pieces.length < 2 || census(labels, frame, 'pixels')[DOOR] > 0) return false
  const [around] = piecesWhere(labels, FLOOR)
  if (labels.data.length - around.area < CLOSED_BOX * boxOf(frame)) return false
  const rest = { ...labels, data: labels.data.slice() }
  fillPiece(rest.data, frame, FLOOR)
  const building = largestOf(piecesOf({ ...labels, data: enclosureOf(rest, BALLS[0]) }), ({ area }) => area)
  if (building === undefined || building.area < LEAST_FRAMED * boxOf(frame)) return false
  // A frame is a mere line with a title block, so the building has more wall for its size.
  const walls = census(rest, building, 'pixels')[WALL]
  const girthOf = ({ left, right, top, bottom }: Piece): number => right - left + bottom - top
  const isHeavier = walls / girthOf(building) > frame.area / girthOf(frame)
  if (!isHeavier || (marks.length > 0 && !holdsAny(building, new Set(marks)))) return false
  fillPiece(labels.data, frame, FLOOR)
  return true
}
