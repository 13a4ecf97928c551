/**
 * The ways that come to mind: one for each exit at the first fork. A creature that goes by direction also turns toward the
 * goal at each later fork. It only takes an exit from which a way on is known that keeps out of the areas behind it, so it
 * always arrives.
 */

import { acos } from '../../base/math.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import type { Area } from '../layout/areas/area.js'
import { inOneStep, inSteps, type Thought, WORK, work } from '../work.js'
import { TOWARD } from './filters.js'
import { type Exit, SpareGraph } from './passage-graph.js'
import type { FoundWay, Task, WayFinder, WayStage, Weighing } from './task.js'
import { WaySearch } from './way-search.js'

/** As a share of a cost: sums in another order may differ by this. */
const ROUNDING = 1e-9

/** A crossing to an exit, and the cost of the whole way that goes on from there as best it can. */
interface ForkStep {
  readonly exit: Exit
  readonly length: number
  readonly total: number
}

export function wayFinderOf(task: Task): WayFinder {
  const goalAreas = task.goals.flatMap((goal) => goal?.area ?? [])
  return { start: task.start, goalAreas, find: (weighing) => findWays(task, weighing) }
}

function* findWays(task: Task, weighing: Weighing): Thought<FoundWay[]> {
  const graph = task.layout.derived(SpareGraph).borrow()
  const search = yield* inOneStep(() => new WaySearch(graph, task, weighing))
  yield* inSteps(() => search.step())
  const ways = yield* inOneStep(() => new Forks(search).foundWays(weighing.goesByDirection))
  task.layout.derived(SpareGraph).graph = graph
  return ways
}

class Forks {
  constructor(private readonly search: WaySearch) {}

  foundWays(turnsAtEachFork: boolean): FoundWay[] {
    const forced: ForkStep[] = []
    const passed = new Set([this.search.task.start.area])
    let steps = this.stepsAfter(undefined, passed)
    // Several passages into one area are no fork.
    while (
      steps[0]?.exit.next !== undefined &&
      steps.every(({ exit }) => exit.next?.area === steps[0].exit.next?.area)
    ) {
      const toward =
        turnsAtEachFork && steps.length > 1
          ? steps.filter((step) => this.bearingOf(goOn([...forced, step]), forced.length, step.exit) <= TOWARD)
          : []
      const step = cheapestOf(toward.length > 0 ? toward : steps)
      forced.push(step)
      steps = this.stepsAfter(step, passed.add(steps[0].exit.next.area))
    }
    const fork = steps.length > 1 ? forced.length : 0
    const foundWays: FoundWay[] = []
    for (const step of steps) {
      const best = goOn([...forced, step])
      const turned = turnsAtEachFork ? this.turnTowardGoal(best, forced.length + 1) : undefined
      foundWays.push(this.courseOf(best, turned?.firstTurn ?? fork, turned !== undefined))
      if (turned !== undefined) foundWays.push(this.courseOf(turned.way, fork, false))
    }
    return foundWays
  }

  /** The ways on within the limit. Only the best may come back to an area that has been passed. */
  private stepsAfter(last: ForkStep | undefined, passed: ReadonlySet<Area>): ForkStep[] {
    const { search } = this
    const area = last?.exit.next?.area ?? search.task.start.area
    const spent = last === undefined ? 0 : last.total - search.costVia(last.exit.next as Exit, last.exit.onward)
    const steps: ForkStep[] = []
    let least = Infinity
    for (const exit of search.exitsOf(area)) {
      const length = last === undefined ? (search.firstLengths.get(exit) ?? Infinity) : lengthBetween(last.exit, exit)
      const total = spent + search.costVia(exit, length)
      if (!(total < Infinity && total <= search.limit * (1 + ROUNDING))) continue
      steps.push({ exit, length, total })
      least = Math.min(least, total)
    }
    return steps.filter(({ exit, total }) => total === least || !comesBack(exit, passed))
  }

  /** `undefined` if the way leads toward the goal at every later fork at which it can. */
  private turnTowardGoal(best: ForkStep[], first: number): { way: ForkStep[]; firstTurn: number } | undefined {
    const passed = new Set<Area>()
    let way = best
    let firstTurn: number | undefined
    for (let at = 0; at < way.length; at++) {
      passed.add(way[at].exit.area)
      if (at < first || this.bearingOf(way, at, way[at].exit) <= TOWARD) continue
      const toward = this.stepsAfter(way[at - 1], passed).filter(
        ({ exit }) => this.bearingOf(way, at, exit) <= TOWARD && !comesBack(exit, passed),
      )
      if (toward.length === 0) continue
      way = goOn([...way.slice(0, at), cheapestOf(toward)])
      firstTurn ??= at
    }
    return firstTurn === undefined ? undefined : { way, firstTurn }
  }

  /** Of an exit, for one who has taken so many steps of a way. */
  private bearingOf(way: readonly ForkStep[], taken: number, exit: Exit): number {
    const from = taken === 0 ? this.search.task.start.point : pointAfter(way[taken - 1].exit)
    return angleBetween(from, exit.point, way[way.length - 1].exit.point)
  }

  private courseOf(way: readonly ForkStep[], fork: number, strays: boolean): FoundWay {
    return { stages: way.map(stageOf), bearing: this.bearingOf(way, fork, way[fork].exit), strays }
  }
}

/** Adds the best way on to the goal. */
function goOn(way: ForkStep[]): ForkStep[] {
  const { exit: last, total } = way[way.length - 1]
  for (let exit = last; exit.next !== undefined; exit = exit.next)
    way.push({ exit: exit.next, length: exit.onward, total })
  work.done += WORK.node * way.length
  return way
}

function cheapestOf(steps: readonly ForkStep[]): ForkStep {
  return steps.reduce((best, step) => (step.total < best.total ? step : best))
}

function pointAfter({ leap, point }: Exit): Point {
  return leap?.to.point ?? point
}

/** Across the area that `entry` leads into. There is no turning back through the same passage. */
function lengthBetween(entry: Exit, exit: Exit): number {
  const { area, index, room } = exit
  if (exit === entry.next) return entry.onward
  if (entry.passage === undefined || index < 0 || room.oneWay) return room.cross(pointAfter(entry), exit.point).length
  if (entry.passage === exit.passage) return Infinity
  return area.lengths[index * area.passages.length + area.passages.indexOf(entry.passage)]
}

function comesBack(from: Exit, passed: ReadonlySet<Area>): boolean {
  for (let exit = from.next; exit !== undefined; exit = exit.next) if (passed.has(exit.area)) return true
  return false
}

function stageOf({ exit: { point, area, passage, leap, goal, room }, length }: ForkStep): WayStage {
  return { point, area, length, passage, leap, goal, oneWay: room.oneWay }
}

/** In degrees. It is 0 if the goal is on another floor, where its direction says nothing. */
export function angleBetween(from: Point, toward: Point, goal: Point): number {
  const lengths = distanceBetween(from, toward) * distanceBetween(from, goal)
  if (from.floor !== goal.floor || lengths === 0) return 0
  const cosine = ((toward.x - from.x) * (goal.x - from.x) + (toward.y - from.y) * (goal.y - from.y)) / lengths
  return (acos(Math.max(-1, Math.min(1, cosine))) * 180) / Math.PI
}
