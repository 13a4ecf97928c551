/** What a finished labeling holds, for the notes and for the drawing of what was read. */
import type { Point } from '../../geometry/point.js'
import { largestOf, type Piece } from '../outside/pieces.js'
import type { Pixels } from '../pixels.js'
import type { Raster } from '../raster.js'
import { doorWidthsOf, LEAST_ROOM, spacesOf } from './doors.js'
import { DOOR, FLOOR, GRAYS, type PlanFindings } from './findings.js'
import { entrancesOf, gapsToOutside } from './indoors.js'
import { RIM } from './labeling.js'
import { measure, piecesWhere } from './masks.js'

/** In pixels: the least room that the notes count. */
const LEAST_COUNTED = 1.5 * LEAST_ROOM

/** Turns the labels into a `view`, in place. */
export function withGrays(labels: Raster, { data }: Pixels): Raster {
  for (let at = 0; at < labels.data.length; at++) {
    const ink = (765 - data[4 * at] - data[4 * at + 1] - data[4 * at + 2]) * data[4 * at + 3]
    labels.data[at] = GRAYS * labels.data[at] + Math.round((GRAYS - 1) * (1 - ink / (765 * 255)))
  }
  return labels
}

/** What each pixel of a `view` was read as. Its outermost pixels become the rim. */
export function labelsOfView({ width, height, data }: Raster): Raster {
  return withRim({ width, height, data: data.map((value) => value / GRAYS) })
}

/** In place. */
export function withRim(labels: Raster): Raster {
  const { width, data } = labels
  data.fill(RIM, 0, width + 1).fill(RIM, -width - 1)
  for (let at = 2 * width; at < data.length; at += width) data.fill(RIM, at - 1, at + 1)
  return labels
}

/** `inPicture` turns a pixel of the labels into one of the picture, which is `zoom` times smaller. */
export function survey(
  labels: Raster,
  opened: readonly Point[],
  inPicture: (pixel: Point) => Point,
  zoom: number,
): Omit<PlanFindings, 'view'> {
  const middleOf = (piece: Piece): Point => inPicture(measure(piece, labels.width).middle)
  const parts = piecesWhere(labels, FLOOR, DOOR).filter(({ area }) => area >= LEAST_COUNTED)
  const main = largestOf(parts, ({ area }) => area)
  return {
    roomCount: spacesOf(labels, FLOOR).filter(({ area }) => area >= LEAST_COUNTED).length,
    doorWidths: doorWidthsOf(labels).map((door) => door / zoom),
    entrances: entrancesOf(labels).map(middleOf),
    sealedRooms: parts.filter((part) => part !== main).map(middleOf),
    openedGaps: opened.map(inPicture),
    shutGaps: gapsToOutside(labels).map(inPicture),
  }
}
