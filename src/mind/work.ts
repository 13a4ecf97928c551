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
  node: 6,
  /** One question to the exact walls. */
  probe: 60,
  /** A passage or a link that is searched from, or worked out. */
  passage: 200,
  /** A patch that is seen, compared or painted. */
  patch: 4,
} as const

/** What all minds have done so far, of which only differences mean anything, and the count at which thoughts pause. */
export const work = { done: 0, deadline: Infinity }

/** It yields whenever the deadline has passed. */
export type Thought<Result> = Generator<void, Result, void>

const BREAK = /* @__PURE__ */ new Error('A step was broken off.')
let isInStep = false

/** For a step, each time that it has finished a part that need not be done again. */
export function breakIfLate(): void {
  if (isInStep && work.done > work.deadline) throw BREAK
}

/** What a step gives, or `BREAK` if it is too late for it or it was broken off. */
function attempt<Result>(step: () => Result): Result | typeof BREAK {
  if (work.done > work.deadline) return BREAK
  const wasInStep = isInStep
  isInStep = true
  try {
    return step()
  } catch (error) {
    if (error !== BREAK) throw error
    return BREAK
  } finally {
    isInStep = wasInStep
  }
}

/** A step must read all that it needs of districts before it changes anything. */
export function* inOneStep<Result>(step: () => Result): Thought<Result> {
  for (;;) {
    const result = attempt(step)
    if (result !== BREAK) return result as Result
    yield
  }
}

/** Repeats a step until it returns `false`. */
export function inSteps(step: () => boolean): Thought<void> {
  return inOneStep(() => {
    while (step()) breakIfLate()
  })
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
