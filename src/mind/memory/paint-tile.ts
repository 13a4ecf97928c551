/** Edits one tile of a copied floor until it is as a mind believes it. */
import type { CellBox } from '../../world/edit-log.js'
import type { Floor } from '../../world/floor.js'
import { oppositeSide } from '../../world/lattice.js'
import type { GroundMemory } from './ground-memory.js'
import { OPEN_CELL, SIDES_SHIFT, TERRAIN_MASK } from './tile.js'
import { TILE_PATCHES, type Tiling } from './tiling.js'

export function paintTile(floor: Floor, ground: GroundMemory, tiling: Tiling, tile: number): void {
  const cells = believedCells(ground, tiling, tile)
  const box = tiling.boxOf(tile)
  if (floor.shapes === undefined) paintBare(floor, cells, tiling, box)
  else paintUnderShapes(floor, cells, tiling, box)
  if (floor.boundaries.count === 0 && cells.every((value) => value <= TERRAIN_MASK)) return
  for (let row = box.top; row <= box.bottom; row++) {
    for (let column = box.left; column <= box.right; column++) paintSides(floor, ground, tiling, column, row)
  }
}

function believedCells(ground: GroundMemory, tiling: Tiling, tile: number): Uint16Array {
  const { patchSide, tileSide } = tiling
  const isInborn = !ground.tiles.has(tile)
  if (isInborn && ground.inborn.share === 1) return ground.inborn.snapshot.tile(tile).cells
  const cells = new Uint16Array(tileSide * tileSide).fill(OPEN_CELL)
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
function paintBare({ grid }: Floor, cells: Uint16Array, tiling: Tiling, box: CellBox): void {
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
  if (changed.right >= 0) grid.edits.add(changed)
}

function paintUnderShapes({ painted, shapes }: Floor, cells: Uint16Array, tiling: Tiling, box: CellBox): void {
  for (let row = box.top; row <= box.bottom; row++) {
    const idAt = (column: number): number => cells[tiling.offsetOf(column, row)] & TERRAIN_MASK
    for (let column = box.left; column <= box.right; column++) {
      const [first, id] = [column, idAt(column)]
      if (painted.terrain[painted.indexOf(column, row)] === id) continue
      while (column < box.right && idAt(column + 1) === id) column++
      shapes?.fill({ column: first, row }, { column, row }, id)
    }
  }
}

/** A side belongs to two cells, which may have been seen at different times. The later one decides. */
function paintSides(floor: Floor, ground: GroundMemory, tiling: Tiling, column: number, row: number): void {
  const { boundaries, grid, frame } = floor
  const recall = (cell: number): { serial: number; sides: number } => {
    const source = ground.sourceOf(tiling, tiling.patchOfIndex(cell))
    if (source === undefined) return { serial: -Infinity, sides: 0 }
    const value = source.cells[tiling.offsetOf(grid.columnOf(cell), grid.rowOf(cell))]
    return { serial: source.serial, sides: value >> SIDES_SHIFT }
  }
  const cell = grid.indexOf(column, row)
  const own = recall(cell)
  for (let side = 0; side < frame.lattice.sides.length; side++) {
    if (((own.sides | boundaries.closedSidesOf(cell)) & (1 << side)) === 0) continue
    const neighbor = boundaries.neighborOf(cell, side)
    const other = recall(neighbor)
    const isClosed =
      own.serial >= other.serial ? own.sides & (1 << side) : other.sides & (1 << oppositeSide(frame.lattice, side))
    boundaries.set(cell, neighbor, isClosed ? 'wall' : 'open')
  }
}
