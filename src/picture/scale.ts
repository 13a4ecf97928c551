import { R2_STEP } from '../base/even-spread.js'
import type { Raster } from './raster.js'

/** In meters: a corridor in which two people can pass. */
const CORRIDOR_METERS = 1.5
/** Pixels tried. The median of a few hundred widths is steady to a few percent. */
const SAMPLE_COUNT = 800
const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
]

/** Takes a corridor for 1.5 m, but a pixel for no more than a meter. Undefined if no floor lies between walls. */
export function guessMetersPerPixel(mask: Raster): number | undefined {
  const width = corridorWidth(mask)
  return width === undefined ? undefined : Math.min(1, CORRIDOR_METERS / width)
}

/** In pixels: the median, over a sample of the floor, of the shortest line from wall to wall. */
export function corridorWidth(mask: Raster): number | undefined {
  const widths = corridorWidths(mask)
  return widths[widths.length >> 1]
}

/** The whole sample, from narrow to wide. */
export function corridorWidths(mask: Raster, samples = SAMPLE_COUNT): number[] {
  const widths: number[] = []
  for (let sample = 0; sample < samples; sample++) {
    const x = Math.floor(((0.5 + sample * R2_STEP.x) % 1) * mask.width)
    const y = Math.floor(((0.5 + sample * R2_STEP.y) % 1) * mask.height)
    if (mask.data[y * mask.width + x] !== 0) continue
    const width = widthAt(mask, x, y)
    if (width < Infinity) widths.push(width)
  }
  return widths.sort((a, b) => a - b)
}

function widthAt(mask: Raster, x: number, y: number): number {
  let shortest = Infinity
  let openLines = 0
  for (const [dx, dy] of DIRECTIONS) {
    const stepLength = dx !== 0 && dy !== 0 ? Math.SQRT2 : 1
    let steps = stepsToWall(mask, x, y, dx, dy)
    if (steps < Infinity) steps += stepsToWall(mask, x, y, -dx, -dy) - 1
    // A corridor may run off the picture one way. A pixel with more open lines lies in the margin.
    if (steps === Infinity && ++openLines > 1) return Infinity
    shortest = Math.min(shortest, steps * stepLength)
  }
  return shortest
}

function stepsToWall(mask: Raster, x: number, y: number, dx: number, dy: number): number {
  const { width, height, data } = mask
  for (let steps = 1; ; steps++) {
    const column = x + steps * dx
    const row = y + steps * dy
    if (column < 0 || row < 0 || column >= width || row >= height) return Infinity
    if (data[row * width + column] !== 0) return steps
    // A diagonal ray must not slip between two pixels of a thin slanted wall.
    if (dx !== 0 && dy !== 0 && data[row * width + column - dx] & data[(row - dy) * width + column]) return steps
  }
}
