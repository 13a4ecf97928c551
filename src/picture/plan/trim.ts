/** Where walls are drawn solid, their ink knows their outline better than the network does. */
import { fillPiece } from '../outside/pieces.js'
import type { Raster } from '../raster.js'
import { BLUR } from './carry-on.js'
import { USUAL_DOOR } from './doors.js'
import { FLOOR, WALL, WINDOW } from './findings.js'
import { census, piecesWhere, where, widenedMask } from './masks.js'

/** In pixels: the longest piece of furniture. */
const LONGEST_SPECK = 4 * USUAL_DOOR
/** A pillar has at least this share of solid ink. */
const PILLAR_INK = 0.4

export function trimToInk(labels: Raster, solid: Raster, bare: Raster): void {
  const { data } = labels
  for (const piece of piecesWhere(labels, WALL, WINDOW)) {
    if (Math.max(piece.right - piece.left, piece.bottom - piece.top) > LONGEST_SPECK) continue
    const standsFree = census(labels, piece, 'neighbors').every(
      (count, label) => count === 0 || label === FLOOR || label === WALL || label === WINDOW,
    )
    if (standsFree && census(solid, piece, 'pixels')[1] < PILLAR_INK * piece.area) fillPiece(data, piece, FLOOR)
  }
  const [byInk, byWall, byFloor] = [solid, where(labels, WALL), where(labels, FLOOR)].map(
    (mask) => widenedMask(mask, BLUR).data,
  )
  for (let at = 0; at < data.length; at++) {
    if (data[at] === WALL && (bare.data[at] & byInk[at] & byFloor[at]) === 1) data[at] = FLOOR
    else if (data[at] === FLOOR && (solid.data[at] & byWall[at]) === 1) data[at] = WALL
  }
}
