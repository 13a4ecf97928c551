import { describe } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'

export interface GridExtent {
  readonly width: number
  readonly height: number
}

/** PathFinding.js indexes arrays with its coordinates, so programs get away with text such as `'3'`. */
export function numberOf(value: number): number {
  return typeof value === 'string' && value !== '' ? Number(value) : value
}

export function isIndex(value: number, count: number): boolean {
  return Number.isInteger(value) && value >= 0 && value < count
}

export function isCell({ width, height }: GridExtent, x: number, y: number): boolean {
  return isIndex(x, width) && isIndex(y, height)
}

export function noSuchCell({ width, height }: GridExtent, name: string, x: unknown, y: unknown): WayfolkError {
  const fault =
    Number.isInteger(x) && Number.isInteger(y)
      ? `is outside the grid of ${width} × ${height} cells. Test it with grid.isInside first`
      : 'is not a pair of whole numbers. Round it with Math.floor first'
  return new WayfolkError('invalid-point', `${name} (${describe(x)}, ${describe(y)}) ${fault}.`)
}
