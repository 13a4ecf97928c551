import type { Archive } from '../../base/archive.js'
import type { Route } from '../../route/route.js'
import type { Doubt } from './doubt.js'
import type { MentalMap } from './mental-map.js'

/** What a walker does when it remembers no way though there is one. `'guide'` is to be led along the true route. */
export type WayOut = 'doubt-doors' | 'ask' | 'doubt-walls' | 'guide'

/** Tries the mildest first, and each doubt once. */
export class WaysOut {
  doubt: Doubt | undefined = undefined

  /** What is seen from `since` on needs no second look. */
  constructor(
    private readonly map: MentalMap,
    private since: number,
  ) {}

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

  transfer(archive: Archive): void {
    this.since = archive.number(this.since)
    this.doubt = archive.optional(this.doubt, (_, doubt) => this.map.transferDoubt(archive, doubt))
  }
}
