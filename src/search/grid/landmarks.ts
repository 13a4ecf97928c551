/**
 * Landmarks (Goldberg and Harrelson, 2005): with the cost from a few far cells to every cell known, the triangle
 * inequality gives A* an estimate that knows about walls and costly ground, and is never too high.
 */

export const LANDMARK_COUNT = 8

/** The share of the largest cost that rounding two costs to 32 bits can add to their difference. */
const ROUNDING = 2 ** -22

/** Runs a full search from a cell, and hands the cost to each cell to `read` (`Infinity` where it does not come). */
export type LandmarkFlood = (from: number, read: (costTo: (cell: number) => number) => void) => void

/** Places each landmark as far as possible from those before it, in the part of the map that holds `seed`. */
export function placeLandmarks(cellCount: number, seed: number, flood: LandmarkFlood): Landmarks {
  const costs = new Float32Array(cellCount * LANDMARK_COUNT)
  let largest = 0
  const toNearestLandmark = new Float32Array(cellCount)
  let next = seed
  for (let landmark = -1; landmark < LANDMARK_COUNT; landmark++) {
    flood(next, (costTo) => {
      let farthest = -1
      for (let cell = 0; cell < cellCount; cell++) {
        const cost = costTo(cell)
        if (cost === Infinity) continue
        if (landmark >= 0) costs[cell * LANDMARK_COUNT + landmark] = cost
        if (landmark <= 0 || cost < toNearestLandmark[cell]) toNearestLandmark[cell] = cost
        if (cost > largest) largest = cost
        if (toNearestLandmark[cell] <= farthest) continue
        farthest = toNearestLandmark[cell]
        next = cell
      }
    })
  }
  return new Landmarks(costs, largest)
}

export class Landmarks {
  constructor(
    /** Each cell's costs lie side by side. Cells that are cut off from the landmarks hold 0. */
    readonly costs: Float32Array,
    readonly largest: number,
  ) {}

  boundTo(goals: readonly number[]): LandmarkBound {
    const slack = this.largest * ROUNDING
    const ranges: number[] = []
    for (let landmark = 0; landmark < LANDMARK_COUNT; landmark++) {
      let lowest = Infinity
      let highest = 0
      for (const goal of goals) {
        lowest = Math.min(lowest, this.costs[goal * LANDMARK_COUNT + landmark])
        highest = Math.max(highest, this.costs[goal * LANDMARK_COUNT + landmark])
      }
      ranges.push((lowest + highest) / 2, (highest - lowest) / 2 + slack)
    }
    return new LandmarkBound(this.costs, ranges)
  }
}

/** The landmarks' estimate of the cost to one set of goals. */
export class LandmarkBound {
  constructor(
    private readonly costs: Float32Array,
    /** For each landmark, the middle and the half width of its costs to the goals. */
    private readonly ranges: readonly number[],
  ) {}

  /** The higher of another estimate and this one. */
  raise(cell: number, estimate: number): number {
    const { costs, ranges } = this
    let highest = estimate
    for (let landmark = 0; landmark < LANDMARK_COUNT; landmark++) {
      const bound = Math.abs(costs[cell * LANDMARK_COUNT + landmark] - ranges[2 * landmark]) - ranges[2 * landmark + 1]
      if (bound > highest) highest = bound
    }
    return highest
  }
}
