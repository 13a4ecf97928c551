/**
 * Plans for those who need a way, a little in each step. Orders and upkeep have a budget each, so neither holds up the other.
 *
 * The newest order is served first. Upkeep goes in rounds: all who are waiting when one begins are sorted by goal and
 * served, even if their goals move on meanwhile. Each round also takes the oldest order, so nobody starves.
 *
 * A task is done when its price has been paid from the budget. Until then its real work is done ahead, as far as the budget goes,
 * which only saves time. So what the queue does never depends on a cache, and none of its work has to be saved.
 */
import { type Archive, type Transfer, transferNumber } from '../../../base/archive.js'
import { WORK_PER_MICROSECOND } from '../../../base/work.js'
import { type Point, transferPoint } from '../../../geometry/point.js'
import { type Goal, transferGoal } from '../../goal.js'
import type { Member } from '../member.js'

/** The work that each second of a crowd's time allows. At 60 steps a second, that is 3 ms and 1 ms of each. */
const ORDER_WORK = 180_000 * WORK_PER_MICROSECOND
const UPKEEP_WORK = 60_000 * WORK_PER_MICROSECOND
/** In agents. A larger crowd's steps are long anyway, so its budgets grow with it. */
const LARGE_CROWD = 10_000
/** From this many bodies with one goal, a field is cheaper than a search for each. */
const LEAST_SHARING = 8
/** In steps: how much older than it is a hurried request counts, so that real orders go before it. */
const HURRY_LAG = 8
/** For each member: what taking in edits counts against a step's upkeep. */
const EDIT_WORK = WORK_PER_MICROSECOND
/** The share of a budget that edits and debts always leave, and the most debt that is carried, in seconds of the budget. */
const LEAST_SHARE = 0.25
const LONGEST_DEBT = 0.25
/** How often edits may undo a batch's field before it gives up sharing one. */
const MOST_SETBACKS = 2

/** One member's next piece of planning. */
export interface PlanTask {
  /** Equal for members that are alike and have one goal. */
  readonly key: string
  readonly member: Member
  readonly goal: Goal
  /** Where it stood when the task was priced. */
  readonly from: Point
}

/** Who does the tasks. */
export interface TaskWorker {
  /** Makes a task ready, and returns its price. `shares` says that there are enough like it for a field. */
  begin(task: PlanTask, shares: boolean): number
  workAhead(task: PlanTask, limit: number): void
  /** Says whether the member has been served or has a further task, and what the result adds to the price. */
  finish(task: PlanTask): { isServed: boolean; surcharge: number }
}

/** Members that are alike and have one goal. */
interface Batch {
  readonly key: string
  readonly goal: Goal
  readonly members: Set<Member>
  /** For an order: the step in which it was last joined. `undefined` for upkeep. */
  rank: number | undefined
  /** Of the first member, once that has begun, and what is left of its price. */
  task: PlanTask | undefined
  due: number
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
  private stepCount = 0
  private hasTakenEdits = false
  /** The surcharges that earlier steps could not pay. */
  private orderDebt = 0
  private upkeepDebt = 0

  constructor(
    private readonly worker: TaskWorker,
    private readonly positionOf: (member: Member) => Point,
  ) {}

  /** For a new goal. It goes before all else. */
  order(member: Member): void {
    this.withdraw(member)
    this.ordered.set(member, this.stepCount)
  }

  /** For one who stands until it is served. */
  hurry(member: Member): void {
    if (this.hasOrder(member)) return
    this.withdraw(member)
    this.ordered.set(member, this.stepCount - HURRY_LAG)
  }

  /** For upkeep. */
  request(member: Member): void {
    if (!this.has(member)) this.waiting.add(member)
  }

  hasOrder(member: Member): boolean {
    return this.ordered.has(member) || this.batches.get(member)?.rank !== undefined
  }

  has(member: Member): boolean {
    return this.batches.has(member) || this.waiting.has(member) || this.ordered.has(member)
  }

  withdraw(member: Member): void {
    this.ordered.delete(member)
    this.waiting.delete(member)
    const batch = this.batches.get(member)
    if (batch === undefined) return
    if (batch.task?.member === member) batch.task = undefined
    this.batches.delete(member)
    batch.members.delete(member)
    if (batch.members.size === 0 && batch.rank !== undefined) this.orders.delete(batch.key)
  }

  /** After an edit, all that was worked out is void. Those not yet served keep their turn. */
  reset(): void {
    for (const batch of new Set([...this.orders.values(), ...this.round])) {
      // A search of its own keeps what it has paid, or it might never end. A field must be paid for again.
      if (batch.task === undefined || !mayShare(batch)) continue
      batch.setbacks++
      batch.task = undefined
    }
    this.hasTakenEdits = true
  }

  /** Returns the share of the upkeep's budget that it did not need. */
  work(seconds: number, memberCount: number): number {
    const share = seconds * Math.max(1, memberCount / LARGE_CROWD)
    this.stepCount++
    for (const [member, rank] of this.ordered) this.join(member, this.orders, rank)
    this.ordered.clear()
    const orders = [...this.orders.values()].sort((a, b) => (a.rank as number) - (b.rank as number))
    const [ordering, upkeep] = [share * ORDER_WORK, share * UPKEEP_WORK]
    const repaid = Math.min(this.orderDebt, (1 - LEAST_SHARE) * ordering)
    this.orderDebt = debtAfter(this.orderDebt - repaid, this.workOff(orders, ordering - repaid), ORDER_WORK)
    if (this.round.length === 0) this.beginRound(orders[0])
    const spare = (1 - LEAST_SHARE) * upkeep
    const onEdits = this.hasTakenEdits ? Math.min(spare, EDIT_WORK * memberCount) : 0
    const onDebt = Math.min(this.upkeepDebt, spare - onEdits)
    const left = this.workOff(this.round, upkeep - onEdits - onDebt)
    this.upkeepDebt = debtAfter(this.upkeepDebt - onDebt, left, UPKEEP_WORK)
    this.hasTakenEdits = false
    return Math.max(0, left) / upkeep
  }

  transfer(archive: Archive, transferMember: Transfer<Member>): void {
    const transferOwn: Transfer<Batch> = (_, given) => {
      const [key, goal] = [archive.text(given?.key) as string, transferGoal(archive, given?.goal) as Goal]
      const members = archive.set(given?.members ?? new Set<Member>(), transferMember)
      const from = archive.optional(given?.task?.from, transferPoint)
      return {
        key,
        goal,
        members,
        rank: archive.optional(given?.rank, transferNumber),
        task: from && { key, member: firstOf(members), goal, from },
        due: archive.number(given?.due),
        setbacks: archive.integer(given?.setbacks),
      }
    }
    const transferBatch: Transfer<Batch> = (_, batch) => archive.shared(batch, transferOwn) as Batch
    archive.map(this.ordered, transferMember, transferNumber)
    archive.set(this.waiting, transferMember)
    const orders = archive.list([...this.orders.values()], transferBatch)
    this.round = archive.list(this.round, transferBatch)
    this.stepCount = archive.number(this.stepCount)
    this.hasTakenEdits = archive.flag(this.hasTakenEdits)
    this.orderDebt = archive.number(this.orderDebt)
    this.upkeepDebt = archive.number(this.upkeepDebt)
    if (!archive.isReading) return
    for (const batch of orders) this.orders.set(batch.key, batch)
    for (const batch of [...orders, ...this.round]) for (const member of batch.members) this.batches.set(member, batch)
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
      task: undefined,
      due: 0,
      setbacks: 0,
    }
    if (rank !== undefined) batch.rank = Math.max(rank, batch.rank as number)
    batches.set(key, batch)
    batch.members.add(member)
    this.batches.set(member, batch)
  }

  /** Takes batches off the end of a list until the allowance is spent, and returns what is left of it, which may be a debt. */
  private workOff(batches: Batch[], allowance: number): number {
    let left = allowance
    while (left > 0 && batches.length > 0) {
      const batch = batches[batches.length - 1]
      if (batch.members.size === 0) batches.pop()
      else left -= this.workOn(batch, left)
    }
    return left
  }

  /** Returns what it has spent. */
  private workOn(batch: Batch, allowance: number): number {
    const { worker } = this
    const { key, goal } = batch
    const member = firstOf(batch.members)
    if (batch.task === undefined) {
      batch.task = { key, member, goal, from: this.positionOf(member) }
      batch.due = worker.begin(batch.task, mayShare(batch))
    }
    const { task, due } = batch
    if (due > allowance) {
      batch.due -= allowance
      worker.workAhead(task, allowance)
      return allowance
    }
    batch.task = undefined
    const { isServed, surcharge } = worker.finish(task)
    if (isServed) this.withdraw(member)
    // No way to where its goal was says nothing of where it is now.
    if (isServed && member.path === undefined && !goal.equals(member.goal)) this.request(member)
    return due + surcharge
  }
}

function debtAfter(debt: number, left: number, workPerSecond: number): number {
  return Math.min(LONGEST_DEBT * workPerSecond, debt + Math.max(0, -left))
}

function mayShare({ members, setbacks }: Batch): boolean {
  return members.size >= LEAST_SHARING && setbacks < MOST_SETBACKS
}

function firstOf<Item>(items: ReadonlySet<Item>): Item {
  return items.values().next().value as Item
}
