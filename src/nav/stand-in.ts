import { Pool } from '../base/pool.js'
import { CellGrid } from '../world/cell-grid.js'
import { LINKS, PAINT, SIDES } from '../world/change-log.js'
import { Floor } from '../world/floor.js'
import { OUTSIDE } from '../world/terrain.js'
import { WorldState } from '../world/world-state.js'

/** The stand-ins of a world that no query is using. */
export class StandIns extends Pool<StandIn> {
  constructor(source: WorldState) {
    super(() => new StandIn(source))
  }
}

/**
 * A private twin of a world, in which some more cells are shut. It has cells and a `ChangeLog` of its own, and shares the
 * rest. Going from one query's cells to the next one's is an ordinary edit of it, so it costs only the cells that differ.
 */
export class StandIn {
  private readonly state: WorldState
  private version = -1
  private shut: readonly (readonly number[])[] = []

  constructor(private readonly source: WorldState) {
    const { terrains, links, places, wallRule } = source
    const floors = source.floors.map(({ name, grid, frame, boundaries, shapes }) => {
      const floor = new Floor(name, new CellGrid(grid.columns, grid.rows, grid.layers), frame, terrains, boundaries)
      floor.grid.counts[OUTSIDE] = grid.length
      if (shapes?.area !== undefined) shapes.copyTo(floor, shapes.area)
      return floor
    })
    this.state = Object.assign(new WorldState(floors, terrains, source.tables), { links, places, wallRule })
  }

  /** The world as it is now, with these cells of each floor shut. They count as the outside, which no `costs` can open. */
  with(shut: readonly (readonly number[])[]): WorldState {
    const { source, state, version } = this
    if (shut === this.shut && version === source.version) return state
    state.floors.forEach((floor, level) => {
      const { grid, painted } = source.floors[level]
      const edits = version < 0 ? undefined : source.changes.boxesSince(version, PAINT | SIDES, grid)
      for (const box of edits ?? [grid.wholeBox()]) {
        grid.forEachRow(box, (first, end) => {
          for (let cell = first; cell < end; cell++) floor.painted.paint(cell, painted.terrain[cell])
        })
        floor.repainted(box)
        state.changes.add(SIDES, floor.grid, box)
      }
      const wanted = new Set(shut[level])
      for (const cell of [...(this.shut[level] ?? []), ...wanted]) {
        if (floor.painted.paint(cell, wanted.has(cell) ? OUTSIDE : painted.terrain[cell]))
          floor.repainted(grid.boxAround(cell, 0))
      }
    })
    if (version !== source.version) state.obstacles.follow(source.obstacles)
    if (source.changes.hasChanged(version, LINKS)) state.changes.add(LINKS)
    this.shut = shut
    this.version = source.version
    return state
  }
}
