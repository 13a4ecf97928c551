import { checkWholeNumber } from '../base/check.js'
import { describe } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import { checkCellCount } from '../base/limits.js'
import { type GridExtent, isCell, noSuchCell, numberOf } from './coordinates.js'
import { checkDiagonalMovement, type DiagonalMovement, sidesNeeded } from './diagonal-movement.js'
import { GridNodes, missingNode } from './grid-nodes.js'
import type { Node } from './node.js'
import { Walls } from './walls.js'

/** A map of walkable and blocked cells. Searches leave it as it is, so it needs no `clone`. */
export class Grid {
  /** In cells. */
  width: number
  /** In cells. */
  height: number
  /** @internal The cells of the rows that have no nodes yet. */
  private readonly walls: Walls
  /** @internal Made when the first node is asked for. */
  private table: GridNodes | undefined = undefined

  /** A grid from `matrix[y][x]`, in which 0 or `false` is walkable and 1 or any other true value is blocked. */
  constructor(matrix: ArrayLike<ArrayLike<unknown>>)
  /** A grid of a size in cells. Without a matrix, which must have that size, all of it is walkable. */
  constructor(width: number, height: number, matrix?: ArrayLike<ArrayLike<unknown>>)
  /** @internal */
  constructor(walls: Walls)
  constructor(first?: number | Matrix | Walls, height?: number, matrix?: Matrix) {
    this.walls = first instanceof Walls ? first : readWalls(first, height, matrix)
    this.width = this.walls.width
    this.height = this.walls.height
  }

  /** Every node, as `nodes[y][x]`. Nodes and rows may be edited and replaced. */
  get nodes(): Node[][] {
    return this.nodeTable().rows
  }

  set nodes(rows: Node[][]) {
    if (!Array.isArray(rows)) throw notRows('nodes', rows)
    this.nodeTable().rows = rows
  }

  /** The node of a cell, always the same object. Beside the grid it is `undefined`; above or below it, this throws. */
  getNodeAt(x: number, y: number): Node {
    const row = this.nodeTable().rowAt(numberOf(y))
    if (!row) throw noSuchCell(this, 'The node', x, y)
    return row[x]
  }

  /** Whether a cell is inside the grid and not blocked. */
  isWalkableAt(x: number, y: number): boolean {
    if (!this.isInside(x, y)) return false
    return this.hasNoNodeYet(x, y) ? !this.walls.isBlocked(x, y) : Boolean(this.requireNode(x, y).walkable)
  }

  /** Whether a position lies on the grid. */
  isInside(x: number, y: number): boolean {
    return x >= 0 && x < this.width && y >= 0 && y < this.height
  }

  /** Opens or blocks a cell, which must be inside the grid. */
  setWalkableAt(x: number, y: number, walkable: boolean): void {
    if (this.hasNoNodeYet(x, y)) this.walls.setBlocked(x, y, !walkable)
    else this.requireNode(x, y).walkable = walkable
  }

  /** The nodes that one step reaches: the sides clockwise from the top, then the corners from the top left. */
  getNeighbors({ x, y }: Node, diagonalMovement: DiagonalMovement): Node[] {
    const needed = sidesNeeded(checkDiagonalMovement(diagonalMovement))
    const neighbors: Node[] = []
    const up = this.offer(neighbors, x, y - 1)
    const right = this.offer(neighbors, x + 1, y)
    const down = this.offer(neighbors, x, y + 1)
    const left = this.offer(neighbors, x - 1, y)
    if (left + up >= needed) this.offer(neighbors, x - 1, y - 1)
    if (up + right >= needed) this.offer(neighbors, x + 1, y - 1)
    if (right + down >= needed) this.offer(neighbors, x + 1, y + 1)
    if (down + left >= needed) this.offer(neighbors, x - 1, y + 1)
    return neighbors
  }

  /** A grid with the same cells and new nodes, without your own fields. Nothing is copied until one of them is edited. */
  clone(): Grid {
    return new Grid(this.currentWalls().copy())
  }

  /** @internal `nodes` is no own field, so `JSON.stringify` would leave it out. */
  toJSON(): object {
    const { walls: _walls, table: _table, ...fields } = this as object as Record<string, unknown>
    return { ...fields, nodes: this.nodes }
  }

  /** @internal */
  currentWalls(): Walls {
    const { walls, width, height } = this
    if (this.table === undefined && width === walls.width && height === walls.height) return walls
    return this.nodeTable().currentWalls(checkSize(width, height))
  }

  /** @internal Adds a cell's node if it is walkable, and gives the number added. */
  private offer(neighbors: Node[], x: number, y: number): number {
    if (!this.isWalkableAt(x, y)) return 0
    neighbors.push(this.requireNode(x, y))
    return 1
  }

  /** @internal */
  private hasNoNodeYet(x: number, y: number): boolean {
    return (this.table === undefined || this.table.isUnmade(y)) && isCell(this.walls, x, y)
  }

  /** @internal */
  private requireNode(x: number, y: number): Node {
    const node = this.nodeTable().rowAt(numberOf(y))?.[x]
    if (node) return node
    throw isCell(this, numberOf(x), numberOf(y)) ? missingNode(this, x, y) : noSuchCell(this, 'The cell', x, y)
  }

  /** @internal */
  private nodeTable(): GridNodes {
    this.table ??= new GridNodes(this.walls)
    return this.table
  }
}

type Matrix = ArrayLike<ArrayLike<unknown>>

const { getNeighbors, isWalkableAt, isInside } = Grid.prototype

/** Whether steps lead to the cells around: it is one of ours, and no one has overridden how it lists them. */
export function hasPlainSteps(grid: Grid): boolean {
  return grid.getNeighbors === getNeighbors
}

/** Whether its walls say which cells are walkable, and no method of the user's own. */
export function hasPlainCells(grid: Grid): boolean {
  return grid.isWalkableAt === isWalkableAt && grid.isInside === isInside
}

export function checkSize(width: unknown, height: unknown): GridExtent {
  const size = {
    width: checkWholeNumber(numberOf(width as number), 0, "A grid's width"),
    height: checkWholeNumber(numberOf(height as number), 0, "A grid's height"),
  }
  checkCellCount([size.width || 1, size.height || 1], 'The grid')
  return size
}

function readWalls(first: number | Matrix | undefined, height?: number, matrix?: Matrix): Walls {
  // Programs that restore a saved grid make one without a size, and assign its fields.
  if (first === undefined && height === undefined) return Walls.from(0, 0)
  if (typeof first === 'object') return readWalls(checkMatrix(first)[0].length, first.length, first)
  const size = checkSize(first, height)
  if (matrix !== undefined && (checkMatrix(matrix).length !== size.height || matrix[0].length !== size.width)) {
    throw new WayfolkError(
      'invalid-argument',
      `Matrix size does not fit: it is ${matrix[0].length} × ${matrix.length} cells, and the grid ${size.width} × ${size.height}.`,
    )
  }
  return Walls.from(size.width, size.height, matrix)
}

function checkMatrix(matrix: Matrix): Matrix {
  if (typeof matrix?.length !== 'number') throw notRows('The matrix', matrix)
  if (matrix.length === 0) throw new WayfolkError('empty-map', 'The matrix has no rows. Give it at least one.')
  for (let y = 0; y < matrix.length; y++) {
    if (typeof matrix[y]?.length === 'number') continue
    throw new WayfolkError('invalid-argument', `Row ${y} of the matrix must be a list, not ${describe(matrix[y])}.`)
  }
  return matrix
}

function notRows(name: string, value: unknown): WayfolkError {
  return new WayfolkError('invalid-argument', `${name} must be a list of rows, not ${describe(value)}.`)
}
