import { grown, IntList } from '../base/arrays.js'
import { boundsHold } from '../geometry/bounds.js'
import { orient } from '../geometry/orient.js'
import type { Outline } from '../geometry/outline.js'
import type { CellBox, CellGrid } from './cell-grid.js'
import type { Floor } from './floor.js'
import type { Frame } from './frame.js'
import { EAST_SIDE, NORTH_SIDE, plus, SOUTH_SIDE, WEST_SIDE } from './lattice.js'
import { OUTSIDE } from './terrain.js'

/** The sides of a square, as bits of `Boundaries.closedSidesOf`. */
const NORTH = 1 << NORTH_SIDE
const EAST = 1 << EAST_SIDE
const SOUTH = 1 << SOUTH_SIDE
const WEST = 1 << WEST_SIDE
/** The edges on a side between two squares: one toward higher x or y, one back, or both. */
const FORWARD = 1
const BACKWARD = 2

/**
 * The exact border of a flat floor's free cells, with its thin walls. `blocked` is by terrain id. Edges in one line are
 * merged, except where another wall meets them. One-way steps are no walls.
 *
 * With a `box`, it has only the edges that touch those cells, each in its whole length. If the box `isShut`, all cells
 * outside it count as blocked.
 */
export function outlineOfCells(
  floor: Floor,
  blocked: Uint8Array,
  box = floor.grid.wholeBox(),
  isShut = false,
): Outline {
  const { grid } = floor
  const { terrain } = grid
  const isFree = (cell: number): number => +(blocked[terrain[cell]] === 0 && terrain[cell] !== OUTSIDE)
  const isFreeInBox = (cell: number): number =>
    boundsHold(box, grid.columnOf(cell), grid.rowOf(cell)) ? isFree(cell) : 0
  const builder = new OutlineBuilder(floor.frame)
  const trace = floor.frame.lattice.kind === 'hex' ? traceHexagons : traceSquares
  trace(floor, box, isShut ? isFreeInBox : isFree, builder)
  return builder.finish()
}

/** Gives 1 for a cell that is free, and 0 for any other. */
type FreeTest = (cell: number) => number

/** Visits the corners row by row. One where the walls do more than run straight on ends the edges left of and above it. */
function traceSquares({ grid, boundaries }: Floor, box: CellBox, free: FreeTest, out: OutlineBuilder): void {
  const { stride } = grid
  const hasSides = boundaries.count > 0
  /** The edges between two cells. A forward edge has the second one on its free side. */
  const edgesBetween = (first: number, second: number, firstSide: number, secondSide: number): number => {
    const edges = free(second) * FORWARD + free(first) * BACKWARD
    if (edges !== FORWARD + BACKWARD) return edges
    return hasSides && boundaries.closedSidesOf(first) & firstSide && boundaries.closedSidesOf(second) & secondSide
      ? edges
      : 0
  }
  // A corner is named by the cell to its northwest.
  const westOf = (corner: number): number => edgesBetween(corner, corner + stride, SOUTH, NORTH)
  const northOf = (corner: number): number => edgesBetween(corner + 1, corner, WEST, EAST)
  const isVertex = (corner: number): boolean => {
    const [west, north] = [westOf(corner), northOf(corner)]
    return west !== westOf(corner + 1) || north !== northOf(corner + stride) || (west !== 0 && north !== 0)
  }
  const addVertex = (corner: number): number => out.addVertex(grid.columnOf(corner) + 0.5, grid.rowOf(corner) + 0.5)
  /** For an edge that leaves the box. */
  const vertexBeyond = (corner: number, step: number): number => {
    let end = corner + step
    while (!isVertex(end)) end += step
    return addVertex(end)
  }
  /** `from` and `to` are -1 for an end beyond `corner`, which lies on the edges. */
  const join = (from: number, to: number, edges: number, corner: number, step: number): void => {
    if (edges === 0) return
    const start = from < 0 ? vertexBeyond(corner, -step) : from
    const end = to < 0 ? vertexBeyond(corner, step) : to
    if (edges & FORWARD) out.addEdge(start, end)
    if (edges & BACKWARD) out.addEdge(end, start)
  }
  const width = box.right - box.left + 2
  const lastInColumn = new Array<number>(width).fill(-1)
  for (let row = box.top; row <= box.bottom + 1; row++) {
    const first = row * stride + box.left
    let lastInRow = -1
    let [northwest, southwest] = [free(first), free(first + stride)]
    for (let corner = first; corner < first + width; corner++) {
      // A shut box ends in its first and last column, whatever the terrain.
      if (!hasSides && corner > first) corner = endOfRun(grid, corner, first + width - 1)
      const [northeast, southeast] = [free(corner + 1), free(corner + stride + 1)]
      const isPlain = !hasSides && northwest + southeast === northeast + southwest
      northwest = northeast
      southwest = southeast
      if (isPlain || !isVertex(corner)) continue
      const vertex = addVertex(corner)
      join(lastInRow, vertex, westOf(corner), corner, 1)
      join(lastInColumn[corner - first], vertex, northOf(corner), corner, stride)
      lastInRow = vertex
      lastInColumn[corner - first] = vertex
    }
    join(lastInRow, -1, westOf(first + width), first + width - 1, 1)
  }
  lastInColumn.forEach((last, at) => {
    const corner = (box.bottom + 1) * stride + box.left + at
    join(last, -1, northOf(corner + stride), corner, stride)
  })
}

/** The first cell up to `last` after which the terrain changes, in its own row or in the next. */
function endOfRun({ terrain, stride }: CellGrid, first: number, last: number): number {
  const [upper, lower] = [terrain[first], terrain[first + stride]]
  let cell = first
  while (cell < last && terrain[cell + 1] === upper && terrain[cell + stride + 1] === lower) cell++
  return cell
}

/** Corner c of a hexagon ends side c. Each is corner 0 or 1 of one cell: this one (-1), or that across the side given. */
const OWNER_OF_CORNER = [-1, -1, 3, 4, 4, 5]

/** No two sides of hexagons continue each other, so each is an edge. */
function traceHexagons(floor: Floor, box: CellBox, free: FreeTest, out: OutlineBuilder): void {
  const { grid, boundaries } = floor
  const { lattice } = floor.frame
  const { sides } = lattice
  // The index distance to each neighbor depends on whether the column and the row are odd.
  const offsetsByParity = [0, 1, 2, 3].map((parity) => {
    const cell = { column: parity & 1, row: parity >> 1 }
    const neighbors = sides.map((side) => lattice.cellAt(plus(lattice.centerOf(cell), side)))
    return neighbors.map(({ column, row }) => grid.indexOf(column, row) - grid.indexOf(cell.column, cell.row))
  })
  const vertices = new Map<number, number>()
  const vertexAt = (cell: number, offsets: number[], corner: number): number => {
    const owner = OWNER_OF_CORNER[corner] < 0 ? cell : cell + offsets[OWNER_OF_CORNER[corner]]
    const slot = 2 * owner + (corner & 1)
    if (!vertices.has(slot)) {
      // Measured from its owner, it rounds the same whichever cell asks first.
      const { x, y } = lattice.centerOf(grid.cellOf(owner))
      const [before, after] = [sides[corner & 1], sides[(corner & 1) + 1]]
      vertices.set(slot, out.addVertex(x + (before.x + after.x) / 3, y + (before.y + after.y) / 3))
    }
    return vertices.get(slot) as number
  }
  const { left, top, right, bottom } = grid.widen(box, 1)
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++) {
      const cell = grid.indexOf(column, row)
      if (free(cell) === 0) continue
      const offsets = offsetsByParity[(column & 1) + 2 * (row & 1)]
      for (let side = 0; side < 6; side++) {
        if (free(cell + offsets[side]) === 1 && !boundaries.isWall(cell, side)) continue
        out.addEdge(vertexAt(cell, offsets, (side + 5) % 6), vertexAt(cell, offsets, side))
      }
    }
  }
}

/** Takes vertices and edges on the lattice, and gives them in world units. */
class OutlineBuilder {
  #coords = new Float64Array(64)
  #vertexCount = 0
  readonly #starts = new IntList()
  readonly #ends = new IntList()

  constructor(private readonly frame: Frame) {}

  addVertex(latticeX: number, latticeY: number): number {
    const { x, y } = this.frame.fromGrid(latticeX, latticeY)
    if (2 * this.#vertexCount === this.#coords.length) this.#coords = grown(this.#coords)
    this.#coords[2 * this.#vertexCount] = x
    this.#coords[2 * this.#vertexCount + 1] = y
    return this.#vertexCount++
  }

  addEdge(start: number, end: number): void {
    this.#starts.push(start)
    this.#ends.push(end)
  }

  finish(): Outline {
    const { frame } = this
    const coords = this.#coords.slice(0, 2 * this.#vertexCount)
    const [starts, ends] = [this.#starts.view().slice(), this.#ends.view().slice()]
    const [a, b, c] = [frame.fromGrid(0, 0), frame.fromGrid(1, 0), frame.fromGrid(0, 1)]
    const isMirrored = orient(a.x, a.y, b.x, b.y, c.x, c.y) < 0
    return isMirrored ? { coords, starts: ends, ends: starts } : { coords, starts, ends }
  }
}
