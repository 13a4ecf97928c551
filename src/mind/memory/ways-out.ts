import type { Route } from '../../route/route.js'
import type { Doubt } from './doubt.js'
import type { MentalMap } from './mental-map.js'

/** What a walker does when it remembers no way though there is one. `'guide'` is to be led along the true route. */
export type WayOut = 'doubt-doors' | 'ask' | 'doubt-walls' | 'guide'

/** Tries the mildest first, and each doubt once. */
export class WaysOut {
  doubt: Doubt | undefined = undefined

  /** What is seen from this time on needs no second look. */
  private readonly since: number

  constructor(private readonly map: MentalMap) {
    this.since = map.setOut()
  }

  next(truth: Route): WayOut {
    const { map, doubt, since } = this
    if (doubt === undefined) {
      this.doubt = map.doubtSince(since)
      return 'doubt-doors'
    }
    // No doubt can make up stairs that were never seen, so it is told where they are.
    const unheard = truth.legs.filter(({ link }) => link !== undefined && map.hearOfLink(link))
    if (unheard.length > 0) return 'ask'
    if (doubt.ground !== undefined) return 'guide'
    map.doubtSince(since, doubt)
    return 'doubt-walls'
  }
}
