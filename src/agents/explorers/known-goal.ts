import { Latest } from '../../base/latest.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import { TOUCH_TOLERANCE } from '../../nav/grid/clearance.js'
import { positionInCell, walkLattice } from '../../world/lattice-walk.js'
import { blockAround, someCellIn } from '../../world/nearby-cells.js'
import type { Goal } from '../goal.js'
import type { OccupancyGrid } from './occupancy-grid.js'
import { PAST_RANGE, type Sensor } from './sensors.js'

/** An explorer's goal, judged by its occupancy grid alone. */
export class KnownGoal {
  /** Without those that lie off the map. */
  private readonly ends: { point: Point; node: number }[]
  private readonly within: number
  private readonly latestBanks = new Latest<number[]>()
  /** Cells from which the goal may prove to be in sight across see-through terrain, and the version that they are of. */
  private lookouts = new Set<number>()
  private lookoutsVersion = -1
  private readonly triedLookouts = new Set<number>()

  constructor(
    private readonly occupancyGrid: OccupancyGrid,
    { points, within }: Goal,
    private readonly sensor: Sensor,
  ) {
    this.within = within
    this.ends = points
      .map((point) => ({ point, node: occupancyGrid.layout.graph.nodeAt(point) }))
      .filter(({ node }) => node >= 0)
  }

  /**
   * What to head for: each goal's cell or, once that is known to be blocked, the cells beside it that are near enough.
   * Across see-through terrain, also the banks that may have it in sight, and any other lookouts.
   */
  get nodes(): Set<number> {
    const { occupancyGrid } = this
    const { layout } = occupancyGrid
    const nodes = new Set<number>()
    for (const { point, node } of this.ends) {
      nodes.add(node)
      if (this.within === 0 || occupancyGrid.isOpen(node)) continue
      const level = layout.levelOf(node)
      for (const side of level.floor.frame.lattice.sides.keys()) {
        const beside = layout.across(level, node, side)
        if (beside >= 0 && !occupancyGrid.isClosed(node, side) && this.isNear(beside, point)) nodes.add(beside)
      }
    }
    if (this.looksAcross) for (const node of [...this.banks, ...this.lookouts]) nodes.add(node)
    return nodes
  }

  /** For when no way is left: lists all lookouts, not only those on a bank. Returns whether there are new ones to try. */
  findLookouts(): boolean {
    const { version } = this.occupancyGrid
    if (!this.looksAcross || version === this.lookoutsVersion) return false
    this.lookoutsVersion = version
    this.lookouts = new Set(this.lookoutsAmong(() => true))
    return this.lookouts.size > 0
  }

  /** If a node is a lookout, it is one no longer, and these are the goals' cells to look toward from there. */
  tryLookout(node: number): number[] {
    if (!this.lookouts.delete(node) && !(this.looksAcross && this.banks.includes(node))) return []
    this.triedLookouts.add(node)
    return this.ends.filter(({ point }) => this.isNear(node, point)).map((end) => end.node)
  }

  isMetAt(node: number): boolean {
    return this.ends.some(
      (end) =>
        end.node === node ||
        (this.within > 0 && this.isNear(node, end.point) && this.viewOf(node, end.point) !== 'shut'),
    )
  }

  private get looksAcross(): boolean {
    return this.within > 0 && this.occupancyGrid.seeThrough.size > 0
  }

  private get banks(): number[] {
    const inputs = [this.occupancyGrid.version, this.triedLookouts.size]
    return this.latestBanks.get(inputs, () => this.lookoutsAmong((node) => this.isBank(node)))
  }

  private lookoutsAmong(test: (node: number) => boolean): number[] {
    const { occupancyGrid } = this
    const nodes: number[] = []
    for (const { point, node: own } of this.ends) {
      const { floor, first } = occupancyGrid.layout.levelOf(own)
      const center = floor.frame.toGrid(point)
      const block = blockAround(floor, [center, center], this.within / floor.frame.cellSize, 0)
      if (!someCellIn(floor.grid, block, (cell) => occupancyGrid.seeThrough.has(first + cell))) continue
      someCellIn(floor.grid, block, (cell) => {
        const node = first + cell
        const isCandidate = occupancyGrid.isOpen(node) && test(node) && this.isNear(node, point)
        if (isCandidate && this.viewOf(node, point, !this.triedLookouts.has(node)) === 'across') nodes.push(node)
        return false
      })
    }
    return nodes
  }

  private isBank(node: number): boolean {
    const { layout, seeThrough } = this.occupancyGrid
    const level = layout.levelOf(node)
    return level.floor.frame.lattice.sides.some((_, side) => seeThrough.has(layout.across(level, node, side)))
  }

  private isNear(node: number, point: Point): boolean {
    const { layout } = this.occupancyGrid
    const position = layout.graph.positionOf(node)
    const reach = this.within + TOUCH_TOLERANCE * layout.unit
    return position.floor === point.floor && distanceBetween(position, point) <= reach
  }

  /**
   * A view is `'across'` if it meets see-through terrain. The unknown shuts it, or else an explorer would stop behind a wall
   * that it has yet to find. One that `isHopeful` passes what the sensor would show from there.
   */
  private viewOf(node: number, point: Point, isHopeful = false): 'shut' | 'clear' | 'across' {
    const { occupancyGrid } = this
    const { floor, first } = occupancyGrid.layout.levelOf(node)
    const last = floor.indexAt(point)
    const maySense = (cell: number): boolean => {
      const { x, y } = occupancyGrid.layout.offset(node, first + cell)
      return Math.sqrt(x * x + y * y) <= this.sensor.range + PAST_RANGE
    }
    let isAcross = false
    const isClear = walkLattice(
      floor,
      positionInCell(floor, occupancyGrid.layout.graph.positionOf(node)),
      positionInCell(floor, point),
      {
        mayEnter(cell) {
          if (cell < 0) return false
          if (occupancyGrid.seeThrough.has(first + cell)) isAcross = true
          else if (cell !== last)
            return occupancyGrid.isKnown(first + cell)
              ? occupancyGrid.isOpen(first + cell)
              : isHopeful && maySense(cell)
          return true
        },
        mayCross: (cell, side) =>
          !occupancyGrid.isClosed(first + cell, side) &&
          (isHopeful || floor.boundaries.count === 0 || occupancyGrid.isSideKnown(first + cell, side)),
        mayGraze: true,
      },
    )
    return !isClear ? 'shut' : isAcross ? 'across' : 'clear'
  }
}
