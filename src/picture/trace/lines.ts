import { square, squaredHypot } from '../../base/math.js'
import { orient } from '../../geometry/orient.js'

/** The squared distance from (x, y) to the line from a to b, for loops that have no point objects. */
export function squaredGap(x: number, y: number, ax: number, ay: number, bx: number, by: number): number {
  const dx = bx - ax
  const dy = by - ay
  const along = (x - ax) * dx + (y - ay) * dy
  if (along <= 0) return squaredHypot(x - ax, y - ay)
  const squaredLength = dx * dx + dy * dy
  if (along >= squaredLength) return squaredHypot(x - bx, y - by)
  return square((x - ax) * dy - (y - ay) * dx) / squaredLength
}

/** A line that is proposed, to be held against those that are there. */
export class NewLine {
  ax = 0
  ay = 0
  bx = 0
  by = 0
  private readonly squaredLeast: number

  /** @param gap The least distance between a corner and a line that does not end in it. */
  constructor(readonly gap: number) {
    this.squaredLeast = gap * gap
  }

  set(ax: number, ay: number, bx: number, by: number): void {
    this.ax = ax
    this.ay = ay
    this.bx = bx
    this.by = by
  }

  get isTooShort(): boolean {
    return squaredHypot(this.bx - this.ax, this.by - this.ay) < this.squaredLeast
  }

  /**
   * Whether it crosses the line from c to d, or narrows the room beside it to less than the gap. Its start has been
   * checked before, and so has its end if `isEndOld`.
   */
  clashes(cx: number, cy: number, dx: number, dy: number, isEndOld: boolean): boolean {
    const { ax, ay, bx, by, gap } = this
    if (Math.min(cx, dx) > Math.max(ax, bx) + gap || Math.max(cx, dx) < Math.min(ax, bx) - gap) return false
    if (Math.min(cy, dy) > Math.max(ay, by) + gap || Math.max(cy, dy) < Math.min(ay, by) - gap) return false
    if (cx === bx && cy === by && dx === ax && dy === ay) return true
    if (cx === ax && cy === ay && dx === bx && dy === by) return true
    if (!isEndOld && squaredGap(bx, by, cx, cy, dx, dy) < this.squaredLeast) return true
    if (this.grazes(cx, cy) || this.grazes(dx, dy)) return true
    return (
      orient(ax, ay, bx, by, cx, cy) * orient(ax, ay, bx, by, dx, dy) < 0 &&
      orient(cx, cy, dx, dy, ax, ay) * orient(cx, cy, dx, dy, bx, by) < 0
    )
  }

  /** Whether a point lies beside the line, not beyond an end, and nearer than the gap. */
  private grazes(x: number, y: number): boolean {
    const { ax, ay, bx, by } = this
    const dx = bx - ax
    const dy = by - ay
    if ((x - ax) * dx + (y - ay) * dy <= 0 || (x - bx) * dx + (y - by) * dy >= 0) return false
    return square((x - ax) * dy - (y - ay) * dx) < this.squaredLeast * (dx * dx + dy * dy)
  }
}
