import type { Job } from './job.js'

/** One question of a job, or its preparation. */
export interface Ticket {
  readonly job: Job
  readonly index: number
  /** The number of the job's revision. */
  readonly revision: number
  /** How many workers have died with it. */
  deaths: number
}

/** Tickets in the order of their revisions. Those of settled jobs are passed over. */
export class TicketQueue {
  private tickets: Ticket[] = []
  private head = 0
  /** Tickets that a worker had and did not answer. Other workers may have moved past their revisions since. */
  private returned: Ticket[] = []

  get length(): number {
    return this.tickets.length - this.head + this.returned.length
  }

  add(ticket: Ticket): void {
    this.tickets.push(ticket)
  }

  putBack(tickets: readonly Ticket[]): void {
    if (tickets.length > 0) this.returned = tickets.concat(this.returned).sort((a, b) => a.revision - b.revision)
  }

  clear(): void {
    this.tickets = []
    this.returned = []
    this.head = 0
  }

  /**
   * The first tickets, up to `most`, that one request can hold, for a worker that is at a revision. Those that were
   * made after the job `preparing` wait for its result.
   */
  take(most: number, revision: number, preparing: Job | undefined): Ticket[] {
    this.returned = this.returned.filter(isOpen)
    const first = this.returned.findIndex((ticket) => ticket.revision >= revision)
    if (first >= 0) return this.returned.splice(first, runLength(this.returned, first, most))
    while (this.head < this.tickets.length && !isOpen(this.tickets[this.head])) this.head++
    const next = this.tickets.at(this.head)
    if (
      next === undefined ||
      (next.job !== preparing && next.revision >= (preparing?.order?.revision.number ?? Infinity))
    )
      return []
    const taken = this.tickets.slice(this.head, this.head + runLength(this.tickets, this.head, most))
    this.head += taken.length
    if (2 * this.head > this.tickets.length) {
      this.tickets = this.tickets.slice(this.head)
      this.head = 0
    }
    return taken.filter(isOpen)
  }
}

export const isOpen = ({ job }: Ticket): boolean => job.order !== undefined

/** A ticket that a worker has died with goes alone, so that the next death shows whether it is the cause. */
const goesAlone = ({ job, deaths }: Ticket): boolean => deaths > 0 || job.order?.preparation !== undefined

function runLength(tickets: readonly Ticket[], first: number, most: number): number {
  if (goesAlone(tickets[first])) return 1
  const limit = Math.min(tickets.length, first + most)
  let end = first + 1
  while (end < limit && tickets[end].revision === tickets[first].revision && !goesAlone(tickets[end])) end++
  return end - first
}
