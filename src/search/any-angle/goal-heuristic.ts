/** With more beacons than this, the distance to the box round them stands in for the distance to each. */
const MOST_MEASURED = 32

/** A lower bound on the way that is left: the straight distance to the best of some points, plus what follows there. */
export class GoalHeuristic {
  /** x, y and the rest of the way, for each. */
  private readonly values: number[] = []
  private left = Infinity
  private top = Infinity
  private right = -Infinity
  private bottom = -Infinity
  private leastRest = Infinity

  add(x: number, y: number, rest: number): void {
    this.values.push(x, y, rest)
    this.left = Math.min(this.left, x)
    this.right = Math.max(this.right, x)
    this.top = Math.min(this.top, y)
    this.bottom = Math.max(this.bottom, y)
    this.leastRest = Math.min(this.leastRest, rest)
  }

  /** `Infinity` if there are none. */
  estimate(x: number, y: number): number {
    const { values } = this
    if (values.length > 3 * MOST_MEASURED) {
      const dx = Math.max(0, this.left - x, x - this.right)
      const dy = Math.max(0, this.top - y, y - this.bottom)
      return Math.max(0, Math.sqrt(dx * dx + dy * dy) + this.leastRest)
    }
    let least = Infinity
    for (let at = 0; at < values.length; at += 3) {
      const dx = values[at] - x
      const dy = values[at + 1] - y
      const way = Math.sqrt(dx * dx + dy * dy) + values[at + 2]
      if (way < least) least = way
    }
    return Math.max(0, least)
  }
}
