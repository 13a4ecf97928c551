import { type Archive, transferNumber } from '../../base/archive.js'
import type { Beliefs } from './beliefs.js'
import type { GroundMemory } from './ground-memory.js'
import { Inborn } from './inborn.js'
import type { MemoryArchive } from './memory-archive.js'
import type { Sighting } from './thing-memory.js'
import type { Thing, Things } from './things.js'

/**
 * What a mind supposes when it remembers no way: that whatever blocks it, and was not seen since some time, may be gone.
 * It doubts doors and obstacles first, and then the walls too. Its memory stays as it is.
 */
export class Doubt {
  /** What has been seen of the ground since then, once the walls are doubted. */
  ground: GroundMemory | undefined = undefined
  /** The keys of the things that have been seen since then. */
  private readonly checked = new Set<number>()
  private made: { from: Things; checked: number; things: Things } | undefined = undefined

  constructor(
    private since: number,
    sightings: ReadonlyMap<number, Sighting>,
  ) {
    for (const [key, { seenAt }] of sightings) if (seenAt >= since) this.checked.add(key)
  }

  spreadToWalls(remembered: GroundMemory): void {
    this.ground = remembered.since(this.since, new Inborn(remembered.inborn.snapshot, 0, 0))
  }

  /** Notes that a thing is in sight, and returns whether that ends a doubt. */
  check(key: number, thing: Thing | undefined): boolean {
    if (this.checked.has(key)) return false
    this.checked.add(key)
    return thing !== undefined && thing.link?.open !== true
  }

  applyTo({ ground, things }: Beliefs): Beliefs {
    if (this.made?.from !== things || this.made.checked !== this.checked.size) {
      const supposed = [...things].flatMap(([key, thing]): [number, Thing][] => {
        if (this.checked.has(key) || thing.link?.open) return [[key, thing]]
        return thing.link === undefined ? [] : [[key, { ...thing, link: { ...thing.link, open: true } }]]
      })
      this.made = { from: things, checked: this.checked.size, things: new Map(supposed) }
    }
    return { ground: this.ground ?? ground, things: this.made.things }
  }

  transfer(archive: Archive, memories: MemoryArchive): void {
    this.since = archive.number(this.since)
    archive.set(this.checked, transferNumber)
    this.ground = archive.optional(this.ground, (_, ground) => memories.ground(ground))
  }
}
