/**
 * Finds nodes by position in a k-d tree (Bentley, 1975), beside a list of the nodes placed since the tree was built.
 * The tree is built only once scanning without it has cost as much, so edits and rare look-ups never wait for it.
 */
import type { Point } from '../../geometry/point.js'
import type { GraphObserver, GraphStore } from '../../world/graph-store.js'
import type { NodeTable } from '../../world/node-table.js'

const LEAF_SIZE = 32
/** Building the tree takes about as long as scanning every node this many times. */
const SCANS_PER_BUILD = 32

/** Is shown a node and its distance, and answers with the distance beyond which it wants no more. */
type Visitor = (node: number, distance: number) => number

function distanceTo({ positions }: NodeTable, node: number, point: Point): number {
  const dx = positions[3 * node] - point.x
  const dy = positions[3 * node + 1] - point.y
  const dz = positions[3 * node + 2] - (point.z ?? 0)
  return Math.sqrt(dx * dx + dy * dy + dz * dz)
}

export class NodeFinder implements GraphObserver {
  private readonly nodes: NodeTable
  /** The nodes of the tree. Branch b splits its range in the middle, into the branches 2b and 2b + 1. */
  private order: Int32Array | undefined = undefined
  private readonly axes: number[] = []
  private readonly splits: number[] = []
  private readonly placedSince = new Set<number>()
  private scanned = 0

  constructor(store: GraphStore) {
    this.nodes = store.nodes
    store.observers.push(this)
  }

  nodePlaced(node: number): void {
    if (this.order !== undefined) this.placedSince.add(node)
  }

  /** The first of the nearest nodes, or -1 in an empty graph. */
  nearest(point: Point): number {
    let best = -1
    let least = Infinity
    this.visit(point, Infinity, (node, distance) => {
      if (best < 0 || distance < least || node < best) best = node
      least = distance
      return least
    })
    return best
  }

  within(point: Point, limit: number): number[] {
    const found = new Set<number>()
    this.visit(point, limit, (node) => {
      found.add(node)
      return limit
    })
    return [...found].sort((a, b) => a - b)
  }

  private visit(point: Point, firstLimit: number, visitor: Visitor): void {
    const { nodes, axes, splits } = this
    this.scanned += this.order === undefined ? nodes.slotCount : this.placedSince.size
    if (this.scanned > SCANS_PER_BUILD * nodes.slotCount) this.build()
    let limit = firstLimit
    // A free slot's distance is NaN, so it is never shown.
    const show = (node: number): void => {
      const distance = distanceTo(nodes, node, point)
      if (distance <= limit) limit = visitor(node, distance)
    }
    const { order } = this
    if (order === undefined) {
      for (let node = 0; node < nodes.slotCount; node++) show(node)
      return
    }
    const coordinates = [point.x, point.y, point.z ?? 0]
    const descend = (branch: number, start: number, end: number): void => {
      if (end - start <= LEAF_SIZE) {
        for (let at = start; at < end; at++) show(order[at])
        return
      }
      const middle = (start + end) >> 1
      const beyond = coordinates[axes[branch]] - splits[branch]
      if (beyond < 0) descend(2 * branch, start, middle)
      if (-beyond <= limit) descend(2 * branch + 1, middle, end)
      if (beyond >= 0 && beyond <= limit) descend(2 * branch, start, middle)
    }
    descend(1, 0, order.length)
    for (const node of this.placedSince) show(node)
  }

  private build(): void {
    const { nodes } = this
    this.order = new Int32Array(nodes.slotCount).map((_, node) => node).filter((node) => nodes.isUsed(node))
    this.placedSince.clear()
    this.scanned = 0
    this.split(1, this.order)
  }

  private split(branch: number, members: Int32Array): void {
    if (members.length <= LEAF_SIZE) return
    const { positions } = this.nodes
    const spreads = [0, 1, 2].map((axis) => spreadOf(members, positions, axis))
    const axis = spreads.indexOf(Math.max(...spreads))
    const middle = members.length >> 1
    selectMiddle(members, middle, positions.subarray(axis))
    this.axes[branch] = axis
    this.splits[branch] = positions[3 * members[middle] + axis]
    this.split(2 * branch, members.subarray(0, middle))
    this.split(2 * branch + 1, members.subarray(middle))
  }
}

function spreadOf(members: Int32Array, positions: Float64Array, axis: number): number {
  let lowest = Infinity
  let highest = -Infinity
  for (let at = 0; at < members.length; at++) {
    lowest = Math.min(lowest, positions[3 * members[at] + axis])
    highest = Math.max(highest, positions[3 * members[at] + axis])
  }
  return highest - lowest
}

/** Hoare's selection: no member before `middle` ends up with a higher key, and none after it with a lower one. */
function selectMiddle(members: Int32Array, middle: number, keys: Float64Array): void {
  for (let low = 0, high = members.length - 1, round = 1; low < high; round++) {
    // Scattered pivots, so that nodes laid out in a pattern do not make it quadratic.
    const pivot = keys[3 * members[low + ((Math.imul(round, 0x9e3779b1) >>> 1) % (high - low + 1))]]
    let left = low
    let right = high
    while (left <= right) {
      while (keys[3 * members[left]] < pivot) left++
      while (keys[3 * members[right]] > pivot) right--
      if (left > right) break
      const member = members[left]
      members[left++] = members[right]
      members[right--] = member
    }
    if (right < middle) low = left
    if (middle < left) high = right
  }
}
