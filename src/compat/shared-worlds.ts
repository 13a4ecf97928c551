import { getOrAdd } from '../base/maps.js'
import { World } from '../world/world.js'
import type { Walls } from './walls.js'

/** Clones that have grown far apart, such as one for boats and one for carts, each keep a world, up to this many. */
const MOST_WORLDS = 4

/** A world is edited if at most one cell in this many differs. Past that, repairs cost about as much as a new world. */
const CELLS_PER_EDIT = 256
const FEWEST_EDITS = 16

interface Mirror {
  readonly world: World
  /** What the world now holds. */
  walls: Walls
}

/** By family, the last used first. */
const mirrors = new WeakMap<object, Mirror[]>()

/**
 * A world with these walls, valid until the next call. A grid and its clones share it, and with it all that searches
 * derive: only the cells that differ from those of the last search are edited.
 */
export function worldOf(walls: Walls): World {
  const kept = getOrAdd(mirrors, walls.family, () => [])
  const mostEdits = Math.max(FEWEST_EDITS, (walls.width * walls.height) / CELLS_PER_EDIT)
  for (let at = 0; at < kept.length; at++) {
    const mirror = kept[at]
    const cells = walls.differences(mirror.walls, mostEdits)
    if (cells === undefined) continue
    for (const cell of cells) {
      const point = { x: cell % walls.width, y: Math.floor(cell / walls.width) }
      mirror.world.setTerrain(point, walls.isBlocked(point.x, point.y) ? 'wall' : 'ground')
    }
    mirror.walls = walls.copy()
    if (at > 0) kept.unshift(...kept.splice(at, 1))
    return mirror.world
  }
  kept.unshift({ world: World.fromMatrix(walls.rows), walls: walls.copy() })
  kept.splice(MOST_WORLDS)
  return kept[0].world
}
