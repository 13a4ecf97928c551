/** The routers of a crowd's tasks: a field for many with one goal, and else a search for each. */
import type { Archive } from '../../../base/archive.js'
import { distanceBetween } from '../../../geometry/point.js'
import { Cache } from '../../../nav/cache.js'
import { CrowdFooting } from '../footing.js'
import { nearestOf } from './homes.js'
import { ONWARD, type WaypointPath } from './path.js'
import type { PlanTask } from './plan-queue.js'
import { Router } from './router.js'
import type { Tariff } from './tariff.js'

/** How many shared fields are kept for those who come later or lose their way. */
const MOST_FIELDS = 32
/** How many searches may be under way, each of which holds working memory. */
const MOST_UNDER_WAY = 8
/** How many times as far as the straight line a search is taken to have gone that finds no way. */
const IN_VAIN = 2
/** A field is paid for this many times as far as the way is taken to be, since the next to be served gain by that. */
const FIELD_MARGIN = 1.3

interface Field {
  readonly key: string
  /** In world units: how far from the goal it has been paid for. */
  reach: number
  router?: Router
}

export class Routers {
  private readonly fields = new Cache<Field>(MOST_FIELDS)
  private readonly underWay = new Map<PlanTask, Router>()

  constructor(private readonly tariff: Tariff) {}

  /** Returns the price. */
  begin(task: PlanTask, shares: boolean): number {
    const { key, member, from, goal } = task
    if (shares) this.fields.get(key, () => ({ key, reach: 0 }))
    const field = this.fieldOf(task)
    if (field === undefined) return this.tariff.ofTrip('route', member, from, goal.points)
    return (
      this.tariff.ofTrip('route', member, from, [from]) +
      this.spread(field, task, FIELD_MARGIN * this.tariff.usualDetour * straightOf(task))
    )
  }

  /** What the way that was found adds to the price. */
  surchargeOf(task: PlanTask, path: WaypointPath | undefined): number {
    const { member, from, goal } = task
    const [field, length] = [this.fieldOf(task), path?.waypoints[ONWARD] ?? IN_VAIN * straightOf(task)]
    const byCells = path === undefined || path.isByCorners ? 0 : this.tariff.ofCells(member, length)
    const further = field
      ? this.spread(field, task, length)
      : this.tariff.ofTrip('route', member, from, goal.points, length)
    if (path !== undefined) this.tariff.learn(length, straightOf(task))
    return byCells + further
  }

  workAhead(task: PlanTask, limit: number): void {
    const router = this.routerOf(task)
    if (!router.isShared && this.underWay.set(task, router).size > MOST_UNDER_WAY) {
      const [[oldest, its]] = this.underWay
      its.dropWork()
      this.underWay.delete(oldest)
    }
    router.workAhead(task.from, limit)
  }

  pathOf(task: PlanTask): WaypointPath | undefined {
    const router = this.routerOf(task)
    this.underWay.delete(task)
    return router.pathFrom(task.from)
  }

  /** After an edit. */
  clear(): void {
    for (const router of this.underWay.values()) router.dropWork()
    this.underWay.clear()
    this.fields.clear()
  }

  transfer(archive: Archive): void {
    const fields = archive.list([...this.fields.values()], (_, field) => ({
      key: archive.text(field?.key) as string,
      reach: archive.number(field?.reach),
    }))
    if (archive.isReading) for (const field of fields) this.fields.get(field.key, () => field)
  }

  private fieldOf({ key }: PlanTask): Field | undefined {
    return this.fields.has(key) ? this.fields.get(key, () => ({ key, reach: 0 })) : undefined
  }

  private routerOf(task: PlanTask): Router {
    const { member, goal } = task
    const field = this.fieldOf(task)
    const create = (): Router => new Router(new CrowdFooting(member.crowdFilter, member.routeRadius), goal, !!field)
    if (field === undefined) return this.underWay.get(task) ?? create()
    field.router ??= create()
    return field.router
  }

  private spread(field: Field, { member, from, goal }: PlanTask, reach: number): number {
    if (goal.points.length === 0) return 0
    const before = field.reach
    field.reach = Math.max(before, reach)
    return this.tariff.ofField(member, nearestOf(goal.points, from), before, reach)
  }
}

function straightOf({ from, goal }: PlanTask): number {
  return distanceBetween(from, nearestOf(goal.points, from) ?? from)
}
