import type { Floor } from '../../world/floor.js'
import { oppositeSide } from '../../world/lattice.js'
import { GROUND } from '../../world/terrain.js'
import { type Tiling, tileOf } from './tiling.js'

/** A cell's value is its terrain id, then a bit for each side by which it cannot be left, and one for each not entered. */
export const TERRAIN_MASK = 0xff
export const EXITS_SHIFT = 8
export const ENTRIES_SHIFT = 16

/** Bytes do where there are no thin walls. */
export type TileCells = Uint8Array | Uint32Array

/** What a cell is taken for until it is seen. */
export const OPEN_CELL = GROUND

/** The cells of one tile at one time. It never changes, so any number of minds can remember it by reference. */
export interface Tile {
  /** Row by row. Cells off the map are open. */
  readonly cells: TileCells
  /** Higher for a later state of the world. */
  readonly serial: number
}

/** A tile's cells as they are on a floor of the tiling's size, without polygons. */
export function readCells(tiling: Tiling, tile: number, floor: Floor): TileCells {
  const { painted, boundaries } = floor
  const cells = new (boundaries.count > 0 ? Uint32Array : Uint8Array)(tiling.tileSide ** 2).fill(OPEN_CELL)
  const { left, top, right, bottom } = tiling.boxOf(tile)
  for (let row = top; row <= bottom; row++) {
    const first = painted.indexOf(left, row)
    cells.set(painted.terrain.subarray(first, first + right - left + 1), tiling.offsetOf(left, row))
  }
  if (boundaries.count > 0) readSides(tiling, tile, floor, cells)
  return cells
}

function readSides(
  tiling: Tiling,
  tile: number,
  { grid, boundaries, frame: { lattice } }: Floor,
  cells: TileCells,
): void {
  const mark = (cell: number, bits: number): void => {
    if (tileOf(tiling.patchOfIndex(cell)) === tile)
      cells[tiling.offsetOf(grid.columnOf(cell), grid.rowOf(cell))] |= bits
  }
  const { left, top, right, bottom } = grid.widen(tiling.boxOf(tile), 1)
  for (let row = top; row <= bottom; row++) {
    for (let cell = grid.indexOf(left, row); cell <= grid.indexOf(right, row); cell++) {
      const closed = boundaries.closedSidesOf(cell)
      if (closed === 0) continue
      mark(cell, closed << EXITS_SHIFT)
      for (const side of lattice.sides.keys()) {
        if (closed & (1 << side))
          mark(boundaries.neighborOf(cell, side), 1 << (ENTRIES_SHIFT + oppositeSide(lattice, side)))
      }
    }
  }
}

export function haveSameCells(one: TileCells, other: TileCells): boolean {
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
