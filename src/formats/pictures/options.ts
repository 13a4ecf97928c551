import type { TerrainDefinition } from '../../world/terrain.js'

/**
 * How a picture becomes walls. Colors are written `#rrggbb` or `#rgb`, and the `#` may be left out. On a file that is
 * no picture these options have no effect, and a note says so.
 */
export interface PictureOptions {
  /**
   * What is wall. With a level from 0 to 255: darker pixels. With `'auto'`: those darker than the level that Otsu's
   * method finds, or than 128 in a picture of one shade. With `'local'`: those darker than their surroundings. With
   * `'alpha'`: those that are at least half opaque. Default `'auto'`.
   */
  threshold?: number | 'auto' | 'local' | 'alpha'
  /** Only pixels of this color are wall. Default: none. */
  wallColor?: string
  /** Only pixels of this color are floor. With `wallColor` too, the nearer of the two decides. Default: none. */
  floorColor?: string
  /** How far a pixel may be from a color and still match it, in levels of 255 in each channel. Default 40. */
  colorTolerance?: number
  /**
   * Swaps wall and floor. A plan with light lines needs it only with a `threshold`, or if its ground is not clearly
   * dark. Default `false`.
   */
  invert?: boolean
  /** Terrains by color: a terrain's name, which may be `'wall'` or `'ground'`, or its definition. Default: none. */
  colors?: Readonly<Record<string, string | Partial<TerrainDefinition>>>
  /** A body's radius in pixels. Unless `cellSize` is given, it becomes half of this, rounded down. Default: none. */
  bodyRadius?: number
  /**
   * Whether the margin round the drawing can be walked on. `'closed'` also closes that of a doubtful enclosure, or if
   * there is none, all beyond the convex hull of the main drawing. Default `'auto'`: closed if the drawing is an
   * enclosure, such as a maze or a building.
   */
  outside?: 'auto' | 'open' | 'closed'
  /** Reads a floor plan: walls, windows and the outside block, and doors, furniture and labels do not. A PDF's, DXF's or SVG's labels become places. Default `false`. */
  plan?: boolean
  /** With `plan`: strokes thinner than this many pixels are no walls, and thicker ones that join a wall are. Default: none. */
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
