import type { WayfolkError } from '../../base/errors.js'
import type { Point } from '../../geometry/point.js'
import type { Properties } from './marks.js'
import type { PixelOutline } from './paint-outline.js'

/** What a tileset says of one tile. Lengths are in the pixels of its picture. */
export interface TilesetTile {
  className: string
  /** Its global id, its class, and the Wang colors that fill at least half of it. */
  values: string[]
  properties: Properties
  shapes: PixelOutline[]
  width: number
  height: number
  offset: Point
  /** Whether tile layers draw it at the size of a cell. */
  fitsGrid: boolean
  /** Whether it is fitted into a box of another shape, and not stretched. */
  keepsAspect: boolean
  /** The point by which it is placed as an object. Empty for the map's default. */
  alignment: string
  /** Why its tileset could not be read. */
  missing?: WayfolkError
}
