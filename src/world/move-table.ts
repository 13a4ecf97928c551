import type { Floor } from './floor.js'
import { dot, oppositeSide, plus, type Vector } from './lattice.js'

/** A step to a neighbor that shares a side, an edge or a corner. */
export interface Move {
  readonly vector: Vector
  /** In units of the frame's `cellSize`. */
  readonly length: number
  /** The ways to make it across sides alone, each as its sides in order. */
  readonly ways: readonly (readonly number[])[]
  /** For each way, the moves that lead to the cells on it, one bit each; and those of all ways together. */
  readonly wayMasks: readonly number[]
  readonly mask: number
}

/** The sides that each move on squares crosses. */
const CLOCKWISE = ['0', '0,1', '1', '1,2', '2', '2,3', '3', '0,3']

/** The moves of a floor's lattice. Those of squares are the eight directions, in their order. */
export class MoveTable {
  readonly moves: Move[] = []
  /** For each side, the move that crosses it; and for each move, the one that takes it back. */
  readonly sideMoves: number[]
  readonly opposites: number[]
  /** The index offset of each move, from a cell in an even line and in an odd one. Only on hex grids do they differ. */
  private readonly offsets: Int32Array[]

  constructor(private readonly floor: Floor) {
    const { grid } = floor
    const { lattice } = floor.frame
    const { sides } = lattice
    const sumOf = (way: readonly number[]): Vector =>
      way.reduce((sum, side) => plus(sum, sides[side]), { x: 0, y: 0, z: 0 })
    const ways = sides.map((_, side) => [side])
    for (const way of ways) {
      for (const side of sides.keys()) {
        if (way.every((taken) => Math.abs(dot(sides[taken], sides[side])) < 0.01)) ways.push([...way, side])
      }
    }
    const keyOf = (way: readonly number[]): string => way.toSorted().join()
    const keys = lattice.kind === 'square' ? CLOCKWISE : [...new Set(ways.map(keyOf))]
    for (const key of keys) {
      const own = ways.filter((way) => keyOf(way) === key)
      const wayMasks = own.map((way) =>
        way.reduce((mask, _, at) => mask | (1 << keys.indexOf(keyOf(way.slice(0, at + 1)))), 0),
      )
      const mask = wayMasks.reduce((all, wayMask) => all | wayMask)
      const inWorld = floor.frame.stretch(sumOf(own[0]))
      const length = Math.sqrt(floor.frame.isStretched ? dot(inWorld, inWorld) : own[0].length)
      this.moves.push({ vector: sumOf(own[0]), length, ways: own, wayMasks, mask })
    }
    this.sideMoves = sides.map((_, side) => keys.indexOf(String(side)))
    this.opposites = this.moves.map(({ ways: [way] }) =>
      keys.indexOf(keyOf(way.map((side) => oppositeSide(lattice, side)))),
    )
    this.offsets = [0, 1].map((line) =>
      Int32Array.from(this.moves, ({ vector }) => {
        const { column, row, layer = 0 } = lattice.cellAt(plus(lattice.centerOf({ column: line, row: line }), vector))
        return column - line + (row - line) * grid.stride + layer * grid.layerStride
      }),
    )
  }

  offsetsFrom(cell: number): Int32Array {
    return this.offsets[this.parityOf(cell)]
  }

  /** 1 for a hexagon in an odd line. */
  parityOf(cell: number): number {
    const { grid, frame } = this.floor
    const { hex } = frame.lattice
    if (hex === undefined) return 0
    return (hex === 'odd-rows' || hex === 'even-rows' ? grid.rowOf(cell) : grid.columnOf(cell)) & 1
  }
}
