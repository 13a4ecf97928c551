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

const STATE = Symbol('state')

interface NodeOwner {
  noteEdit(x: number, y: number, walkable: boolean): void
}

interface LiveNode extends Node {
  readonly [STATE]: Node & { readonly owner: NodeOwner }
}

/** One pair of accessors for all nodes lets them share a hidden class. */
const LIVE_WALKABLE: PropertyDescriptor = {
  enumerable: true,
  get(this: LiveNode): boolean {
    return this[STATE].walkable
  },
  set(this: LiveNode, walkable: boolean): void {
    const state = this[STATE]
    state.walkable = walkable
    state.owner.noteEdit(state.x, state.y, walkable)
  },
}

/** A node that looks like any other, and tells its owner when `walkable` is set. */
export function liveNode(owner: NodeOwner, x: number, y: number, walkable: boolean): Node {
  const node: Node = Object.create(Node.prototype)
  node.x = x
  node.y = y
  Object.defineProperty(node, STATE, { value: { owner, x, y, walkable } })
  return Object.defineProperty(node, 'walkable', LIVE_WALKABLE)
}
