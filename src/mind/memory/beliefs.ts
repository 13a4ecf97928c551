import type { GroundMemory } from './ground-memory.js'
import type { Snapshot, SnapshotStore } from './snapshot-store.js'
import { haveSameThings, type Things } from './things.js'
import { haveSameCells, matchesPatch } from './tile.js'
import { TILE_PATCHES, type Tiling } from './tiling.js'

/** All that a believed world is made from. */
export interface Beliefs {
  readonly ground: GroundMemory
  readonly things: Things
}

/** Whether the beliefs are the world's state. */
export function areTrue({ ground, things }: Beliefs, { now, tilings }: SnapshotStore): boolean {
  if (ground.tiles.size === 0 && ground.inborn.share === 1 && ground.inborn.snapshot === now)
    return haveSameThings(things, now.things)
  return (
    haveSameThings(things, now.things) &&
    tilings.every((tiling) => knowsArea(ground, tiling) && matchesFloor(ground, tiling, now))
  )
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

function matchesFloor(ground: GroundMemory, tiling: Tiling, now: Snapshot): boolean {
  const { inborn } = ground
  for (let tile = tiling.firstTile; tile < tiling.firstTile + tiling.count; tile++) {
    const real = now.tile(tile)
    const known = inborn.snapshot.tile(tile)
    const matches =
      inborn.share === 1 && !ground.tiles.has(tile)
        ? known === real || haveSameCells(known.cells, real.cells)
        : everyPatch(tile, (patch) => matchesPatch(tiling, patch, ground.sourceOf(tiling, patch), real))
    if (!matches) return false
  }
  return true
}

function everyPatch(tile: number, test: (patch: number) => boolean): boolean {
  for (let patch = tile * TILE_PATCHES; patch < (tile + 1) * TILE_PATCHES; patch++) if (!test(patch)) return false
  return true
}
