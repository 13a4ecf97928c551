import type { GroundMemory } from './ground-memory.js'
import type { SnapshotStore } from './snapshot-store.js'
import { haveSameThings, type Things } from './things.js'
import { matchesPatch } from './tile.js'
import { TILE_PATCHES, type Tiling } from './tiling.js'

/** All that a believed world is made from. */
export interface Beliefs {
  readonly ground: GroundMemory
  readonly things: Things
}

/** Whether the beliefs are the world's state. */
export function areTrue({ ground, things }: Beliefs, snapshots: SnapshotStore): boolean {
  const { now, tilings, tileCount } = snapshots
  const { share, snapshot } = ground.inborn
  if (!haveSameThings(things, now.things) || !tilings.every((tiling) => knowsArea(ground, tiling))) return false
  for (const tile of share === 1 ? [...snapshot.tilesUnlike(now), ...ground.tiles.keys()] : Array(tileCount).keys()) {
    const [tiling, real] = [snapshots.tilingOfPatch(tile * TILE_PATCHES), now.tile(tile)]
    if (!everyPatch(tile, (patch) => matchesPatch(tiling, patch, ground.sourceOf(tiling, patch), real))) return false
  }
  return true
}

/** Whether all walls are known of the polygon that a floor was made from, if it was. */
export function knowsArea(ground: GroundMemory, tiling: Tiling): boolean {
  if (!tiling.floor.shapes?.hasArea) return true
  if (ground.inborn.share < 1) return false
  for (const tile of ground.tiles.keys()) {
    if (tile < tiling.firstTile || tile >= tiling.firstTile + tiling.count) continue
    if (!everyPatch(tile, (patch) => ground.sourceOf(tiling, patch) !== undefined)) return false
  }
  return true
}

function everyPatch(tile: number, test: (patch: number) => boolean): boolean {
  for (let patch = tile * TILE_PATCHES; patch < (tile + 1) * TILE_PATCHES; patch++) if (!test(patch)) return false
  return true
}
