// A frame as plain shapes, for export.
import type { Point } from 'wayfolk'
import type { Drawing, Shape } from 'wayfolk/draw'
import { BODY_COLORS, solidWashColor } from './colors.js'
import type { Frame, Wash } from './protocol.js'

/** Shapes are opaque, so a wash becomes this many bands above a clear one. */
const BANDS = 7
/** In pixels. */
const LEAST_RADIUS = 1.5

export function shapesOf({ washes = [], shapes, to, colors, radius }: Frame, { pixelsPerUnit }: Drawing): Shape[] {
  const width = 2 * Math.max(radius, LEAST_RADIUS / pixelsPerUnit)
  const bodies = BODY_COLORS.map((color, index) => {
    const ends = [...colors].flatMap((own, at) => (own === index ? [0, 1, 0, 1].map((axis) => to[2 * at + axis]) : []))
    return { kind: 'segments', ends, width, color, label: 'agents' } as const
  })
  return [...washes.flatMap(bandsOf), ...shapes, ...bodies.filter(({ ends }) => ends.length > 0)]
}

function bandsOf({ kind, bounds, columns, rows, levels }: Wash): Shape[] {
  const bands = Array.from({ length: BANDS + 1 }, (): Point[][] => [])
  const bandAt = (column: number, row: number): number => Math.round((levels[row * columns + column] * BANDS) / 255)
  const corner = (column: number, row: number): Point => ({
    x: bounds.x + (column / columns) * bounds.width,
    y: bounds.y + (row / rows) * bounds.height,
  })
  for (let row = 0; row < rows; row++) {
    for (let left = 0, right = 1; right <= columns; right++) {
      if (right < columns && bandAt(right, row) === bandAt(left, row)) continue
      bands[bandAt(left, row)].push([
        corner(left, row),
        corner(right, row),
        corner(right, row + 1),
        corner(left, row + 1),
      ])
      left = right
    }
  }
  return bands.flatMap((rings, band): Shape[] =>
    band === 0 || rings.length === 0
      ? []
      : [{ kind: 'polygon', rings, color: solidWashColor(kind, (255 * band) / BANDS), label: kind }],
  )
}
