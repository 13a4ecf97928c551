// Finds the outline of a drawing and judges whether it is an enclosure or a field of obstacles.

import { square } from '../../base/math.js'
import type { Raster } from '../raster.js'
import { corridorWidth } from '../scale.js'
import { cellsInHull, hullOf } from './hull.js'
import { girthOf, interlockedPieces, mainDrawings, peelFrames } from './main-drawing.js'
import { type BorderOpening, findOpenings } from './openings.js'
import { paintOutside } from './paint-outside.js'
import { crossingsOf, fillPiece, heightOf, largestOf, type Piece, piecesOf, widthOf } from './pieces.js'
import { cellsOutOfReach } from './rolling-ball.js'
import { FREE, RimmedMask } from './sheet.js'
import { type Sketch, sketchOf, widthInPixels } from './sketch.js'

export interface Enclosure {
  /** The mask with its outside painted. */
  sheet: RimmedMask
  openings: BorderOpening[]
  /** In pixels. */
  area: number
  /** In pixels: how far the paint crept past the outline. */
  creep: number
  /** Whether it has many walls inside. */
  isMaze?: boolean
  /** The cells of a sketch that it covers. */
  outline?: { body: Piece; sketch: Sketch }
}

/** An enclosure that was recognized as one. */
export interface FoundEnclosure extends Enclosure {
  isMaze: boolean
  /** Whether so much is drawn beside it that it may be one obstacle among others. */
  isCrowded: boolean
  /** The pieces that lie outside it. */
  beside: Piece[]
}

/** A mask, and what is measured once for all attempts at it. */
export interface MeasuredMask {
  mask: Raster
  /** In pixels. */
  corridor: number
  sketch: Sketch
  pieces: Piece[]
}

/** In corridors: a wider gap is a bay of the outline. */
export const WIDEST_OPENING = 4
/** In corridors: a ring that stands farther from a maze is a frame, and a nearer one may be its outer wall. */
export const FRAME_DISTANCE = 1.5
/** The ball's radius stays between these shares of the drawing's size, whatever the corridors measure. */
const BALL_SHARE = { least: 0.04, most: 0.25 }
/** The sketch has this many cells along its longer side, or more if a corridor would be under three cells wide. */
const SKETCH_CELLS = 400
const CELLS_PER_CORRIDOR = 3
/** Bounds the time and memory that a large picture of noise can take. */
const MAX_SKETCH_CELLS = 4_500_000
/** A way in leads to at least this share of the enclosure's area. */
const WAY_IN_SHARE = 0.02
/** Gaps may take a fifth of the outline if they are few, as in a small maze, and a twentieth if they are many. */
const GAP_SHARE = { few: 0.2, many: 0.05 }
const FEW_OPENINGS = 4
/** With less floor than this share, the outline is that of solid obstacles. */
const MIN_FLOOR_SHARE = 0.2
/** If what is drawn beside an enclosure covers this share of its area, it may be one obstacle among others. */
const MAX_CLUTTER_SHARE = 0.5
/** Walls that an average row of a maze crosses, from about five cells across. A room has two, and a split room three. */
const MAZE_CROSSINGS = 3.25
/** Large drawings beside a maze are its rivals if they have this share of its walls. An answer key has fewer. */
export const RIVAL_SHARE = 0.85
/** A piece of a rival is at least this share of the maze, both ways. */
const RIVAL_PIECE_SHARE = 0.3
/** In corridors: an enclosure this wide is a maze, however small on its page. */
export const MAZE_CORRIDORS = 5
/** A simpler one, such as a room, must cover this share of the picture, or it may be a hollow obstacle. */
const ROOM_SHARE = 0.3
/** Hollow obstacles that overlap can look like a small maze, but cover less of the picture and have fewer walls in a row. */
export const CLUMP = { pictureShare: 0.15, crossings: 5.5 }

export function survey(mask: Raster, corridor: number): MeasuredMask {
  const fineEnough = Math.floor(corridor / CELLS_PER_CORRIDOR)
  const usual = Math.ceil(Math.max(mask.width, mask.height) / SKETCH_CELLS)
  const cellSize = Math.max(Math.ceil(Math.sqrt(mask.data.length / MAX_SKETCH_CELLS)), Math.min(fineEnough, usual))
  const padding = ballRadius(Math.min(mask.width, mask.height) / cellSize + 1, corridor / cellSize) + 2
  const sketch = sketchOf(mask, cellSize, padding)
  return { mask, corridor, sketch, pieces: piecesOf(sketch) }
}

/** Measures some of the pieces anew: the space between a frame and a maze would pass for a wide corridor. */
export function surveyOfPart(whole: MeasuredMask, pieces: Piece[]): MeasuredMask {
  return { ...whole, pieces, corridor: Math.min(whole.corridor, corridorAmong(pieces, whole.sketch) ?? Infinity) }
}

/** In pixels. */
function corridorAmong(pieces: Piece[], sketch: Sketch): number | undefined {
  const data = new Uint8Array(sketch.data.length)
  for (const piece of pieces) fillPiece(data, piece, 1)
  const cells = corridorWidth({ ...sketch, data })
  return cells === undefined ? undefined : widthInPixels(cells, sketch)
}

/** All in cells. */
function ballRadius(drawingSize: number, corridor: number): number {
  const radius = Math.max((WIDEST_OPENING * corridor) / 2, BALL_SHARE.least * drawingSize)
  return Math.ceil(Math.min(radius, BALL_SHARE.most * drawingSize))
}

/** The enclosure that the pieces form, if they form one. */
export function findEnclosure(survey: MeasuredMask): FoundEnclosure | undefined {
  let best: FoundEnclosure | undefined
  // A caption or clip art by the wall holds the ball off, and the space behind it passes for ways in. So an unusual
  // count of openings is checked against a stricter reading.
  for (const found of readingsOf(survey)) {
    if (!found.isCrowded && (found.openings.length === 0 || found.openings.length === 2)) return found
    if (!best || isClearer(found, best)) best = found
  }
  return best
}

function isClearer(found: FoundEnclosure, other: FoundEnclosure): boolean {
  if (found.isCrowded !== other.isCrowded) return other.isCrowded
  return found.isMaze && found.openings.length < other.openings.length
}

/** The enclosure in each reading of the main drawing. The last leave out large things that stand beside a maze. */
function* readingsOf(survey: MeasuredMask): Generator<FoundEnclosure> {
  const { sketch, pieces } = survey
  for (const drawing of mainDrawings(pieces, sketch, survey.corridor / sketch.cellSize)) {
    const found = enclosureOf(drawing, survey)
    if (found) yield found
  }
  const core = interlockedPieces(pieces, sketch)
  if (!core) return
  const corridor = corridorAmong(core, sketch) ?? survey.corridor
  for (const drawing of mainDrawings(pieces, sketch, corridor / sketch.cellSize, core)) {
    const found = enclosureOf(drawing, { ...survey, corridor })
    if (found?.isMaze && found.openings.length > 0) yield found
  }
}

export function enclosureOf(drawing: Piece[], survey: MeasuredMask): FoundEnclosure | undefined {
  const { mask, corridor, sketch, pieces } = survey
  const body = bodyOf(drawing, survey)
  if (!body) return undefined
  const area = body.area * square(sketch.cellSize)
  if (corridorsAcross(area, corridor) < MAZE_CORRIDORS && area < ROOM_SHARE * mask.data.length) return undefined

  const inside = { ...sketch, data: new Uint8Array(sketch.data.length) }
  fillPiece(inside.data, body, 1)
  const { sheet, openings, mouthLength } = enclose(survey, inside, area)
  const gapShare = openings.length <= FEW_OPENINGS ? GAP_SHARE.few : GAP_SHARE.many
  if (mouthLength > gapShare * 4 * Math.sqrt(area) || floorArea(sheet) < MIN_FLOOR_SHARE * area) return undefined

  const beside = pieces.filter((piece) => inside.data[piece.runs[0]] === 0)
  const crossings = crossingsOf(pieces) - crossingsOf(beside)
  const isMaze = crossings >= MAZE_CROSSINGS * heightOf(body)
  const rivals = beside.filter((piece) => girthOf(piece) >= RIVAL_PIECE_SHARE * girthOf(body))
  const mayBeClump = area < CLUMP.pictureShare * mask.data.length && crossings < CLUMP.crossings * heightOf(body)
  const standsOut = isMaze && !mayBeClump && openings.length > 0 && crossingsOf(rivals) < RIVAL_SHARE * crossings
  const clutterArea = beside.reduce((sum, piece) => sum + widthOf(piece) * heightOf(piece), 0)
  const isCrowded = !standsOut && clutterArea > MAX_CLUTTER_SHARE * body.area
  if (isCrowded && (openings.length === 0 || mayBeClump)) return undefined
  return { sheet, openings, area, creep: sketch.cellSize, isMaze, isCrowded, beside, outline: { body, sketch } }
}

/** The convex hull of the main drawing, be it an enclosure or not. */
export function encloseInHull(survey: MeasuredMask): Enclosure | undefined {
  const { sketch } = survey
  const unframed = peelFrames(survey.pieces, sketch).at(-1) ?? survey.pieces
  const [drawing] = mainDrawings(unframed, sketch, survey.corridor / sketch.cellSize)
  if (drawing.length === 0) return undefined
  const data = cellsInHull(hullOf(drawing, sketch.width, sketch.height), sketch.width)
  const area = data.reduce((sum, cell) => sum + cell, 0) * square(sketch.cellSize)
  return enclose(survey, { ...sketch, data }, area)
}

/** How many corridors wide a square of this area is. */
export function corridorsAcross(area: number, corridor: number): number {
  return Math.sqrt(area) / corridor
}

/** The largest patch that the ball leaves untouched. */
function bodyOf(drawing: Piece[], { sketch, corridor }: MeasuredMask): Piece | undefined {
  const largest = largestOf(drawing, (piece) => widthOf(piece) * heightOf(piece))
  if (!largest) return undefined
  const walls = { ...sketch, data: new Uint8Array(sketch.data.length) }
  for (const piece of drawing) fillPiece(walls.data, piece, 1)
  const size = Math.max(widthOf(largest), heightOf(largest))
  const radius = Math.min(sketch.padding - 2, ballRadius(size, corridor / sketch.cellSize))
  return largestOf(piecesOf({ ...sketch, data: cellsOutOfReach(walls, radius) }), (piece) => piece.area)
}

function enclose({ mask, corridor }: MeasuredMask, inside: Sketch, area: number): Enclosure & { mouthLength: number } {
  const sheet = new RimmedMask(mask)
  const shore = paintOutside(sheet, inside)
  return {
    sheet,
    area,
    creep: inside.cellSize,
    ...findOpenings(sheet, shore, { corridor, minArea: WAY_IN_SHARE * area }),
  }
}

function floorArea({ data }: RimmedMask): number {
  let count = 0
  // Every pixel is counted, because a sample can fall in step with the walls.
  for (let pixel = 0; pixel < data.length; pixel++) if (data[pixel] === FREE) count++
  return count
}
