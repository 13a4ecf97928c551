import { distanceBetween, type Point } from '../../../geometry/point.js'
import type { Floor } from '../../../world/floor.js'
import type { Cut } from '../radar/mouths.js'

/** A spot at which a walker may have to turn. */
export interface FocalPoint {
  /** In world units. */
  readonly position: Readonly<Point>
  /**
   * The one point of a doorway or of a gap between columns, an entrance of a corridor, an extra point along a bend, or the
   * middle of a border where the terrain or a drawn district changes. Under gravity: the top of a jump or a drop, or an end of a ladder.
   */
  readonly kind: 'doorway' | 'entrance' | 'bend' | 'border' | 'ledge' | 'ladder'
  /** The two ends of the line across the way, whose middle it is. */
  readonly jambs: readonly [Readonly<Point>, Readonly<Point>]
  /** In world units. */
  readonly width: number
  /** Whether the way on each side of it winds: between two passages it turns by over 60° in all. */
  readonly tortuous: readonly [boolean, boolean]
}

/** An area beside a focal point. */
export interface FocalSide {
  readonly isTortuous: boolean
}

/** A line across the way, and its middle. */
export type CrossLine = Pick<FocalPoint, 'position' | 'kind' | 'jambs'>

/** A focal point that asks the areas beside it whether they wind, so that they need not know until then. */
export class PointBetween implements FocalPoint {
  readonly position: Readonly<Point>
  readonly kind: FocalPoint['kind']
  readonly jambs: FocalPoint['jambs']
  readonly width: number
  readonly #sides: readonly [FocalSide, FocalSide]

  constructor({ position, kind, jambs }: CrossLine, sides: readonly [FocalSide, FocalSide]) {
    this.position = position
    this.kind = kind
    this.jambs = jambs
    this.width = distanceBetween(jambs[0], jambs[1])
    this.#sides = sides
  }

  get tortuous(): readonly [boolean, boolean] {
    return [this.#sides[0].isTortuous, this.#sides[1].isTortuous]
  }

  toJSON(): FocalPoint {
    const { position, kind, jambs, width, tortuous } = this
    return { position, kind, jambs, width, tortuous }
  }
}

export function lineOfCut({ ax, ay, bx, by, x, y, kind }: Cut, floor: Floor): CrossLine {
  const jambs = [floor.labeled<Point>({ x: ax, y: ay }), floor.labeled<Point>({ x: bx, y: by })] as const
  return { position: floor.labeled<Point>({ x, y }), kind, jambs }
}

export function isSameLine(a: CrossLine, b: CrossLine): boolean {
  const isSame = (p: Point, q: Point): boolean => p.x === q.x && p.y === q.y
  return (
    a.kind === b.kind &&
    isSame(a.position, b.position) &&
    isSame(a.jambs[0], b.jambs[0]) &&
    isSame(a.jambs[1], b.jambs[1])
  )
}
