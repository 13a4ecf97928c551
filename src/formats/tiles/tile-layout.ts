/** How a tile map looks, for a program that shows it. */
import type { Point } from '../../geometry/point.js'

/** One kind of tile in one layer, or one IntGrid value. */
export interface MapTile {
  /** The choice of `walls` that picks it, such as `'value:12'`. Only if there is one. */
  choice?: string
  /** Whether it blocks, wholly or with its shapes. */
  blocks: boolean
  /** The path of its picture as the tileset states it, and the pixels that it takes there. Only if it has one. */
  art?: { image: string; x: number; y: number; width: number; height: number }
  /** How the art is mirrored. The diagonal comes first. Default: not at all. */
  flips?: { horizontal: boolean; vertical: boolean; diagonal: boolean }
}

/** What the option `onTiles` is given. */
export interface TileLayout {
  /** All that `walls` could choose. */
  choices: string[]
  /** The choices in force, be they given or found by convention. */
  walls: string[]
  /** Visits the tiles from the bottom layer up, each with the box that it is drawn in and its cell's center, in the editor's pixels. Default: the first floor. */
  forEachTile(
    visit: (tile: MapTile, box: { x: number; y: number; width: number; height: number }, center: Point) => void,
    floor?: string,
  ): void
}
