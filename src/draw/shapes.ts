import { isRecord } from '../base/check.js'
import { describe } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import type { Point } from '../geometry/point.js'

/** A color written as `#rrggbb`. */
export type Color = string

/** A grid of colored squares. */
export interface CellsShape {
  kind: 'cells'
  /** The corner with the least x and y, in world units. */
  origin: Point
  /** In world units. */
  cellSize: number
  columns: number
  rows: number
  /** One index into `palette` a cell, row by row from the top. */
  indexes: Uint8Array
  palette: { color: Color; label: string }[]
}

/** A line through points, with round ends and corners. */
export interface LineShape {
  kind: 'line'
  points: Point[]
  /** In world units. */
  width: number
  color: Color
  label?: string
}

/** A filled circle. */
export interface DiscShape {
  kind: 'disc'
  center: Point
  /** In world units. */
  radius: number
  color: Color
  label?: string
}

export type Shape = CellsShape | LineShape | DiscShape

/** A picture as plain data in world units, which any renderer can show. */
export interface Drawing {
  /** The rectangle to show. `x` and `y` are its least coordinates. */
  bounds: { x: number; y: number; width: number; height: number }
  yAxis: 'down' | 'up'
  /** How many pixels one world unit is in an SVG or a PNG. */
  pixelsPerUnit: number
  title?: string
  /** Later shapes cover earlier ones. */
  shapes: Shape[]
}

export function checkDrawing(drawing: Drawing): void {
  if (isRecord(drawing) && isRecord(drawing.bounds) && Array.isArray(drawing.shapes)) return
  throw new WayfolkError(
    'invalid-argument',
    `The drawing must come from drawWorld or drawRoute, not be ${describe(drawing)}.`,
  )
}
