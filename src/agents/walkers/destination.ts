import type { End } from '../../route/queries/nav-query.js'
import type { CellGraph } from './cell-graph.js'
import { DistanceTable } from './distance-table.js'

/** The cells that count as arriving, and the costs to them. */
export class Destination {
  /** How many walkers have it as their goal. */
  users = 0
  cells: ReadonlySet<number>
  private table: DistanceTable | undefined = undefined

  constructor(
    private readonly cellGraph: CellGraph,
    private readonly ends: readonly End[],
    private readonly within = 0,
    readonly key = '',
  ) {
    this.cells = this.listCells()
  }

  static ofCell(cellGraph: CellGraph, node: number): Destination {
    return new Destination(cellGraph, [{ node, point: cellGraph.nodeQuery.positionOf(node) }])
  }

  costAt(node: number): number {
    if (this.cells.has(node)) return 0
    this.table ??= new DistanceTable(this.cellGraph, this.cells, node)
    return this.table.costAt(node)
  }

  isInReachOf(node: number): boolean {
    if (this.table?.hasSeen(node)) return true
    for (const cell of this.cells)
      if (this.cellGraph.nodeQuery.mayReach(node, cell)) return this.costAt(node) < Infinity
    return false
  }

  /** Frees the table. It is filled again as far as it is needed. */
  forgetCosts(): void {
    this.table = undefined
  }

  /** `touched` is what `CellGraph.refresh` returned. */
  takeEdits(touched: readonly number[] | undefined): void {
    const { cells: before, table } = this
    this.cells = this.listCells()
    const hasSameCells = before.size === this.cells.size && [...before].every((cell) => this.cells.has(cell))
    if (!hasSameCells || touched === undefined || touched.some((node) => table?.hasSeen(node))) this.forgetCosts()
  }

  private listCells(): Set<number> {
    const { nodeQuery } = this.cellGraph
    const cells = new Set<number>()
    for (const end of this.ends) {
      if (end.node < 0) continue
      if (nodeQuery.fits(end.node)) cells.add(end.node)
      if (this.within === 0) continue
      const zone = nodeQuery.zoneAround(end, this.within, end.node)
      zone.some((node) => {
        if (nodeQuery.fits(node) && zone.contains(node)) cells.add(node)
        return false
      })
    }
    return cells
  }
}

/** Lets the walkers with one goal share one destination. */
export class Destinations {
  private readonly byKey = new Map<string, Destination>()

  constructor(private readonly cellGraph: CellGraph) {}

  take(ends: readonly End[], within: number): Destination {
    const key =
      within === 0 ? ends.map(({ node }) => node).join() : JSON.stringify([within, ends.map(({ point }) => point)])
    const destination = this.byKey.get(key) ?? new Destination(this.cellGraph, ends, within, key)
    this.byKey.set(key, destination)
    destination.users++
    return destination
  }

  release(destination: Destination | undefined): void {
    if (destination !== undefined && --destination.users === 0) this.byKey.delete(destination.key)
  }

  takeEdits(touched: readonly number[] | undefined): void {
    for (const destination of this.byKey.values()) destination.takeEdits(touched)
  }
}
