/** The doors in a labeling, whose width is the measure of all else in a plan. */
import { type Piece, piecesOf } from '../outside/pieces.js'
import type { Raster } from '../raster.js'
import { DOOR, FLOOR, OUTSIDE } from './findings.js'
import { forEachNeighbor, measure, numbered, piecesWhere, thickParts, where } from './masks.js'

/** In pixels: the width of a door in the middle of the range that the network was trained on. */
export const USUAL_DOOR = 22
/** In pixels: a shorter patch of door is a speck. */
export const LEAST_DOOR = 0.4 * USUAL_DOOR
/** In doors: how far from its doorway a swing reaches. */
export const SWING = 1.3
/** In pixels: a smaller space is a cupboard or a shaft, and need not have a way in. */
export const LEAST_ROOM = USUAL_DOOR * USUAL_DOOR
const CRACK = 4
const LEAST_SPACE = LEAST_DOOR * LEAST_DOOR

/** The pieces of some labels, parted where only a crack joins them, as between a door and its jamb. */
export const spacesOf = (labels: Raster, ...values: number[]): Piece[] =>
  piecesOf(thickParts(where(labels, ...values), CRACK + 1))

/** Of those that part two spaces. A patch that leaves a way round it is no whole door. */
export function doorWidthsOf(labels: Raster): number[] {
  const numbers = numbered(
    labels,
    spacesOf(labels, FLOOR, OUTSIDE).filter(({ area }) => area >= LEAST_SPACE),
  )
  return piecesWhere(labels, DOOR)
    .filter((door) => {
      const sides = new Set([0])
      forEachNeighbor(door, labels.width, (pixel) => sides.add(numbers[pixel]))
      return sides.size > 2
    })
    .map((door) => measure(door, labels.width).length)
    .filter((width) => width >= LEAST_DOOR)
}
