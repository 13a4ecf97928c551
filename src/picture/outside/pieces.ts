import type { Raster } from '../raster.js'

/** Cells that are 1 and touch by a side or a corner. The bounds are inclusive. */
export interface Piece {
  /** For each horizontal run, the index of its first cell and the index after its last. */
  runs: number[]
  area: number
  left: number
  right: number
  top: number
  bottom: number
}

/** The connected pieces of a raster whose outermost cells are 0. Floor, unlike wall, is not joined `byCorners`. */
export function piecesOf({ width, data }: Raster, { byCorners = true } = {}): Piece[] {
  const unseen = data.slice()
  const pieces: Piece[] = []
  for (let seed = unseen.indexOf(1); seed >= 0; seed = unseen.indexOf(1, seed)) {
    pieces.push(takePiece(unseen, width, seed, byCorners ? 1 : 0))
  }
  return pieces
}

function takePiece(unseen: Uint8Array, width: number, seed: number, overhang: number): Piece {
  const runs: number[] = []
  const piece = { runs, area: 0, left: width, right: 0, top: Math.floor(seed / width), bottom: 0 }
  takeRun(unseen, seed, runs)
  for (let run = 0; run < runs.length; run += 2) {
    const start = runs[run]
    const end = runs[run + 1]
    piece.area += end - start
    piece.left = Math.min(piece.left, start % width)
    piece.right = Math.max(piece.right, (end - 1) % width)
    piece.bottom = Math.max(piece.bottom, Math.floor(start / width))
    for (let cell = start - overhang; cell < end + overhang; cell++) {
      if (unseen[cell - width] === 1) takeRun(unseen, cell - width, runs)
      if (unseen[cell + width] === 1) takeRun(unseen, cell + width, runs)
    }
  }
  return piece
}

function takeRun(unseen: Uint8Array, cell: number, runs: number[]): void {
  let start = cell
  while (unseen[start - 1] === 1) start--
  let end = start
  while (unseen[end] === 1) unseen[end++] = 0
  runs.push(start, end)
}

export function fillPiece(data: Uint8Array, { runs }: Piece, value: number): void {
  for (let run = 0; run < runs.length; run += 2) {
    for (let cell = runs[run]; cell < runs[run + 1]; cell++) data[cell] = value
  }
}

export const widthOf = (piece: Piece): number => piece.right - piece.left + 1
export const heightOf = (piece: Piece): number => piece.bottom - piece.top + 1

/** How often the rows of the raster cross the pieces, all rows together. */
export const crossingsOf = (pieces: Piece[]): number => pieces.reduce((sum, { runs }) => sum + runs.length / 2, 0)

/** How far a piece is from a bare outline, which crosses each of its rows twice. */
export const branchingOf = (piece: Piece): number => crossingsOf([piece]) - 2 * heightOf(piece)

export function largestOf(pieces: Piece[], measure: (piece: Piece) => number): Piece | undefined {
  let largest: Piece | undefined
  for (const piece of pieces) if (!largest || measure(piece) > measure(largest)) largest = piece
  return largest
}
