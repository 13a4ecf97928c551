import { WORK_PER_MICROSECOND, type Work } from '../../../base/work.js'

/** What a job costs beyond its slices. */
const WORK_PER_JOB = 20 * WORK_PER_MICROSECOND

interface Job {
  readonly work: Work<void>
  /** It is dropped as soon as it is not. */
  readonly isWanted: () => boolean
  readonly onEnd?: () => void
}

/** Searches that are done in turn, one at a time, a little in each step. */
export class Jobs {
  private readonly waiting = new Set<Job>()

  add(job: Job): void {
    this.waiting.add(job)
  }

  /** Returns what is left of the allowance, if any. */
  run(allowance: number): number {
    let left = allowance
    for (const job of this.waiting) {
      for (let isDone = false; !isDone && job.isWanted(); ) {
        if (left <= 0) return 0
        const slice = job.work.next()
        isDone = slice.done === true
        left -= slice.value ?? WORK_PER_JOB
      }
      job.work.return()
      job.onEnd?.()
      this.waiting.delete(job)
    }
    return left
  }
}
