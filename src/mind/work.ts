/**
 * Thinking that can pause, so that a crowd can give minds a budget. Work is counted, never timed.
 *
 * A `Thought` is made of small steps. Any of them may need districts that are not built yet, which is work of no known
 * size. So a step can be broken off between two parts of that building, and is then run again. What was built is kept.
 */
import type { Work } from '../base/work.js'

/** What each kind of step counts for, in the unit of `Work`. */
export const WORK = {
  /** Of a tile that is measured on cells, linked or divided, or of a flood or a line of sight in an area. */
  node: 3,
  /** One question to the exact walls, or to the cells for the nearest wall. */
  probe: 30,
  /** A passage or a link that is searched from, or worked out. */
  passage: 100,
  /** A patch that is seen, compared or painted. */
  patch: 3,
} as const

/** What all minds have done so far, of which only differences mean anything, and the count at which thoughts pause. */
export const work = { done: 0, deadline: Infinity }

/** It yields whenever the deadline has passed. */
export type Thought<Result> = Generator<void, Result, void>

const BREAK = /* @__PURE__ */ new Error('A step was broken off.')
let isInStep = false

/** For building, each time that it has finished a part. */
export function breakIfLate(): void {
  if (isInStep && work.done > work.deadline) throw BREAK
}

/** Repeats a step until it returns `false`. A step must read all that it needs of districts before it changes anything. */
export function* inSteps(step: () => boolean): Thought<void> {
  for (;;) {
    const wasInStep = isInStep
    isInStep = true
    try {
      while (work.done <= work.deadline) if (!step()) return
    } catch (error) {
      if (error !== BREAK) throw error
    } finally {
      isInStep = wasInStep
    }
    yield
  }
}

export function* inOneStep<Result>(step: () => Result): Thought<Result> {
  let result: Result | undefined
  yield* inSteps(() => {
    result = step()
    return false
  })
  return result as Result
}

/** Work that counts its own slices, as a thought. */
export function* counted<Result>(slices: Work<Result>): Thought<Result> {
  for (let slice = slices.next(); ; slice = slices.next()) {
    if (slice.done) return slice.value
    work.done += slice.value
    if (work.done > work.deadline) yield
  }
}

/** Lets the thoughts that `run` advances pause after about `limit` of work. */
export function spending<Result>(limit: number, run: () => Result): Result {
  const outer = work.deadline
  work.deadline = work.done + limit
  try {
    return run()
  } finally {
    work.deadline = outer
  }
}

export function atOnce<Result>(thought: Thought<Result>): Result {
  return spending(Infinity, () => thought.next().value as Result)
}
