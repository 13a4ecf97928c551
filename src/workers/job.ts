import type { Route } from '../route/route.js'
import type { Revision } from './history.js'
import type { Preparation, Question } from './messages.js'

/** What one call of the pool asks for: the routes for some questions, or a preparation. */
export interface Order {
  readonly revision: Revision
  readonly questions: readonly Question[]
  readonly preparation?: Preparation
  /** Whether an error should say which question it is about. */
  readonly isBatch?: boolean
  readonly signal?: AbortSignal
}

/** An order and its promise. */
export class Job {
  readonly routes: Route[]
  /** Let go when the job is settled, since the queue holds on to an aborted job until its turn comes. */
  order: Order | undefined
  unanswered: number

  constructor(
    order: Order,
    readonly resolve: (routes: Route[]) => void,
    readonly reject: (reason: unknown) => void,
  ) {
    this.order = order
    this.unanswered = order.questions.length
    this.routes = new Array(order.questions.length)
  }
}

/** The jobs that are not settled. It listens once to each signal, however many jobs share it. */
export class OpenJobs {
  private readonly jobs = new Set<Job>()
  private readonly preparations = new Set<Job>()
  private readonly bySignal = new Map<AbortSignal, { jobs: Set<Job>; onAbort: () => void }>()

  /** `onEmpty` is called whenever the last job is settled, and `onFailure` whenever one is rejected. */
  constructor(
    private readonly onEmpty: () => void,
    private readonly onFailure: () => void,
  ) {}

  get isEmpty(): boolean {
    return this.jobs.size === 0
  }

  /** The earliest job that is a preparation. */
  get preparing(): Job | undefined {
    return this.preparations.values().next().value
  }

  add(job: Job): void {
    this.jobs.add(job)
    if (job.order?.preparation !== undefined) this.preparations.add(job)
    const signal = job.order?.signal
    if (signal === undefined) return
    const known = this.bySignal.get(signal)
    if (known !== undefined) return void known.jobs.add(job)
    const jobs = new Set([job])
    const onAbort = (): void => {
      for (const aborted of jobs) this.fail(aborted, signal.reason)
    }
    this.bySignal.set(signal, { jobs, onAbort })
    signal.addEventListener('abort', onAbort)
  }

  finish(job: Job): void {
    this.remove(job)
    job.resolve(job.routes)
  }

  fail(job: Job, reason: unknown): void {
    if (job.order?.preparation !== undefined) job.order.preparation.source = undefined
    this.remove(job)
    job.reject(reason)
    this.onFailure()
  }

  failAll(reason: unknown): void {
    for (const job of this.jobs) this.fail(job, reason)
  }

  private remove(job: Job): void {
    const signal = job.order?.signal
    const watch = signal && this.bySignal.get(signal)
    if (signal && watch?.jobs.delete(job) && watch.jobs.size === 0) {
      signal.removeEventListener('abort', watch.onAbort)
      this.bySignal.delete(signal)
    }
    this.preparations.delete(job)
    job.order = undefined
    if (this.jobs.delete(job) && this.isEmpty) this.onEmpty()
  }
}
