/** A cell that the search has touched. */
export class Vertex {
  /** The price to the goal when it was last expanded: the paper's g. */
  settled = Infinity
  /** The least price by way of a neighbor's `settled`: the paper's rhs. */
  offered = Infinity
  key = 0
  tie = 0
  /** Its place in the queue, or -1. */
  slot = -1

  constructor(readonly node: number) {}
}

/** A binary heap by `key` and then `tie`. Unlike `MinHeap`, it can move and remove what it holds. */
export class VertexQueue {
  private readonly heap: Vertex[] = []

  get top(): Vertex | undefined {
    return this.heap[0]
  }

  /** Adds a vertex, or moves it after its keys have changed. */
  put(vertex: Vertex): void {
    const { heap } = this
    let hole = vertex.slot < 0 ? heap.push(vertex) - 1 : vertex.slot
    while (hole > 0 && precedes(vertex, heap[(hole - 1) >> 1])) hole = this.fill(hole, (hole - 1) >> 1)
    for (let child = 2 * hole + 1; child < heap.length; child = 2 * hole + 1) {
      if (child + 1 < heap.length && precedes(heap[child + 1], heap[child])) child++
      if (!precedes(heap[child], vertex)) break
      hole = this.fill(hole, child)
    }
    heap[hole] = vertex
    vertex.slot = hole
  }

  remove(vertex: Vertex): void {
    if (vertex.slot < 0) return
    const last = this.heap.pop() as Vertex
    if (last !== vertex) {
      last.slot = vertex.slot
      this.put(last)
    }
    vertex.slot = -1
  }

  private fill(hole: number, from: number): number {
    this.heap[hole] = this.heap[from]
    this.heap[hole].slot = hole
    return from
  }
}

function precedes(a: Vertex, b: Vertex): boolean {
  return a.key < b.key || (a.key === b.key && a.tie < b.tie)
}
