import { haveSameItems } from '../../base/arrays.js'
import { Derivable } from '../../base/derivable.js'
import type { Outline } from '../../geometry/outline.js'
import { WallIndex } from '../../geometry/wall-index.js'
import { outlineOfCells } from '../../world/cell-outline.js'
import { OBSTACLES, PAINT, SIDES } from '../../world/change-log.js'
import type { Floor } from '../../world/floor.js'
import { Cache } from '../cache.js'
import { FilterCache, type QueryFilter } from '../query-filter.js'

/** How many sets of blocked terrains keep their walls on one floor. Each can hold a mesh, so they are few. */
const MOST_KEPT = 8

/** The walls of a floor at one time. */
export class FloorWalls extends Derivable {
  private madeIndex: WallIndex | undefined = undefined

  constructor(readonly outline: Outline) {
    super()
  }

  get index(): WallIndex {
    this.madeIndex ??= new WallIndex(this.outline)
    return this.madeIndex
  }
}

/** The walls of a flat floor, by the world's own costs unless given others. It is the same object until they change. */
export function wallsOf(floor: Floor, filter?: QueryFilter): FloorWalls {
  return floor.derived(WallCache).wallsFor(filter)
}

interface KeptWalls {
  /** The world's version when the walls were last found right. */
  version: number
  walls: FloorWalls | undefined
}

class WallCache {
  private readonly kept = new Cache<KeptWalls>(MOST_KEPT)

  constructor(private readonly floor: Floor) {}

  wallsFor({ blockedKey, blocked } = this.floor.terrains.derived(FilterCache).standard): FloorWalls {
    const { floor } = this
    const kept = this.kept.get(blockedKey, () => ({ version: 0, walls: undefined }))
    if (kept.walls === undefined || floor.changes.hasChanged(kept.version, PAINT | SIDES | OBSTACLES, floor.grid)) {
      const outline = floor.shapes?.outline(blocked) ?? outlineOfCells(floor, blocked)
      if (kept.walls === undefined || !isSame(kept.walls.outline, outline)) kept.walls = new FloorWalls(outline)
    }
    kept.version = floor.changes.version
    return kept.walls
  }
}

/** An edit such as painting mud moves no wall, and should not cost what was built on the walls. */
function isSame(a: Outline, b: Outline): boolean {
  return (['coords', 'starts', 'ends'] as const).every((part) => haveSameItems(a[part], b[part]))
}
