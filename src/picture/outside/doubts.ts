// What a picture cannot tell about its margin. Each doubt is a note that names the way out.
import { square } from '../../base/math.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import { farEndsOf } from '../../geometry/vectors.js'
import { forEachPixel, thickParts } from '../plan/masks.js'
import type { Enclosure } from './enclosure.js'
import { cellsInHull, hullOf } from './hull.js'
import { fillPiece, piecesOf } from './pieces.js'
import { cellsNear } from './rolling-ball.js'

/** A bay that covers less than this share of the enclosure is a dent. */
const LEAST_BAY_SHARE = 0.03
/** In cells: a thinner part of a bay is the roughness of the outline. */
const ROUGHNESS = 3
/** A room is at least this many times as wide as its mouth. The bay of an L or a U is no wider. */
const ROOM_WIDTHS = 1.25

export function doubtsAbout(enclosure: Enclosure, isClosed: boolean): string[] {
  const rooms = isClosed ? baysLikeRooms(enclosure) : []
  return [
    ...doubtAboutOpenings(enclosure),
    ...rooms.map(
      ({ x, y }) =>
        `The space at the pixel (${x}, ${y}) lies behind a wide gap, and was closed with the margin. If it is a room, set outside to 'open' (--outside open).`,
    ),
  ]
}

function doubtAboutOpenings({ isMaze, openings: { length } }: Enclosure): string[] {
  if (!isMaze || length === 2) return []
  const cause =
    length < 2
      ? 'A line across a gap shuts it, and a frame that is joined to the drawing may pass for its outer wall.'
      : 'Clip art that touches it can add false ones.'
  return [
    `The outer wall has ${length} opening${length === 1 ? '' : 's'}. ${cause} If so, give a route's ends as points.`,
  ]
}

/** A pixel in each bay of the outline that widens behind its mouth. It may be a hall, or a yard that no route should cross. */
function baysLikeRooms({ outline, area }: Enclosure): Point[] {
  if (outline === undefined) return []
  const { body, sketch } = outline
  const { width, height, cellSize, padding } = sketch
  const spans = hullOf([body], width, height)
  const leastArea = (LEAST_BAY_SHARE * area) / square(cellSize)
  const hullArea = spans.left.reduce((sum, left, row) => sum + Math.max(0, spans.right[row] - left + 1), 0)
  if (hullArea - body.area < leastArea) return []
  const hull = { ...sketch, data: cellsInHull(spans, width) }
  const isAtMouth = cellsNear(hull, 0, ROUGHNESS)
  fillPiece(hull.data, body, 0)
  return piecesOf(thickParts(hull, ROUGHNESS)).flatMap((bay) => {
    const [cells, mouth]: Point[][] = [[], []]
    forEachPixel(bay, (cell) =>
      (isAtMouth[cell] ? mouth : cells).push({ x: cell % width, y: Math.floor(cell / width) }),
    )
    if (cells.length < leastArea || mouth.length === 0) return []
    const [a, b] = farEndsOf(mouth)
    const along = cells.map(({ x, y }) => (x * (b.x - a.x) + y * (b.y - a.y)) / square(distanceBetween(a, b)))
    along.sort((one, other) => one - other)
    if (along[along.length - 1] - along[0] < ROOM_WIDTHS) return []
    const { x, y } = cells[cells.length >> 1]
    return { x: (x - padding) * cellSize, y: (y - padding) * cellSize }
  })
}
