import type { Revision } from './history.js'
import { type Preparation, type Question, type Reply, type StartThread, type Thread, TURN_TIME } from './messages.js'
import { packQuestions } from './packed-questions.js'
import { isOpen, type Ticket } from './ticket-queue.js'

/** A slot gives up after this many workers in a row that never got ready. */
const MOST_FAILED_STARTS = 3
/** A request holds at most this many times the questions of the last, and never more than the most. */
const GROWTH = 4
const MOST_QUESTIONS = 1024
/**
 * In milliseconds: how long a worker may go on after an abort before it is replaced. It doubles each time, or a map that takes
 * longer to derive from would never be finished under a stream of aborts.
 */
const FIRST_PATIENCE = 1000

export interface SlotListener {
  onReady(): void
  onReply(tickets: readonly Ticket[], reply: Reply): void
  onDeath(tickets: readonly Ticket[], cause: unknown): void
}

/** A place for one worker, and what the pool knows of the one that is in it. */
export class WorkerSlot {
  /** The state of the worker's copy once it has done its request. */
  revision: Revision | undefined = undefined
  /** How many questions the worker is likely to answer in one turn. */
  appetite = 1
  failedStarts = 0
  private thread: Thread | undefined = undefined
  private isReady = false
  private tickets: readonly Ticket[] | undefined = undefined
  private patience = FIRST_PATIENCE
  private deadline: ReturnType<typeof setTimeout> | undefined = undefined

  constructor(
    private readonly startThread: StartThread,
    private readonly listener: SlotListener,
  ) {}

  get isIdle(): boolean {
    return this.isReady && this.tickets === undefined
  }

  get hasGivenUp(): boolean {
    return this.failedStarts >= MOST_FAILED_STARTS
  }

  /** Starts a worker if there is none. */
  fill(): void {
    if (this.thread !== undefined || this.hasGivenUp) return
    try {
      const thread: Thread = this.startThread({
        onReady: () => this.thread === thread && this.welcome(),
        onReply: (reply) => this.thread === thread && this.receive(reply),
        onDeath: (cause) => this.thread === thread && this.bury(cause),
      })
      this.thread = thread
    } catch (cause) {
      this.bury(cause)
    }
  }

  send(
    revision: Revision,
    tickets: readonly Ticket[],
    questions: readonly Question[],
    preparation?: Preparation,
  ): void {
    const steps = revision.stepsFrom(this.revision).filter((step) => step !== preparation)
    this.revision = revision
    this.tickets = tickets
    try {
      this.thread?.send({ steps, preparation, questions: packQuestions(questions) })
    } catch (cause) {
      this.bury(cause)
    }
  }

  /** Stops the worker's work on the questions whose jobs have failed. */
  abortSettled(): void {
    const aborted = this.tickets?.flatMap((ticket, at) => (isOpen(ticket) ? [] : at)) ?? []
    if (aborted.length === 0) return
    this.thread?.send({ aborted })
    // Some work cannot pause, such as smoothing a route or flooding all that a disc can reach.
    this.deadline ??= setTimeout(() => {
      this.patience *= 2
      this.bury(new Error('It did not stop at an abort.'))
    }, this.patience)
    // In Node, the timer must not keep the program from ending.
    this.deadline.unref?.()
  }

  keepAlive(isNeeded: boolean): void {
    this.thread?.keepAlive(isNeeded)
  }

  /** Ends the worker. What it returns can be awaited. */
  vacate(): unknown {
    const { thread } = this
    this.thread = undefined
    this.revision = undefined
    this.clearRequest()
    this.isReady = false
    return thread?.stop()
  }

  private clearRequest(): void {
    clearTimeout(this.deadline)
    this.tickets = this.deadline = undefined
  }

  private welcome(): void {
    this.isReady = true
    this.failedStarts = 0
    this.listener.onReady()
  }

  private receive(reply: Reply): void {
    const { tickets = [] } = this
    const { count } = reply.routes
    this.clearRequest()
    if (count > 0) {
      const fitting = Math.ceil((count * TURN_TIME) / reply.milliseconds)
      this.appetite = Math.min(fitting, GROWTH * count, MOST_QUESTIONS)
    }
    this.listener.onReply(tickets, reply)
  }

  private bury(cause: unknown): void {
    const { tickets = [] } = this
    if (!this.isReady) this.failedStarts++
    this.vacate()
    this.listener.onDeath(tickets, cause)
  }
}
