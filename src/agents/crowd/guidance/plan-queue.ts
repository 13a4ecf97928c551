/**
 * Plans for those who need a way, a little in each step. Orders and upkeep have a budget each, so neither holds up the other.
 *
 * The newest order is served first. Upkeep goes in rounds: all who are waiting when one begins are sorted by goal and
 * served, even if their goals move on meanwhile. Each round also takes the oldest order, so nobody starves.
 */

import { pow } from '../../../base/math.js'
import { WORK_PER_MICROSECOND, type Work } from '../../../base/work.js'
import { work as mindWork } from '../../../mind/work.js'
import { Cache } from '../../../nav/cache.js'
import type { Goal } from '../../goal.js'
import { CrowdFooting } from '../footing.js'
import type { Member } from '../member.js'
import { Router } from './router.js'

/** The work that each second of a crowd's time allows. At 60 steps a second, that is 3 ms and 1 ms of each. */
const ORDER_WORK = 180_000 * WORK_PER_MICROSECOND
const UPKEEP_WORK = 60_000 * WORK_PER_MICROSECOND
/** In agents. A larger crowd's steps are long anyway, so its budgets grow with it. */
const LARGE_CROWD = 10_000
/** From this many bodies with one goal, a field is cheaper than a search for each. */
const LEAST_SHARING = 8
/** How many shared fields are kept for those who come later or lose their way. */
const MOST_FIELDS = 32
/** How many searches may be paused, each of which holds working memory. */
const MOST_PAUSED = 8
/** In steps: how much older than it is a hurried request counts, so that real orders go before it. */
const HURRY_LAG = 8
/** For each member: what taking in edits counts against a step's upkeep, and the share of that which always remains. */
const EDIT_WORK = WORK_PER_MICROSECOND
const LEAST_UPKEEP = 0.25
/** How often edits may undo a batch's work before it gives up sharing a field, which is the longest work. */
const MOST_SETBACKS = 2

/** Members that are alike and have one goal. */
interface Batch {
  readonly key: string
  readonly goal: Goal
  readonly members: Set<Member>
  /** For an order: the step in which it was last joined. `undefined` for upkeep. */
  rank: number | undefined
  router: Router | undefined
  /** For the first member. */
  work: Work<void> | undefined
  setbacks: number
}

export class PlanQueue {
  /** Those who are in no batch yet: with an order, and its rank, or with upkeep. */
  private readonly ordered = new Map<Member, number>()
  private readonly waiting = new Set<Member>()
  private readonly batches = new Map<Member, Batch>()
  private readonly orders = new Map<string, Batch>()
  /** The next is last. */
  private round: Batch[] = []
  private readonly paused = new Set<Batch>()
  private readonly fields = new Cache<Router>(MOST_FIELDS)
  private stepCount = 0
  private hasTakenEdits = false

  /** `serve` gives a member a way to the router's goal. */
  constructor(private readonly serve: (member: Member, router: Router) => Work<void>) {}

  /** For a new goal. It goes before all else. */
  order(member: Member): void {
    this.withdraw(member)
    this.ordered.set(member, this.stepCount)
  }

  /** For one who stands until it is served. */
  hurry(member: Member): void {
    if (this.ordered.has(member) || this.batches.get(member)?.rank !== undefined) return
    this.withdraw(member)
    this.ordered.set(member, this.stepCount - HURRY_LAG)
  }

  /** For upkeep. */
  request(member: Member): void {
    if (!this.has(member)) this.waiting.add(member)
  }

  has(member: Member): boolean {
    return this.batches.has(member) || this.waiting.has(member) || this.ordered.has(member)
  }

  withdraw(member: Member): void {
    this.ordered.delete(member)
    this.waiting.delete(member)
    const batch = this.batches.get(member)
    if (batch === undefined) return
    if (batch.work !== undefined && firstOf(batch.members) === member) this.dropWork(batch)
    this.batches.delete(member)
    batch.members.delete(member)
    if (batch.members.size === 0 && batch.rank !== undefined) this.orders.delete(batch.key)
  }

  /** After an edit, all that was worked out is void. Those not yet served keep their turn. */
  reset(): void {
    for (const batch of this.paused) {
      // A mind's journey counts its own, as its thoughts outlast the edits that it does not know of.
      if (firstOf(batch.members).mind === undefined) batch.setbacks++
      this.dropWork(batch)
    }
    for (const batch of [...this.orders.values(), ...this.round]) batch.router = undefined
    this.fields.clear()
    this.hasTakenEdits = true
  }

  /** Returns the share of the upkeep's budget that it did not need. */
  work(seconds: number, memberCount: number): number {
    const share = seconds * Math.max(1, memberCount / LARGE_CROWD)
    this.stepCount++
    for (const [member, rank] of this.ordered) this.join(member, this.orders, rank)
    this.ordered.clear()
    const orders = [...this.orders.values()].sort((a, b) => (a.rank as number) - (b.rank as number))
    this.workOff(orders, share * ORDER_WORK)
    if (this.round.length === 0) this.beginRound(orders[0])
    const [upkeep, spent] = [share * UPKEEP_WORK, this.hasTakenEdits ? EDIT_WORK * memberCount : 0]
    this.hasTakenEdits = false
    return this.workOff(this.round, Math.max(LEAST_UPKEEP * upkeep, upkeep - spent)) / upkeep
  }

  private beginRound(oldestOrder: Batch | undefined): void {
    const batches = new Map<string, Batch>()
    for (const member of this.waiting) this.join(member, batches, undefined)
    this.waiting.clear()
    this.round = [...batches.values()].reverse()
    if (oldestOrder !== undefined) this.round.unshift(oldestOrder)
  }

  private join(member: Member, batches: Map<string, Batch>, rank: number | undefined): void {
    const { id, mind, crowdFilter, routeRadius } = member
    const goal = member.goal as Goal
    const key = mind ? String(id) : `${crowdFilter.id} ${routeRadius} ${goal.key}`
    const batch = batches.get(key) ?? {
      key,
      goal,
      members: new Set(),
      rank,
      router: undefined,
      work: undefined,
      setbacks: 0,
    }
    if (rank !== undefined) batch.rank = Math.max(rank, batch.rank as number)
    batches.set(key, batch)
    batch.members.add(member)
    this.batches.set(member, batch)
  }

  /** Takes batches off the end of a list until the allowance is spent, and returns what is left of it. */
  private workOff(batches: Batch[], allowance: number): number {
    let [left, discount] = [allowance, 1]
    while (left > 0 && batches.length > 0) {
      const batch = batches[batches.length - 1]
      if (batch.members.size === 0) batches.pop()
      else {
        // Where edits come faster than a search can end, each doubles its allowance, or it would never end.
        // Those after it get the rest of that, since they can use what it has rebuilt only until the next edit.
        const setbacks = batch.setbacks + (firstOf(batch.members).journey?.setbacks ?? 0)
        discount = Math.max(discount, pow(2, setbacks - MOST_SETBACKS))
        left -= this.workOn(batch) / discount
      }
    }
    return Math.max(0, left)
  }

  /** Does one slice, and returns its work. Minds count their own. */
  private workOn(batch: Batch): number {
    const member = firstOf(batch.members)
    batch.router ??= this.routerFor(batch, member)
    if (batch.work === undefined) {
      if (this.paused.size >= MOST_PAUSED)
        this.dropWork([...this.paused][this.round.at(-1) === firstOf(this.paused) ? 1 : 0])
      batch.work = this.serve(member, batch.router)
      this.paused.add(batch)
    }
    const before = mindWork.done
    const slice = batch.work.next()
    const spent = (slice.value ?? 0) + mindWork.done - before
    if (!slice.done) return spent
    batch.setbacks = Math.min(batch.setbacks, MOST_SETBACKS)
    this.withdraw(member)
    // No way to where its goal was says nothing of where it is now.
    if (member.path === undefined && !batch.goal.equals(member.goal)) this.request(member)
    return spent
  }

  private routerFor({ key, goal, members, setbacks }: Batch, { crowdFilter, routeRadius, mind }: Member): Router {
    const isShared = mind === undefined && members.size >= LEAST_SHARING && setbacks < MOST_SETBACKS
    const create = (): Router => new Router(new CrowdFooting(crowdFilter, routeRadius), goal, isShared)
    return isShared || this.fields.has(key) ? this.fields.get(key, create) : create()
  }

  private dropWork(batch: Batch): void {
    batch.work?.return()
    batch.work = undefined
    this.paused.delete(batch)
  }
}

function firstOf<Item>(items: ReadonlySet<Item>): Item {
  return items.values().next().value as Item
}
