import { openDistance } from '../../nav/grid/steps.js'
import { type GridMetric, measure } from '../../nav/search-graph.js'

/** A box, by its least and its greatest x, y and z. Further coordinates are not measured here. */
export interface Extent {
  readonly low: readonly number[]
  readonly high: readonly number[]
}

/** The numbers of a target: its middle, its half sides, and the rest of the way. */
const TARGET_SIZE = 7

/** With more points than this, a distance to each would cost more than it saves, and one box round all stands in. */
const MOST_POINTS = 32

/** A lower bound on the cost that is left: the open way to the best of some targets, plus what follows there. */
export class GoalHeuristic {
  private readonly targets: number[] = []
  /** What a diagonal step saves over two straight ones. */
  private readonly saving: number
  private points = 0
  /** The one target, if it is a square with no more to go from there, which is how most searches aim. Else -1. */
  private onlyX = -1
  private onlyY = -1

  constructor(
    private readonly metric: GridMetric,
    /** The least cost of one unit of distance. */
    readonly rate: number,
  ) {
    this.saving = metric === 'octile' ? 2 - Math.SQRT2 : 0
  }

  get count(): number {
    return this.targets.length / TARGET_SIZE
  }

  add(x: number, y: number, z: number, rest: number): void {
    this.targets.push(x, y, z, 0, 0, 0, rest)
    if (++this.points > MOST_POINTS) this.mergeTargets()
  }

  addBox({ low, high }: Extent, rest: number): void {
    for (let axis = 0; axis < 3; axis++) this.targets.push((low[axis] + high[axis]) / 2)
    for (let axis = 0; axis < 3; axis++) this.targets.push((high[axis] - low[axis]) / 2)
    this.targets.push(rest)
    const isOnlySquare = this.count === 1 && rest === 0 && low[0] === high[0] && low[1] === high[1]
    this.onlyX = isOnlySquare ? low[0] | 0 : -1
    this.onlyY = low[1] | 0
  }

  /** Takes an amount off every estimate. */
  lower(amount: number): void {
    if (amount > 0) this.onlyX = -1
    for (let at = TARGET_SIZE - 1; at < this.targets.length; at += TARGET_SIZE) this.targets[at] -= amount
  }

  /** No estimate within a box is higher. */
  highestIn({ low, high }: Extent): number {
    const [x, y, z] = [0, 1, 2].map((axis) => (high[axis] - low[axis]) / 2)
    return this.estimate(low[0] + x, low[1] + y, low[2] + z) + this.rate * measure(this.metric, x, y, z)
  }

  private mergeTargets(): void {
    const targets = this.targets.splice(0)
    const [low, high] = [
      [Infinity, Infinity, Infinity],
      [-Infinity, -Infinity, -Infinity],
    ]
    let rest = Infinity
    for (let at = 0; at < targets.length; at += TARGET_SIZE) {
      for (let axis = 0; axis < 3; axis++) {
        low[axis] = Math.min(low[axis], targets[at + axis] - targets[at + 3 + axis])
        high[axis] = Math.max(high[axis], targets[at + axis] + targets[at + 3 + axis])
      }
      rest = Math.min(rest, targets[at + 6])
    }
    this.addBox({ low, high }, rest)
  }

  /** `Infinity` if there are no targets. */
  estimate(x: number, y: number, z: number): number {
    const { targets } = this
    let least = Infinity
    for (let at = 0; at < targets.length; at += TARGET_SIZE) {
      const dx = gap(x, targets[at], targets[at + 3])
      const dy = gap(y, targets[at + 1], targets[at + 4])
      const cost = this.rate * measure(this.metric, dx, dy, gap(z, targets[at + 2], targets[at + 5])) + targets[at + 6]
      if (cost < least) least = cost
    }
    return Math.max(0, least)
  }

  /** The same on flat squares. */
  estimateOnSquares(x: number, y: number): number {
    if (this.onlyX < 0) return this.estimate(x, y, 0)
    return this.rate * openDistance(Math.abs(x - this.onlyX), Math.abs(y - this.onlyY), this.saving)
  }
}

/** How far a value lies outside a range. */
function gap(value: number, middle: number, halfWidth: number): number {
  const outside = Math.abs(value - middle) - halfWidth
  return (outside + Math.abs(outside)) / 2
}
