/** Holds a reading to the user's word that strokes of some width are walls, and thinner ones are not. */
import { fillPiece, piecesOf } from '../outside/pieces.js'
import type { Raster } from '../raster.js'
import { SWING, USUAL_DOOR } from './doors.js'
import { DOOR, FLOOR, WALL } from './findings.js'
import { census, thickParts, where, widenedMask } from './masks.js'

/** In pixels. A stroke that is just as wide as the width given counts, though it measures a little less. */
const MEASURING_ERROR = 0.25
/** In pixels as plans are read: the network gives any line a wall about this wide, so only a wider one is hollow. */
const LINE_LABEL = 4.5

/** Windows and hollow walls stay, and so do the swings of doors stay open. Both rasters are at the picture's own size. */
export function obeyWallWidth(labels: Raster, ink: Raster, leastWidth: number, zoom: number): void {
  const { width, height, data } = labels
  const side = Math.max(1, Math.ceil(leastWidth - MEASURING_ERROR))
  const thick = thickParts(ink, side)
  const byThick = widenedMask(thick, Math.ceil(LINE_LABEL / zoom / 2)).data
  const hollow = thickParts(where(labels, WALL), Math.max(side, Math.ceil(LINE_LABEL / zoom))).data
  const swings = widenedMask(where(labels, DOOR), Math.ceil((SWING * USUAL_DOOR) / zoom)).data
  const strokes = new Uint8Array(data.length)
  for (let y = 1; y < height - 1; y++)
    for (let at = y * width + 1; at < (y + 1) * width - 1; at++) {
      if (data[at] === WALL && byThick[at] === 0 && hollow[at] === 0) data[at] = FLOOR
      strokes[at] = +(data[at] === FLOOR && thick.data[at] === 1 && swings[at] === 0)
    }
  // Lettering stands free, and a partition does not.
  for (const stroke of piecesOf({ width, height, data: strokes }))
    if (census(labels, stroke, 'neighbors')[WALL] > 0) fillPiece(data, stroke, WALL)
}
