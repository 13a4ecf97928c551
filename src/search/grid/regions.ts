import { IntList } from '../../base/arrays.js'
import { rootOf } from '../../base/disjoint-sets.js'
import type { GridShape } from '../../world/cell-grid.js'
import type { CellBox } from '../../world/edit-log.js'
import { CLEAR_SOUTH_EAST, CLEAR_SOUTH_WEST } from './cell-flags.js'

/** In cells: how far round an edit a repair looks for a way past a new wall. */
export const REPAIR_MARGIN = 6

/**
 * The connected parts of a grid, so that a goal in another part is refused at once.
 *
 * Labels are joined by union-find, which makes opening a cell cheap. Closing one may split a part, and only a flood
 * could tell. If a look round the edit cannot rule that out, the labels are in doubt: different labels still prove that
 * there is no route, and the map is labeled afresh only when a query needs the converse.
 */
export class Regions {
  private readonly labels: Int32Array
  private readonly parents = new IntList()
  private inDoubt = false

  constructor(
    private readonly shape: GridShape,
    private readonly cells: Uint8Array,
  ) {
    this.labels = new Int32Array(shape.length)
    this.labelAll()
  }

  /** The part of an open cell, or 0 for a closed one. */
  regionOf(cell: number): number {
    return rootOf(this.parents.items, this.labels[cell])
  }

  /** Makes the labels exact, and says whether they were in doubt. */
  settle(): boolean {
    if (!this.inDoubt) return false
    this.labelAll()
    return true
  }

  /** Call this after each box of cells has changed, before the next one does. */
  repair(box: CellBox): void {
    const { shape, cells, labels } = this
    const touched = shape.widen(box, 1)
    const window = shape.widen(box, REPAIR_MARGIN)
    const seen = new Uint8Array((window.right - window.left + 1) * (window.bottom - window.top + 1))
    const piece = new IntList()
    const leavingPieces: number[] = []
    for (let row = touched.top; row <= touched.bottom; row++) {
      for (let cell = shape.indexOf(touched.left, row); cell <= shape.indexOf(touched.right, row); cell++) {
        if (cells[cell] === 0) {
          labels[cell] = 0
          continue
        }
        const leavesWindow = this.collectPiece(cell, window, seen, piece)
        if (piece.length === 0) continue
        const label = (leavesWindow && this.joinLabelsOf(piece)) || this.newLabel()
        for (let at = 0; at < piece.length; at++) labels[piece.items[at]] = label
        if (leavesWindow) leavingPieces.push(label)
      }
    }
    const roots = new Set(leavingPieces.map((label) => rootOf(this.parents.items, label)))
    if (roots.size < leavingPieces.length) this.inDoubt = true
    // Repairs only ever add labels; labeling afresh takes the unused ones back.
    if (this.parents.length > 2 * shape.length) this.labelAll()
  }

  /** Floods the unseen cells that connect to `first` inside the window, and says whether the piece goes on outside. */
  private collectPiece(first: number, window: CellBox, seen: Uint8Array, piece: IntList): boolean {
    const { shape, cells } = this
    const { stride } = shape
    const width = window.right - window.left + 1
    let leavesWindow = false
    const visit = (cell: number): void => {
      if (cells[cell] === 0) return
      const column = shape.columnOf(cell) - window.left
      const place = (shape.rowOf(cell) - window.top) * width + column
      if (column < 0 || column >= width || place < 0 || place >= seen.length) leavesWindow = true
      else if (seen[place] === 0) {
        seen[place] = 1
        piece.push(cell)
      }
    }
    piece.length = 0
    visit(first)
    for (let at = 0; at < piece.length; at++) {
      const cell = piece.items[at]
      visit(cell - 1)
      visit(cell + 1)
      visit(cell - stride)
      visit(cell + stride)
      if (cells[cell] & CLEAR_SOUTH_EAST) visit(cell + stride + 1)
      if (cells[cell] & CLEAR_SOUTH_WEST) visit(cell + stride - 1)
      if (cells[cell - stride - 1] & CLEAR_SOUTH_EAST) visit(cell - stride - 1)
      if (cells[cell - stride + 1] & CLEAR_SOUTH_WEST) visit(cell - stride + 1)
    }
    return leavesWindow
  }

  private joinLabelsOf(piece: IntList): number {
    let label = 0
    for (let at = 0; at < piece.length; at++) label = this.join(label, this.labels[piece.items[at]])
    return label
  }

  /** Labels run by run, joining each run to those that it touches in the row above. */
  private labelAll(): void {
    const { cells, labels } = this
    const { stride } = this.shape
    this.parents.length = 0
    this.newLabel()
    this.inDoubt = false
    for (let cell = stride, end = cells.length - stride; cell < end; cell++) {
      if (cells[cell] !== 0) {
        const first = cell
        let label = cells[cell - stride - 1] & CLEAR_SOUTH_EAST ? labels[cell - stride - 1] : 0
        for (let previous = 0; cells[cell] !== 0; cell++) {
          const above = labels[cell - stride]
          if (above !== previous) label = this.join(label, above)
          previous = above
        }
        if (cells[cell - stride] & CLEAR_SOUTH_WEST) label = this.join(label, labels[cell - stride])
        label ||= this.newLabel()
        for (let member = first; member < cell; member++) labels[member] = label
      }
      labels[cell] = 0
    }
  }

  private newLabel(): number {
    this.parents.push(this.parents.length)
    return this.parents.length - 1
  }

  /** Joins two labels, either of which may be 0 for none, and returns the joint one. */
  private join(a: number, b: number): number {
    if (a === 0 || b === 0 || a === b) return a | b
    const rootA = rootOf(this.parents.items, a)
    const rootB = rootOf(this.parents.items, b)
    const root = Math.min(rootA, rootB)
    this.parents.items[Math.max(rootA, rootB)] = root
    return root
  }
}
