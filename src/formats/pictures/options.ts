import type { TerrainDefinition } from '../../world/terrain.js'

/** How a picture becomes walls. Colors are written `#rrggbb` or `#rgb`. */
export interface PictureOptions {
  /**
   * What is wall: pixels darker than a level from 0 to 255; than the level that Otsu's method finds (`'auto'`); than their
   * surroundings (`'local'`); or opaque ones (`'alpha'`). Default `'auto'`.
   */
  threshold?: number | 'auto' | 'local' | 'alpha'
  /** Only pixels of this color are wall. Default: none. */
  wallColor?: string
  /** Only pixels of this color are floor. With `wallColor` too, the nearer of the two decides. Default: none. */
  floorColor?: string
  /** How far a pixel may be from a color and still match it, in levels of 255 in each channel. Default 40. */
  colorTolerance?: number
  /** Swaps wall and floor. Default `false`. */
  invert?: boolean
  /** Terrains by color: a terrain's name, or its definition. Default: none. */
  colors?: Readonly<Record<string, string | Partial<TerrainDefinition>>>
  /** A body's radius in pixels, of which `cellSize` becomes half unless it is given. Default: none. */
  bodyRadius?: number
  /** Whether the margin round the drawing can be walked on. Default `'auto'`: closed if the drawing is an enclosure. */
  outside?: 'auto' | 'open' | 'closed'
  /** Reads a floor plan: walls, windows and the outside block, and doors, furniture and labels do not. A PDF's, DXF's or SVG's labels become places. Default `false`. */
  plan?: boolean
  /** With `plan`: strokes thinner than this many pixels are no walls. Default: none. */
  wallWidth?: number
  /** With `plan`: is told the share that has been read, from 0 to 1. Default: none. */
  onProgress?: (share: number) => void
}

export const PICTURE_OPTIONS: readonly (keyof PictureOptions)[] = [
  'threshold',
  'wallColor',
  'floorColor',
  'colorTolerance',
  'invert',
  'colors',
  'bodyRadius',
  'outside',
  'plan',
  'wallWidth',
  'onProgress',
]
