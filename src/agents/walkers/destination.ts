import type { Zone } from '../../search/core/search.js'
import { CELLS, OBSTACLES, PAINT, SIDES, TERRAINS } from '../../world/change-log.js'
import type { Goal } from '../goal.js'
import { DistanceTable } from './distance-table.js'
import type { WalkerGraph } from './walker-graph.js'

/** The cells that count as arriving at a goal, and the costs to them. The walkers with that goal and the same rules share it. */
export class Destination<User = unknown> {
  readonly users = new Set<User>()
  /** Another set once an edit has changed them. */
  cells: ReadonlySet<number>
  /** The last table that was filled for all users at once. */
  filledTable: DistanceTable | undefined = undefined
  madeTable: DistanceTable | undefined = undefined
  private readonly nodes: number[] = []
  private readonly zones: Zone[] = []

  constructor(
    readonly cellGraph: WalkerGraph,
    readonly goal: Goal,
    /** Equal for goals of the same cells, whatever the rules. */
    readonly key: string,
    cells?: ReadonlySet<number>,
  ) {
    const { points, within } = goal
    for (const point of points) {
      const node = cellGraph.graph.nodeAt(point)
      if (node < 0) continue
      if (within === 0) this.nodes.push(node)
      else this.zones.push(cellGraph.nodeQuery.zoneAround({ point, node }, within, node))
    }
    this.cells = cells ?? this.listCells()
  }

  get table(): DistanceTable {
    this.madeTable ??= new DistanceTable(this.cellGraph, this.cells)
    return this.madeTable
  }

  /** The table, or a new one in place of a stale one. */
  freshTable(): DistanceTable {
    if (this.madeTable?.isStale) this.forgetCosts()
    return this.table
  }

  forgetCosts(): void {
    if (this.madeTable !== undefined) this.madeTable.isStale = true
    this.madeTable = this.filledTable = undefined
  }

  /** Takes the edits since a version, or since any. Returns whether they have changed its cells. */
  takeEdits(version: number | undefined, touched: readonly number[] | undefined): boolean {
    this.madeTable?.takeEdits(touched)
    if (version !== undefined && this.zones.length > 0 && !this.zones.some((zone) => this.isEdited(zone, version)))
      return false
    const cells = this.listCells()
    if (cells.size === this.cells.size && [...cells].every((cell) => this.cells.has(cell))) return false
    this.cells = cells
    this.forgetCosts()
    return true
  }

  /** Polygons, and the paint under them, can change what is in sight without changing a cell. */
  private isEdited({ cells }: Zone, version: number): boolean {
    const { level, box } = cells as NonNullable<Zone['cells']>
    const { changes, floors } = this.cellGraph.graph.state
    const { grid } = floors[level]
    if (changes.hasChanged(version, TERRAINS) || changes.hasChanged(version, OBSTACLES, grid)) return true
    const edits = changes.boxesSince(version, CELLS | PAINT | SIDES, grid) ?? [box]
    return edits.some(
      ({ left, top, right, bottom }) =>
        Math.max(left - box.right, box.left - right, top - box.bottom, box.top - bottom) <= 1,
    )
  }

  private listCells(): Set<number> {
    const { graph } = this.cellGraph
    const cells = new Set(this.nodes.filter((node) => graph.fits(node)))
    for (const zone of this.zones)
      zone.some((node) => {
        if (graph.fits(node) && zone.contains(node)) cells.add(node)
        return false
      })
    return cells
  }
}

export function keyOf({ graph }: WalkerGraph, goal: Goal): string {
  const { points, within } = goal
  if (within > 0) return goal.key
  return points.length === 1 ? `${graph.nodeAt(points[0])}` : points.map((point) => graph.nodeAt(point)).join()
}
