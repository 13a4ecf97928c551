import { square, squaredHypot } from '../base/math.js'
import type { Point } from '../geometry/point.js'
import type { Drawing } from './shapes.js'

/** No more strokes than this lie along a side of the map: shorter ones would not show, and would take memory. */
const MOST_STROKES_A_SIDE = 1500

/** Where walkers have been. A stroke that lies over an earlier one is left out, so the map's size bounds the memory. */
export class Trails {
  /** Four numbers a stroke, in the order walked. */
  readonly ends: number[] = []
  private readonly anchors: Point[] = []
  private readonly strokeLength: number
  /** A grid of half a stroke's length, marked where a stroke has its middle. */
  private readonly isTaken: Uint8Array
  private readonly across: number

  constructor(
    private readonly bounds: Drawing['bounds'],
    wantedLength: number,
  ) {
    this.strokeLength = Math.max(wantedLength, Math.max(bounds.width, bounds.height) / MOST_STROKES_A_SIDE)
    this.across = this.cellOf(bounds.width) + 1
    this.isTaken = new Uint8Array(this.across * (this.cellOf(bounds.height) + 1))
  }

  extend(walker: number, to: Point): void {
    this.anchors[walker] ??= to
    const from = this.anchors[walker]
    if (squaredHypot(to.x - from.x, to.y - from.y) < square(this.strokeLength)) return
    this.anchors[walker] = to
    const row = this.cellOf((from.y + to.y) / 2 - this.bounds.y)
    const middle = row * this.across + this.cellOf((from.x + to.x) / 2 - this.bounds.x)
    if (this.isTaken[middle]) return
    this.isTaken[middle] = 1
    this.ends.push(from.x, from.y, to.x, to.y)
  }

  private cellOf(offset: number): number {
    return Math.floor((2 * offset) / this.strokeLength)
  }
}
