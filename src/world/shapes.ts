import type { Outline } from '../geometry/outline.js'

/** The polygons of a floor: the area that it was made from, and the obstacles on it. */
export interface Shapes {
  /** Whether the floor was made from polygons, and not from cells. */
  readonly hasArea: boolean
  /** Rises with every change to the obstacles. Changes to cells are in the grid's edit log. */
  readonly version: number
  /** The exact border of the space that polygons, thin walls and the terrains marked in `blocked` leave free. */
  outline(blocked: Uint8Array): Outline
}
