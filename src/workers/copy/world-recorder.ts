import type { WorldState } from '../../world/world-state.js'
import type { Recorder, TableChanges, WorldImage, WorldPatch, WorldTables } from './changes.js'
import { FloorRecorder } from './floor-recorder.js'

/** Finds what has changed in a world when asked, so that a thousand moves of an obstacle cross as one. */
export class WorldRecorder implements Recorder {
  private readonly floors: FloorRecorder[]
  private readonly tables: TableRecorder

  constructor(private readonly state: WorldState) {
    this.floors = state.floors.map((floor, index) => new FloorRecorder(floor, index))
    this.tables = new TableRecorder(state)
    this.tables.changes()
  }

  get version(): number {
    return this.state.version + this.state.placeVersion
  }

  image(): WorldImage {
    const { state } = this
    const floors = this.floors.map((floor) => floor.image())
    return { kind: 'world', floors, tables: new TableRecorder(state).changes(), wallRule: state.wallRule }
  }

  patch(): WorldPatch | undefined {
    const floors = this.floors.map((floor) => floor.patches())
    const tables = this.tables.changes()
    return floors.every((patches) => patches !== undefined)
      ? { kind: 'world-patch', floors: floors.flat(), tables }
      : undefined
  }

  stop(): void {
    for (const floor of this.floors) floor.stop()
  }
}

/** Compares a world's tables with what they held at the last call. The first call gives all that they hold. */
class TableRecorder {
  private versions = { terrains: -1, shapes: -1, links: -1, places: -1 }
  private readonly obstacles: WorldState['obstacles']['byId'] = new Map()
  private readonly links: WorldState['links']['byId'] = new Map()
  private readonly places: WorldState['places'] = new Map()

  constructor(private readonly state: WorldState) {}

  changes(): WorldTables {
    const { terrains, floors, obstacles, links, places, placeVersion } = this.state
    const before = this.versions
    const shapes = floors.reduce((sum, floor) => sum + (floor.shapes?.version ?? 0), 0)
    this.versions = { terrains: terrains.version, shapes, links: links.version, places: placeVersion }
    const tables: WorldTables = {}
    if (terrains.version !== before.terrains) tables.terrains = terrains.list()
    if (placeVersion !== before.places) tables.places = catchUp(this.places, places)
    if (links.version !== before.links) {
      tables.links = catchUp(this.links, links.byId)
      tables.linkKinds = [...links.kinds]
    }
    if (shapes !== before.shapes) {
      tables.obstacles = catchUp(this.obstacles, obstacles.byId).map(([id, placed]) => [
        id,
        placed && { rings: placed.polygon.rings, scale: placed.polygon.scale, floor: placed.floor.name },
      ])
    }
    return tables
  }
}

/** Makes `known` equal to `table`, whose values are replaced and never changed, and lists the differences. */
function catchUp<Key, Value>(known: Map<Key, Value>, table: ReadonlyMap<Key, Value>): TableChanges<Key, Value> {
  const changes: [Key, Value | undefined][] = []
  for (const key of known.keys()) {
    if (table.has(key)) continue
    known.delete(key)
    changes.push([key, undefined])
  }
  for (const [key, value] of table) {
    if (known.get(key) === value) continue
    known.set(key, value)
    changes.push([key, value])
  }
  return changes
}
