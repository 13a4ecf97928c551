import { lotOf } from './forgetting.js'
import type { Snapshot } from './snapshot-store.js'
import type { Tile } from './tile.js'
import { TILE_SIDE, type Tiling, tileOf } from './tiling.js'

/** A floor is known or unknown in blocks of a tile, or smaller ones so that it is at least this many across. */
const FEWEST_BLOCKS = 6

/** What a mind knows from the start: a random share of the world as it was then. It costs no memory of its own. */
export class Inborn {
  constructor(
    readonly snapshot: Snapshot,
    readonly share: number,
    readonly seed: number,
  ) {}

  /** Equal for those that know the same patches. */
  get key(): string {
    return this.isUniform ? `${this.share}` : `${this.share} ${this.seed}`
  }

  get isUniform(): boolean {
    return this.share === 0 || this.share === 1
  }

  knows(tiling: Tiling, patch: number): boolean {
    if (this.isUniform) return this.share === 1
    const { columns, rows } = tiling.floor.grid
    const patches = Math.ceil(Math.max(columns, rows) / tiling.patchSide / FEWEST_BLOCKS)
    return lotOf(this.seed, tiling, patch, tiling.patchSide * Math.min(TILE_SIDE, patches)) < this.share
  }

  sourceOf(tiling: Tiling, patch: number): Tile | undefined {
    return this.knows(tiling, patch) ? this.snapshot.tile(tileOf(patch)) : undefined
  }
}
