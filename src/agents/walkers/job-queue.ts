import type { Walker } from './walker.js'

/** Work for one walker, which can go on in a later step. Between two steps it is plain data, so that it can be saved. */
export interface WalkerJob {
  /** Does a slice of the work, and says whether that was the last. */
  advance(): boolean
  /** Is called at the start of each later step. */
  resume?(): void
  /** Gives its working memory back. */
  release?(): void
}

/** Walkers that wait for one kind of planning. The newest and the oldest take turns, so one order is not held up by a thousand, and nobody starves. */
export class JobQueue {
  readonly waiting = new Set<Walker>()
  isTurnOfNewest = false
  /** Whose job is under way. */
  served: Walker | undefined = undefined
  job: WalkerJob | undefined = undefined

  /** `serve` returns a job, unless it has done all at once. */
  constructor(private readonly serve: (walker: Walker) => WalkerJob | undefined) {}

  has(walker: Walker): boolean {
    return this.served === walker || this.waiting.has(walker)
  }

  drop(walker: Walker): void {
    this.waiting.delete(walker)
    if (this.served === walker) this.endJob()
  }

  runWhile(mayGoOn: () => boolean): void {
    const line = [...this.waiting]
    while ((this.job !== undefined || line.length > 0) && mayGoOn()) {
      if (this.job === undefined) {
        this.isTurnOfNewest = !this.isTurnOfNewest
        const walker = (this.isTurnOfNewest ? line.pop() : line.shift()) as Walker
        if (!this.waiting.delete(walker)) continue
        this.served = walker
        this.job = this.serve(walker)
      }
      if (this.job?.advance() ?? true) this.endJob()
    }
  }

  private endJob(): void {
    this.job?.release?.()
    this.served = this.job = undefined
  }
}
