import { IntList } from '../../base/arrays.js'
import type { Path, Search, SearchState } from '../core/search.js'
import type { PathSearch } from './site.js'

interface Outcome {
  path: Path
  end: number
}

/** Yields each search, and is sent back how it ended. */
export type Attempts = Generator<Search, Outcome | undefined, SearchState>

/** Runs several searches, one after another, as one. */
export class SearchSequence implements PathSearch {
  #expandedBefore = 0
  #current: Search | undefined
  #outcome: Outcome | undefined

  constructor(
    private readonly start: number,
    private readonly attempts: Attempts,
  ) {}

  get expanded(): number {
    return this.#expandedBefore + (this.#current?.expanded ?? 0)
  }

  advance(limit: number): SearchState {
    for (;;) {
      const state = this.#current?.advance(limit - this.#expandedBefore) ?? 'running'
      if (this.#current !== undefined && state === 'running') return state
      this.#expandedBefore = this.expanded
      this.#current = undefined
      const step = this.attempts.next(state)
      if (step.done) {
        this.#outcome = step.value
        return step.value === undefined ? 'exhausted' : 'found'
      }
      this.#current = step.value
    }
  }

  nodePath(): IntList {
    return IntList.of(this.start, (this.#outcome as Outcome).end)
  }

  path(): Path {
    return (this.#outcome as Outcome).path
  }

  release(): void {
    this.#current?.release()
  }
}
