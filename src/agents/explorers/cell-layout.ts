import type { NavGraph } from '../../nav/nav-graph.js'
import type { Floor } from '../../world/floor.js'
import { LINE_PITCH, plus, type Vector } from '../../world/lattice.js'
import { MoveTable } from '../../world/move-table.js'

/** A floor, whose nodes are its cells' indices plus `first`. */
export interface FloorPlan {
  readonly floor: Floor
  readonly first: number
  readonly table: MoveTable
  /** The places in the table of the moves that explorers make, those across one side first. */
  readonly moves: readonly number[]
  /** The opposite of each side. */
  readonly backSides: readonly number[]
}

/** What is known of a world before any of it is seen: how the nodes of its graph lie, and not what they hold. */
export class CellLayout {
  private readonly levels: FloorPlan[]

  constructor(
    readonly graph: Pick<NavGraph, 'state' | 'firstNodes' | 'levelOf' | 'nodeAt' | 'positionOf'>,
    /** The side of the smallest cell, in world units. */
    readonly unit: number,
    private readonly takesDiagonals: boolean,
  ) {
    this.levels = graph.state.floors.map((floor, level) => {
      const table = floor.derived(MoveTable)
      const diagonals = [...table.moves.keys()].filter((move) => takesDiagonals && !table.sideMoves.includes(move))
      const backSides = table.sideMoves.map((move) => table.sideMoves.indexOf(table.opposites[move]))
      return { floor, first: graph.firstNodes[level], table, backSides, moves: [...table.sideMoves, ...diagonals] }
    })
  }

  levelOf(node: number): FloorPlan {
    return this.levels[this.graph.levelOf(node)]
  }

  /** The node that a move leads to, or -1 off the map. */
  after({ floor: { grid }, first, table }: FloorPlan, node: number, move: number): number {
    const cell = node - first + table.offsetsFrom(node - first)[move]
    return grid.contains(grid.columnOf(cell), grid.rowOf(cell)) ? first + cell : -1
  }

  across(level: FloorPlan, node: number, side: number): number {
    return this.after(level, node, level.table.sideMoves[side])
  }

  /** From one node to another on the lattice, as if they were on one floor. */
  offset(from: number, to: number): Vector {
    return plus(this.centerOf(to), this.centerOf(from), -1)
  }

  /** The cost between two nodes if nothing were in the way, and all floors were one. */
  distance(from: number, to: number, straight: number, diagonal: number): number {
    const { x, y } = this.offset(from, to)
    const { kind, sides } = this.levels[0].floor.frame.lattice
    if (kind === 'hex')
      return straight * Math.round(Math.max(...sides.map((side) => x * side.y - y * side.x)) / LINE_PITCH)
    const diagonals = this.takesDiagonals ? Math.min(Math.abs(x), Math.abs(y)) : 0
    return diagonal * diagonals + straight * (Math.abs(x) + Math.abs(y) - 2 * diagonals)
  }

  centerOf(node: number): Vector {
    const { floor, first } = this.levelOf(node)
    return floor.frame.lattice.centerOf(floor.grid.cellOf(node - first))
  }
}
