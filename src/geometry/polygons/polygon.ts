import { formatNumber } from '../../base/describe.js'
import { type Bounds, boundsOf } from '../bounds.js'
import type { Outline } from '../outline.js'
import type { Point } from '../point.js'
import { WallIndex } from '../wall-index.js'
import { outlineOfRings } from './overlay.js'
import type { Rings } from './rings.js'

/** What lies inside an odd number of some rings. It never changes. */
export class Polygon {
  /** The inside is the outline's free space. */
  readonly outline: Outline
  readonly bounds: Bounds
  #madeIndex: WallIndex | undefined

  /** `scale` is the largest coordinate of the map that it lies on. */
  constructor(
    readonly rings: Rings,
    readonly scale = Infinity,
  ) {
    this.outline = outlineOfRings(rings, scale)
    this.bounds = boundsOf(this.outline.coords)
  }

  get isEmpty(): boolean {
    return this.outline.starts.length === 0
  }

  get index(): WallIndex {
    this.#madeIndex ??= new WallIndex(this.outline)
    return this.#madeIndex
  }

  /** A copy of the rings for the user to keep. */
  copyRings(): Point[][] {
    return this.mapRings(({ x, y }) => ({ x, y }))
  }

  mapped(convert: (point: Point) => Point, scale: number): Polygon {
    return new Polygon(this.mapRings(convert), scale)
  }

  mapRings(convert: (point: Point) => Point): Point[][] {
    return this.rings.map((ring) => ring.map((point) => convert(point)))
  }

  /** For messages. */
  describeBounds(): string {
    const { left, right, top, bottom } = this.bounds
    return `the rectangle with x from ${formatNumber(left)} to ${formatNumber(right)} and y from ${formatNumber(top)} to ${formatNumber(bottom)}`
  }
}
