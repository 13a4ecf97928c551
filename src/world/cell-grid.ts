import { boundsHold, boundsOf } from '../geometry/bounds.js'
/** A rectangle of cells, all four sides included. In voxels, it reaches through all layers. */
export interface CellBox {
  left: number
  top: number
  right: number
  bottom: number
}

/** A cell of a grid. Row 0 is on top. It has a `layer` in a voxel world, and a `floor` in a world of several. */
export interface Cell {
  /** From 0, on the left. */
  column: number
  /** From 0, on top. */
  row: number
  /** From 0, only in a voxel world. */
  layer?: number
  /** The floor's name, in a world of several. */
  floor?: string
}

/**
 * The layout that every per-cell array shares: row by row, with a border one cell wide, so that a neighbor's index is
 * a fixed offset and no search checks bounds. Voxels lie layer by layer, between two layers of border. The methods that
 * take a column and a row are for flat grids.
 */
export class GridShape {
  /** The index distance between a cell and the one below it, and between two layers. */
  readonly stride: number
  readonly layerStride: number
  /** The length of a per-cell array, border included. */
  readonly length: number

  constructor(
    readonly columns: number,
    readonly rows: number,
    /** 0 for a flat grid. */
    readonly layers = 0,
  ) {
    this.stride = columns + 2
    this.layerStride = this.stride * (rows + 2)
    this.length = this.layerStride * (layers > 0 ? layers + 2 : 1)
  }

  /** The index of a cell, or -1 off the map. */
  indexOfCell({ column, row, layer = 0 }: Cell): number {
    if (!this.contains(column, row)) return -1
    if (this.layers === 0) return this.indexOf(column, row)
    return layer >= 0 && layer < this.layers ? (layer + 1) * this.layerStride + this.indexOf(column, row) : -1
  }

  cellOf(index: number): Cell {
    const column = this.columnOf(index)
    if (this.layers === 0) return { column, row: this.rowOf(index) }
    return { column, row: this.rowOf(index % this.layerStride), layer: ((index / this.layerStride) | 0) - 1 }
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

  /** The box between two corners, cut to the grid. */
  boxBetween(corner: Cell, opposite: Cell): CellBox {
    return this.widen(boundsOf([corner.column, corner.row, opposite.column, opposite.row]), 0)
  }

  /** The box of one cell, with a margin. */
  boxAround(index: number, margin: number): CellBox {
    const { column, row } = this.cellOf(index)
    return this.widen({ left: column, top: row, right: column, bottom: row }, margin)
  }

  /** Those of some cells that lie in a box. */
  cellsIn(box: CellBox, among: Pick<ReadonlySet<number>, 'size' | 'has'> & { keys(): Iterable<number> }): number[] {
    if (among.size === 0) return []
    const area = (box.right - box.left + 1) * (box.bottom - box.top + 1) * Math.max(1, this.layers)
    if (among.size < area) {
      return [...among.keys()].filter((cell) => {
        const { column, row } = this.cellOf(cell)
        return boundsHold(box, column, row)
      })
    }
    const cells: number[] = []
    this.forEachRow(box, (first, end) => {
      for (let cell = first; cell < end; cell++) if (among.has(cell)) cells.push(cell)
    })
    return cells
  }

  /** Visits the rows of a box, each as the index of its first cell and that after its last. */
  forEachRow({ left, top, right, bottom }: CellBox, visit: (first: number, end: number) => void): void {
    for (let layer = Math.min(1, this.layers); layer <= this.layers; layer++) {
      for (let row = top; row <= bottom; row++) {
        const first = layer * this.layerStride + this.indexOf(left, row)
        visit(first, first + right - left + 1)
      }
    }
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

/** The terrain id of every cell. */
export class CellGrid extends GridShape {
  /** One allocation for both arrays, which matters on a small map. */
  private readonly memory = new ArrayBuffer(((this.length + 3) & ~3) + 4 * 256)
  readonly terrain = new Uint8Array(this.memory, 0, this.length)
  /** How many cells hold each terrain. It tells a search whether costs vary. */
  readonly counts = new Int32Array(this.memory, this.memory.byteLength - 4 * 256)

  /** Call this once, after writing the first cells straight into `terrain`. */
  countTerrains(): void {
    const { terrain, counts } = this
    for (let index = 0; index < terrain.length; index++) counts[terrain[index]]++
  }

  /** Paints the block of cells between two corners, cut to the grid, and returns how many cells changed. */
  fill(corner: Cell, opposite: Cell, id: number): number {
    const box = this.boxBetween(corner, opposite)
    if (box.left > box.right || box.top > box.bottom) return 0
    const lastLayer = Math.min(Math.max(1, this.layers) - 1, Math.max(corner.layer ?? 0, opposite.layer ?? 0))
    let changed = 0
    for (let layer = Math.max(0, Math.min(corner.layer ?? 0, opposite.layer ?? 0)); layer <= lastLayer; layer++) {
      for (let row = box.top; row <= box.bottom; row++) {
        const first = this.indexOfCell({ column: box.left, row, layer })
        for (let index = first; index <= first + box.right - box.left; index++) if (this.paint(index, id)) changed++
      }
    }
    return changed
  }

  /** Says whether that changed the cell. */
  paint(index: number, id: number): boolean {
    const { terrain, counts } = this
    if (terrain[index] === id) return false
    counts[terrain[index]]--
    counts[id]++
    terrain[index] = id
    return true
  }
}
