/**
 * Settles what is outside. The network sees only some rooms' width round each pixel, so it may take the middle of a hall for
 * the street, or a yard between two wings for a room. Whole spaces know better.
 */
import type { Point } from '../../geometry/point.js'
import { fillPiece, type Piece, piecesOf } from '../outside/pieces.js'
import type { Raster } from '../raster.js'
import { USUAL_DOOR } from './doors.js'
import { DOOR, FLOOR, OUTSIDE, WALL, WINDOW } from './findings.js'
import { RIM } from './labeling.js'
import { census, forEachPixel, measure, piecesWhere } from './masks.js'

/** A space is indoors if this share of it looks so: if walls close it, and if it runs off the picture. */
const INDOORS_IF_CLOSED = 0.1
const INDOORS_IF_CUT = 0.6
/** In a space that is outside, a patch of floor is a room if this share of its rim is built. */
const BUILT_RIM = 0.65
/** In doors: how far from an entrance the ground outside stays free. */
const PORCH = 1.5

export function settleOutside(labels: Raster): void {
  const { data } = labels
  for (const space of piecesWhere(labels, FLOOR, OUTSIDE)) {
    const rim = census(labels, space, 'neighbors')
    const least = rim[RIM] > 0 ? INDOORS_IF_CUT : rim[DOOR] > 0 ? 0 : INDOORS_IF_CLOSED
    // The margin round a whole building is outside, however much of it looks like a room.
    const isMargin =
      space.right - space.left >= labels.width - 3 &&
      space.bottom - space.top >= labels.height - 3 &&
      rim[RIM] > labels.width + labels.height
    if (!isMargin && census(labels, space, 'pixels')[FLOOR] >= least * space.area) fillPiece(data, space, FLOOR)
  }
  for (const patch of piecesWhere(labels, OUTSIDE)) {
    const rim = census(labels, patch, 'neighbors')
    if (rim[RIM] === 0 && rim[FLOOR] > 0) fillPiece(data, patch, FLOOR)
  }
  for (const patch of piecesWhere(labels, FLOOR)) {
    const rim = census(labels, patch, 'neighbors')
    const built = rim[WALL] + rim[WINDOW] + rim[DOOR]
    if (rim[OUTSIDE] > 0 && built < BUILT_RIM * (built + rim[OUTSIDE] + rim[RIM])) fillPiece(data, patch, OUTSIDE)
  }
}

/** The doors between a room and the outside. */
export function entrancesOf(labels: Raster): Piece[] {
  return piecesWhere(labels, DOOR).filter((door) => {
    const rim = census(labels, door, 'neighbors')
    return rim[OUTSIDE] > USUAL_DOOR / 3 && rim[FLOOR] > USUAL_DOOR / 3
  })
}

/** Makes floor of the ground before each entrance. No porch touches another, or any other way in, so no route leads through one. */
export function addPorches(labels: Raster, entrances: readonly Piece[]): void {
  const { width, data } = labels
  const around = [-1, 1, -width, width, -width - 1, -width + 1, width - 1, width + 1]
  const owners = new Map<number, Piece>()
  let front: number[] = []
  for (const door of entrances)
    forEachPixel(door, (pixel) => {
      owners.set(pixel, door)
      front.push(pixel)
    })
  const touchesOther = (pixel: number, owner: Piece): boolean =>
    around.some(
      (step) => (data[pixel + step] === FLOOR || data[pixel + step] === DOOR) && owners.get(pixel + step) !== owner,
    )
  for (let depth = 0; depth < PORCH * USUAL_DOOR; depth++) {
    const next: number[] = []
    for (const pixel of front) {
      const owner = owners.get(pixel) as Piece
      for (const step of around.slice(0, 4)) {
        if (data[pixel + step] !== OUTSIDE || touchesOther(pixel + step, owner)) continue
        data[pixel + step] = FLOOR
        owners.set(pixel + step, owner)
        next.push(pixel + step)
      }
    }
    front = next
  }
}

/** The middles of the stretches where a room meets the outside with nothing drawn between. They are shut. */
export function gapsToOutside({ width, height, data }: Raster): Point[] {
  const edge = new Uint8Array(data.length)
  for (let at = width; at < data.length - width; at++)
    if (data[at] === FLOOR)
      edge[at] = +(
        data[at - 1] === OUTSIDE ||
        data[at + 1] === OUTSIDE ||
        data[at - width] === OUTSIDE ||
        data[at + width] === OUTSIDE
      )
  return piecesOf({ width, height, data: edge })
    .filter(({ area }) => area > USUAL_DOOR / 2)
    .map((gap) => measure(gap, width).middle)
}
