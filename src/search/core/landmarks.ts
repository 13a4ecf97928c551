/**
 * Landmarks (Goldberg and Harrelson, 2005): with the cost from a few far nodes to every node known, the triangle
 * inequality gives an estimate that knows about walls, links and costly ground, and is never too high.
 */

export const MOST_LANDMARKS = 16

/** The share of the largest cost that rounding two costs to 32 bits can add to their difference. */
const ROUNDING = 1 / (1 << 22)

/** Gives the cost from one node to each, or `Infinity`, where every step can be taken both ways. */
export type LandmarkFlood = (from: number) => ArrayLike<number>

export class Landmarks {
  /** Each node's costs lie side by side. They are NaN for a node that no bound is known for. */
  readonly costs: Float32Array | Float64Array
  /** The most that rounding has done to a bound. */
  slack = 0

  constructor(
    nodeCount: number,
    readonly count: number,
    /** 64 bits take twice the memory, and let a search cut off ties. */
    bits: 32 | 64,
  ) {
    this.costs = new (bits === 32 ? Float32Array : Float64Array)(nodeCount * count).fill(Number.NaN)
  }
}

/** Places each landmark as far as possible from those before it, among the nodes of one connected part. */
export function placeLandmarks(landmarks: Landmarks, part: ArrayLike<number>, flood: LandmarkFlood): void {
  const { costs, count } = landmarks
  const toNearest = new Float64Array(part.length)
  // The first flood only finds a far node.
  for (let landmark = -1, next = part[0]; landmark < count; landmark++) {
    const costTo = flood(next)
    let farthest = -1
    let largest = 0
    for (let at = 0; at < part.length; at++) {
      const cost = costTo[part[at]]
      if (landmark >= 0) costs[part[at] * count + landmark] = cost
      if (cost > largest) largest = cost
      if (landmark <= 0 || cost < toNearest[at]) toNearest[at] = cost
      if (toNearest[at] <= farthest) continue
      farthest = toNearest[at]
      next = part[at]
    }
    if (costs instanceof Float32Array) landmarks.slack = Math.max(landmarks.slack, largest * ROUNDING)
  }
}

/** What the landmarks tell one search about the way from a node to its goals. */
export class LandmarkBounds {
  /** Bound 2i is its offset less the cost from landmark i, and bound 2i + 1 is its offset plus that cost. */
  private readonly offsets: number[] = []
  /** For each bound in use: its landmark, its sign and its offset. */
  private readonly used: number[] = []

  constructor(private readonly landmarks: Landmarks) {
    for (let bound = 0; bound < 2 * landmarks.count; bound++) this.offsets.push(Infinity)
  }

  /** Takes in a node from which the rest of the way costs at least `rest`. */
  addExit(node: number, rest: number): void {
    const { count, costs } = this.landmarks
    for (let at = 0; at < count; at++) this.addRange(at, costs[node * count + at], costs[node * count + at], rest)
  }

  /** The same for some nodes, given the range of their costs from one landmark. */
  addRange(landmark: number, lowest: number, highest: number, rest: number): void {
    const { offsets } = this
    if (rest + lowest < offsets[2 * landmark]) offsets[2 * landmark] = rest + lowest
    if (rest - highest < offsets[2 * landmark + 1]) offsets[2 * landmark + 1] = rest - highest
  }

  /** Once all exits are in, picks the bounds that are highest at a node. More cost more time than they save. */
  choose(node: number, most: number): this {
    const { count, costs, slack } = this.landmarks
    const values = this.offsets.map(
      (offset, bound) => offset + (2 * (bound & 1) - 1) * (costs[node * count + (bound >> 1)] || 0),
    )
    for (let left = Math.min(most, values.length); left > 0; left--) {
      let best = 0
      for (let bound = 1; bound < values.length; bound++) if (values[bound] > values[best]) best = bound
      this.used.push(best >> 1, 2 * (best & 1) - 1, this.offsets[best] - slack)
      values[best] = -Infinity
    }
    return this
  }

  /** The highest of `estimate` and the chosen bounds. */
  raise(estimate: number, node: number): number {
    const { used } = this
    const { count, costs } = this.landmarks
    let highest = estimate
    for (let at = 0; at < used.length; at += 3) {
      const value = used[at + 2] + used[at + 1] * costs[node * count + (used[at] | 0)]
      if (value > highest) highest = value
    }
    return highest
  }
}
