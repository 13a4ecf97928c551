/** A rectangle of cells, all four sides included. */
export interface CellBox {
  left: number
  top: number
  right: number
  bottom: number
}

/** The log keeps one edit for this many cells. Past that, building afresh costs less than replaying. */
const CELLS_PER_KEPT_EDIT = 64
const FEWEST_KEPT_EDITS = 64

/** The latest edits of a grid, from which derived data repairs itself when it is next used. */
export class EditLog {
  /** The number of edits so far. */
  version = 0
  private boxes: CellBox[] = []
  private readonly kept: number

  constructor(private readonly cellCount: number) {
    this.kept = Math.max(FEWEST_KEPT_EDITS, Math.ceil(cellCount / CELLS_PER_KEPT_EDIT))
  }

  add(box: CellBox): void {
    if (this.boxes.length >= 2 * this.kept) this.boxes = this.boxes.slice(this.kept)
    this.boxes.push(box)
    this.version++
  }

  /**
   * The edits made after a version, or `undefined` if building afresh is the cheaper way to catch up.
   * `margin` is how many cells round an edit its repair must visit.
   */
  since(version: number, margin: number): CellBox[] | undefined {
    const missed = this.version - version
    if (missed > this.boxes.length) return undefined
    const boxes = this.boxes.slice(this.boxes.length - missed)
    let area = 0
    for (const box of boxes) area += (box.right - box.left + 1 + 2 * margin) * (box.bottom - box.top + 1 + 2 * margin)
    return missed === 1 || area <= Math.max(this.cellCount, FEWEST_KEPT_EDITS ** 2) ? boxes : undefined
  }
}
