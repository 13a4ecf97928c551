import { grown, IntList } from '../../base/arrays.js'
import { directionBetween, NO_DIRECTION, type StepRule } from '../../nav/grid/steps.js'
import type { Hierarchy } from '../hierarchy/hierarchy.js'
import { bendOfOpenWay } from './open-way.js'

/** The most corners that are kept, at 4 bytes each. The arcs that come later are unpacked when they are used. */
const MOST_CORNERS = 1 << 20

/** The cells at which each arc of a hierarchy of subgoals turns, so that a query copies its route in a few pieces. */
export class ArcCorners {
  /** Arc `a` has the corners from `starts[a]` to `starts[a + 1]`, both its ends included, its keeper's end first. */
  private readonly starts = new IntList()
  private readonly corners = new IntList()

  constructor(
    private readonly hierarchy: Hierarchy,
    private readonly subgoalCells: Int32Array,
    private readonly stride: number,
    rule: StepRule,
  ) {
    const { starts, corners } = this
    const { parts } = hierarchy
    const joined = new IntList()
    starts.push(0)
    // A shortcut's two parts come before it.
    for (let arc = 0; arc < hierarchy.others.length && corners.length < MOST_CORNERS; arc++) {
      joined.length = 0
      if (parts[2 * arc] < 0) {
        const [from, to] = [subgoalCells[~parts[2 * arc]], subgoalCells[~parts[2 * arc + 1]]]
        for (const cell of [from, bendOfOpenWay(stride, rule, from, to), to]) joined.push(cell)
      } else {
        this.copy(2 * parts[2 * arc], joined)
        this.copy(2 * parts[2 * arc + 1] + 1, joined)
      }
      this.keepTurns(joined)
      starts.push(corners.length)
    }
  }

  /** Appends waypoints for a stack of steps, the next on top, and empties the stack. */
  unpack(steps: IntList, waypoints: IntList): void {
    const { parts } = this.hierarchy
    while (steps.length > 0) {
      const step = steps.pop()
      if (step >> 1 < this.starts.length - 1) this.copy(step, waypoints)
      else if (parts[step] < 0) waypoints.push(this.subgoalCells[~parts[step]])
      else {
        steps.push(2 * parts[step] + 1)
        steps.push(2 * parts[step ^ 1])
      }
    }
  }

  /** Appends an arc's corners in the direction of a step. The first replaces the list's last, which is the same cell. */
  private copy(step: number, list: IntList): void {
    const { items: corners } = this.corners
    const first = this.starts.items[step >> 1]
    const count = this.starts.items[(step >> 1) + 1] - first
    const offset = Math.max(0, list.length - 1)
    if (offset + count > list.items.length) list.items = grown(list.items, offset + count)
    const { items } = list
    const direction = 2 * (step & 1) - 1
    const from = first + (~step & 1) * (count - 1)
    for (let at = 0; at < count; at++) items[offset + at] = corners[from + at * direction]
    list.length = offset + count
  }

  private keepTurns({ items, length }: IntList): void {
    const { corners, stride } = this
    let heading = NO_DIRECTION
    for (let at = 0; at + 1 < length; at++) {
      const next = directionBetween(stride, items[at], items[at + 1])
      if (next === NO_DIRECTION || next === heading) continue
      corners.push(items[at])
      heading = next
    }
    corners.push(items[length - 1])
  }
}
