import { checkPositive } from '../base/check.js'
import type { Point } from '../geometry/point.js'
import { type CellsShape, checkDrawing, type Drawing } from './shapes.js'

/** Maps a drawing's world units to pixels, which count from the top left corner. */
export class Viewport {
  /** Pixels in one world unit. */
  readonly scale: number
  readonly width: number
  readonly height: number

  constructor(private readonly drawing: Drawing) {
    checkDrawing(drawing)
    this.scale = checkPositive(drawing.pixelsPerUnit, 'pixelsPerUnit')
    this.width = Math.max(1, Math.round(checkPositive(drawing.bounds.width, 'bounds.width') * this.scale))
    this.height = Math.max(1, Math.round(checkPositive(drawing.bounds.height, 'bounds.height') * this.scale))
  }

  toPixels({ x, y }: Point): Point {
    const { bounds, yAxis } = this.drawing
    const down = yAxis === 'up' ? bounds.height - (y - bounds.y) : y - bounds.y
    return { x: (x - bounds.x) * this.scale, y: down * this.scale }
  }

  /** The top left corner of a grid, in pixels. */
  topLeftOf({ origin, rows, cellSize }: CellsShape): Point {
    return this.toPixels(this.drawing.yAxis === 'up' ? { x: origin.x, y: origin.y + rows * cellSize } : origin)
  }
}
