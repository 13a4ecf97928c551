/**
 * The ways that come to mind: one for each exit at the first fork, and one for each region next to the start's. A creature
 * that goes by direction also turns toward the goal at each later fork, and a wiser one as it enters each region. It only takes an exit from which a way on is known that keeps out of the areas behind it, so it
 * always arrives.
 */

import { haveSameItems } from '../../base/arrays.js'
import { acos } from '../../base/math.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import type { Area } from '../layout/areas/area.js'
import { inOneStep, inSteps, type Thought, WORK, work } from '../work.js'
import { TOWARD } from './filters.js'
import { type Exit, SpareGraph } from './passage-graph.js'
import { type ForkStep, regionsAlong, waysOutOfRegion } from './region-forks.js'
import type { FoundWay, Task, WayFinder, WayStage, Weighing } from './task.js'
import { WaySearch } from './way-search.js'

/** As a share of a cost: sums in another order may differ by this. */
const ROUNDING = 1e-9

export function wayFinderOf(task: Task): WayFinder {
  const goalAreas = task.goals.flatMap((goal) => goal?.area ?? [])
  return { start: task.start, goalAreas, regions: task.regions, find: (weighing) => findWays(task, weighing) }
}

function* findWays(task: Task, weighing: Weighing): Thought<FoundWay[]> {
  const graph = task.layout.derived(SpareGraph).borrow()
  const search = yield* inOneStep(() => new WaySearch(graph, task, weighing))
  yield* inSteps(() => search.step())
  const ways = yield* inOneStep(() => new Forks(search).foundWays(weighing.turnsAt))
  task.layout.derived(SpareGraph).graph = graph
  return ways
}

class Forks {
  constructor(private readonly search: WaySearch) {}

  foundWays(turnsAt: Weighing['turnsAt']): FoundWay[] {
    const turnsAtEachFork = turnsAt === 'each fork'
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
    const { regions } = this.search.task
    const starts = steps.map((step) => [...forced, step])
    const byRegion = regions ? waysOutOfRegion(this.search, (last) => this.stepsAfter(last)) : []
    const foundWays: FoundWay[] = []
    const known: ForkStep[][] = []
    for (const start of [...starts, ...byRegion]) {
      const best = goOn(start)
      const isSame = (other: ForkStep[]): boolean =>
        other.length === best.length && other.every(({ exit }, at) => exit === best[at].exit)
      if (known.some(isSame)) continue
      known.push(best)
      const turned = turnsAt && this.turnTowardGoal(best, forced.length + 1, turnsAt)
      const own = this.courseOf(best, Math.min(fork, best.length - 1))
      if (turned === undefined) foundWays.push(own)
      else foundWays.push({ ...own, bearing: turned.bearing, strays: true }, this.courseOf(turned.way, fork))
    }
    return foundWays
  }

  /** The ways on within the limit. Only the best may come back to an area that has been `passed`. */
  private stepsAfter(last: ForkStep | undefined, passed?: ReadonlySet<Area>): ForkStep[] {
    const { search } = this
    const room = last?.exit.next?.room ?? search.startRoom
    const spent = last === undefined ? 0 : last.total - search.costVia(last.exit.next as Exit, last.exit.onward)
    const steps: ForkStep[] = []
    let least = Infinity
    for (const exit of search.exitsOf(room)) {
      const length = last === undefined ? (search.firstLengths.get(exit) ?? Infinity) : lengthBetween(last.exit, exit)
      const total = spent + search.costVia(exit, length)
      if (!(total < Infinity && total <= search.limit * (1 + ROUNDING))) continue
      steps.push({ exit, length, total })
      least = Math.min(least, total)
    }
    return passed ? steps.filter(({ exit, total }) => total === least || !comesBack(exit, passed)) : steps
  }

  /**
   * `undefined` if the way leads toward the goal wherever it can. `bearing` is that of its first turn away. For one who enters
   * a region, the goal is the way out of that, and the regions ahead stay the same.
   */
  private turnTowardGoal(
    best: ForkStep[],
    first: number,
    turnsAt: Weighing['turnsAt'],
  ): { way: ForkStep[]; bearing: number } | undefined {
    const regionOf = turnsAt === 'each region' ? this.search.task.regions?.groupOf : undefined
    if (turnsAt === 'each region' && regionOf === undefined) return undefined
    const chainOf = (way: readonly ForkStep[]) =>
      regionOf &&
      regionsAlong(
        way.map(({ exit }) => exit),
        regionOf,
      )
    let [way, chain] = [best, chainOf(best)]
    let firstBearing: number | undefined
    for (let at = first; at < way.length; at++) {
      const left = chain?.lasts.indexOf(at - 1) ?? 0
      if (left < 0) continue
      const aim = way[chain?.lasts[left + 1] ?? way.length - 1].exit.point
      const bearingOf = ({ exit }: ForkStep): number => angleBetween(pointAfter(way[at - 1].exit), exit.point, aim)
      const bearing = bearingOf(way[at])
      if (bearing <= TOWARD) continue
      const passed = new Set(way.slice(0, at + 1).map(({ exit }) => exit.area))
      const wayBy = (step: ForkStep): ForkStep[] => goOn([...way.slice(0, at), step])
      const toward = this.stepsAfter(way[at - 1], passed).filter(
        (step) =>
          bearingOf(step) <= TOWARD &&
          !comesBack(step.exit, passed) &&
          haveSameItems(chain?.regions ?? [], chainOf(wayBy(step))?.regions ?? []),
      )
      if (toward.length === 0) continue
      way = wayBy(cheapestOf(toward))
      chain = chainOf(way)
      firstBearing ??= bearing
    }
    return firstBearing === undefined ? undefined : { way, bearing: firstBearing }
  }

  /** Of an exit, for one who has taken so many steps of a way. */
  private bearingOf(way: readonly ForkStep[], taken: number, exit: Exit): number {
    const from = taken === 0 ? this.search.task.start.point : pointAfter(way[taken - 1].exit)
    return angleBetween(from, exit.point, way[way.length - 1].exit.point)
  }

  private courseOf(way: readonly ForkStep[], fork: number): FoundWay {
    return { stages: way.map(stageOf), bearing: this.bearingOf(way, fork, way[fork].exit), strays: false }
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
