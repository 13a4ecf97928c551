import { IntList } from '../../base/arrays.js'
import { lowestBit } from '../../base/bits.js'
import { rootOf, unite } from '../../base/disjoint-sets.js'
import { boundsOfBoth } from '../../geometry/bounds.js'
import type { CellBox, GridShape } from '../../world/cell-grid.js'
import { IRREGULAR } from './cell-flags.js'

/** In cells: how far round an edit a repair looks for a way past a new wall. */
const REPAIR_MARGIN = 6
/** Past this many boxes, labeling afresh costs less than sorting them out. */
const MOST_REPAIRS = 256

/** What is labeled: a `WalkableGrid`. */
interface JoinedCells {
  readonly grid: GridShape
  readonly cells: Uint8Array
  readonly floor: { readonly hasSquareCells: boolean }
  fits(cell: number): boolean
  offsetsFrom(cell: number): Int32Array
  joinsOf(cell: number): number
}

/**
 * The parts of a floor that steps join both ways, so that a goal in another part is refused at once. They are labeled
 * only when a query needs them, since most queries find their goal.
 *
 * Labels are joined by union-find, which makes opening a cell cheap. Closing one may split a part, and only a flood
 * could tell. If a look round the edit cannot rule that out, the labels are in doubt: different labels still prove that
 * there is no route, and the floor is labeled afresh only when a query needs the converse.
 */
export class Components {
  /** Rises whenever a label may have changed. */
  version = 0
  state: 'unlabeled' | 'in-doubt' | 'exact' = 'unlabeled'
  private labels = new Int32Array(0)
  readonly #parents = new IntList()

  constructor(private readonly source: JoinedCells) {}

  /** Once labeled: the part of a cell that fits, or 0 for any other. */
  of(cell: number): number {
    return rootOf(this.#parents.items, this.labels[cell])
  }

  /** Makes the labels exact. */
  settle(): void {
    if (this.state === 'exact') return
    const { source } = this
    if (this.labels.length === 0) this.labels = new Int32Array(source.grid.length)
    const { labels } = this
    const { cells, floor, grid } = source
    const { hasSquareCells } = floor
    this.#parents.length = 0
    this.#newLabel()
    source.grid.forEachRow(source.grid.wholeBox(), (first, end) => {
      for (let cell = first, label = 0, above = 0; cell < end; cell++) {
        if (!hasSquareCells || cells[cell] & IRREGULAR) label = this.#labelOfOdd(cell)
        else if (cells[cell] === 0) label = 0
        else if (label === 0 || labels[cell - grid.stride] !== above)
          label = this.#join(label, labels[cell - grid.stride]) || this.#newLabel()
        above = cells[cell] & IRREGULAR ? -1 : labels[cell - grid.stride]
        labels[cell] = label
      }
    })
    this.state = 'exact'
    this.version++
  }

  /** Takes the boxes in which cells or steps have changed, or `undefined` if any may have. */
  repair(boxes: readonly CellBox[] | undefined): void {
    if (this.state === 'unlabeled' || boxes?.length === 0) return
    const { grid } = this.source
    this.version++
    const apart = boxes !== undefined && boxes.length <= MOST_REPAIRS ? mergeNear(boxes, 2 * REPAIR_MARGIN) : undefined
    const area = apart?.reduce((sum, box) => sum + (box.right - box.left + 1) * (box.bottom - box.top + 1), 0) ?? 0
    // Repairs only ever add labels; labeling afresh takes the unused ones back.
    if (apart === undefined || 4 * area > grid.layerStride || this.#parents.length > grid.length)
      this.state = 'unlabeled'
    else for (const box of apart) this.#repairBox(box)
  }

  /** Joins a cell whose steps must be listed to those before it. */
  #labelOfOdd(cell: number): number {
    const { source } = this
    if (!source.fits(cell)) return 0
    const offsets = source.offsetsFrom(cell)
    let label = 0
    for (let moves = source.joinsOf(cell); moves !== 0; moves &= moves - 1) {
      const offset = offsets[lowestBit(moves)]
      if (offset < 0) label = this.#join(label, this.labels[cell + offset])
    }
    return label || this.#newLabel()
  }

  #repairBox(box: CellBox): void {
    const { source, labels } = this
    const { grid } = source
    const unseen = new Set<number>()
    const window = new Set<number>()
    grid.forEachRow(grid.widen(box, REPAIR_MARGIN), (first, end) => {
      for (let cell = first; cell < end; cell++) {
        if (source.fits(cell)) unseen.add(cell)
        else labels[cell] = 0
        window.add(cell)
      }
    })
    const leavingPieces: number[] = []
    grid.forEachRow(grid.widen(box, 1), (first, end) => {
      for (let seed = first; seed < end; seed++) {
        if (!unseen.delete(seed)) continue
        const piece = [seed]
        let leavesWindow = false
        for (const cell of piece) {
          const offsets = source.offsetsFrom(cell)
          for (let moves = source.joinsOf(cell); moves !== 0; moves &= moves - 1) {
            const next = cell + offsets[lowestBit(moves)]
            if (unseen.delete(next)) piece.push(next)
            else leavesWindow ||= !window.has(next) && source.fits(next)
          }
        }
        const label =
          (leavesWindow && piece.reduce((joint, cell) => this.#join(joint, labels[cell]), 0)) || this.#newLabel()
        for (const cell of piece) labels[cell] = label
        if (leavesWindow) leavingPieces.push(label)
      }
    })
    const roots = new Set(leavingPieces.map((label) => rootOf(this.#parents.items, label)))
    if (roots.size < leavingPieces.length) this.state = 'in-doubt'
  }

  #newLabel(): number {
    this.#parents.push(this.#parents.length)
    return this.#parents.length - 1
  }

  /** Joins two labels, either of which may be 0 for none, and returns the joint one. */
  #join(a: number, b: number): number {
    if (a === 0 || b === 0 || a === b) return a | b
    unite(this.#parents.items, a, b)
    return rootOf(this.#parents.items, a)
  }
}

/** Merges boxes until none are within `gap` of each other. Edits that close together can cut what none does alone. */
function mergeNear(boxes: readonly CellBox[], gap: number): CellBox[] {
  const apart: CellBox[] = []
  for (let box of boxes) {
    for (let at = 0; at < apart.length; at++) {
      const { left, top, right, bottom } = apart[at]
      if (Math.max(left - box.right, box.left - right, top - box.bottom, box.top - bottom) > gap) continue
      box = boundsOfBoth(box, apart.splice(at, 1)[0])
      at = -1
    }
    apart.push(box)
  }
  return apart
}
