import type { NavGraph } from '../../nav/nav-graph.js'
import type { QueryFilter } from '../../nav/query-filter.js'
import { CELLS } from '../../world/change-log.js'

/** Which cells were open before the latest edits. The `ChangeLog` tells where they were made, but not what they replaced. */
export class FormerGround {
  /** By floor and cell. */
  private readonly terrains: Uint8Array[]
  private filter: QueryFilter
  private version: number

  constructor(private readonly graph: NavGraph) {
    this.terrains = graph.state.floors.map(({ grid }) => grid.terrain.slice())
    this.filter = graph.filter
    this.version = graph.version
  }

  wasOpen(node: number): boolean {
    const level = this.graph.levelOf(node)
    return this.filter.blocked[this.terrains[level][node - this.graph.firstNodes[level]]] === 0
  }

  catchUp(): void {
    const { state, filter, version } = this.graph
    for (const [level, { grid }] of state.floors.entries()) {
      for (const box of state.changes.boxesSince(this.version, CELLS, grid) ?? [grid.wholeBox()])
        grid.forEachRow(box, (first, end) => this.terrains[level].set(grid.terrain.subarray(first, end), first))
    }
    this.filter = filter
    this.version = version
  }
}
