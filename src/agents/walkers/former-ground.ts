import { filterOf } from '../../nav/query-filter.js'
import { CELLS } from '../../world/change-log.js'
import type { WalkerGraph } from './walker-graph.js'
import type { WalkerGraphs } from './walker-graphs.js'

/** Which cells were open before the latest edits. The `ChangeLog` tells where they were made, but not what they replaced. */
export class FormerGround {
  /** By floor and cell. */
  private readonly terrains: Uint8Array[]
  private version: number

  constructor(private readonly graphs: WalkerGraphs) {
    const { state, version } = graphs.plain.graph
    this.terrains = state.floors.map(({ grid }) => grid.terrain.slice())
    this.version = version
  }

  wasOpen({ graph, former }: WalkerGraph, node: number): boolean {
    const level = graph.levelOf(node)
    const isOpen = former.filter.blocked[this.terrains[level][node - graph.firstNodes[level]]] === 0
    return isOpen !== (former.flipped?.has(node) ?? false)
  }

  get isBehind(): boolean {
    return this.version !== this.graphs.plain.graph.state.version
  }

  /** The nodes that were open and now block, or the other way round, in rising order. The graph need not have caught up. */
  flippedOn(cellGraph: WalkerGraph): Set<number> {
    const { graph, former, nodeQuery } = cellGraph
    const { state } = graph
    const { blocked, blockedKey } = filterOf(state, nodeQuery.query)
    const isAsLogged = blockedKey === former.filter.blockedKey && former.flipped === undefined
    const flipped: number[] = []
    for (const [level, { grid }] of state.floors.entries()) {
      const boxes = isAsLogged ? state.changes.boxesSince(this.version, CELLS, grid) : undefined
      for (const box of boxes ?? [grid.wholeBox()])
        grid.forEachRow(box, (first, end) => {
          for (let cell = first, node = graph.firstNodes[level] + first; cell < end; cell++, node++)
            if (this.wasOpen(cellGraph, node) !== (blocked[grid.terrain[cell]] === 0)) flipped.push(node)
        })
    }
    return new Set(flipped.sort((a, b) => a - b))
  }

  catchUp(): void {
    const { state, version } = this.graphs.plain.graph
    for (const [level, { grid }] of state.floors.entries()) {
      for (const box of state.changes.boxesSince(this.version, CELLS, grid) ?? [grid.wholeBox()])
        grid.forEachRow(box, (first, end) => this.terrains[level].set(grid.terrain.subarray(first, end), first))
    }
    for (const cellGraph of this.graphs.values()) cellGraph.former = { filter: cellGraph.graph.filter }
    this.version = version
  }
}
