import { DistanceTable } from './distance-table.js'
import type { WalkerGraph } from './walker-graph.js'

/** Stands in a trail for all that lies off the map. */
export const OFF_THE_MAP = -1

/** In nodes expanded. A way back that is found this soon needs no look at the components. */
const NEARBY = 64

/** Cells to visit in order. A walker that has given way comes back to the next one. */
export class Trail {
  private index = 0
  /** The costs to the next cell, once they were asked for. */
  next: DistanceTable | undefined = undefined

  /** The first cell is where the walker stands. */
  constructor(
    private readonly cellGraph: WalkerGraph,
    private readonly cells: readonly number[],
  ) {}

  get isDone(): boolean {
    return this.index === this.cells.length - 1
  }

  /** The cell that was visited last. */
  get lastCell(): number {
    return this.cells[this.index]
  }

  get nextCell(): number {
    return this.cells[Math.min(this.index + 1, this.cells.length - 1)]
  }

  /** That one, and all that are to come. */
  get onward(): number[] {
    return this.cells.slice(this.index)
  }

  get cellsLeft(): number[] {
    return this.cells.slice(this.index + 1).filter((cell) => cell !== OFF_THE_MAP)
  }

  /** The costs to the next cell. */
  get table(): DistanceTable {
    this.next ??= new DistanceTable(this.cellGraph, new Set([this.nextCell]))
    return this.next
  }

  /** Whether it leads on from a cell. A diagonal that may not be taken in one move is taken side by side. */
  isOpenFrom(node: number): boolean {
    const { cellGraph, nextCell } = this
    if (nextCell === OFF_THE_MAP) return false
    if (node !== this.lastCell) {
      if (!this.table.settle(node, NEARBY) && !cellGraph.leadsTo(node, nextCell)) return false
      this.table.settle(node, Infinity)
      return this.table.costAt(node) < Infinity
    }
    const axes = cellGraph.moveBetween(node, nextCell)?.ways[0].length ?? 1
    let reached = cellGraph.neighborsOf(node)
    for (let left = axes - 1; left > 0 && !reached.includes(nextCell); left--)
      reached = [...new Set(reached.flatMap((cell) => cellGraph.neighborsOf(cell)))]
    return reached.includes(nextCell)
  }

  /** Returns whether the cell was the next one. */
  visit(node: number): boolean {
    if (this.isDone || node !== this.nextCell) return false
    this.index++
    this.next = undefined
    return true
  }

  takeEdits(): void {
    this.next = undefined
  }
}
