/** Checks a saved memory against a world, and rebuilds it. */

import { haveSameItems } from '../../base/arrays.js'
import { isRecord } from '../../base/check.js'
import { describe } from '../../base/describe.js'
import { WayfolkError } from '../../base/errors.js'
import { CellGrid } from '../../world/cell-grid.js'
import { Floor } from '../../world/floor.js'
import { LinkTable } from '../../world/links.js'
import { POLYGON_TABLES } from '../../world/polygon-tables.js'
import { OUTSIDE } from '../../world/terrain.js'
import { WorldState } from '../../world/world-state.js'
import { MOST_CONFLICTS, MOST_REPEATS } from './forgetting.js'
import { GroundMemory, NEVER } from './ground-memory.js'
import { Inborn } from './inborn.js'
import { describeShape, MEMORY_VERSION, type Memory, type SavedMemory } from './save-memory.js'
import type { Snapshot, SnapshotStore } from './snapshot-store.js'
import { ThingMemory } from './thing-memory.js'
import { TILE_PATCHES, type Tiling } from './tiling.js'

export function loadMemory(data: unknown, snapshots: SnapshotStore): Memory {
  const saved = checkFit(data, snapshots)
  const clock = checkNumber(saved.clock, Number.MAX_VALUE, 'clock')
  const knowledge = checkNumber(saved.knowledge, 1, 'knowledge')
  if (!Number.isSafeInteger(saved.seed)) throw damaged('seed')
  const snapshot = readSnapshot(saved, snapshots)
  const ground = new GroundMemory(new Inborn(snapshot, checkNumber(saved.share, knowledge, 'share'), saved.seed))
  const { tileCount } = snapshots
  for (const { tile, isKnown, seenAt, repeats, conflicts } of recordsOf(saved.tiles, 'tiles')) {
    const memory = ground.open(checkIndex(tile, tileCount, 'tiles'))
    const known = unpack(isKnown, new Uint8Array(TILE_PATCHES), 0, 1, 'tiles')
    for (const [slot, flag] of known.entries()) if (flag === 1) memory.sources[slot] = snapshot.tile(tile)
    unpack(seenAt, memory.seenAt, NEVER, clock, 'tiles')
    unpack(repeats, memory.repeats, 0, MOST_REPEATS, 'tiles')
    unpack(conflicts, memory.conflicts, 0, MOST_CONFLICTS, 'tiles')
  }
  const things = new ThingMemory()
  for (const { key, patch, seenAt, repeats, conflicts } of recordsOf(saved.sightings, 'sightings')) {
    things.sightings.set(checkIndex(key, Number.MAX_SAFE_INTEGER, 'sightings'), {
      thing: snapshot.things.get(key),
      patch: checkIndex(patch, tileCount * TILE_PATCHES, 'sightings'),
      seenAt: checkNumber(seenAt, clock, 'sightings'),
      repeats: checkNumber(repeats, MOST_REPEATS, 'sightings'),
      conflicts: checkNumber(conflicts, MOST_CONFLICTS, 'sightings'),
    })
  }
  return { clock, knowledge, ground, things }
}

function checkFit(data: unknown, { tilings }: SnapshotStore): SavedMemory {
  if (!isRecord(data) || data.version === undefined)
    throw new WayfolkError('invalid-option', `memory must be what saveMemory gave, not ${describe(data)}.`)
  if (data.version !== MEMORY_VERSION) {
    throw new WayfolkError(
      'unsupported',
      `The memory has version ${describe(data.version)}, and this release of wayfolk reads version ${MEMORY_VERSION}.`,
    )
  }
  const saved = data as unknown as SavedMemory
  const theirs = recordsOf(saved.floors, 'floors').map(({ shape }) => shape)
  const ours = tilings.map(describeShape)
  if (haveSameItems(theirs, ours)) return saved
  throw new WayfolkError(
    'invalid-option',
    `The memory is of another world: that had ${theirs.join(' and ')}, and this has ${ours.join(' and ')}.`,
  )
}

function readSnapshot(saved: SavedMemory, snapshots: SnapshotStore): Snapshot {
  const { state } = snapshots.world
  if (!Array.isArray(saved.terrains)) throw damaged('terrains')
  const floors = snapshots.tilings.map((tiling, index) => readFloor(saved.floors[index], saved.terrains, tiling))
  const believed = new WorldState(floors, state.terrains, POLYGON_TABLES)
  // The true world checks the ends of links, as only it has the polygons.
  const links = new LinkTable(state, believed.changes)
  for (const { id, ...definition } of recordsOf(saved.links, 'links')) {
    links.nextId = checkIndex(id, Number.MAX_SAFE_INTEGER, 'links')
    links.add(definition)
  }
  for (const [id, link] of links.byId) believed.links.byId.set(id, link)
  for (const { id, floor, rings } of recordsOf(saved.obstacles, 'obstacles')) {
    believed.obstacles.nextId = checkIndex(id, Number.MAX_SAFE_INTEGER, 'obstacles')
    believed.obstacles.add(rings, { floor: floors[checkIndex(floor, floors.length, 'obstacles')].name })
  }
  return snapshots.snapshotOf(believed)
}

function readFloor({ cells, thinWalls }: SavedMemory['floors'][number], names: string[], { floor }: Tiling): Floor {
  const grid = new CellGrid(floor.grid.columns, floor.grid.rows)
  const { terrain } = grid
  unpack(cells, terrain, 0, names.length - 1, 'cells')
  const ids: number[] = []
  for (let cell = 0; cell < terrain.length; cell++) {
    const saved = terrain[cell]
    if ((saved === OUTSIDE) !== (floor.grid.terrain[cell] === OUTSIDE)) throw damaged('cells')
    ids[saved] ??= saved === OUTSIDE ? OUTSIDE : floor.terrains.idOf(names[saved])
    terrain[cell] = ids[saved]
  }
  grid.countTerrains()
  const copy = new Floor(floor.name, grid, floor.frame, floor.terrains)
  if (!Array.isArray(thinWalls)) throw damaged('thin walls')
  for (let at = 0; at < thinWalls.length; at += 3) {
    const [from, to] = [at, at + 1].map((index) => checkIndex(thinWalls[index], grid.length, 'thin walls'))
    if (terrain[from] === OUTSIDE || copy.boundaries.sideBetween(from, to) < 0) throw damaged('thin walls')
    copy.boundaries.set(from, to, checkIndex(thinWalls[at + 2], 2, 'thin walls') ? 'one-way' : 'wall')
  }
  return copy
}

function unpack<Values extends Uint8Array | Float64Array>(
  runs: unknown,
  into: Values,
  least: number,
  most: number,
  part: string,
): Values {
  if (!Array.isArray(runs)) throw damaged(part)
  let filled = 0
  for (let at = 0; at < runs.length; at += 2) {
    const count = checkIndex(runs[at + 1], into.length - filled + 1, part)
    into.fill(checkNumber(runs[at], most, part, least), filled, filled + count)
    filled += count
  }
  if (filled < into.length) throw damaged(part)
  return into
}

function recordsOf<Item>(list: Item[], part: string): Item[] {
  if (Array.isArray(list) && list.every(isRecord)) return list
  throw damaged(part)
}

function checkNumber(value: unknown, most: number, part: string, least = 0): number {
  if (typeof value === 'number' && value >= least && value <= most) return value
  throw damaged(part)
}

function checkIndex(value: unknown, count: number, part: string): number {
  if (!Number.isInteger(value)) throw damaged(part)
  return checkNumber(value, count - 1, part)
}

function damaged(part: string): WayfolkError {
  return new WayfolkError(
    'invalid-option',
    `The memory is damaged in its ${part}. Give what saveMemory gave, unchanged.`,
  )
}
