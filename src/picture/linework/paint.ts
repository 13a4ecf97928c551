/** Lines and fills as pixels. Pixel (0, 0) reaches from 0 to 1. A line is never thinner than a pixel, and has no gaps. */
import type { Bounds } from '../../geometry/bounds.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import { between, headingOf, leftOf, moved } from '../../geometry/vectors.js'
import { COVERAGE_STEPS, fillRings } from '../fill-rings.js'
import type { Pixels } from '../pixels.js'
import type { Figure, Polyline } from './linework.js'

interface Size {
  readonly width: number
  readonly height: number
}
type PixelVisitor = (pixel: number) => void

/** In pixels: a pen up to this wide draws a hairline. */
const HAIRLINE = 1.5

export function paintFill(rings: readonly Polyline[], size: Size, visit: PixelVisitor): void {
  fillRings(rings, size, (pixel, steps) => {
    if (2 * steps >= COVERAGE_STEPS) visit(pixel)
  })
}

export function paintStroke(a: Point, b: Point, pen: number, size: Size, visit: PixelVisitor): void {
  if (pen > HAIRLINE) {
    const side = leftOf(headingOf(a, b))
    const half = pen / 2
    paintFill([[moved(a, side, half), moved(b, side, half), moved(b, side, -half), moved(a, side, -half)]], size, visit)
  }
  const [first, last] = sharesWithin(a, b, { left: 0, top: 0, right: size.width, bottom: size.height })
  const steps = Math.ceil(2 * (last - first) * distanceBetween(a, b)) || 1
  for (let step = 0; step <= steps && first <= last; step++) {
    const { x, y } = between(a, b, first + ((last - first) * step) / steps)
    if (x >= 0 && y >= 0 && x < size.width && y < size.height) visit(Math.floor(y) * size.width + Math.floor(x))
  }
}

/** From where to where a line is within a box. The first share is the greater if it is not. */
export function sharesWithin(a: Point, b: Point, { left, top, right, bottom }: Bounds): [number, number] {
  let [first, last] = [0, 1]
  for (const [from, to, side] of [
    [a.x - left, b.x - left, right - left],
    [a.y - top, b.y - top, bottom - top],
  ]) {
    if (from === to) {
      if (from < 0 || from > side) return [1, 0]
      continue
    }
    const [enters, leaves] = [-from / (to - from), (side - from) / (to - from)]
    first = Math.max(first, Math.min(enters, leaves))
    last = Math.min(last, Math.max(enters, leaves))
  }
  return [first, last]
}

/** In their colors, on white. */
export function pictureOf(figures: readonly Figure[], { width, height }: Size): Pixels {
  const data = new Uint8Array(4 * width * height).fill(255)
  for (const { lines, isFilled, width: pen, color } of figures) {
    const paint: PixelVisitor = (pixel) => {
      data[4 * pixel] = color >> 16
      data[4 * pixel + 1] = color >> 8
      data[4 * pixel + 2] = color
    }
    if (isFilled) paintFill(lines, { width, height }, paint)
    for (const line of lines)
      for (let at = 1; at < line.length; at++) paintStroke(line[at - 1], line[at], pen, { width, height }, paint)
  }
  return { width, height, data }
}
