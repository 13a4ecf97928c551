/**
 * Plans for those who need a way, a little in each step. It works in rounds: all who are waiting when one begins are sorted
 * by goal and served, even if their goals move on meanwhile, so that a chase on a large map never starves.
 */
import type { CrowdGoal } from '../goal.js'
import type { Member } from '../member.js'
import type { CrowdFilter } from './crowd-filter.js'
import { Router } from './router.js'

/** From this many bodies with one goal, a field is cheaper than a search for each. */
const LEAST_SHARING = 8
/** How many shared fields are kept for those who come later or lose their way. */
const MOST_FIELDS = 32

interface Batch {
  readonly key: string
  readonly goal: CrowdGoal
  readonly crowdFilter: CrowdFilter
  readonly members: Member[]
  router: Router | undefined
}

export interface Clients {
  crowdFilterOf(member: Member): CrowdFilter
  /** Gives a member a way to a goal, and returns any work that the router has not counted. */
  serve(member: Member, goal: CrowdGoal, router: () => Router): number
}

export class PlanQueue {
  private waiting: Member[] = []
  /** The next is last. */
  private round: Batch[] = []
  private readonly fields = new Map<string, Router>()
  private readonly numbers = new Map<CrowdFilter, number>()
  /** Below 0 after a piece of work that could not be split. */
  private credit = 0

  constructor(private readonly clients: Clients) {}

  request(member: Member): void {
    if (member.isQueued) return
    member.isQueued = true
    this.waiting.push(member)
  }

  /** After an edit, all that was worked out is void. Those not yet served keep their turn. */
  reset(): void {
    const unserved = this.round
      .flatMap(({ members }) => members)
      .reverse()
      .filter(({ isQueued }) => !isQueued)
    for (const member of unserved) member.isQueued = true
    this.waiting = [...unserved, ...this.waiting]
    this.round = []
    this.fields.clear()
    this.numbers.clear()
  }

  work(allowance: number): void {
    this.credit = Math.min(0, Math.max(this.credit, -allowance)) + allowance
    if (this.round.length === 0) this.beginRound()
    while (this.credit > 0 && this.round.length > 0) {
      const batch = this.round[this.round.length - 1]
      const before = batch.router?.work ?? 0
      this.workOn(batch)
      this.credit -= (batch.router?.work ?? 0) - before
      if (batch.members.length === 0) this.round.pop()
    }
  }

  private workOn(batch: Batch): void {
    const { key, goal, crowdFilter, members } = batch
    const router = (): Router => {
      batch.router ??= new Router(crowdFilter, goal)
      return batch.router
    }
    if (members.length >= LEAST_SHARING && members[0].mind === undefined) {
      if (!router().share(this.credit)) return
      if (!this.fields.has(key) && this.fields.size >= MOST_FIELDS) this.fields.delete([...this.fields.keys()][0])
      this.fields.set(key, router())
    }
    const member = members.pop() as Member
    if (member.slot >= 0 && member.goal !== undefined) this.credit -= this.clients.serve(member, goal, router)
  }

  private beginRound(): void {
    if (this.waiting.length === 0) return
    const batches = new Map<string, Batch>()
    for (const member of this.waiting) {
      const { goal, slot, mind } = member
      member.isQueued = false
      if (goal === undefined || slot < 0) continue
      const crowdFilter = this.clients.crowdFilterOf(member)
      this.numbers.set(crowdFilter, this.numbers.get(crowdFilter) ?? this.numbers.size)
      const key = `${this.numbers.get(crowdFilter)} ${mind !== undefined} ${goal.key}`
      const batch = batches.get(key) ?? { key, goal, crowdFilter, members: [], router: this.fields.get(key) }
      batches.set(key, batch)
      batch.members.push(member)
    }
    this.waiting = []
    this.round = [...batches.values()].reverse()
    for (const { members } of this.round) members.reverse()
  }
}
