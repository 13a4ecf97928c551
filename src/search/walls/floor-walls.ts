import { haveSameItems } from '../../base/arrays.js'
import type { Outline } from '../../geometry/outline.js'
import { WallIndex } from '../../geometry/wall-index.js'
import { outlineOfCells } from '../../world/cell-outline.js'
import type { Floor } from '../../world/floor.js'
import { FilterCache, type QueryFilter } from '../query-filter.js'

/** How many sets of blocked terrains keep their walls on one floor. Each can hold a mesh, so they are few. */
const MOST_KEPT = 8
const NO_CHANGES: [] = []

/** The walls of a floor at one time. Data derived from them can hang on this object in a `WeakMap`. */
export class FloorWalls {
  private madeIndex: WallIndex | undefined = undefined

  constructor(readonly outline: Outline) {}

  get index(): WallIndex {
    this.madeIndex ??= new WallIndex(this.outline)
    return this.madeIndex
  }
}

/** The walls of a flat floor, by the world's own costs unless given others. It is the same object until they change. */
export function wallsOf(floor: Floor, filter?: QueryFilter): FloorWalls {
  return floor.derived(WallCache).wallsFor(filter)
}

interface Entry {
  readonly key: string
  /** The floor's version when the walls were last found right. */
  readonly version: number
  readonly walls: FloorWalls
}

class WallCache {
  private readonly filters: FilterCache
  /** In order of last use. */
  private readonly entries = new Map<string, Entry>()
  private last: Entry | undefined = undefined

  constructor(private readonly floor: Floor) {
    this.filters = new FilterCache(floor.terrains)
  }

  wallsFor({ blockedKey: key, blocked } = this.filters.filterFor(NO_CHANGES)): FloorWalls {
    const { floor, entries, last } = this
    const version = floor.grid.edits.version + floor.boundaries.version + (floor.shapes?.version ?? 0)
    if (last?.key === key && last.version === version) return last.walls
    let entry = entries.get(key)
    if (entry?.version !== version) {
      const outline = floor.shapes?.outline(blocked) ?? outlineOfCells(floor, blocked)
      const walls = entry !== undefined && isSame(entry.walls.outline, outline) ? entry.walls : new FloorWalls(outline)
      entry = { key, version, walls }
    }
    entries.delete(key)
    if (entries.size >= MOST_KEPT) entries.delete([...entries.keys()][0])
    entries.set(key, entry)
    this.last = entry
    return entry.walls
  }
}

/** An edit such as painting mud moves no wall, and should not cost what was built on the walls. */
function isSame(a: Outline, b: Outline): boolean {
  return (['coords', 'starts', 'ends'] as const).every((part) => haveSameItems(a[part], b[part]))
}
