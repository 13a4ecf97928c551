/**
 * The nodes of a grid, made a row at a time when they are asked for.
 *
 * They are plain objects in plain lists, since programs read them in their inner loops. Those cannot report an edit, so
 * each row that was handed out is read back into the grid's `Walls` before a search or a clone.
 */
import { WayfolkError } from '../base/errors.js'
import { type GridExtent, isIndex } from './coordinates.js'
import { Node } from './node.js'
import { Walls } from './walls.js'

export class GridNodes {
  private made: (Node[] | undefined)[]
  /** Whether the user has the list of rows. From then on a gap in it is a missing row, not one that is yet to be made. */
  private isShown = false

  constructor(private walls: Walls) {
    this.made = new Array(walls.height)
  }

  get rows(): Node[][] {
    if (!this.isShown) {
      this.made = Array.from(this.made, (_, y) => this.rowAt(y))
      this.isShown = true
    }
    return this.made as Node[][]
  }

  set rows(rows: Node[][]) {
    this.made = rows
    this.isShown = true
  }

  /** Whether the walls alone speak for a row. */
  isUnmade(y: number): boolean {
    return !this.isShown && this.made[y] === undefined
  }

  rowAt(y: number): Node[] | undefined {
    const { walls } = this
    if (!this.isUnmade(y) || !isIndex(y, walls.height)) return this.made[y]
    const row = new Array<Node>(walls.width)
    const line = walls.rows[y]
    for (let x = 0; x < row.length; x++) row[x] = new Node(x, y, line[x] === 0)
    this.made[y] = row
    return row
  }

  /** The walls as the nodes now have them, for the size that the grid now claims. */
  currentWalls({ width, height }: GridExtent): Walls {
    if (width !== this.walls.width || height !== this.walls.height) {
      this.made = this.rows
      this.walls = Walls.from(width, height)
    }
    for (let y = 0; y < height; y++) if (!this.isUnmade(y)) this.readRow(y)
    return this.walls
  }

  private readRow(y: number): void {
    const { walls } = this
    const nodes = this.made[y] ?? []
    const line = walls.rows[y]
    for (let x = 0; x < line.length; x++) {
      const node = nodes[x]
      if (!node) throw missingNode(walls, x, y)
      const isBlocked = !node.walkable
      if (Number(isBlocked) !== line[x]) walls.setBlocked(x, y, isBlocked)
    }
  }
}

export function missingNode({ width, height }: GridExtent, x: number, y: number): WayfolkError {
  return new WayfolkError(
    'ragged-rows',
    `The grid is ${width} × ${height} cells, but nodes[${y}][${x}] is missing. Add it, or change width and height.`,
  )
}
