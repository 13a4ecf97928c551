import type { CellBox, GridShape } from './cell-grid.js'
import { type Lattice, oppositeSide, plus } from './lattice.js'

export const BOUNDARY_KINDS = ['open', 'wall', 'one-way'] as const satisfies readonly BoundaryKind[]

/** What lies between two cells that share a side. */
export type BoundaryKind = 'open' | 'wall' | 'one-way'

/** The thin walls and one-way steps of a grid. Cells are indices, and sides are those of the lattice. */
export class Boundaries {
  /** For each cell that has any, the sides by which it cannot be left, one bit each. */
  readonly closedSides = new Map<number, number>()
  /** Each side that is closed from its own cell alone, as `8 * cell + side`. */
  readonly oneWaySides = new Set<number>()

  constructor(
    private readonly shape: GridShape,
    private readonly lattice: Lattice,
    /** Hears of each cell whose sides change. */
    private readonly onChange: (cell: number) => void,
  ) {}

  /** How many cells have a side that is closed. */
  get count(): number {
    return this.closedSides.size
  }

  get hasOneWaySteps(): boolean {
    return this.oneWaySides.size > 0
  }

  closedSidesOf(cell: number): number {
    return this.closedSides.get(cell) ?? 0
  }

  /** The cell across a side, or -1 off the map. */
  neighborOf(cell: number, side: number): number {
    const { shape, lattice } = this
    return shape.indexOfCell(lattice.cellAt(plus(lattice.centerOf(shape.cellOf(cell)), lattice.sides[side])))
  }

  /** The side of one cell that it shares with another, or -1. */
  sideBetween(from: number, to: number): number {
    return this.lattice.sides.findIndex((_, side) => this.neighborOf(from, side) === to)
  }

  /** Whether a side is closed from both of its cells. */
  isWall(cell: number, side: number): boolean {
    if ((this.closedSidesOf(cell) & (1 << side)) === 0) return false
    return (this.closedSidesOf(this.neighborOf(cell, side)) & (1 << oppositeSide(this.lattice, side))) !== 0
  }

  /** The cells must share a side. Returns whether anything changed. */
  set(from: number, to: number, kind: BoundaryKind): boolean {
    const side = this.sideBetween(from, to)
    const changedForward = this.setSide(from, side, kind === 'wall')
    return this.setSide(to, oppositeSide(this.lattice, side), kind !== 'open') || changedForward
  }

  /** Each boundary that is not open, once. A one-way step leads from `from` to `to`. */
  list(): { from: number; to: number; kind: 'wall' | 'one-way' }[] {
    return [...this.closedSides].flatMap(([to, closed]) =>
      this.lattice.sides.flatMap((_, side) => {
        if ((closed & (1 << side)) === 0) return []
        const from = this.neighborOf(to, side)
        const kind = this.isWall(to, side) ? ('wall' as const) : ('one-way' as const)
        return kind === 'wall' && from > to ? [] : [{ from, to, kind }]
      }),
    )
  }

  /** Opens or closes a side for those who leave the cell. Returns whether it changed. */
  setSide(cell: number, side: number, isClosed: boolean): boolean {
    const before = this.closedSidesOf(cell)
    const after = isClosed ? before | (1 << side) : before & ~(1 << side)
    if (after === before) return false
    if (after === 0) this.closedSides.delete(cell)
    else this.closedSides.set(cell, after)
    const [neighbor, back] = [this.neighborOf(cell, side), oppositeSide(this.lattice, side)]
    const isClosedBack = (this.closedSidesOf(neighbor) & (1 << back)) !== 0
    this.oneWaySides.delete(8 * cell + side)
    this.oneWaySides.delete(8 * neighbor + back)
    if (isClosed !== isClosedBack) this.oneWaySides.add(isClosed ? 8 * cell + side : 8 * neighbor + back)
    this.onChange(cell)
    return true
  }

  /** The cells of a box that have a closed side. */
  cellsIn(box: CellBox): number[] {
    return this.shape.cellsIn(box, this.closedSides)
  }
}
