import type { Bounds } from '../geometry/bounds.js'
import type { Outline } from '../geometry/outline.js'
import type { Polygon } from '../geometry/polygons/polygon.js'
import type { CellBox, CellGrid } from './cell-grid.js'
import type { Frame } from './frame.js'

/**
 * The polygons of a floor: the area that it was made from, and the obstacles on it. They are walls, and the floor's grid
 * holds a wall in every cell that they reach into.
 */
export interface Shapes {
  /** Whether the floor was made from polygons, and not from cells. */
  readonly hasArea: boolean
  readonly area: Polygon | undefined
  /** The cells as they would be without any polygon: what to save, and what to draw under the polygons. */
  readonly painted: CellGrid
  /**
   * The exact border of the space that polygons, thin walls and the terrains marked in `blocked` leave free. With bounds, it
   * is right only in the edges that meet them.
   */
  outline(blocked: Uint8Array, bounds?: Bounds): Outline
  /** Grows with each `outline`, by about 1 for the time that the whole floor's takes. */
  readonly effort: number
  /** Where else painting may have moved the outline: how a crossing with a polygon rounds depends on a wall's whole length. */
  reachOf(blocked: Uint8Array, painted: Bounds): Bounds[]
  /** Grown to hold the obstacles' edges that meet it. An edit can bend those by rounding, which moves their far crossings. */
  withEdgesAt(edited: Bounds): Bounds
  /** Whether the polygons make a point, which lies in `cell`, a wall. Their edges are not wall. */
  isWall(x: number, y: number, cell: number): boolean
  /** Brings a box of the floor's grid up to date with `painted` and the polygons. */
  show(box: CellBox): void
  /** The area, if there is one, on the same cells in another frame. */
  areaIn(frame: Frame): Polygon | undefined
  /** Gives the copy of its floor an area, and no obstacles yet. */
  copyTo(floor: { shapes: Shapes | undefined }, area: Polygon): void
  /** Adds, replaces or removes an obstacle. */
  setObstacle(id: number, polygon: Polygon | undefined): void
}
