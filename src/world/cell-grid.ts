import { type CellBox, EditLog } from './edit-log.js'

/**
 * The layout that every per-cell array shares: row by row, with a border one cell wide, so that a neighbor's index is
 * a fixed offset and no search checks bounds.
 */
export class GridShape {
  /** The index distance between a cell and the one below it. */
  readonly stride: number
  /** The length of a per-cell array, border included. */
  readonly length: number

  constructor(
    readonly columns: number,
    readonly rows: number,
  ) {
    this.stride = columns + 2
    this.length = this.stride * (rows + 2)
  }

  indexOf(column: number, row: number): number {
    return (row + 1) * this.stride + column + 1
  }

  columnOf(index: number): number {
    return (index % this.stride) - 1
  }

  rowOf(index: number): number {
    return ((index / this.stride) | 0) - 1
  }

  contains(column: number, row: number): boolean {
    return column >= 0 && row >= 0 && column < this.columns && row < this.rows
  }

  wholeBox(): CellBox {
    return { left: 0, top: 0, right: this.columns - 1, bottom: this.rows - 1 }
  }

  /** The box with a margin added, cut to the grid. */
  widen(box: CellBox, margin: number): CellBox {
    return {
      left: Math.max(0, box.left - margin),
      top: Math.max(0, box.top - margin),
      right: Math.min(this.columns - 1, box.right + margin),
      bottom: Math.min(this.rows - 1, box.bottom + margin),
    }
  }
}

/** The terrain id of every cell, with the log of its edits. */
export class CellGrid extends GridShape {
  readonly terrain = new Uint8Array(this.length)
  /** How many cells hold each terrain. It tells a search whether costs vary. */
  readonly counts = new Int32Array(256)
  readonly edits = new EditLog(this.columns * this.rows)

  /** Call this once, after writing the first cells straight into `terrain`. */
  countTerrains(): void {
    const { terrain, counts } = this
    for (let index = 0; index < terrain.length; index++) counts[terrain[index]]++
  }

  /** Paints a box that lies in the grid, and returns how many cells changed. */
  fill(box: CellBox, id: number): number {
    const { terrain, counts } = this
    let changed = 0
    for (let row = box.top; row <= box.bottom; row++) {
      const last = this.indexOf(box.right, row)
      for (let index = this.indexOf(box.left, row); index <= last; index++) {
        if (terrain[index] === id) continue
        counts[terrain[index]]--
        terrain[index] = id
        changed++
      }
    }
    counts[id] += changed
    if (changed > 0) this.edits.add(box)
    return changed
  }
}
