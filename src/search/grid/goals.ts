import type { GridShape } from '../../world/cell-grid.js'
import type { CellBox } from '../../world/edit-log.js'
import { openDistance } from './steps.js'

/** A goal too large to list cell by cell. */
export interface GoalZone {
  /** Default: the whole map. */
  readonly box?: CellBox
  contains(cell: number): boolean
}

/** With more goals than this, an estimate to each would cost more than it saves, and one box round all stands in. */
const MOST_BOXES = 12

/** The cells in which a search on a square grid may end, and an estimate of the way to them that is never too high. */
export class Goals {
  /** Left, top, right and bottom of each box, in coordinates that include the border. */
  private readonly boxes: number[] = []
  private readonly cellSet: ReadonlySet<number> | undefined

  constructor(
    shape: GridShape,
    readonly cells: readonly number[],
    readonly zones: readonly GoalZone[],
    private readonly saving: number,
  ) {
    this.cellSet = cells.length > 1 ? new Set(cells) : undefined
    const merge = cells.length + zones.length > MOST_BOXES
    for (const cell of cells) {
      const y = (cell / shape.stride) | 0
      const x = cell - y * shape.stride
      this.addBox(x, y, x, y, merge)
    }
    for (const { box = shape.wholeBox() } of zones)
      this.addBox(box.left + 1, box.top + 1, box.right + 1, box.bottom + 1, merge)
  }

  has(cell: number): boolean {
    if (this.cellSet === undefined ? this.cells.length > 0 && this.cells[0] === cell : this.cellSet.has(cell))
      return true
    for (const zone of this.zones) if (zone.contains(cell)) return true
    return false
  }

  /** In cells. `x` and `y` include the border. */
  distanceFrom(x: number, y: number): number {
    const { boxes } = this
    let nearest = openDistance(gap(x, boxes[0], boxes[2]), gap(y, boxes[1], boxes[3]), this.saving)
    for (let at = 4; at < boxes.length; at += 4) {
      const distance = openDistance(gap(x, boxes[at], boxes[at + 2]), gap(y, boxes[at + 1], boxes[at + 3]), this.saving)
      if (distance < nearest) nearest = distance
    }
    return nearest
  }

  private addBox(left: number, top: number, right: number, bottom: number, merge: boolean): void {
    const { boxes } = this
    if (!merge || boxes.length === 0) {
      boxes.push(left, top, right, bottom)
      return
    }
    boxes[0] = Math.min(boxes[0], left)
    boxes[1] = Math.min(boxes[1], top)
    boxes[2] = Math.max(boxes[2], right)
    boxes[3] = Math.max(boxes[3], bottom)
  }
}

/** How far a value lies outside a range. It has no branch, since a search would mispredict it. */
function gap(value: number, low: number, high: number): number {
  const below = low - value
  const above = value - high
  return (below & ~(below >> 31)) + (above & ~(above >> 31))
}
