// Where the hexagons of a `HexesShape` lie on the page: in cells, right and down from the center of the first.

import { cos, sin, squaredHypot } from '../base/math.js'
import type { Point } from '../geometry/point.js'
import { LINE_PITCH } from '../world/lattice.js'
import type { Drawing, HexesShape } from './shapes.js'

type HexesLayout = HexesShape['layout']
type HexGrid = Pick<HexesShape, 'layout' | 'columns' | 'rows'>

const CORNER_DISTANCE = 1 / Math.sqrt(3)

export function hexCenter(layout: HexesLayout, column: number, row: number): Point {
  return shiftsRows(layout)
    ? { x: column + shiftOf(layout, row), y: row * LINE_PITCH }
    : { x: column * LINE_PITCH, y: row + shiftOf(layout, column) }
}

/** A hexagon's corners, seen from its center. */
export function cornersOf(layout: HexesLayout): Point[] {
  return Array.from({ length: 6 }, (_, corner) => {
    const angle = ((corner + (shiftsRows(layout) ? 0.5 : 0)) * Math.PI) / 3
    return { x: CORNER_DISTANCE * cos(angle), y: CORNER_DISTANCE * sin(angle) }
  })
}

/** The rectangle that holds all hexagons. */
export function hexBox({ layout, columns, rows }: HexGrid): Drawing['bounds'] {
  const [lines, lineLength] = shiftsRows(layout) ? [rows, columns] : [columns, rows]
  const start = Math.min(0, shiftOf(layout, 1)) - 0.5
  const [along, across] = [lineLength + 0.5, (lines - 1) * LINE_PITCH + 2 * CORNER_DISTANCE]
  return shiftsRows(layout)
    ? { x: start, y: -CORNER_DISTANCE, width: along, height: across }
    : { x: -CORNER_DISTANCE, y: start, width: across, height: along }
}

/** The index of the hexagon that holds a point, or -1. It has the nearest center, in one of the two lines beside it. */
export function hexAt({ layout, columns, rows }: HexGrid, x: number, y: number): number {
  const byRows = shiftsRows(layout)
  const along = byRows ? x : y
  const across = byRows ? y : x
  const distanceTo = (line: number): number => {
    const offset = along - shiftOf(layout, line)
    return squaredHypot(offset - Math.round(offset), across - line * LINE_PITCH)
  }
  const before = Math.floor(across / LINE_PITCH)
  const line = distanceTo(before) <= distanceTo(before + 1) ? before : before + 1
  const place = Math.round(along - shiftOf(layout, line))
  const column = byRows ? place : line
  const row = byRows ? line : place
  return column >= 0 && row >= 0 && column < columns && row < rows ? row * columns + column : -1
}

function shiftsRows(layout: HexesLayout): boolean {
  return layout === 'odd-rows' || layout === 'even-rows'
}

/** How far a line is shifted against line 0. */
function shiftOf(layout: HexesLayout, line: number): number {
  return (line & 1) * (layout === 'odd-rows' || layout === 'odd-columns' ? 0.5 : -0.5)
}
