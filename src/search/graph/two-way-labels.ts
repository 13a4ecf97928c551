import { IntList, resized, roomAfter } from '../../base/arrays.js'
import { MinHeap } from '../../base/min-heap.js'

/**
 * The working memory of a search from both ends. A label is `2 * node + side`, with side 0 for the start's half and 1
 * for the goal's, so that looking for the other half at a node reads the same cache line.
 */
export class TwoWayLabels {
  /** `Infinity` where the search has not come. */
  costs = new Float64Array(0)
  /** The label that each was reached from, or -1. */
  parents = new Int32Array(0)
  /** 1 until a label is expanded at its present cost. */
  isOpen = new Uint8Array(0)
  readonly touched = new IntList()
  /** By side. */
  readonly queues = [new MinHeap(), new MinHeap()]
  /** Open labels that skip the queue. */
  readonly passages = new IntList()
  readonly nodePath = new IntList()

  reset(nodeCount: number): void {
    const { touched, costs } = this
    for (let at = 0; at < touched.length; at++) costs[touched.items[at]] = Infinity
    touched.length = 0
    this.passages.length = 0
    for (const queue of this.queues) queue.size = 0
    if (2 * nodeCount <= costs.length) return
    const length = 2 * (costs.length === 0 ? nodeCount : roomAfter(nodeCount))
    this.costs = resized(costs, length).fill(Infinity, costs.length)
    this.parents = new Int32Array(length)
    this.isOpen = new Uint8Array(length)
  }
}
