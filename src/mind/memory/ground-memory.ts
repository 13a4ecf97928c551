import { MOST_CONFLICTS, MOST_REPEATS, type Trace, VISIT_GAP } from './forgetting.js'
import { Inborn } from './inborn.js'
import type { SnapshotStore } from './snapshot-store.js'
import { matchesPatch, type Tile } from './tile.js'
import { slotOf, TILE_PATCHES, type Tiling, tileOf } from './tiling.js'

/** The `seenAt` of a patch that has not been learned by sight. */
export const NEVER = -1

/** What a mind has learned of one tile, by slot. */
export class TileMemory {
  /** The state of the tile in which each patch was last seen. */
  readonly sources = new Array<Tile | undefined>(TILE_PATCHES).fill(undefined)
  readonly seenAt = new Float64Array(TILE_PATCHES).fill(NEVER)
  readonly repeats = new Uint8Array(TILE_PATCHES)
  readonly conflicts = new Uint8Array(TILE_PATCHES)
  /** Changes with `sources`, and is never that of another tile or mind. */
  stamp = newStamp()

  traceOf(slot: number): Trace {
    return { seenAt: this.seenAt[slot], repeats: this.repeats[slot], conflicts: this.conflicts[slot] }
  }
}

let lastStamp = 0

function newStamp(): number {
  return ++lastStamp
}

/**
 * What a look at a patch brought: nothing; what was expected of unknown ground, or something else there; a first change
 * of known ground, or a further one.
 */
export type Lesson = 'known' | 'expected' | 'discovery' | 'change' | 'further-change'

/** What a mind believes of cells and thin walls: what it has seen and not forgotten, over what it knew from the start. */
export class GroundMemory {
  readonly tiles = new Map<number, TileMemory>()
  /** Changes whenever a belief may have. */
  stamp = newStamp()
  /** How often a patch has been seen anew. */
  looks = 0

  constructor(public inborn: Inborn) {}

  /** The tile whose cells are believed for a patch, or `undefined` if it is unknown. */
  sourceOf(tiling: Tiling, patch: number): Tile | undefined {
    const memory = this.tiles.get(tileOf(patch))
    return memory === undefined || memory.seenAt[slotOf(patch)] === NEVER
      ? this.inborn.sourceOf(tiling, patch)
      : memory.sources[slotOf(patch)]
  }

  /** With `trustsInborn`, a patch that is as it always was leaves no trace, so walking in a known world stores nothing. */
  learn(tiling: Tiling, patch: number, tile: Tile, clock: number, trustsInborn: boolean): Lesson {
    const slot = slotOf(patch)
    let memory = this.tiles.get(tileOf(patch))
    const seenAt = memory?.seenAt[slot] ?? NEVER
    const before = seenAt === NEVER ? this.inborn.sourceOf(tiling, patch) : memory?.sources[slot]
    const isAsBelieved = matchesPatch(tiling, patch, before, tile)
    if (isAsBelieved && before !== undefined && seenAt === NEVER && trustsInborn) return 'known'
    memory ??= this.open(tileOf(patch))
    memory.sources[slot] = tile
    memory.seenAt[slot] = clock
    if (seenAt !== clock) this.looks++
    if (before !== tile) this.stamp = memory.stamp = newStamp()
    if (before !== undefined && !isAsBelieved) {
      memory.repeats[slot] = 0
      memory.conflicts[slot] = Math.min(MOST_CONFLICTS, memory.conflicts[slot] + 1)
      return memory.conflicts[slot] > 1 ? 'further-change' : 'change'
    }
    if (seenAt !== NEVER && clock - seenAt >= VISIT_GAP)
      memory.repeats[slot] = Math.min(MOST_REPEATS, memory.repeats[slot] + 1)
    if (before !== undefined) return 'known'
    return isAsBelieved ? 'expected' : 'discovery'
  }

  open(tile: number): TileMemory {
    const memory = new TileMemory()
    this.tiles.set(tile, memory)
    this.stamp = newStamp()
    return memory
  }

  /** Makes unknown each learned patch that fails a test. How often it was learned is kept, so relearning is quicker. */
  forget(snapshots: SnapshotStore, isKept: (trace: Trace, tiling: Tiling, patch: number) => boolean): void {
    for (const [tile, memory] of this.tiles) {
      const tiling = snapshots.tilingOfPatch(tile * TILE_PATCHES)
      for (let slot = 0; slot < TILE_PATCHES; slot++) {
        if (memory.sources[slot] === undefined) continue
        if (isKept(memory.traceOf(slot), tiling, tile * TILE_PATCHES + slot)) continue
        memory.sources[slot] = undefined
        this.stamp = memory.stamp = newStamp()
      }
    }
  }

  /** Makes unknown the patches of some tiles that have changed before and were last seen before a time, to be learned anew. */
  discredit(tiles: readonly number[], clock: number): void {
    for (const memory of tiles.flatMap((tile) => this.tiles.get(tile) ?? [])) {
      const { sources, seenAt, repeats, conflicts } = memory
      for (let slot = 0; slot < TILE_PATCHES; slot++) {
        if (conflicts[slot] === 0 || seenAt[slot] >= clock) continue
        repeats[slot] = 0
        if (sources[slot] === undefined) continue
        sources[slot] = undefined
        conflicts[slot] = Math.min(MOST_CONFLICTS, conflicts[slot] + 1)
        this.stamp = memory.stamp = newStamp()
      }
    }
  }

  /** Leaves a smaller share of the inborn knowledge. */
  fade(share: number): void {
    this.inborn = new Inborn(this.inborn.snapshot, share, this.inborn.seed)
    this.stamp = newStamp()
  }

  /** A memory that holds only what this one has seen since a time, over other inborn knowledge. */
  since(clock: number, inborn: Inborn): GroundMemory {
    const recent = new GroundMemory(inborn)
    for (const [tile, { sources, seenAt }] of this.tiles) {
      if (!seenAt.some((time) => time >= clock)) continue
      const copy = recent.open(tile)
      seenAt.forEach((time, slot) => {
        if (time < clock) return
        copy.sources[slot] = sources[slot]
        copy.seenAt[slot] = time
      })
    }
    return recent
  }
}
