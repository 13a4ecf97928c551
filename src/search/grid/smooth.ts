import type { Point } from '../../geometry/point.js'
import { COST_TOLERANCE } from '../search.js'
import type { Shortcuts } from './shortcuts.js'

/** How often every corner is slid along the route in search of a better place. More passes gain next to nothing. */
const TIGHTENING_PASSES = 2

/**
 * Straightens a route of straight and diagonal runs. The new corners are cells of the old route, and no new segment
 * costs more than the stretch that it replaces.
 */
export function smoothRoute(corners: readonly Point[], shortcuts: Shortcuts): { corners: Point[]; cost: number } {
  const route = new CellPath(corners, shortcuts)
  let kept = route.pullTaut()
  for (let pass = 0; pass < TIGHTENING_PASSES; pass++) kept = route.tighten(kept)
  let cost = 0
  for (let at = 1; at < kept.length; at++) cost += route.costOfShortcut(kept[at - 1], kept[at])
  return { corners: withoutStraightCorners(kept.map((step) => route.cells[step])), cost }
}

function withoutStraightCorners(corners: readonly Point[]): Point[] {
  return corners.filter(({ x, y }, at) => {
    if (at === 0 || at === corners.length - 1) return true
    const before = corners[at - 1]
    const after = corners[at + 1]
    const turns = (x - before.x) * (after.y - y) !== (y - before.y) * (after.x - x)
    return turns || (x - before.x) * (after.x - x) + (y - before.y) * (after.y - y) < 0
  })
}

/** A route cell by cell. Its methods name cells by their step number. */
class CellPath {
  readonly cells: Point[] = []
  private readonly costsSoFar = [0]
  /** For each cell, the step at which the run that leaves it ends. */
  private readonly runEnds: number[] = []

  constructor(
    corners: readonly Point[],
    private readonly shortcuts: Shortcuts,
  ) {
    const { cells, costsSoFar } = this
    cells.push(corners[0])
    for (const corner of corners.slice(1)) {
      const start = cells[cells.length - 1]
      const steps = Math.max(Math.abs(corner.x - start.x), Math.abs(corner.y - start.y))
      const runEnd = cells.length - 1 + steps
      for (let step = 1; step <= steps; step++) {
        const cell = {
          x: start.x + ((corner.x - start.x) / steps) * step,
          y: start.y + ((corner.y - start.y) / steps) * step,
        }
        costsSoFar.push(costsSoFar[cells.length - 1] + shortcuts.costOf(cells[cells.length - 1], cell))
        cells.push(cell)
        this.runEnds.push(runEnd)
      }
    }
  }

  /** The most that rounding can have done to a cost along this route. */
  private get rounding(): number {
    return this.costsSoFar[this.cells.length - 1] * COST_TOLERANCE
  }

  /** The cost of going straight from one cell to a later one, or `Infinity` if that is blocked or dearer. */
  costOfShortcut(from: number, to: number): number {
    const replaced = this.costsSoFar[to] - this.costsSoFar[from]
    if (to <= this.runEnds[from]) return replaced
    const cost = this.shortcuts.costIfClear(this.cells[from], this.cells[to])
    return cost <= replaced + this.rounding ? cost : Infinity
  }

  /** From each kept corner, goes straight to the last old corner before the first that cannot be reached so. */
  pullTaut(): number[] {
    const last = this.cells.length - 1
    if (last > 0 && this.costOfShortcut(0, last) < Infinity) return [0, last]
    const kept = [0]
    for (let from = 0; from < last; ) {
      let to = this.runEnds[from]
      while (to < last && this.costOfShortcut(from, this.runEnds[to]) < Infinity) to = this.runEnds[to]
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
      if (this.costOfShortcut(before, after) <= cost + this.rounding) continue
      for (let stride = (after - before) >> 1; stride > 0; stride >>= 1) {
        for (const candidate of [corner - stride, corner + stride]) {
          const candidateCost = candidate > before && candidate < after ? costVia(candidate) : Infinity
          if (candidateCost + this.rounding >= cost) continue
          corner = candidate
          cost = candidateCost
        }
      }
      tightened.push(corner)
    }
    return kept.length > 1 ? [...tightened, kept[kept.length - 1]] : tightened
  }
}
