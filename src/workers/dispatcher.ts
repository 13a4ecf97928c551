/**
 * Deals the waiting questions to the workers, one request to a worker at a time, in the order of their revisions.
 *
 * No worker has to go back to an earlier map. Tickets that come back unanswered can be taken by the worker that had
 * them, or by the one that replaces it, and neither moves on while such tickets wait.
 */
import { WayfolkError } from '../base/errors.js'
import type { Route } from '../route/route.js'
import type { History } from './history.js'
import { Job, OpenJobs, type Order } from './job.js'
import type { Reply, StartThread } from './messages.js'
import { unpackRoute } from './packed-routes.js'
import { Unpacker } from './packing.js'
import { inQuery } from './questions.js'
import { type Ticket, TicketQueue } from './ticket-queue.js'
import { type SlotListener, WorkerSlot } from './worker-slot.js'

/** A query is given up when this many workers have died with it. After the first, it was all that they had. */
const MOST_DEATHS = 4

export class Dispatcher implements SlotListener {
  private readonly slots: WorkerSlot[]
  private readonly queue = new TicketQueue()
  private readonly jobs = new OpenJobs(
    () => this.rest(),
    () => this.abortSoon(),
  )
  private isDealDue = false
  private isAbortDue = false
  private isAbandoned = false

  constructor(
    private readonly history: History,
    workers: number,
    startThread: StartThread,
  ) {
    this.slots = Array.from({ length: workers }, () => new WorkerSlot(startThread, this))
    this.fillSlots()
  }

  submit(order: Order): Promise<Route[]> {
    return new Promise((resolve, reject) => {
      const job = new Job(order, resolve, reject)
      // What kept workers from starting may have passed.
      if (this.jobs.isEmpty) for (const slot of this.slots) if (slot.hasGivenUp) slot.failedStarts = 0
      this.jobs.add(job)
      for (let index = 0; index < Math.max(1, order.questions.length); index++) {
        this.queue.add({ job, index, revision: order.revision.number, deaths: 0 })
      }
      this.dealSoon()
    })
  }

  async close(reason: WayfolkError): Promise<void> {
    this.history.stop()
    this.jobs.failAll(reason)
    await Promise.all(this.slots.map((slot) => slot.vacate()))
  }

  /** No call can come any more, so the workers end once the open ones are answered. */
  abandon(): void {
    this.isAbandoned = true
    this.history.stop()
    if (this.jobs.isEmpty) this.rest()
  }

  onReady(): void {
    this.deal()
  }

  onReply(tickets: readonly Ticket[], { routes, error, prepared }: Reply): void {
    const unanswered = tickets.slice(routes.count)
    const preparation = tickets[0]?.job.order?.preparation
    if (error !== undefined) this.fail(unanswered[0], new WayfolkError(error.code, error.message))
    else if (preparation !== undefined) {
      preparation.source = prepared ?? preparation.source
      this.jobs.finish(tickets[0].job)
    }
    this.queue.putBack(unanswered)
    // The worker gets on with its next request while this one is unpacked.
    this.deal()
    const unpacker = new Unpacker(routes)
    for (const { job, index } of tickets.slice(0, routes.count)) {
      job.routes[index] = unpackRoute(unpacker)
      if (--job.unanswered === 0) this.jobs.finish(job)
    }
  }

  onDeath(tickets: readonly Ticket[], cause: unknown): void {
    for (const ticket of tickets) {
      if (++ticket.deaths < MOST_DEATHS) continue
      this.fail(ticket, workerFailure(`${MOST_DEATHS} workers died on this work, so it was given up.`, cause))
    }
    this.queue.putBack(tickets)
    if (this.slots.every((slot) => slot.hasGivenUp))
      this.jobs.failAll(workerFailure('No worker could be started.', cause))
    this.dealSoon()
  }

  /** The calls of one tick are dealt together. */
  private dealSoon(): void {
    if (this.isDealDue) return
    this.isDealDue = true
    queueMicrotask(() => {
      this.isDealDue = false
      if (!this.jobs.isEmpty) this.fillSlots()
      this.deal()
    })
  }

  private deal(): void {
    const { slots, queue, jobs } = this
    const share = Math.ceil(queue.length / slots.length)
    for (const slot of slots) {
      if (!slot.isIdle) continue
      const most = Math.min(slot.appetite, share)
      let tickets = queue.take(most, slot.revision?.number ?? 0, jobs.preparing)
      if (tickets.length === 0 && queue.length > 0 && slots.some((other) => other.hasGivenUp)) {
        // The replacement that these tickets wait for will not come, so this worker gets the map anew.
        tickets = queue.take(most, 0, jobs.preparing)
        if (tickets.length > 0) slot.revision = undefined
      }
      if (tickets.length > 0) this.send(slot, tickets)
      else this.catchUp(slot)
    }
  }

  private send(slot: WorkerSlot, tickets: readonly Ticket[]): void {
    const { revision, preparation } = tickets[0].job.order as Order
    const questions = preparation ? [] : tickets.map(({ job, index }) => (job.order as Order).questions[index])
    slot.send(revision, tickets, questions, preparation)
  }

  /** A worker with nothing to do loads what was prepared, and lets go of revisions that only it would keep in memory. */
  private catchUp(slot: WorkerSlot): void {
    const { latest } = this.history
    if (slot.revision === latest || this.jobs.preparing !== undefined) return
    if (slot.revision?.base !== latest.base || latest.step.kind === 'preparation') slot.send(latest, [], [])
  }

  private fillSlots(): void {
    for (const slot of this.slots) {
      slot.fill()
      slot.keepAlive(!this.jobs.isEmpty)
    }
  }

  /** The aborts of one tick cross together. */
  private abortSoon(): void {
    if (this.isAbortDue) return
    this.isAbortDue = true
    queueMicrotask(() => {
      this.isAbortDue = false
      for (const slot of this.slots) slot.abortSettled()
    })
  }

  private rest(): void {
    this.queue.clear()
    for (const slot of this.slots) {
      if (this.isAbandoned) slot.vacate()
      else slot.keepAlive(false)
    }
  }

  private fail({ job, index }: Ticket, error: WayfolkError): void {
    this.jobs.fail(job, job.order?.isBatch ? inQuery(index, error) : error)
  }
}

function workerFailure(summary: string, cause: unknown): WayfolkError {
  return new WayfolkError(
    'worker-failed',
    `${summary} The last one ended with: ${cause instanceof Error ? cause.message : cause}`,
    { cause },
  )
}
