import { grown, IntList } from '../base/arrays.js'

/** What names a node. The number 1 and the text `'1'` are different ids. */
export type NodeId = number | string

/** Whole-number ids up to this many times the node count are looked up in an array, which is far smaller than a Map. */
const DENSE_SPREAD = 4
const DENSE_MARGIN = 1024

/** A graph's nodes, each in a numbered slot. The slot of a removed node is used again. */
export class NodeTable {
  count = 0
  /** By slot. `undefined` in a free one. */
  readonly ids: (NodeId | undefined)[] = []
  /** By slot: x, y and z. */
  positions = new Float64Array(48)
  /** By slot, as far as any node has some. */
  private readonly data: unknown[] = []
  private readonly freeSlots = new IntList()
  /** By id: the slot plus 1. */
  private denseSlots = new Int32Array(16)
  private readonly otherSlots = new Map<NodeId, number>()

  get slotCount(): number {
    return this.ids.length
  }

  /** The slot of a node, or -1. */
  find(id: NodeId): number {
    if (isIndex(id) && id < this.denseSlots.length && this.denseSlots[id] > 0) return this.denseSlots[id] - 1
    return this.otherSlots.size === 0 ? -1 : (this.otherSlots.get(id) ?? -1)
  }

  add(id: NodeId): number {
    const slot = this.freeSlots.length > 0 ? this.freeSlots.pop() : this.ids.length
    this.ids[slot] = id
    this.count++
    if (3 * slot >= this.positions.length) this.positions = grown(this.positions)
    if (isIndex(id) && id < DENSE_SPREAD * this.count + DENSE_MARGIN) {
      if (id >= this.denseSlots.length) this.denseSlots = grown(this.denseSlots, id + 1)
      this.denseSlots[id] = slot + 1
    } else this.otherSlots.set(id, slot)
    return slot
  }

  remove(slot: number): void {
    const id = this.idOf(slot)
    if (!this.otherSlots.delete(id)) this.denseSlots[id as number] = 0
    this.ids[slot] = undefined
    this.setData(slot, undefined)
    this.freeSlots.push(slot)
    this.count--
  }

  isUsed(slot: number): boolean {
    return this.ids[slot] !== undefined
  }

  idOf(slot: number): NodeId {
    return this.ids[slot] as NodeId
  }

  dataOf(slot: number): unknown {
    return this.data[slot]
  }

  setData(slot: number, data: unknown): void {
    if (data !== undefined || slot < this.data.length) this.data[slot] = data
  }

  positionOf(slot: number): { x: number; y: number; z: number } {
    const { positions } = this
    return { x: positions[3 * slot], y: positions[3 * slot + 1], z: positions[3 * slot + 2] }
  }

  place(slot: number, x: number, y: number, z: number): void {
    this.positions[3 * slot] = x
    this.positions[3 * slot + 1] = y
    this.positions[3 * slot + 2] = z
  }

  distanceBetween(a: number, b: number): number {
    const { positions } = this
    const dx = positions[3 * a] - positions[3 * b]
    const dy = positions[3 * a + 1] - positions[3 * b + 1]
    const dz = positions[3 * a + 2] - positions[3 * b + 2]
    return Math.sqrt(dx * dx + dy * dy + dz * dz)
  }
}

function isIndex(id: NodeId): id is number {
  return typeof id === 'number' && (id | 0) === id && id >= 0
}
