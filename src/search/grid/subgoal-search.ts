/**
 * The prepared search for ground of one cost: a contraction hierarchy over the subgoals (Uras and Koenig, 2018), with
 * its top looked up in a table. It is exact.
 */

import { IntList } from '../../base/arrays.js'
import type { FlaggedCells } from '../../nav/grid/jump-lines.js'
import { diagonalSaving, openDistance, type StepRule } from '../../nav/grid/steps.js'
import type { SearchState } from '../core/search.js'
import type { Climb } from '../hierarchy/climb.js'
import type { LowerBounds } from '../hierarchy/core.js'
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
  private startX = 0
  private startY = 0
  private goalX = 0
  private goalY = 0

  constructor(
    private readonly subgoals: Subgoals,
    private readonly stride: number,
    private readonly saving: number,
  ) {}

  between(start: number, goal: number): this {
    this.startY = (start / this.stride) | 0
    this.startX = start - this.startY * this.stride
    this.goalY = (goal / this.stride) | 0
    this.goalX = goal - this.goalY * this.stride
    return this
  }

  fromStart(subgoal: number): number {
    return this.distanceFrom(subgoal, this.startX, this.startY)
  }

  toGoal(subgoal: number): number {
    return this.distanceFrom(subgoal, this.goalX, this.goalY)
  }

  private distanceFrom(subgoal: number, x: number, y: number): number {
    const { xs, ys } = this.subgoals
    return openDistance(Math.abs(xs[subgoal] - x), Math.abs(ys[subgoal] - y), this.saving)
  }
}

/** It answers in one go: `advance` cannot pause, and starts over if its limit was too low. */
export class SubgoalSearch {
  expanded = 0
  /** In cells: that of the route found, or `Infinity`. */
  length = Infinity
  private readonly arcCorners: ArcCorners
  private readonly startSeeder: Seeder
  private readonly goalSeeder: Seeder
  private readonly bounds: SubgoalBounds
  private readonly waypoints = new IntList()
  private start = 0
  private goals: readonly number[] = []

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

  /** Whether a cell was open when the hierarchy was built. */
  knows(cell: number): boolean {
    return this.open.cells[cell] !== 0
  }

  /** Whether nothing blocked the open way between two cells then. */
  isInTheOpen(from: number, to: number): boolean {
    return this.knows(from) && isOpenWayClear(this.open.cells, this.open.grid.stride, this.rule, from, to)
  }

  begin(start: number, goals: readonly number[]): this {
    this.start = start
    this.goals = goals
    this.expanded = 0
    return this
  }

  advance(limit: number): SearchState {
    const { query, waypoints, start, goals } = this
    const inTheOpen = this.nearestGoalInTheOpen()
    this.length = inTheOpen < 0 ? Infinity : this.distanceTo(inTheOpen)
    waypoints.length = 0
    waypoints.push(start)
    if (inTheOpen < 0 || goals.length > 1) {
      query.reset()
      this.subgoals.connect(start, this.startSeeder)
      for (const goal of goals) {
        this.goalSeeder.tag = goal
        this.subgoals.connect(goal, this.goalSeeder)
      }
      const expanded = query.run(limit, goals.length === 1 ? this.bounds.between(start, goals[0]) : undefined)
      this.expanded = Math.min(expanded, limit)
      if (expanded > limit) return 'running'
      if (query.cost < this.length) {
        this.length = query.cost
        waypoints.push(this.subgoals.cells[query.startTag])
        this.arcCorners.unpack(query.stackSteps(), waypoints)
        waypoints.push(query.goalTag)
        return 'found'
      }
    }
    waypoints.push(inTheOpen)
    return inTheOpen < 0 ? 'exhausted' : 'found'
  }

  nodePath(): IntList {
    return this.waypoints
  }

  /** The nearest of the goals that the open way leads to, or -1. */
  private nearestGoalInTheOpen(): number {
    let nearest = -1
    for (const goal of this.goals) {
      if (nearest >= 0 && this.distanceTo(goal) >= this.distanceTo(nearest)) continue
      if (this.isInTheOpen(this.start, goal)) nearest = goal
    }
    return nearest
  }

  private distanceTo(goal: number): number {
    const { grid } = this.open
    const columns = Math.abs(grid.columnOf(goal) - grid.columnOf(this.start))
    return openDistance(columns, Math.abs(grid.rowOf(goal) - grid.rowOf(this.start)), diagonalSaving(this.rule))
  }
}
