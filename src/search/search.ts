import type { IntList } from '../base/arrays.js'

export type SearchState = 'running' | 'found' | 'exhausted'

/** One run of an algorithm, which can be paused. */
export interface Search {
  readonly expanded: number
  /** Works until it ends or until it would have to expand more than `limit` nodes in all. */
  advance(limit: number): SearchState
  /** Once found: the nodes from the start to the goal. They are valid until `release`. */
  nodePath(): IntList
  /** Gives the working memory back. */
  release(): void
}

/** Two costs closer than this share of themselves differ only by rounding. */
export const COST_TOLERANCE = 1e-12

export type SearchEventType = 'opened' | 'improved' | 'expanded'

/** Hears of what a search does. It must not touch the map. */
export interface Watcher {
  /** `parent` is -1 where a search starts. `cost` is in world units. */
  note(type: SearchEventType, node: number, parent: number, cost: number): void
}
