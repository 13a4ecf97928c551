// The colors of what a search explored.
import { COLORS, mix } from './colors.js'
import type { CellsShape } from './shapes.js'

/** Enough to show the order, and few enough to leave a PNG's palette room for smooth edges. */
export const EXPANDED_SHADES = 10
export const FRONTIER_SHADE = EXPANDED_SHADES

/** The share of a terrain's own color that shows through a shade. */
const TERRAIN_SHOWING = 0.55
const MOST_COLORS = 256

export const SHADES: Readonly<CellsShape['palette']> = [
  ...Array.from({ length: EXPANDED_SHADES }, (_, shade) => ({
    color: mix(COLORS.expandedFirst, COLORS.expandedLast, shade / (EXPANDED_SHADES - 1)),
    label: 'expanded',
  })),
  { color: COLORS.frontier, label: 'frontier' },
]

/** Shades cells, each at most once. A color other than the ground's shows through, while the palette has room. */
export function shadeCells(
  { indexes, palette }: Pick<CellsShape, 'indexes' | 'palette'>,
  shades: ReadonlyMap<number, number>,
): void {
  if (shades.size === 0) return
  const plain = Math.min(palette.length, MOST_COLORS - SHADES.length)
  // With nearly all terrains in use, the last few give up their colors.
  if (plain < palette.length) indexes.set(indexes.map((index) => Math.min(index, plain - 1)))
  palette.splice(plain, Infinity, ...SHADES.map((shade) => ({ ...shade })))
  const tinted = new Map<number, number>()
  for (const [cell, shade] of shades) {
    const under = palette[indexes[cell]]
    const key = indexes[cell] * SHADES.length + shade
    if (under.color !== COLORS.ground && !tinted.has(key) && palette.length < MOST_COLORS / 2) {
      const color = mix(SHADES[shade].color, under.color, TERRAIN_SHOWING)
      tinted.set(key, palette.push({ color, label: `${under.label}, ${SHADES[shade].label}` }) - 1)
    }
    indexes[cell] = tinted.get(key) ?? plain + shade
  }
}
