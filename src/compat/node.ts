/** One cell of a `Grid`. It may be given fields of your own. */
export class Node {
  /** The column, from 0 on the left. */
  x: number
  /** The row, from 0 on top. */
  y: number
  /** Whether paths may enter it. Setting it edits the grid that holds the node. */
  walkable: boolean

  /** `walkable` is `true` by default. */
  constructor(x: number, y: number, walkable = true) {
    this.x = x
    this.y = y
    this.walkable = walkable
  }
}
