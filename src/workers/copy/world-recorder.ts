import type { GridShape } from '../../world/cell-grid.js'
import { LINKS, OBSTACLES, TERRAINS } from '../../world/change-log.js'
import type { WorldState } from '../../world/world-state.js'
import type { Recorder, TableChanges, WorldImage, WorldPatch, WorldTables } from './changes.js'
import { floorImage, floorPatches } from './floor-copy.js'

/** Finds what has changed in a world when asked, so that a thousand moves of an obstacle cross as one. */
export class WorldRecorder implements Recorder {
  /** The world's version at the last patch. */
  private patched: number
  private readonly tables: TableRecorder

  constructor(private readonly state: WorldState) {
    this.patched = state.version
    this.tables = new TableRecorder(state)
    this.tables.changes()
  }

  get version(): number {
    return this.state.version + this.state.placeVersion
  }

  image(): WorldImage {
    const { state } = this
    const floors = state.floors.map(floorImage)
    return { kind: 'world', floors, tables: new TableRecorder(state).changes(), wallRule: state.wallRule }
  }

  patch(): WorldPatch | undefined {
    const floors = this.state.floors.map((floor, index) => floorPatches(floor, index, this.patched))
    this.patched = this.state.version
    const tables = this.tables.changes()
    return floors.every((patches) => patches !== undefined)
      ? { kind: 'world-patch', floors: floors.flat(), tables }
      : undefined
  }
}

/** Compares a world's tables with what they held at the last call. The first call gives all that they hold. */
class TableRecorder {
  private versions = { world: -1, places: -1 }
  private readonly obstacles: WorldState['obstacles']['byId'] = new Map()
  private readonly links: WorldState['links']['byId'] = new Map()
  private readonly places: WorldState['places'] = new Map()

  constructor(private readonly state: WorldState) {}

  changes(): WorldTables {
    const { terrains, floors, obstacles, links, places, placeVersion, changes } = this.state
    const before = this.versions
    const hasChanged = (kind: number, grid?: GridShape): boolean =>
      before.world < 0 || changes.hasChanged(before.world, kind, grid)
    this.versions = { world: changes.version, places: placeVersion }
    const tables: WorldTables = {}
    if (hasChanged(TERRAINS)) tables.terrains = terrains.list()
    if (placeVersion !== before.places) tables.places = catchUp(this.places, places)
    if (hasChanged(LINKS)) {
      tables.links = catchUp(this.links, links.byId)
      tables.linkKinds = [...links.kinds]
    }
    if (floors.some(({ grid }) => hasChanged(OBSTACLES, grid))) {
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
