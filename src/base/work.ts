/** Planning that can be paused. Work is counted, never timed, so that a run can be repeated. A unit is about 0.01 µs. */

/** Yields the work of each slice. One that is dropped must be ended by `return`, which frees its memory. */
export type Work<Result> = Generator<number, Result, void>

export const WORK_PER_MICROSECOND = 100

/** Does what is left of some work. */
export function finished<Result>(work: Work<Result>): Result {
  for (let slice = work.next(); ; slice = work.next()) if (slice.done) return slice.value
}
