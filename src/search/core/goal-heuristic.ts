import { openDistance } from '../../nav/grid/steps.js'
import { type GridMetric, measure } from '../../nav/search-graph.js'

/** A box, by its least and its greatest x, y and z. Further coordinates are not measured here. */
export class Extent {
  readonly low: number[] = [Infinity, Infinity, Infinity]
  readonly high: number[] = [-Infinity, -Infinity, -Infinity]

  addPoint(x: number, y: number, z: number): this {
    this.stretch(0, x, x)
    this.stretch(1, y, y)
    this.stretch(2, z, z)
    return this
  }

  /** NaN stretches nothing. */
  protected stretch(axis: number, low: number, high: number): void {
    if (axis === this.low.length) {
      this.low.push(Infinity)
      this.high.push(-Infinity)
    }
    if (low < this.low[axis]) this.low[axis] = low
    if (high > this.high[axis]) this.high[axis] = high
  }
}

/** The numbers of a target: its middle, its half sides, and the rest of the way. */
const TARGET_SIZE = 7

/** With more points than this, a distance to each would cost more than it saves, and one box round all stands in. */
const MOST_POINTS = 32

/** A lower bound on the cost that is left: the open way to the best of some targets, plus what follows there. */
export class GoalHeuristic {
  protected readonly targets: number[] = []
  /** What a diagonal step saves over two straight ones. */
  private readonly saving: number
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

/** The same for targets that are points. It takes no boxes beside them. */
export class PointHeuristic extends GoalHeuristic {
  /** Once the points are too many: the box round them, and the least that follows any. */
  private merged: { box: Extent; rest: number } | undefined = undefined

  add(x: number, y: number, z: number, rest: number): void {
    const { targets } = this
    if (this.merged !== undefined) targets.length = 0
    targets.push(x, y, z, 0, 0, 0, rest)
    if (this.merged === undefined && this.count <= MOST_POINTS) return
    this.merged ??= { box: new Extent(), rest }
    while (targets.length > 0) {
      const target = targets.splice(-TARGET_SIZE)
      this.merged.box.addPoint(target[0], target[1], target[2])
      this.merged.rest = Math.min(this.merged.rest, target[6])
    }
    this.addBox(this.merged.box, this.merged.rest)
  }
}
