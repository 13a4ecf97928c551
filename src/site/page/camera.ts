// Which part of a floor is in view. Its numbers are world units on one side and CSS pixels on the other.
import { type Bounds, boundsOfPoints } from '../../geometry/bounds.js'
import type { Point } from '../../geometry/point.js'

/** In pixels: room round what is framed, for its labels and the buttons. */
const MARGIN = 56
/** Against the whole floor in view. */
const LEAST_ZOOM = 0.5
const MOST_ZOOM = 40

export class Camera {
  width = 1
  height = 1
  private center: Point = { x: 0, y: 0 }
  /** Pixels in a world unit. */
  private scale = 1

  /** `down` is 1 if the floor's y points down, and else -1. */
  constructor(
    private readonly floor: Bounds,
    private readonly down: number,
  ) {}

  toScreen({ x, y }: Point): Point {
    const { center, scale } = this
    return { x: this.width / 2 + (x - center.x) * scale, y: this.height / 2 + (y - center.y) * scale * this.down }
  }

  /** Shows the points with at least `span` world units round them, or without any the whole floor. */
  frame(points: readonly Point[], span: number): void {
    const box = points.length > 0 ? boundsOfPoints(points) : this.floor
    this.center = { x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 }
    const whole = this.wholeScale
    this.scale = points.length > 0 ? Math.min(this.scaleFor(box, span, MARGIN), MOST_ZOOM * whole) : whole
    // A small building is shown whole rather than lost in the span.
    if (this.scaleFor(box, 0, MARGIN) >= whole && this.scale <= whole && points.length > 0) this.frame([], 0)
  }

  /** Moves the map by some pixels. Some of the floor always stays in view. */
  pan(dx: number, dy: number): void {
    const { center, scale, floor } = this
    this.center = {
      x: Math.max(floor.left, Math.min(floor.right, center.x - dx / scale)),
      y: Math.max(floor.top, Math.min(floor.bottom, center.y - (this.down * dy) / scale)),
    }
  }

  /** What lies under the pixel `at` stays there. */
  zoom(factor: number, at: Point = { x: this.width / 2, y: this.height / 2 }): void {
    const { wholeScale, scale } = this
    this.scale = Math.max(LEAST_ZOOM * wholeScale, Math.min(MOST_ZOOM * wholeScale, scale * factor))
    const shift = 1 - this.scale / scale
    this.pan((at.x - this.width / 2) * shift, (at.y - this.height / 2) * shift)
  }

  private get wholeScale(): number {
    return this.scaleFor(this.floor, 0, MARGIN / 4)
  }

  private scaleFor({ left, top, right, bottom }: Bounds, span: number, margin: number): number {
    const room = (side: number): number => Math.max(side / 2, side - 2 * margin)
    return Math.min(room(this.width) / Math.max(span, right - left), room(this.height) / Math.max(span, bottom - top))
  }
}
