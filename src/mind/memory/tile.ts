import { square } from '../../base/math.js'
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
  const terrain = readTerrain(tiling, tile, floor.painted.terrain)
  if (floor.boundaries.count === 0) return terrain
  const cells = Uint32Array.from(terrain)
  readSides(tiling, tile, floor, cells)
  return cells
}

export function readTerrain(tiling: Tiling, tile: number, terrain: Uint8Array): Uint8Array {
  const cells = new Uint8Array(square(tiling.tileSide)).fill(OPEN_CELL)
  let offset = 0
  tiling.floor.grid.forEachRow(tiling.boxOf(tile), (first, end) => {
    cells.set(terrain.subarray(first, end), offset)
    offset += tiling.tileSide
  })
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

/** Whether a patch of a tile is as in a remembered one, or else all of one value: by default, what is taken for granted. */
export function matchesPatch(tiling: Tiling, patch: number, known: Tile | number | undefined, tile: Tile): boolean {
  if (known === tile) return true
  const { patchSide, tileSide } = tiling
  for (let row = 0, first = tiling.offsetOfPatch(patch); row < patchSide; row++, first += tileSide) {
    for (let at = first; at < first + patchSide; at++) {
      if (tile.cells[at] !== (typeof known === 'object' ? known.cells[at] : (known ?? OPEN_CELL))) return false
    }
  }
  return true
}
