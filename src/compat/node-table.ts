/**
 * The nodes of a grid, made when they are asked for, and kept in step with its `Walls`.
 *
 * A node that was made here reports its own edits. Nodes and rows that the user put in cannot, so a row that was ever
 * replaced or written to is loose: it is read again before each search or clone.
 */
import { WayfolkError } from '../base/errors.js'
import { isCell, type Size } from './coordinates.js'
import { LazyRow } from './lazy-row.js'
import { liveNode, type Node } from './node.js'
import { Walls } from './walls.js'

export class NodeTable {
  /** The cells as they were at first. Every later edit is on a node, so this is right for those not yet made. */
  private readonly first: Walls
  private readonly made = new Map<number, Node>()
  private lazyRows: readonly LazyRow[] = []
  private shownRows: Node[][] | undefined = undefined

  constructor(private walls: Walls) {
    this.first = walls.copy()
  }

  get rows(): Node[][] {
    if (this.shownRows === undefined) {
      const { width, height } = this.first
      this.lazyRows = Array.from({ length: height }, (_, y) => new LazyRow(width, (x) => this.ownNode(x, y)))
      this.shownRows = this.lazyRows.map(({ list }) => list)
    }
    return this.shownRows
  }

  set rows(rows: Node[][]) {
    this.shownRows = rows
  }

  hasRow(y: number): boolean {
    return this.isIntact(y) || this.rows[y] !== undefined
  }

  nodeAt(x: number, y: number): Node | undefined {
    if (!this.isIntact(y)) return this.rows[y]?.[x]
    return isCell(this.first, x, y) ? this.ownNode(x, y) : undefined
  }

  /** `undefined` if there is no such node. It makes none. */
  isWalkable(x: number, y: number): boolean | undefined {
    if (this.walls.family === this.first.family && this.isIntact(y) && isCell(this.first, x, y)) {
      return !this.walls.isBlocked(x, y)
    }
    const node = this.nodeAt(x, y)
    return node ? Boolean(node.walkable) : undefined
  }

  noteEdit(x: number, y: number, walkable: boolean): void {
    if (isCell(this.walls, x, y)) this.walls.setBlocked(x, y, !walkable)
  }

  /** The walls as the nodes now have them, for the size that the grid now claims. */
  currentWalls({ width, height }: Size): Walls {
    if (width !== this.walls.width || height !== this.walls.height) {
      this.walls = Walls.from(width, height)
    }
    const wasResized = this.walls.family !== this.first.family
    if (!wasResized && this.shownRows === undefined) return this.walls
    for (let y = 0; y < height; y++) if (wasResized || !this.isIntact(y)) this.readRow(y)
    return this.walls
  }

  /** Whether a row holds just the nodes that were made for it, and always has. */
  private isIntact(y: number): boolean {
    if (this.shownRows === undefined) return isCell(this.first, 0, y)
    const row: LazyRow | undefined = this.lazyRows[y]
    return row !== undefined && !row.isWritten && this.shownRows[y] === row.list
  }

  private readRow(y: number): void {
    const { walls } = this
    const shown: Node[] | undefined = this.rows[y]
    const lazy: LazyRow | undefined = this.lazyRows[y]
    // Should the first row be put back, the walls will no longer be its own.
    if (lazy !== undefined) lazy.isWritten = true
    const nodes = lazy !== undefined && shown === lazy.list ? lazy.nodes() : shown
    for (let x = 0; x < walls.width; x++) {
      const node = nodes?.[x]
      if (!node) throw missingNode(walls, x, y)
      walls.setBlocked(x, y, !node.walkable)
    }
  }

  private ownNode(x: number, y: number): Node {
    const key = y * this.first.width + x
    let node = this.made.get(key)
    if (node === undefined) {
      node = liveNode(this, x, y, !this.first.isBlocked(x, y))
      this.made.set(key, node)
    }
    return node
  }
}

export function missingNode({ width, height }: Size, x: number, y: number): WayfolkError {
  return new WayfolkError(
    'ragged-rows',
    `The grid is ${width} × ${height} cells, but nodes[${y}][${x}] is missing. Add it, or change width and height.`,
  )
}
