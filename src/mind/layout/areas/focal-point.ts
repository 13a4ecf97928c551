import { distanceBetween, type Point } from '../../../geometry/point.js'
import type { Floor } from '../../../world/floor.js'
import type { Area, FocalPoint } from '../layout.js'
import type { Cut } from '../radar/cuts.js'

/** A line across the way, and its middle. */
export type CrossLine = Pick<FocalPoint, 'position' | 'kind' | 'jambs'>

/** A focal point that asks the areas beside it whether they wind, so that they need not know until then. */
export class PointBetween implements FocalPoint {
  readonly position: Readonly<Point>
  readonly kind: FocalPoint['kind']
  readonly jambs: FocalPoint['jambs']
  readonly width: number
  readonly #sides: readonly [Area, Area]

  constructor({ position, kind, jambs }: CrossLine, sides: readonly [Area, Area]) {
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
