// Tells the drawing from what lies in its margin: specks, captions and frames.
import type { Raster } from '../raster.js'
import { hullOf, touchesHull } from './hull.js'
import { heightOf, largestOf, type Piece, widthOf } from './pieces.js'

/** A piece of the drawing is at least this share of the largest, both ways. A line of text is flatter. */
const MAJOR_SHARE = 0.2
/** The share of a frame's rows that may cross it more than twice, where a title block or a letter touches it. */
const FRAME_CLUTTER = 0.2
/** A frame reaches past the drawing on this many sides; a piece of the outer wall does on fewer. */
const FRAME_SIDES = 3

const girthOf = (piece: Piece): number => Math.min(widthOf(piece), heightOf(piece))

/** The large pieces, and the small ones that lie among them. */
export function mainDrawing(pieces: Piece[], { width, height }: Raster): Piece[] {
  const hull = hullOf(majorPieces(pieces), width, height)
  return pieces.filter((piece) => touchesHull(hull, piece, width))
}

/** The pieces that are left when plain outlines round the rest are taken away. */
export function withoutFrames(pieces: Piece[], { width }: Raster): Piece[] {
  const plain = new Set(majorPieces(pieces).filter((piece) => isPlainOutline(piece, width)))
  const others = majorPieces(pieces.filter((piece) => !plain.has(piece)))
  if (others.length === 0) return pieces
  const isFrame = (piece: Piece): boolean => others.every((other) => sidesPast(piece, other) >= FRAME_SIDES)
  return pieces.filter((piece) => !(plain.has(piece) && isFrame(piece)))
}

function majorPieces(pieces: Piece[]): Piece[] {
  const largest = largestOf(pieces, girthOf)
  return largest ? pieces.filter((piece) => girthOf(piece) >= MAJOR_SHARE * girthOf(largest)) : []
}

function isPlainOutline(piece: Piece, width: number): boolean {
  const crossings = new Int32Array(heightOf(piece))
  for (let run = 0; run < piece.runs.length; run += 2) crossings[Math.floor(piece.runs[run] / width) - piece.top]++
  return crossings.filter((count) => count > 2).length <= FRAME_CLUTTER * crossings.length
}

function sidesPast(outer: Piece, inner: Piece): number {
  const sides = [outer.left < inner.left, outer.right > inner.right, outer.top < inner.top, outer.bottom > inner.bottom]
  return sides.filter(Boolean).length
}
