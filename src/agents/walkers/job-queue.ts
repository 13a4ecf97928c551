import type { Walker } from './walker.js'

/** Work for one walker. It yields after each slice, so that it can go on in a later step. */
export type WalkerJob = Generator<undefined, void>

/** Walkers that wait for one kind of planning, The newest and the oldest take turns, so one order is not held up by a thousand, and nobody starves. */
export class JobQueue {
  readonly waiting = new Set<Walker>()
  private isTurnOfNewest = false
  /** Whose job is under way. */
  private served: Walker | undefined = undefined
  private job: WalkerJob | undefined = undefined

  /** `serve` returns a job, unless it has done all at once. */
  constructor(private readonly serve: (walker: Walker) => WalkerJob | undefined) {}

  has(walker: Walker): boolean {
    return this.served === walker || this.waiting.has(walker)
  }

  drop(walker: Walker): void {
    this.waiting.delete(walker)
    if (this.served !== walker) return
    this.job?.return()
    this.served = this.job = undefined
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
      if (this.job?.next().done ?? true) this.served = this.job = undefined
    }
  }
}
