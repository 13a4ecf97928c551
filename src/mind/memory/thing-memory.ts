import { MOST_CONFLICTS, MOST_REPEATS, type Trace, VISIT_GAP } from './forgetting.js'
import type { Inborn } from './inborn.js'
import type { SnapshotStore } from './snapshot-store.js'
import { isSameThing, type Thing, type Things } from './things.js'

/** A link or an obstacle as it was last seen. Without a `thing`, it was gone from where it had been. */
export interface Sighting extends Trace {
  thing: Thing | undefined
  /** Where it was seen or missed. */
  patch: number
}

/** What a mind believes of links and obstacles: its sightings, over what it knew from the start. */
export class ThingMemory {
  readonly sightings = new Map<number, Sighting>()
  private made: { inborn: Inborn; things: Things } | undefined = undefined

  /** The same object until a belief changes. */
  believed(inborn: Inborn, snapshots: SnapshotStore): Things {
    if (this.sightings.size === 0 && inborn.share === 1) return inborn.snapshot.things
    if (this.made?.inborn === inborn) return this.made.things
    const things = new Map<number, Thing>()
    for (const [key, thing] of inborn.snapshot.things) {
      if (thing.patches.some((patch) => inborn.knows(snapshots.tilingOfPatch(patch), patch))) things.set(key, thing)
    }
    for (const [key, { thing }] of this.sightings) {
      if (thing === undefined) things.delete(key)
      else things.set(key, thing)
    }
    this.made = { inborn, things: new Map([...things].sort(([a], [b]) => a - b)) }
    return this.made.things
  }

  /** Notes what is at a patch in sight, where `before` was believed. Returns whether that is news. */
  learn(key: number, before: Thing | undefined, thing: Thing | undefined, patch: number, clock: number): boolean {
    const last = this.sightings.get(key)
    const isNews = !isSameThing(before, thing)
    if (last === undefined && !isNews) return false
    const { seenAt = clock, repeats = 0, conflicts = 0 } = last ?? {}
    const isRepeat = clock - seenAt >= VISIT_GAP
    this.sightings.set(key, {
      thing,
      patch,
      seenAt: clock,
      repeats: isNews ? 0 : Math.min(MOST_REPEATS, repeats + Number(isRepeat)),
      // Watching a thing move is one change, however many looks it takes.
      conflicts: Math.min(MOST_CONFLICTS, conflicts + Number(isNews && isRepeat)),
    })
    if (isNews) this.made = undefined
    return isNews
  }

  /** Makes unknown each thing whose sighting fails a test. */
  forget(inborn: Inborn, isKept: (sighting: Sighting) => boolean): void {
    for (const [key, sighting] of this.sightings) {
      if (isKept(sighting)) continue
      if (sighting.thing !== undefined) this.made = undefined
      // Without its sighting, an older state of the thing would come back.
      if (inborn.snapshot.things.has(key)) sighting.thing = undefined
      else this.sightings.delete(key)
    }
  }
}
