/** Writes and reads memories as their differences from the world as it is. Minds that share a snapshot share it again. */

import { type Archive, type Transfer, transferNumber } from '../../base/archive.js'
import { haveSameItems } from '../../base/arrays.js'
import { WayfolkError } from '../../base/errors.js'
import { Polygon } from '../../geometry/polygons/polygon.js'
import { OUTSIDE } from '../../world/terrain.js'
import { GroundMemory, TileMemory } from './ground-memory.js'
import { Inborn } from './inborn.js'
import type { Snapshot, SnapshotStore } from './snapshot-store.js'
import type { Sighting } from './thing-memory.js'
import type { Thing, Things } from './things.js'
import { TERRAIN_MASK, type Tile } from './tile.js'

export class MemoryArchive {
  private readonly now: Snapshot

  constructor(
    private readonly archive: Archive,
    private readonly snapshots: SnapshotStore,
  ) {
    this.now = snapshots.now
    archive.shared(this.now.things, () => this.checkIds())
  }

  ground(given: GroundMemory | undefined): GroundMemory {
    const { archive } = this
    const snapshot = archive.shared(given?.inborn.snapshot, (_, one) => this.snapshot(one)) as Snapshot
    const inborn = new Inborn(snapshot, archive.number(given?.inborn.share), archive.number(given?.inborn.seed))
    const ground = archive.isReading ? new GroundMemory(inborn) : (given as GroundMemory)
    this.byKey(ground.tiles, (tile, memory) => this.tileMemory(tile, memory))
    return ground
  }

  sightings(sightings: Map<number, Sighting>): void {
    const { archive } = this
    this.byKey(sightings, (key, sighting) => ({
      thing: this.thing(key, sighting?.thing),
      patch: archive.number(sighting?.patch),
      seenAt: archive.number(sighting?.seenAt),
      repeats: archive.integer(sighting?.repeats),
      conflicts: archive.integer(sighting?.conflicts),
    }))
  }

  /** Minds know obstacles by their ids. */
  private checkIds(): Things {
    const { things } = this.now
    const keys = [...things.keys()]
    if (haveSameItems(this.archive.list(keys, transferNumber), keys)) return things
    throw new WayfolkError(
      'wrong-map',
      'The saved minds know the obstacles by other ids than this world has. A world file keeps those.',
    )
  }

  private snapshot(given: Snapshot | undefined): Snapshot {
    const tiles = new Map(given?.tilesUnlike(this.now).map((tile) => [tile, given.tile(tile)]))
    this.byKey(tiles, (number, tile) => this.tile(number, tile))
    const things = new Map(given?.things)
    this.byKey(things, (key, thing) => this.thing(key, thing))
    return given ?? this.now.with(tiles, things)
  }

  private tileMemory(tile: number, memory = new TileMemory()): TileMemory {
    const { archive } = this
    const known = [...new Set(memory.sources)].filter((source) => source !== undefined)
    const sources = archive.list(known, (_, source) => this.tile(tile, source))
    const indices = Int32Array.from(memory.sources, (source) => sources.indexOf(source as Tile))
    for (const column of [indices, memory.seenAt, memory.repeats, memory.conflicts]) archive.runs(column)
    for (const [slot, index] of indices.entries()) memory.sources[slot] = sources[index]
    return memory
  }

  private tile(number: number, given: Tile | undefined): Tile {
    const present = this.now.tile(number)
    return this.archive.shared(given === present ? undefined : given, this.formerTile) ?? present
  }

  private readonly formerTile: Transfer<Tile> = (archive, given) => {
    const { version, terrains } = this.snapshots.world.state
    // Another copy of the world may number its terrains otherwise.
    const names = archive.shared(terrains.names, (_, own) => archive.value(own)) as string[]
    const cells = new Uint32Array(archive.integer(given?.cells.length))
    cells.set(given?.cells ?? [])
    archive.runs(cells)
    // Below 0, so that it is older than every tile of the world that it is read for.
    const serial = archive.number(given && given.serial - version - 1)
    if (given !== undefined) return given
    const renumbered = (id: number): number => (id === OUTSIDE ? id : terrains.idOf(names[id]))
    return { cells: cells.map((cell) => (cell & ~TERRAIN_MASK) | renumbered(cell & TERRAIN_MASK)), serial }
  }

  private thing(key: number, given: Thing | undefined): Thing | undefined {
    const present = this.now.things.get(key)
    return this.archive.flag(given !== undefined && given === present)
      ? present
      : this.archive.shared(given, formerThing)
  }

  private byKey<Value>(map: Map<number, Value>, transfer: (key: number, value?: Value) => Value | undefined): void {
    for (const key of this.archive.list([...map.keys()], transferNumber)) {
      const value = transfer(key, map.get(key))
      if (this.archive.isReading && value !== undefined) map.set(key, value)
    }
  }
}

function formerThing(archive: Archive, given?: Thing): Thing {
  const [id, patches] = [archive.number(given?.id), archive.list(given?.patches, transferNumber)]
  const [print, link] = [archive.text(given?.print) as string, archive.value(given?.link)]
  if (link !== undefined) return { id, patches, print, link }
  const scale = archive.number(given?.link === undefined ? given?.polygon.scale : 0)
  if (given !== undefined) return given
  const [floorIndex, rings] = JSON.parse(print)
  return { id, patches, print, floorIndex, polygon: new Polygon(rings, scale) }
}
