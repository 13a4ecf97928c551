/** The walls' own ink, which no reading may open. */

import { fillPiece, type Piece, piecesOf } from '../outside/pieces.js'
import type { Raster } from '../raster.js'
import { levelAtShare } from '../threshold.js'
import { LEAST_ROOM, USUAL_DOOR } from './doors.js'
import { DOOR, FLOOR, OUTSIDE, WALL, WINDOW } from './findings.js'
import { RIM } from './labeling.js'
import { census, forEachNeighbor, forEachPixel, piecesWhere, thickParts, widenedMask } from './masks.js'
import type { RgbPicture } from './resample.js'

/** In levels of 255: how far a color may be from a blend of the walls' and the floor's. Those two must be twice as far apart. */
const TOLERANCE = 40
/** A door is shut if this share of it is ink. */
const SHUT_DOOR = 0.7
/** In pixels, at the size at which plans are read: thicker than any lettering. */
const THICK = 5
/** The least side of the squares of which solid walls consist, and the share of their ink that lies in such squares. */
const THINNEST_SOLID = 2
const SOLID_SHARE = 0.9
const SAMPLE_STEP = 7
const MOSTLY = 0.5
const NEARLY_ALL = 0.97
/** In pixels: a thin wall as long as two doors. */
const LEAST_STROKE = 2 * USUAL_DOOR * (THINNEST_SOLID + 1)

/** In the labeling's frame: 1 for what is more than half covered by the walls' ink, and 1 for what is `bare` as the floor. */
export function wallInkOf(labels: Raster, picture: RgbPicture): { ink: Raster; bare: Raster } {
  const { width, height } = labels
  const { data } = picture
  const [ink, bare] = [0, 0].map(() => new Uint8Array(labels.data.length))
  const gapTo = (color: readonly number[], at: number): number =>
    Math.max(Math.abs(data[at] - color[0]), Math.abs(data[at + 1] - color[1]), Math.abs(data[at + 2] - color[2]))
  const floor = medianColorOf(labels, picture, FLOOR, () => true)
  // A label is wider than a thin wall, and fills a hollow one.
  const wall = medianColorOf(labels, picture, WALL, (at) => gapTo(floor, at) >= 2 * TOLERANCE)
  const contrast = Math.max(...wall.map((level, color) => Math.abs(level - floor[color])))
  for (let y = 1, at = 0; y < height - 1; y++)
    for (let pixel = y * width + 1; pixel < (y + 1) * width - 1; pixel++, at += 3) {
      const fromFloor = gapTo(floor, at)
      bare[pixel] = +(fromFloor < TOLERANCE)
      if (bare[pixel] === 1) continue
      const fromWall = gapTo(wall, at)
      ink[pixel] = +(fromWall < fromFloor && (fromWall <= TOLERANCE || fromWall + fromFloor <= contrast + TOLERANCE))
    }
  return { ink: { width, height, data: ink }, bare: { width, height, data: bare } }
}

/** The cavity of hollow walls is one space, and a partition in another color is one stroke. If most of either is wall, so is the rest. */
export function completeWalls(labels: Raster, ink: Raster, bare: Raster): void {
  const { width, height, data } = labels
  const build = (pixel: number): void => {
    if (data[pixel] === FLOOR) data[pixel] = WALL
  }
  const tinted = ink.data.map((isInk, at) => +(isInk === 0 && bare.data[at] === 0 && data[at] !== RIM))
  const cavities = piecesOf(bare, { byCorners: false }).filter(({ area }) => area >= LEAST_ROOM)
  const strokes = piecesOf(thickParts({ width, height, data: tinted }, THINNEST_SOLID + 1))
  for (const piece of [...cavities, ...strokes.filter(({ area }) => area >= LEAST_STROKE)]) {
    if (builtShareOf(piece, labels) < MOSTLY) continue
    forEachPixel(piece, build)
    forEachNeighbor(piece, width, build)
  }
}

function builtShareOf(piece: Piece, labels: Raster): number {
  const counts = census(labels, piece, 'pixels')
  return (counts[WALL] + counts[WINDOW]) / piece.area
}

/** The ink that is about as thick as the thinner walls. None, if they are hollow or mere lines. */
export function solidStrokesOf(labels: Raster, ink: Raster): Uint8Array {
  const countInWalls = ({ data }: Raster): number => {
    let count = 0
    for (let at = 0; at < data.length; at++) count += data[at] & +(labels.data[at] === WALL)
    return count
  }
  const all = countInWalls(ink)
  const thinnest = thickParts(ink, THINNEST_SOLID)
  if (countInWalls(thinnest) < SOLID_SHARE * all) return thinnest.data.fill(0)
  const thicker = thickParts(ink, THINNEST_SOLID + 1)
  return countInWalls(thicker) >= NEARLY_ALL * all ? thicker.data : thinnest.data
}

/** Escape routes are green (ISO 23601). Among solid walls of another color, they are floor. A partition is all wall, and meets one. */
export function openEscapeRoutes(labels: Raster, { data }: RgbPicture, ink: Raster): void {
  const { width, height } = labels
  const green = new Uint8Array(labels.data.length)
  for (let y = 1, at = 0; y < height - 1; y++)
    for (let pixel = y * width + 1; pixel < (y + 1) * width - 1; pixel++, at += 3)
      green[pixel] = +(
        data[at + 1] > data[at] + 2 * TOLERANCE &&
        data[at + 1] > data[at + 2] + TOLERANCE &&
        ink.data[pixel] === 0
      )
  if (!green.includes(1)) return
  const walls = widenedMask(ink, 2)
  for (const piece of piecesOf({ width, height, data: green }))
    if (builtShareOf(piece, labels) >= NEARLY_ALL && inkShareOf(piece, walls) > 0) fillPiece(green, piece, 0)
  const routes = widenedMask({ width, height, data: green }, 2).data
  for (let at = 0; at < routes.length; at++)
    if (routes[at] > walls.data[at] && (labels.data[at] === WALL || labels.data[at] === WINDOW)) labels.data[at] = FLOOR
}

const inkShareOf = (piece: Piece, ink: Raster): number => census(ink, piece, 'pixels')[1] / piece.area

/** Shuts the doors that are all ink, and makes wall of the thick ink that carries a wall on. */
export function keepSolidInk(labels: Raster, ink: Raster): void {
  for (const door of piecesWhere(labels, DOOR))
    if (inkShareOf(door, ink) >= SHUT_DOOR) fillPiece(labels.data, door, WALL)
  for (const piece of piecesOf(thickParts(ink, THICK))) {
    // A dark fill or a picture in the margin has walls only along its rim.
    const counts = census(labels, piece, 'pixels')
    if (counts[WALL] > counts[FLOOR] + counts[OUTSIDE]) fillPiece(labels.data, piece, WALL)
  }
}

function medianColorOf(
  { width, data: labels }: Raster,
  { data }: RgbPicture,
  label: number,
  counts: (at: number) => boolean,
): number[] {
  const levels = new Int32Array(3 * 256)
  for (let at = 0; 3 * at < data.length; at += SAMPLE_STEP) {
    if (labels[at + width + 1 + 2 * Math.floor(at / (width - 2))] !== label || !counts(3 * at)) continue
    for (let color = 0; color < 3; color++) levels[256 * color + data[3 * at + color]]++
  }
  return [0, 1, 2].map((color) => levelAtShare(levels.subarray(256 * color, 256 * (color + 1)), 0.5))
}
