import type { Piece } from './pieces.js'

/** A convex hull, as the first and the last column that it covers in each row. */
export interface RowSpans {
  left: Float64Array
  right: Float64Array
}

export function hullOf(pieces: Piece[], width: number, height: number): RowSpans {
  const left = new Float64Array(height).fill(Infinity)
  const negatedRight = new Float64Array(height).fill(Infinity)
  for (const { runs } of pieces) {
    for (let run = 0; run < runs.length; run += 2) {
      const row = Math.floor(runs[run] / width)
      left[row] = Math.min(left[row], runs[run] - row * width)
      negatedRight[row] = Math.min(negatedRight[row], row * width - runs[run + 1] + 1)
    }
  }
  return { left: lowerEnvelope(left), right: lowerEnvelope(negatedRight).map((column) => -column) }
}

/** Andrew's monotone chain. Lowers the values in place to the greatest convex function below them. */
function lowerEnvelope(values: Float64Array): Float64Array {
  const slope = (from: number, to: number): number => (values[to] - values[from]) / (to - from)
  const corners: number[] = []
  for (let row = 0; row < values.length; row++) {
    if (values[row] === Infinity) continue
    for (let last = corners.length - 1; last > 0; last--) {
      if (slope(corners[last - 1], corners[last]) < slope(corners[last], row)) break
      corners.pop()
    }
    corners.push(row)
  }
  for (let corner = 1; corner < corners.length; corner++) {
    const from = corners[corner - 1]
    const to = corners[corner]
    for (let row = from + 1; row < to; row++) values[row] = values[from] + slope(from, to) * (row - from)
  }
  return values
}

/** Whether any cell of the piece lies within about `reach` cells of the hull. */
export function isNearHull({ left, right }: RowSpans, { runs }: Piece, width: number, reach: number): boolean {
  for (let run = 0; run < runs.length; run += 2) {
    const row = Math.floor(runs[run] / width)
    const first = runs[run] - row * width - reach
    const last = runs[run + 1] - row * width - 1 + reach
    for (const near of [row, row - reach, row + reach]) if (last >= left[near] && first <= right[near]) return true
  }
  return false
}

/** 1 for each cell in the hull. */
export function cellsInHull({ left, right }: RowSpans, width: number): Uint8Array {
  const cells = new Uint8Array(width * left.length)
  for (let row = 0; row < left.length; row++) {
    if (left[row] > right[row]) continue
    cells.fill(1, row * width + Math.floor(left[row]), row * width + Math.ceil(right[row]) + 1)
  }
  return cells
}
