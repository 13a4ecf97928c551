import { grown, IntList } from '../base/arrays.js'
import { orient } from '../geometry/orient.js'
import type { Outline } from '../geometry/outline.js'
import type { Floor } from './floor.js'
import type { Frame } from './frame.js'
import { EAST_SIDE, NORTH_SIDE, oppositeSide, plus, SOUTH_SIDE, WEST_SIDE } from './lattice.js'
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
 */
export function outlineOfCells(floor: Floor, blocked: Uint8Array): Outline {
  const { terrain } = floor.grid
  const isFree = blocked.map((blocks, id) => (blocks === 0 && id !== OUTSIDE ? 1 : 0))
  const free = new Uint8Array(terrain.length)
  for (let cell = 0; cell < terrain.length; cell++) free[cell] = isFree[terrain[cell]]
  const builder = new OutlineBuilder(floor.frame)
  const trace = floor.frame.lattice.kind === 'hex' ? traceHexagons : traceSquares
  trace(floor, free, closedSidesOf(floor), builder)
  return builder.finish()
}

/** By cell, or `undefined` if no side is closed. */
function closedSidesOf({ grid, boundaries }: Floor): Uint8Array | undefined {
  if (boundaries.count === 0) return undefined
  const closed = new Uint8Array(grid.length)
  for (let cell = 0; cell < closed.length; cell++) closed[cell] = boundaries.closedSidesOf(cell)
  return closed
}

/** Visits the corners row by row. One where the walls do more than run straight on ends the edges left of and above it. */
function traceSquares({ grid }: Floor, free: Uint8Array, closed: Uint8Array | undefined, out: OutlineBuilder): void {
  const { columns, rows, stride } = grid
  /** The edges between two cells. A forward edge has the second one on its free side. */
  const edgesBetween = (first: number, second: number, firstSide: number, secondSide: number): number => {
    const isThinWall = closed !== undefined && (closed[first] & firstSide) !== 0 && (closed[second] & secondSide) !== 0
    return free[first] !== free[second] || isThinWall ? free[second] * FORWARD + free[first] * BACKWARD : 0
  }
  const join = (from: number, to: number, edges: number): void => {
    if (edges & FORWARD) out.addEdge(from, to)
    if (edges & BACKWARD) out.addEdge(to, from)
  }
  const lastInColumn = new Int32Array(columns + 1)
  for (let row = 0; row <= rows; row++) {
    let lastInRow = -1
    for (let column = 0; column <= columns; column++) {
      // The four cells round the corner.
      const northwest = row * stride + column
      const northeast = northwest + 1
      const southwest = northwest + stride
      const southeast = southwest + 1
      if (closed === undefined && free[northwest] + free[southeast] === free[northeast] + free[southwest]) continue
      const west = edgesBetween(northwest, southwest, SOUTH, NORTH)
      const east = edgesBetween(northeast, southeast, SOUTH, NORTH)
      const north = edgesBetween(northeast, northwest, WEST, EAST)
      const south = edgesBetween(southeast, southwest, WEST, EAST)
      if (west === east && north === south && (west === 0 || north === 0)) continue
      const vertex = out.addVertex(column - 0.5, row - 0.5)
      join(lastInRow, vertex, west)
      join(lastInColumn[column], vertex, north)
      lastInRow = vertex
      lastInColumn[column] = vertex
    }
  }
}

/** Corner c of a hexagon ends side c. Each is corner 0 or 1 of one cell: this one (-1), or that across the side given. */
const OWNER_OF_CORNER = [-1, -1, 3, 4, 4, 5]

/** No two sides of hexagons continue each other, so each is an edge. */
function traceHexagons(floor: Floor, free: Uint8Array, closed: Uint8Array | undefined, out: OutlineBuilder): void {
  const { grid } = floor
  const { lattice } = floor.frame
  const { sides } = lattice
  const opposites = sides.map((_, side) => oppositeSide(lattice, side))
  // The index distance to each neighbor depends on whether the column and the row are odd.
  const offsetsByParity = [0, 1, 2, 3].map((parity) => {
    const cell = { column: parity & 1, row: parity >> 1 }
    const neighbors = sides.map((side) => lattice.cellAt(plus(lattice.centerOf(cell), side)))
    return neighbors.map(({ column, row }) => grid.indexOf(column, row) - grid.indexOf(cell.column, cell.row))
  })
  const vertices = new Int32Array(2 * grid.length).fill(-1)
  const vertexAt = (cell: number, offsets: number[], corner: number): number => {
    const owner = OWNER_OF_CORNER[corner] < 0 ? cell : cell + offsets[OWNER_OF_CORNER[corner]]
    const slot = 2 * owner + (corner & 1)
    if (vertices[slot] < 0) {
      const { x, y } = lattice.centerOf({ column: grid.columnOf(cell), row: grid.rowOf(cell) })
      const before = sides[corner]
      const after = sides[(corner + 1) % 6]
      vertices[slot] = out.addVertex(x + (before.x + after.x) / 3, y + (before.y + after.y) / 3)
    }
    return vertices[slot]
  }
  for (let row = 0; row < grid.rows; row++) {
    for (let column = 0; column < grid.columns; column++) {
      const cell = grid.indexOf(column, row)
      if (free[cell] === 0) continue
      const offsets = offsetsByParity[(column & 1) + 2 * (row & 1)]
      for (let side = 0; side < 6; side++) {
        const next = cell + offsets[side]
        const isThinWall =
          closed !== undefined && ((closed[cell] >> side) & (closed[next] >> opposites[side]) & 1) === 1
        if (free[next] === 1 && !isThinWall) continue
        out.addEdge(vertexAt(cell, offsets, (side + 5) % 6), vertexAt(cell, offsets, side))
      }
    }
  }
}

/** Takes vertices and edges on the lattice, and gives them in world units. */
class OutlineBuilder {
  private coords = new Float64Array(64)
  private vertexCount = 0
  private readonly starts = new IntList()
  private readonly ends = new IntList()

  constructor(private readonly frame: Frame) {}

  addVertex(latticeX: number, latticeY: number): number {
    const { x, y } = this.frame.fromGrid(latticeX, latticeY)
    if (2 * this.vertexCount === this.coords.length) this.coords = grown(this.coords)
    this.coords[2 * this.vertexCount] = x
    this.coords[2 * this.vertexCount + 1] = y
    return this.vertexCount++
  }

  addEdge(start: number, end: number): void {
    this.starts.push(start)
    this.ends.push(end)
  }

  finish(): Outline {
    const { frame } = this
    const coords = this.coords.slice(0, 2 * this.vertexCount)
    const [starts, ends] = [this.starts.view().slice(), this.ends.view().slice()]
    const [a, b, c] = [frame.fromGrid(0, 0), frame.fromGrid(1, 0), frame.fromGrid(0, 1)]
    const isMirrored = orient(a.x, a.y, b.x, b.y, c.x, c.y) < 0
    return isMirrored ? { coords, starts: ends, ends: starts } : { coords, starts, ends }
  }
}
