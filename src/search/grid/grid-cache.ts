import { Pool } from '../../base/pool.js'
import type { Floor } from '../../world/floor.js'
import { NodeStore } from '../classic/node-store.js'
import { ONE_CELL, type Query } from '../options.js'
import { FilterCache, type QueryFilter } from '../query-filter.js'
import { TOUCH_TOLERANCE } from './clearance.js'
import { GridAStar } from './grid-a-star.js'
import { JumpPointSearch } from './jump-point-search.js'
import { type Body, WalkableGrid } from './walkable-grid.js'

/** Unprepared rooms are kept up to about this many cells in all, at 5 to 8 bytes each, and within these counts. */
const KEPT_CELLS = 2 ** 24
const FEWEST_KEPT_ROOMS = 3
const MOST_KEPT_ROOMS = 32

/** A body that fits in one cell. */
export const SMALL_BODY: Body = { radius: 0, footprint: ONE_CELL, diagonal: false }

/** What the searches keep for one floor: its standing rooms, and their working memory. */
export class GridCache {
  readonly filters: FilterCache
  readonly jumpSearches: Pool<JumpPointSearch>
  readonly aStarSearches: Pool<GridAStar>
  readonly stores = new Pool(() => new NodeStore())
  /** In order of last use. */
  private readonly rooms = new Map<string, WalkableGrid>()
  private lastKey = ''
  private terrainVersion = -1

  constructor(private readonly floor: Floor) {
    this.filters = new FilterCache(floor.terrains)
    this.jumpSearches = new Pool(() => new JumpPointSearch(floor.grid, this.jumpSearches))
    this.aStarSearches = new Pool(() => new GridAStar(floor.grid, this.aStarSearches))
  }

  /** The query's body. Radii that fit the same cells give the same body, so that they share a room. */
  bodyOf({ radius, footprint, movement }: Query): Body {
    const { grid, frame } = this.floor
    const inCells = Math.min(radius / frame.cellSize, grid.columns, grid.rows) - TOUCH_TOLERANCE
    if (inCells <= 0.5) return footprint === ONE_CELL ? SMALL_BODY : { radius: 0, footprint, diagonal: false }
    // The squared distance from a center, or from a step's middle, to a wall is always a multiple of a quarter.
    return { radius: Math.sqrt(Math.ceil(4 * inCells ** 2)) / 2, footprint, diagonal: movement !== 'orthogonal' }
  }

  /** The room for a body, up to date with all edits. */
  roomFor(filter: QueryFilter, body: Body): WalkableGrid {
    const { rooms } = this
    if (this.terrainVersion !== this.floor.terrains.version) {
      this.terrainVersion = this.floor.terrains.version
      for (const room of rooms.values()) room.prepared.clear()
    }
    const { radius, footprint, diagonal } = body
    const key =
      body === SMALL_BODY
        ? filter.blockedKey
        : `${filter.blockedKey} ${radius} ${footprint.columns} ${footprint.rows} ${diagonal}`
    let room = rooms.get(key)
    if (room === undefined || !room.catchUp()) {
      rooms.delete(key)
      this.makeSpace()
      room = new WalkableGrid(this.floor.grid, filter.blocked, body)
    } else if (key === this.lastKey) return room
    rooms.delete(key)
    rooms.set(key, room)
    this.lastKey = key
    return room
  }

  private makeSpace(): void {
    const kept = Math.max(FEWEST_KEPT_ROOMS, Math.min(MOST_KEPT_ROOMS, KEPT_CELLS / this.floor.grid.length))
    const unprepared = [...this.rooms].filter(([, room]) => !room.isPrepared)
    if (unprepared.length >= kept) this.rooms.delete(unprepared[0][0])
  }
}
