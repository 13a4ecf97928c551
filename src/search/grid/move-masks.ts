import type { CellBox } from '../../world/edit-log.js'
import { CLEAR_SOUTH_EAST, CLEAR_SOUTH_WEST } from './cell-flags.js'
import { ORTHOGONAL, passableDirections, type StepRule, stepOffsets } from './steps.js'
import type { WalkableGrid } from './walkable-grid.js'

/** Set if the cell and its eight neighbors are open and of one terrain. */
export const PLAIN = 0x100
const KNOWN = 0x200

/** For each cell, the directions in which a unit can step, one bit each. A cell is worked out when first asked for. */
export class MoveMasks {
  readonly offsets: Int32Array
  private readonly masks: Uint16Array

  constructor(
    readonly room: WalkableGrid,
    readonly rule: StepRule,
  ) {
    this.offsets = stepOffsets(room.grid.stride)
    this.masks = new Uint16Array(room.grid.length)
  }

  /** The mask of an open cell. */
  at(cell: number): number {
    return this.masks[cell] || this.workOut(cell)
  }

  repair(box: CellBox): void {
    const { grid } = this.room
    const { left, top, right, bottom } = grid.widen(box, 2)
    for (let row = top; row <= bottom; row++) this.masks.fill(0, grid.indexOf(left, row), grid.indexOf(right, row) + 1)
  }

  private workOut(cell: number): number {
    const { offsets } = this
    const { cells, grid } = this.room
    let open = 0
    let terrainChange = 0
    for (let direction = 0; direction < 8; direction++) {
      const neighbor = cell + offsets[direction]
      open |= (cells[neighbor] & 1) << direction
      terrainChange |= grid.terrain[neighbor] ^ grid.terrain[cell]
    }
    const hasOwnDiagonals = this.room.body.radius > 0 && this.rule !== ORTHOGONAL
    const directions = hasOwnDiagonals
      ? open & (0b01010101 | this.clearDiagonals(cell))
      : passableDirections(this.rule, open)
    const mask = KNOWN | directions | (open === 0xff && terrainChange === 0 ? PLAIN : 0)
    this.masks[cell] = mask
    return mask
  }

  private clearDiagonals(cell: number): number {
    const { cells, grid } = this.room
    return (
      (cells[cell - grid.stride + 1] & CLEAR_SOUTH_WEST ? 1 << 1 : 0) |
      (cells[cell] & CLEAR_SOUTH_EAST ? 1 << 3 : 0) |
      (cells[cell] & CLEAR_SOUTH_WEST ? 1 << 5 : 0) |
      (cells[cell - grid.stride - 1] & CLEAR_SOUTH_EAST ? 1 << 7 : 0)
    )
  }
}
