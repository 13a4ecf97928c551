import { goesStraight, type Point } from '../geometry/point.js'
import { COST_TOLERANCE } from '../search/core/search.js'
import type { Vector } from '../world/lattice.js'
import type { SegmentPricer } from './queries/segment-pricer.js'

/** How often every corner is slid along the route in search of a better place. More passes gain next to nothing. */
const TIGHTENING_PASSES = 2

/**
 * Straightens a route that is given cell by cell. The new corners are cells of the old route, and no new segment costs
 * more than the stretch that it replaces.
 */
export function smoothRoute(cells: readonly Vector[], pricer: SegmentPricer): { corners: Vector[]; cost: number } {
  const route = new CellPath(cells, pricer)
  let kept = route.pullTaut()
  for (let pass = 0; pass < TIGHTENING_PASSES; pass++) kept = route.tighten(kept)
  let cost = 0
  for (let at = 1; at < kept.length; at++) cost += route.costOfShortcut(kept[at - 1], kept[at])
  return { corners: turningPoints(kept.map((step) => cells[step])), cost }
}

/** The first and the last of some points, and those at which the way through them turns. */
export function turningPoints<Center extends Point>(points: readonly Center[]): Center[] {
  return points.filter(
    (point, at) => at === 0 || at === points.length - 1 || !goesStraight(points[at - 1], point, points[at + 1]),
  )
}

/** A route cell by cell. Its methods name cells by their step number. */
class CellPath {
  readonly #costsSoFar = [0]
  /** For each cell, the step at which the straight run that leaves it ends. */
  readonly #runEnds: Int32Array

  constructor(
    private readonly cells: readonly Vector[],
    private readonly pricer: SegmentPricer,
  ) {
    const costsSoFar = this.#costsSoFar
    for (let at = 1; at < cells.length; at++)
      costsSoFar.push(costsSoFar[at - 1] + pricer.costOfStep(cells[at - 1], cells[at]))
    this.#runEnds = new Int32Array(cells.length).fill(cells.length - 1)
    for (let at = cells.length - 3; at >= 0; at--) {
      this.#runEnds[at] = goesStraight(cells[at], cells[at + 1], cells[at + 2]) ? this.#runEnds[at + 1] : at + 1
    }
  }

  /** The most that rounding can have done to a cost along this route. */
  get #rounding(): number {
    return this.#costsSoFar[this.cells.length - 1] * COST_TOLERANCE
  }

  /** The cost of going straight from one cell to a later one, or `Infinity` if that is blocked or dearer. */
  costOfShortcut(from: number, to: number): number {
    const replaced = this.#costsSoFar[to] - this.#costsSoFar[from]
    if (to <= this.#runEnds[from]) return replaced
    const cost = this.pricer.costIfClear(this.cells[from], this.cells[to])
    return cost <= replaced + this.#rounding ? cost : Infinity
  }

  /** From each kept corner, goes straight to the last old corner before the first that cannot be reached so. */
  pullTaut(): number[] {
    const last = this.cells.length - 1
    if (last > 0 && this.costOfShortcut(0, last) < Infinity) return [0, last]
    const kept = [0]
    for (let from = 0; from < last; ) {
      let to = this.#runEnds[from]
      while (to < last && this.costOfShortcut(from, this.#runEnds[to]) < Infinity) to = this.#runEnds[to]
      kept.push(to)
      from = to
    }
    return kept
  }

  /** Drops each corner that is not needed, and moves the others to where the route is cheaper. */
  tighten(kept: readonly number[]): number[] {
    const tightened = [kept[0]]
    for (let at = 1; at < kept.length - 1; at++) {
      const before = tightened[tightened.length - 1]
      const after = kept[at + 1]
      const costVia = (corner: number): number =>
        this.costOfShortcut(before, corner) + this.costOfShortcut(corner, after)
      let corner = kept[at]
      let cost = costVia(corner)
      if (this.costOfShortcut(before, after) <= cost + this.#rounding) continue
      for (let stride = (after - before) >> 1; stride > 0; stride >>= 1) {
        for (const candidate of [corner - stride, corner + stride]) {
          const candidateCost = candidate > before && candidate < after ? costVia(candidate) : Infinity
          if (candidateCost + this.#rounding >= cost) continue
          corner = candidate
          cost = candidateCost
        }
      }
      tightened.push(corner)
    }
    return kept.length > 1 ? [...tightened, kept[kept.length - 1]] : tightened
  }
}
