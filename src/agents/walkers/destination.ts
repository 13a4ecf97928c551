import type { End } from '../../search/territory.js'
import type { Board } from './board.js'
import { DistanceTable } from './distance-table.js'

/** The cells that count as arriving, and the costs to them. */
export class Destination {
  /** How many walkers have it as their goal. */
  users = 0
  cells: ReadonlySet<number>
  private table: DistanceTable | undefined = undefined

  constructor(
    private readonly board: Board,
    private readonly ends: readonly End[],
    private readonly within = 0,
    readonly key = '',
  ) {
    this.cells = this.listCells()
  }

  static ofCell(board: Board, node: number): Destination {
    return new Destination(board, [{ node, point: board.territory.positionOf(node) }])
  }

  costAt(node: number): number {
    if (this.cells.has(node)) return 0
    this.table ??= new DistanceTable(this.board, this.cells, node)
    return this.table.costAt(node)
  }

  isInReachOf(node: number): boolean {
    if (this.table?.hasSeen(node)) return true
    for (const cell of this.cells) if (this.board.territory.mayReach(node, cell)) return this.costAt(node) < Infinity
    return false
  }

  /** Frees the table. It is filled again as far as it is needed. */
  forgetCosts(): void {
    this.table = undefined
  }

  /** `touched` is what `Board.refresh` returned. */
  takeEdits(touched: readonly number[] | undefined): void {
    const { cells: before, table } = this
    this.cells = this.listCells()
    const hasSameCells = before.size === this.cells.size && [...before].every((cell) => this.cells.has(cell))
    if (!hasSameCells || touched === undefined || touched.some((node) => table?.hasSeen(node))) this.forgetCosts()
  }

  private listCells(): Set<number> {
    const { territory } = this.board
    const cells = new Set<number>()
    for (const end of this.ends) {
      if (end.node < 0) continue
      if (territory.fits(end.node)) cells.add(end.node)
      if (this.within === 0) continue
      const zone = territory.zoneAround(end, this.within, end.node)
      zone.some((node) => {
        if (territory.fits(node) && zone.contains(node)) cells.add(node)
        return false
      })
    }
    return cells
  }
}

/** Lets the walkers with one goal share one destination. */
export class Destinations {
  private readonly byKey = new Map<string, Destination>()

  constructor(private readonly board: Board) {}

  take(ends: readonly End[], within: number): Destination {
    const key =
      within === 0 ? ends.map(({ node }) => node).join() : JSON.stringify([within, ends.map(({ point }) => point)])
    const destination = this.byKey.get(key) ?? new Destination(this.board, ends, within, key)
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
