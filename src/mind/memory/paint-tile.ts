/** Edits one tile of a copied floor until it is as a mind believes it. */

import type { CellBox } from '../../world/cell-grid.js'
import { SIDES } from '../../world/change-log.js'
import type { Floor } from '../../world/floor.js'
import { oppositeSide } from '../../world/lattice.js'
import type { GroundMemory } from './ground-memory.js'
import { ENTRIES_SHIFT, EXITS_SHIFT, OPEN_CELL, TERRAIN_MASK, type TileCells } from './tile.js'
import { TILE_PATCHES, type Tiling } from './tiling.js'

export function paintTile(floor: Floor, ground: GroundMemory, tiling: Tiling, tile: number): void {
  const cells = believedCells(ground, tiling, tile)
  const box = tiling.boxOf(tile)
  paintCells(floor, cells, tiling, box)
  const hasSides = [floor, tiling.floor].some(
    ({ boundaries, changes, grid }) => boundaries.count > 0 || changes.hasChanged(0, SIDES, grid),
  )
  if (!hasSides && !cells.some((value) => value > TERRAIN_MASK)) return
  for (let row = box.top; row <= box.bottom; row++) {
    for (let column = box.left; column <= box.right; column++) {
      const cell = floor.grid.indexOf(column, row)
      // On the rim, a side may be known only from the next tile.
      const isOnRim = row === box.top || row === box.bottom || column === box.left || column === box.right
      if (isOnRim || cells[tiling.offsetOf(column, row)] > TERRAIN_MASK || floor.boundaries.closedSidesOf(cell) !== 0)
        paintSides(floor, ground, tiling, cell)
    }
  }
}

function believedCells(ground: GroundMemory, tiling: Tiling, tile: number): TileCells {
  const { patchSide, tileSide } = tiling
  const isInborn = !ground.tiles.has(tile)
  if (isInborn && ground.inborn.share === 1) return ground.inborn.snapshot.tile(tile).cells
  const cells = new Uint32Array(tileSide * tileSide).fill(OPEN_CELL)
  if (isInborn && ground.inborn.share === 0) return cells
  for (let patch = tile * TILE_PATCHES; patch < (tile + 1) * TILE_PATCHES; patch++) {
    const source = ground.sourceOf(tiling, patch)
    if (source === undefined) continue
    for (let row = 0, first = tiling.offsetOfPatch(patch); row < patchSide; row++, first += tileSide) {
      for (let at = first; at < first + patchSide; at++) cells[at] = source.cells[at]
    }
  }
  return cells
}

/** It logs one edit for the whole tile: a box for each run would soon look like more work than a rebuild. */
function paintCells(floor: Floor, cells: TileCells, tiling: Tiling, box: CellBox): void {
  const grid = floor.painted
  const { terrain, counts } = grid
  const changed = { left: box.right, top: box.bottom, right: -1, bottom: -1 }
  for (let row = box.top; row <= box.bottom; row++) {
    let [cell, offset] = [grid.indexOf(box.left, row), tiling.offsetOf(box.left, row)]
    for (let column = box.left; column <= box.right; column++, cell++, offset++) {
      const id = cells[offset] & TERRAIN_MASK
      if (terrain[cell] === id) continue
      counts[terrain[cell]]--
      counts[id]++
      terrain[cell] = id
      changed.left = Math.min(changed.left, column)
      changed.right = Math.max(changed.right, column)
      changed.top = Math.min(changed.top, row)
      changed.bottom = row
    }
  }
  if (changed.right >= 0) floor.repainted(changed)
}

/** A side belongs to two cells, which may have been seen at different times. The later one decides. */
function paintSides({ boundaries, grid, frame }: Floor, ground: GroundMemory, tiling: Tiling, cell: number): void {
  const recall = (at: number): { serial: number; value: number } => {
    const source = ground.sourceOf(tiling, tiling.patchOfIndex(at))
    const value = source?.cells[tiling.offsetOf(grid.columnOf(at), grid.rowOf(at))] ?? OPEN_CELL
    return { serial: source?.serial ?? -Infinity, value }
  }
  const own = recall(cell)
  for (const side of frame.lattice.sides.keys()) {
    const neighbor = boundaries.neighborOf(cell, side)
    if (neighbor < 0) continue
    const [other, back] = [recall(neighbor), oppositeSide(frame.lattice, side)]
    const bits =
      own.serial >= other.serial
        ? [own.value >> (EXITS_SHIFT + side), own.value >> (ENTRIES_SHIFT + side)]
        : [other.value >> (ENTRIES_SHIFT + back), other.value >> (EXITS_SHIFT + back)]
    const [noExit, noEntry] = bits.map((bit) => bit & 1)
    const hasNoExit = (boundaries.closedSidesOf(cell) >> side) & 1
    const hasNoEntry = (boundaries.closedSidesOf(neighbor) >> back) & 1
    if (noExit === hasNoExit && noEntry === hasNoEntry) continue
    if (noExit === noEntry) boundaries.set(cell, neighbor, noExit ? 'wall' : 'open')
    else boundaries.set(noExit ? neighbor : cell, noExit ? cell : neighbor, 'one-way')
  }
}
