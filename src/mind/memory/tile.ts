import type { Floor } from '../../world/floor.js'
import { GROUND } from '../../world/terrain.js'
import type { Tiling } from './tiling.js'

/** A cell's value is its terrain id, with the bits of its closed sides above. */
export const TERRAIN_MASK = 0xff
export const SIDES_SHIFT = 8

/** What a cell is taken for until it is seen. */
export const OPEN_CELL = GROUND

/** The cells of one tile at one time. It never changes, so any number of minds can remember it by reference. */
export interface Tile {
  /** Row by row. Cells off the map are open. */
  readonly cells: Uint16Array
  /** Higher for a later state of the world. */
  readonly serial: number
}

/** A tile's cells as they are on a floor of the tiling's size, without polygons. */
export function readCells(tiling: Tiling, tile: number, { painted, boundaries }: Floor): Uint16Array {
  const cells = new Uint16Array(tiling.tileSide ** 2).fill(OPEN_CELL)
  const { left, top, right, bottom } = tiling.boxOf(tile)
  const width = right - left + 1
  for (let row = top; row <= bottom; row++) {
    const [first, offset] = [painted.indexOf(left, row), tiling.offsetOf(left, row)]
    cells.set(painted.terrain.subarray(first, first + width), offset)
    if (boundaries.count === 0) continue
    for (let at = 0; at < width; at++) cells[offset + at] |= boundaries.closedSidesOf(first + at) << SIDES_SHIFT
  }
  return cells
}

export function haveSameCells(one: Uint16Array, other: Uint16Array): boolean {
  for (let at = 0; at < one.length; at++) if (one[at] !== other[at]) return false
  return true
}

/** Whether what is remembered of a patch, or taken for granted if nothing is, matches a tile. */
export function matchesPatch(tiling: Tiling, patch: number, remembered: Tile | undefined, tile: Tile): boolean {
  if (remembered === tile) return true
  const { patchSide, tileSide } = tiling
  for (let row = 0, first = tiling.offsetOfPatch(patch); row < patchSide; row++, first += tileSide) {
    for (let at = first; at < first + patchSide; at++) {
      if (tile.cells[at] !== (remembered === undefined ? OPEN_CELL : remembered.cells[at])) return false
    }
  }
  return true
}
