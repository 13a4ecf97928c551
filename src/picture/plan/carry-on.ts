/** Carries walls on where the network lost them: along what it nearly took for wall, and along their solid ink. */
import { fillPiece, piecesOf } from '../outside/pieces.js'
import type { Raster } from '../raster.js'
import { LEAST_ROOM, SWING, USUAL_DOOR } from './doors.js'
import { DOOR, FLOOR, OUTSIDE, WALL, WINDOW } from './findings.js'
import { type Labeling, PER_SCORE } from './labeling.js'
import { census, forEachPixel, numbered, thickParts, where, widenedMask } from './masks.js'
import type { RgbPicture } from './resample.js'

/** By how much the score of a wall may fall short of the best: anywhere, and on solid ink within a door's swing. */
const DOUBT = 1.2
const DOUBT_IN_SWING = 5
/** In pixels: how far a wall's label blurs. That much is not added, or doors would grow narrow. */
export const BLUR = 2
/** In levels of 255. */
const FAINTEST_LINE = 20
/** In pixels: a way that is left narrower than this counts as shut. */
const PASSAGE = Math.round(0.7 * USUAL_DOOR)

export function carryWallsOn(labeling: Labeling, picture: RgbPicture, solid: Uint8Array): void {
  const { width, height, data, wallOdds } = labeling
  const blur = widenedMask(where(labeling, WALL, WINDOW), BLUR).data
  const swings = widenedMask(where(labeling, DOOR), Math.ceil(SWING * USUAL_DOOR)).data
  const likely = new Uint8Array(data.length)
  const clear = new Uint8Array(data.length)
  for (let at = 0; at < data.length; at++) {
    if (solid[at] === 1 && data[at] === DOOR) data[at] = WALL
    if (data[at] !== FLOOR && data[at] !== OUTSIDE) continue
    const doubt = solid[at] === 0 ? DOUBT : swings[at] === 0 ? Infinity : DOUBT_IN_SWING
    likely[at] = +(
      wallOdds[at] < PER_SCORE * doubt &&
      (solid[at] === 1 || isByLine(picture, (at % width) - 1, Math.floor(at / width) - 1))
    )
    clear[at] = likely[at] & (1 - blur[at])
  }
  const reach = widenedMask({ width, height, data: clear }, BLUR).data
  for (let at = 0; at < data.length; at++) likely[at] &= reach[at]
  const joined = piecesOf({ width, height, data: likely }).filter(
    (piece) => census(labeling, piece, 'neighbors')[WALL] > 0,
  )
  const doubtful = new Uint8Array(data.length)
  for (const piece of joined)
    forEachPixel(piece, (pixel) => {
      doubtful[pixel] = swings[pixel] & (1 - solid[pixel]) & +(data[pixel] === FLOOR)
      data[pixel] = WALL
    })
  reopenSwings(labeling, { width, height, data: doubtful })
}

/** Whether anything is drawn near a pixel. On bare floor, doubt is no sign of a wall. */
function isByLine({ width, height, data }: RgbPicture, x: number, y: number): boolean {
  const own = 3 * (y * width + x)
  for (let row = Math.max(0, y - BLUR); row <= Math.min(height - 1, y + BLUR); row++)
    for (
      let at = 3 * (row * width + Math.max(0, x - BLUR));
      at < 3 * (row * width + Math.min(width, x + BLUR + 1));
      at++
    )
      if (Math.abs(data[at] - data[own + (at % 3)]) > FAINTEST_LINE) return true
  return false
}

/** What was added beside a door, and parts two rooms that have no other way to each other, is that door's swing. */
function reopenSwings(labels: Raster, added: Raster): void {
  const { width, data } = labels
  const parts = piecesOf(thickParts(where(labels, FLOOR, DOOR), PASSAGE)).filter(({ area }) => area >= LEAST_ROOM)
  const numbers = numbered(labels, parts)
  const reach = Math.ceil(PASSAGE / 2)
  for (const piece of piecesOf(added)) {
    const sides = new Set([0])
    forEachPixel(piece, (pixel) => {
      for (const step of [-1, 1, -width, width]) sides.add(numbers[pixel + reach * step] ?? 0)
    })
    if (sides.size > 2) fillPiece(data, piece, FLOOR)
  }
}
