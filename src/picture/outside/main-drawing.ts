// Tells the drawing from what lies in its margin: specks, captions and frames.
import { boundsMeet } from '../../geometry/bounds.js'
import type { Raster } from '../raster.js'
import { hullOf, isNearHull } from './hull.js'
import { branchingOf, heightOf, largestOf, type Piece, widthOf } from './pieces.js'

/** A piece of the drawing is at least this share of the largest, both ways. A line of text is flatter. */
const MAJOR_SHARE = 0.2
/** The share of a frame's rows that may cross it more than twice, where a title block or a letter touches it. */
const FRAME_CLUTTER = 0.2
/** A frame reaches past the drawing on this many sides; a piece of the outer wall does on fewer. */
const FRAME_SIDES = 3
/** More nested outlines than this are the drawing itself, and each one costs a pass. */
const MAX_FRAMES = 3
/** A frame covers less than this share of its box. */
const FRAME_INK_SHARE = 0.4
/** A rectangle fills this share of its box, even if scanned a degree askew. */
const RECTANGLE_SHARE = 0.95
/** Strokes of a frame that are closer than this share of its width are one double line. */
const DOUBLE_LINE_SHARE = 0.02
/** In corridors: how far an opening may set a piece of the outer wall apart from the rest. */
const CUT_OFF_REACH = 1.5

/** The two sides of a maze's solution are pieces of like size: the smaller is at least this share of the larger. */
const HALF_SHARE = 0.5

const lengthOf = (piece: Piece): number => Math.max(widthOf(piece), heightOf(piece))
export const girthOf = (piece: Piece): number => Math.min(widthOf(piece), heightOf(piece))

/**
 * Readings of what the main drawing is, each smaller than the last: the large pieces with the small ones among them and
 * the corners of the outer wall that two openings have cut off; the same without the corners; the large pieces alone.
 */
export function mainDrawings(
  pieces: Piece[],
  { width, height }: Raster,
  corridorCells: number,
  major = majorPieces(pieces),
): Piece[][] {
  const hull = hullOf(major, width, height)
  const reach = Math.ceil(CUT_OFF_REACH * corridorCells)
  const isStroke = (piece: Piece): boolean => piece.runs.length / 2 === heightOf(piece)
  const isWallLike = (piece: Piece): boolean =>
    lengthOf(piece) >= reach && (girthOf(piece) >= corridorCells || isStroke(piece))
  const withCorners = pieces.filter((piece) => isNearHull(hull, piece, width, isWallLike(piece) ? reach : 1))
  const inHull = withCorners.filter((piece) => isNearHull(hull, piece, width, 1))
  return [withCorners, inHull, major].filter((drawing, index, all) => drawing.length !== all[index - 1]?.length)
}

/** The most branched of the large pieces and those that interlock with it. Undefined if no large piece stands apart. */
export function interlockedPieces(pieces: Piece[], { width, height }: Raster): Piece[] | undefined {
  const major = majorPieces(pieces)
  const seed = largestOf(major, branchingOf)
  if (!seed) return undefined
  const halves = major.filter((piece) => girthOf(piece) >= HALF_SHARE * girthOf(seed) && boundsMeet(piece, seed))
  const hull = hullOf(halves, width, height)
  const interlocked = major.filter((piece) => isNearHull(hull, piece, width, 1))
  return interlocked.length < major.length ? interlocked : undefined
}

/** What is left each time the outermost frame, a plain outline round the rest, is taken away. */
export function peelFrames(pieces: Piece[], { width }: Raster): Piece[][] {
  const plain = new Set(majorPieces(pieces).filter((piece) => isPlainOutline(piece, width)))
  const content = majorPieces(pieces.filter((piece) => !plain.has(piece)))
  if (content.length === 0) return []
  let frames = [...plain].filter((piece) => content.every((other) => sidesPast(piece, other) >= FRAME_SIDES))
  const peelings: Piece[][] = []
  while (frames.length > 0 && peelings.length < MAX_FRAMES) {
    const outermost = frames.filter((frame) => frames.every((other) => sidesPast(other, frame) < 4))
    frames = frames.filter((frame) => !outermost.includes(frame))
    peelings.push((peelings.at(-1) ?? pieces).filter((piece) => !outermost.includes(piece)))
  }
  return peelings
}

/** Whether the largest piece is a bare, upright rectangle, with no walls joined to it. */
export function isFramed(pieces: Piece[], { width, height }: Raster): boolean {
  const largest = largestOf(pieces, girthOf)
  if (!largest || !isPlainOutline(largest, width)) return false
  const { left, right } = hullOf([largest], width, height)
  let hullArea = 0
  for (let row = largest.top; row <= largest.bottom; row++) hullArea += right[row] - left[row] + 1
  return hullArea >= RECTANGLE_SHARE * widthOf(largest) * heightOf(largest)
}

export function majorPieces(pieces: Piece[]): Piece[] {
  const largest = largestOf(pieces, girthOf)
  return largest ? pieces.filter((piece) => girthOf(piece) >= MAJOR_SHARE * girthOf(largest)) : []
}

function isPlainOutline(piece: Piece, width: number): boolean {
  if (piece.area > FRAME_INK_SHARE * widthOf(piece) * heightOf(piece)) return false
  const crossings = new Int32Array(heightOf(piece))
  const starts = Int32Array.from(piece.runs.filter((_, index) => index % 2 === 0)).sort()
  const ends = Int32Array.from(piece.runs.filter((_, index) => index % 2 === 1)).sort()
  const doubleLine = DOUBLE_LINE_SHARE * widthOf(piece)
  for (let run = 0; run < starts.length; run++) {
    const column = starts[run] % width
    const isAtSide = Math.min(column - piece.left, piece.right - column) <= 2 * doubleLine
    if (run > 0 && isAtSide && starts[run] - ends[run - 1] <= doubleLine) continue
    crossings[Math.floor(starts[run] / width) - piece.top]++
  }
  return crossings.filter((count) => count > 2).length <= FRAME_CLUTTER * crossings.length
}

function sidesPast(outer: Piece, inner: Piece): number {
  const sides = [outer.left < inner.left, outer.right > inner.right, outer.top < inner.top, outer.bottom > inner.bottom]
  return sides.filter(Boolean).length
}
