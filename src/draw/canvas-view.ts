import type { Point } from '../geometry/point.js'
import type { Drawing } from './shapes.js'

export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D

/** Maps a page's units to the pixels of a canvas. */
export class CanvasView {
  private readonly down: number

  constructor(
    readonly width: number,
    readonly height: number,
    private readonly center: Point,
    readonly scale: number,
    yAxis: Drawing['yAxis'],
  ) {
    this.down = yAxis === 'up' ? -scale : scale
  }

  x(x: number): number {
    return this.width / 2 + (x - this.center.x) * this.scale
  }

  y(y: number): number {
    return this.height / 2 + (y - this.center.y) * this.down
  }

  /** Whether a pixel is on the canvas, or within `reach` pixels of it. */
  shows(x: number, y: number, reach: number): boolean {
    return x > -reach && y > -reach && x < this.width + reach && y < this.height + reach
  }
}
