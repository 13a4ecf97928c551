import { appendTo } from '../base/maps.js'
import type { Outline } from '../geometry/outline.js'
import type { GridShape } from './cell-grid.js'
import type { Frame } from './frame.js'

/** In cells. An edge that reaches no deeper into a cell lies on its side, but for rounding. */
const GRAZE = 1e-9
/** In cells. However coarse the coordinates, an edge that reaches deeper covers the cell. */
const DEEPEST_GRAZE = 0.01
/** The rounding of a position, as a share of its coordinates. Far from the origin it is more than `GRAZE`. */
const ROUNDING = 4 * Number.EPSILON

/**
 * Finds the cells that an outline reaches into, on any flat lattice. It works along lines of cells: rows, or columns
 * where hexagons stand in columns. A position is `along` and `across` those lines, on the lattice.
 */
export class CellScanner {
  readonly #inRows: boolean
  readonly #lines: number
  readonly #places: number
  /** The distance between two lines, and how far a cell reaches across its line. */
  private readonly pitch: number
  private readonly reach: number
  /** Where the even and the odd lines have their first center. */
  readonly #shifts: readonly number[]
  readonly #sides: readonly (readonly [along: number, across: number])[]
  /** From a center to its sides, less what only grazes. */
  private readonly innerRadius: number

  constructor(
    private readonly shape: Pick<GridShape, 'columns' | 'rows' | 'indexOf'>,
    private readonly frame: Pick<Frame, 'lattice' | 'origin' | 'cellSize' | 'toGrid'>,
  ) {
    const { lattice } = frame
    this.#inRows = lattice.hex?.endsWith('columns') !== true
    const [places, lines] = this.#turned({ x: shape.columns, y: shape.rows })
    const [first, second] = [0, 1].map((line) =>
      this.#turned(lattice.centerOf(this.#inRows ? { column: 0, row: line } : { column: line, row: 0 })),
    )
    this.#places = places
    this.#lines = lines
    this.pitch = second[1]
    this.#shifts = [first[0], second[0]]
    this.#sides = lattice.sides.map((side) => this.#turned(side))
    const { x, y } = frame.origin
    const rounding = (ROUNDING * Math.max(Math.abs(x), Math.abs(y))) / frame.cellSize
    this.innerRadius = 0.5 - Math.max(GRAZE, Math.min(DEEPEST_GRAZE, rounding))
    this.reach = 2 * this.innerRadius * this.#turned(lattice.halfSize)[1]
  }

  /**
   * Calls `onInside` for each cell whose center is in the outline's free space, then `onEdge`, maybe more than once, for
   * each that an edge passes through. Cells are indices.
   */
  scan({ coords, starts, ends }: Outline, onInside: (cell: number) => void, onEdge?: (cell: number) => void): void {
    const positions = new Float64Array(coords.length)
    for (let at = 0; at < coords.length; at += 2) {
      positions.set(this.#turned(this.frame.toGrid({ x: coords[at], y: coords[at + 1] })), at)
    }
    const crossings = new Map<number, number[]>()
    const edgeCells: number[] = []
    for (let edge = 0; edge < starts.length; edge++) {
      this.#scanEdge(positions, 2 * starts[edge], 2 * ends[edge], crossings, edgeCells)
    }
    for (const [line, alongs] of crossings) {
      alongs.sort((a, b) => a - b)
      const shift = this.#shifts[line & 1]
      for (let at = 0; at < alongs.length; at += 2) {
        const end = Math.min(this.#places, alongs[at + 1] - shift)
        for (let place = Math.max(0, Math.ceil(alongs[at] - shift)); place < end; place++) {
          onInside(this.#indexOf(line, place))
        }
      }
    }
    for (const cell of edgeCells) onEdge?.(cell)
  }

  /** Notes where an edge crosses the middle of each line, and the cells that it passes through. */
  #scanEdge(positions: Float64Array, a: number, b: number, crossings: Map<number, number[]>, cells: number[]): void {
    const { pitch, reach, innerRadius } = this
    const [low, high] = positions[a + 1] <= positions[b + 1] ? [a, b] : [b, a]
    const along = positions[low]
    const across = positions[low + 1]
    const run = positions[high] - along
    const rise = positions[high + 1] - across
    const alongAt = (level: number): number => along + run * Math.max(0, Math.min(1, (level - across) / rise))
    const lastLine = Math.min(this.#lines - 1, (positions[high + 1] + reach) / pitch)
    for (let line = Math.max(0, Math.ceil((across - reach) / pitch)); line <= lastLine; line++) {
      const middle = line * pitch
      if (across <= middle && middle < positions[high + 1]) appendTo(crossings, line, alongAt(middle))
      const shift = this.#shifts[line & 1]
      const entry = (rise === 0 ? along : alongAt(middle - reach)) - shift
      const exit = (rise === 0 ? along + run : alongAt(middle + reach)) - shift
      const lastPlace = Math.min(this.#places - 1, Math.max(entry, exit) + innerRadius)
      for (let place = Math.max(0, Math.ceil(Math.min(entry, exit) - innerRadius)); place <= lastPlace; place++) {
        if (this.#entersCell(along - place - shift, across - middle, run, rise)) cells.push(this.#indexOf(line, place))
      }
    }
  }

  /** Whether any of a segment is left after cutting it by each side of the cell round the origin. */
  #entersCell(along: number, across: number, run: number, rise: number): boolean {
    let from = 0
    let to = 1
    for (const side of this.#sides) {
      const room = this.innerRadius - along * side[0] - across * side[1]
      const speed = run * side[0] + rise * side[1]
      if (speed > 0) to = Math.min(to, room / speed)
      else if (speed < 0) from = Math.max(from, room / speed)
      else if (room <= 0) return false
    }
    return from <= to
  }

  #turned({ x, y }: { x: number; y: number }): [along: number, across: number] {
    return this.#inRows ? [x, y] : [y, x]
  }

  #indexOf(line: number, place: number): number {
    return this.#inRows ? this.shape.indexOf(place, line) : this.shape.indexOf(line, place)
  }
}
