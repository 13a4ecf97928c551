/** A drawing as its lines, fills and lettering, whichever file it came from. */
import { type Bounds, GrowingBounds } from '../../geometry/bounds.js'
import type { Point } from '../../geometry/point.js'

/** A line through points. A closed one ends with its first. */
export type Polyline = readonly Point[]

/** What the name of a layer or a block says of the lines in it. `'clear'` is all that a person walks past or over. */
export type Role = 'wall' | 'window' | 'door' | 'stairs' | 'clear'

/** One stroke or fill. */
export interface Figure {
  readonly lines: readonly Polyline[]
  /** By the even-odd rule. */
  readonly isFilled: boolean
  /** Of the pen. 0 is a hairline. */
  readonly width: number
  /** As `0xrrggbb`. */
  readonly color: number
  readonly isDashed: boolean
  readonly role: Role | undefined
}

/** One line of text. */
export interface Lettering {
  readonly text: string
  /** The two ends of its middle line. */
  readonly start: Point
  readonly end: Point
  /** The font's size. */
  readonly size: number
}

export interface Linework {
  readonly figures: readonly Figure[]
  readonly letterings: readonly Lettering[]
}

/** A straight piece of a line. */
export interface Stroke {
  readonly a: Point
  readonly b: Point
  readonly figure: Figure
}

export function strokesOf(figures: readonly Figure[]): Stroke[] {
  return figures.flatMap((figure) =>
    figure.lines.flatMap((line) => line.slice(1).map((b, at) => ({ a: line[at], b, figure }))),
  )
}

export function boundsOfFigures(figures: readonly Figure[]): Bounds {
  const bounds = new GrowingBounds()
  for (const { lines } of figures) for (const line of lines) for (const { x, y } of line) bounds.add(x, y)
  return bounds
}

/** `move` must scale all lengths by `zoom`. */
export function movedLinework(
  { figures, letterings }: Linework,
  move: (point: Point) => Point,
  zoom: number,
): Linework {
  return {
    figures: figures.map((it) => ({ ...it, lines: it.lines.map((line) => line.map(move)), width: it.width * zoom })),
    letterings: letterings.map((it) => ({ ...it, start: move(it.start), end: move(it.end), size: it.size * zoom })),
  }
}

/** From 0 for black to 1 for white. */
export function lightnessOf(color: number): number {
  return (0.3 * (color >> 16) + 0.59 * ((color >> 8) & 255) + 0.11 * (color & 255)) / 255
}
