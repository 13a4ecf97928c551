import type { Point, Where } from '../geometry/point.js'
import type { GridSize } from '../world/read-cells.js'
import type { WorldState } from '../world/world-state.js'
import type { SquareGrid } from './grid/square-grid.js'
import type { NavGraph } from './nav-graph.js'
import { type StandIn, StandIns } from './stand-in.js'

/**
 * The cells that one query keeps out of, without an edit of the world. Jump point search masks them in the world's own
 * grids for as long as it runs. All else runs on a `StandIn`.
 */
export class BlockedCells {
  /** By floor. A cell may be listed twice. */
  readonly cells: number[][]
  private borrowed: StandIn | undefined = undefined

  /** Points off the map are left out, and so are the cells that a unit covers at its `start`: it is not in its own way. */
  constructor(
    readonly source: WorldState,
    list: readonly Where[],
    start: Point | undefined,
    { columns, rows }: GridSize,
  ) {
    const { floors } = source
    const ownFloor = start && source.floorOf(start)
    const own = start && ownFloor ? ownFloor.indexAt(start) : -1
    this.cells = floors.map(() => [])
    for (let at = 0; at < list.length; at++) {
      let point = list[at] as Point
      // Most entries need no copy, and no name for an error.
      if (!(Number.isFinite(point?.x) && Number.isFinite(point.y) && Number.isFinite(point.z ?? 0)))
        point = source.locate(point, `blocked[${at}]`)
      const floor = source.floorOf(point)
      const cell = floor.indexAt(point)
      const { stride } = floor.grid
      const isOwn = floor === ownFloor && own >= 0 && cell >= own && cell < own + rows * stride
      if (cell >= 0 && !(isOwn && (cell - own) % stride < columns)) this.cells[floors.indexOf(floor)].push(cell)
    }
  }

  holds(point: Point): boolean {
    const floor = this.source.floorOf(point)
    return this.cells[this.source.floors.indexOf(floor)].includes(floor.indexAt(point))
  }

  /** The world as it is now, with these cells shut. It is this query's alone until `release`. */
  standIn(): WorldState {
    this.borrowed ??= this.source.derived(StandIns).take()
    return this.borrowed.with(this.cells)
  }

  /** Lets the next query use the stand-in. Without this call it is only garbage. */
  release(): void {
    if (this.borrowed !== undefined) this.source.derived(StandIns).give(this.borrowed)
    this.borrowed = undefined
  }

  /**
   * Does some work with the cells masked in a graph of squares, and for `scans` in its jump lines too.
   * The work must call none of the user's functions, and build nothing that is kept.
   */
  whileMasked<Result>(graph: NavGraph, work: () => Result, scans = false): Result {
    const grids = this.cells.map((cells, level) =>
      cells.length > 0 ? (graph.gridAt(level) as SquareGrid).mask(cells, scans) : undefined,
    )
    try {
      return work()
    } finally {
      for (const walkable of grids) walkable?.unmask()
    }
  }
}
