/**
 * The prepared search for ground of one cost: a contraction hierarchy over the subgoals (Uras and Koenig, 2018), with
 * its top looked up in a table. It is exact.
 */

import { IntList } from '../../base/arrays.js'
import { Cache } from '../../nav/cache.js'
import type { FlaggedCells } from '../../nav/grid/jump-lines.js'
import { diagonalSaving, openDistance, type StepRule } from '../../nav/grid/steps.js'
import type { Climb } from '../hierarchy/climb.js'
import type { LowerBounds } from '../hierarchy/core.js'
import type { CoreTable, HubLabel } from '../hierarchy/core-table.js'
import { buildHierarchyQuery } from '../hierarchy/hierarchy-query.js'
import { ArcCorners } from './arc-corners.js'
import { isOpenWayClear } from './open-way.js'
import { type SubgoalSink, Subgoals } from './subgoals.js'

/** Seeds a climb with the subgoals round a cell. */
class Seeder implements SubgoalSink {
  /** What the seeds are tagged with, or -1 to tag each with its own subgoal. */
  tag = -1

  constructor(private readonly climb: Climb) {}

  found(subgoal: number, distance: number): void {
    this.climb.seed(subgoal, distance, this.tag < 0 ? subgoal : this.tag)
  }
}

/** No way from the start to a subgoal, or from there to the goal, is shorter than over open ground. */
class SubgoalBounds implements LowerBounds {
  /** The column and row of the start, and those of the goal. */
  private readonly ends = new Int32Array(4)

  constructor(
    private readonly subgoals: Subgoals,
    private readonly stride: number,
    private readonly saving: number,
  ) {}

  between(start: number, goal: number): this {
    const { ends, stride } = this
    ends[0] = start % stride
    ends[1] = start / stride
    ends[2] = goal % stride
    ends[3] = goal / stride
    return this
  }

  fromStart(subgoal: number): number {
    return this.distanceFrom(subgoal, this.ends[0], this.ends[1])
  }

  toGoal(subgoal: number): number {
    return this.distanceFrom(subgoal, this.ends[2], this.ends[3])
  }

  private distanceFrom(subgoal: number, x: number, y: number): number {
    const { xs, ys } = this.subgoals
    return openDistance(Math.abs(xs[subgoal] - x), Math.abs(ys[subgoal] - y), this.saving)
  }
}

/** How many cells keep their hub labels, at up to 13 KB each. */
const MOST_LABELS = 256

/** It answers in one go, and cannot pause. */
export class SubgoalSearch {
  /** The cells of the route found, each an open way from the one before. */
  readonly waypoints = new IntList()
  /** In cells: that of the route found, or `Infinity`. */
  length = Infinity
  private readonly arcCorners: ArcCorners
  private readonly startSeeder: Seeder
  private readonly goalSeeder: Seeder
  private readonly bounds: SubgoalBounds
  private origins: readonly number[] = []
  private readonly labels = new Cache<HubLabel>(MOST_LABELS)

  constructor(
    readonly open: FlaggedCells,
    private readonly rule: StepRule,
    readonly subgoals = new Subgoals(open, rule),
    readonly query = buildHierarchyQuery(subgoals.toGraph()),
  ) {
    this.arcCorners = new ArcCorners(this.query.hierarchy, this.subgoals.cells, open.grid.stride, rule)
    this.bounds = new SubgoalBounds(this.subgoals, open.grid.stride, diagonalSaving(rule))
    this.startSeeder = new Seeder(this.query.fromStart)
    this.goalSeeder = new Seeder(this.query.fromGoal)
  }

  /** Whether nothing blocked the open way between two cells when the hierarchy was built. */
  isInTheOpen(from: number, to: number): boolean {
    const { cells, grid } = this.open
    return cells[from] !== 0 && isOpenWayClear(cells, grid.stride, this.rule, from, to)
  }

  openLength(from: number, to: number): number {
    const { grid } = this.open
    const columns = Math.abs(grid.columnOf(to) - grid.columnOf(from))
    return openDistance(columns, Math.abs(grid.rowOf(to) - grid.rowOf(from)), diagonalSaving(this.rule))
  }

  /** Returns how many nodes it expanded, or `Infinity` if that would have been more than `limit`. */
  find(start: number, goals: readonly number[], limit: number): number {
    const { query, waypoints, goalSeeder } = this
    const inTheOpen = this.nearestInTheOpen(start, goals)
    this.length = inTheOpen < 0 ? Infinity : this.openLength(start, inTheOpen)
    waypoints.length = 0
    waypoints.push(start)
    let expanded = 0
    if (goals.length > (inTheOpen < 0 ? 0 : 1)) {
      query.reset()
      this.connect(start, this.startSeeder)
      for (const goal of goals) {
        goalSeeder.tag = goal
        this.connect(goal, goalSeeder)
      }
      expanded = query.run(limit, goals.length === 1 ? this.bounds.between(start, goals[0]) : undefined)
      if (expanded <= limit && query.cost < this.length) {
        this.length = query.cost
        waypoints.push(this.subgoals.cells[query.startTag])
        this.arcCorners.unpack(query.stackSteps(), waypoints)
        waypoints.push(query.goalTag)
        return expanded
      }
    }
    waypoints.push(inTheOpen)
    return expanded
  }

  /** For `lengthTo`. The core must have a table. */
  labelOf(cell: number): HubLabel {
    const { fromGoal, core } = this.query
    return this.labels.get(cell, () => (core as CoreTable).labelOf(this.climb(fromGoal, this.goalSeeder, [cell])))
  }

  /** Makes some cells the ones that `lengthTo` measures from, until the next search. */
  climbFrom(cells: readonly number[]): void {
    this.origins = cells
    this.climb(this.query.fromStart, this.startSeeder, cells)
  }

  lengthTo(cell: number, label: HubLabel): number {
    let least = this.origins.length > 0 ? label(this.query.fromStart) : Infinity
    for (const origin of this.origins) {
      if (this.openLength(cell, origin) < least && this.isInTheOpen(cell, origin)) least = this.openLength(cell, origin)
    }
    return least
  }

  private climb(climb: Climb, seeder: Seeder, cells: readonly number[]): Climb {
    climb.reset()
    for (const cell of cells) this.connect(cell, seeder)
    climb.run(Infinity)
    return climb
  }

  private connect(cell: number, seeder: Seeder): void {
    if (this.open.cells[cell] !== 0) this.subgoals.connect(cell, seeder)
  }

  /** The nearest of some cells that the open way from one leads to, or -1. */
  private nearestInTheOpen(from: number, cells: readonly number[]): number {
    let nearest = -1
    for (const cell of cells) {
      if (nearest >= 0 && this.openLength(from, cell) >= this.openLength(from, nearest)) continue
      if (this.isInTheOpen(from, cell)) nearest = cell
    }
    return nearest
  }
}
