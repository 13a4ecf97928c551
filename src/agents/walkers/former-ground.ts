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
