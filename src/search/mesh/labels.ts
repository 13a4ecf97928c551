/** The working memory of an any-angle search. */
import { grown } from '../../base/arrays.js'
import { MinHeap } from '../../base/min-heap.js'
import { Pool } from '../../base/pool.js'

/** The states of a label: its last tangent is still to be tried; it is free; a better label has taken its place. */
export const UNTRIED = 0
export const LIVE = 1
export const BEATEN = 2

/**
 * A label is a way from the start to a place on a corner's arc, or to a stop. A corner can have several, since the cheapest
 * may have gone too far round it for some ways on.
 */
export class Labels {
  count = 0
  readonly open = new MinHeap()
  /** In world units walked. */
  costs = new Float64Array(256)
  progresses = new Float64Array(256)
  /** A node of the tangent graph, or `~` the number of a stop. */
  nodes = new Int32Array(256)
  parents = new Int32Array(256)
  /** The next label of the same corner, or -1. */
  nexts = new Int32Array(256)
  /** The search's own number for its floor. */
  levels = new Int32Array(256)
  states = new Uint8Array(256)

  /** Writes the next label. It is overwritten unless `count` is raised. */
  draft(level: number, node: number, progress: number, cost: number, parent: number): number {
    const label = this.count
    if (label === this.nodes.length) {
      this.costs = grown(this.costs)
      this.progresses = grown(this.progresses)
      this.nodes = grown(this.nodes)
      this.parents = grown(this.parents)
      this.nexts = grown(this.nexts)
      this.levels = grown(this.levels)
      this.states = grown(this.states)
    }
    this.levels[label] = level
    this.nodes[label] = node
    this.progresses[label] = progress
    this.costs[label] = cost
    this.parents[label] = parent
    this.states[label] = LIVE
    return label
  }
}

/** The numbers of a corner in `CornerStore.marks`: the stamp, its latest label, its latest exit, and whether it was expanded. */
export const MARK_SIZE = 4
export const LATEST = 1
export const EXITS = 2
export const EXPANDED = 3

/** What a search knows of each corner of a floor. It holds only where the corner has the search's stamp. */
export class CornerStore {
  stamp = 0
  marks = new Int32Array(0)
  /** Two numbers for each corner: the cost above which every label is beaten, and the estimate, or -1 until that is known. */
  values = new Float64Array(0)

  renew(): this {
    if (++this.stamp === 1 << 30) {
      this.marks.fill(0)
      this.stamp = 1
    }
    return this
  }

  reserve(corners: number): void {
    if (2 * corners <= this.values.length) return
    this.marks = grown(this.marks, MARK_SIZE * corners)
    this.values = grown(this.values, 2 * corners)
  }

  /** Makes a corner's numbers the search's own, and returns where its marks start. */
  touch(corner: number): number {
    const { marks, values } = this
    const at = MARK_SIZE * corner
    if (marks[at] === this.stamp) return at
    marks[at] = this.stamp
    marks[at + LATEST] = -1
    marks[at + EXITS] = -1
    marks[at + EXPANDED] = 0
    values[2 * corner] = Infinity
    values[2 * corner + 1] = -1
    return at
  }
}

export const labelPool = /* @__PURE__ */ new Pool(() => new Labels())
export const storePool = /* @__PURE__ */ new Pool(() => new CornerStore())
