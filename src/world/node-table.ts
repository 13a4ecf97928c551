import { IntList, resized, roomAfter } from '../base/arrays.js'

/** What names a node. The number 1 and the text `'1'` are different ids. */
export type NodeId = number | string

/** A node table as plain data, without the nodes' own data. */
export interface NodeImage {
  readonly positions: Float64Array
  readonly firstId: number
  readonly otherSlots: ReadonlyMap<NodeId, number>
  readonly freeSlots: Int32Array
}

/**
 * A graph's nodes, each in a numbered slot. The slot of a removed node is used again.
 * Most graphs number their nodes in order, so an id that is the first one plus its slot takes no memory.
 */
export class NodeTable {
  count = 0
  /** Slots are numbered below this. */
  slotCount = 0
  /** By slot: x, y and z. A free slot's x is NaN. */
  positions = new Float64Array(48)
  private firstId = 0
  /** The ids that are out of order, by slot, and their slots. */
  private readonly otherIds: (NodeId | undefined)[] = []
  private readonly otherSlots = new Map<NodeId, number>()
  /** By slot, as far as any node has some. */
  private readonly data: unknown[] = []
  private readonly freeSlots = new IntList()

  /** The slot of a node, or -1. */
  find(id: NodeId): number {
    if (isSmallInteger(id)) {
      const slot = id - this.firstId
      if (slot >= 0 && slot < this.slotCount && this.isUsed(slot) && this.idOf(slot) === id) return slot
    }
    return this.otherSlots.size === 0 ? -1 : (this.otherSlots.get(id) ?? -1)
  }

  /** The slot counts as used once the node is placed. */
  add(id: NodeId): number {
    if (this.slotCount === 0 && isSmallInteger(id)) this.firstId = id | 0
    const slot = this.freeSlots.length > 0 ? this.freeSlots.pop() : this.slotCount++
    this.count++
    if (3 * slot === this.positions.length) this.positions = resized(this.positions, 3 * roomAfter(slot))
    if (!isSmallInteger(id) || id !== this.firstId + slot) {
      this.otherIds[slot] = id
      this.otherSlots.set(id, slot)
    }
    return slot
  }

  remove(slot: number): void {
    if (this.otherSlots.delete(this.idOf(slot))) this.otherIds[slot] = undefined
    this.positions[3 * slot] = NaN
    this.setData(slot, undefined)
    this.freeSlots.push(slot)
    this.count--
  }

  toImage(): NodeImage {
    return {
      positions: this.positions.slice(0, 3 * this.slotCount),
      firstId: this.firstId,
      otherSlots: new Map(this.otherSlots),
      freeSlots: this.freeSlots.view().slice(),
    }
  }

  /** Makes an empty table an exact copy of another. */
  restore({ positions, firstId, otherSlots, freeSlots }: NodeImage): void {
    this.positions = positions.slice()
    this.slotCount = positions.length / 3
    this.count = this.slotCount - freeSlots.length
    this.firstId = firstId
    for (const [id, slot] of otherSlots) {
      this.otherIds[slot] = id
      this.otherSlots.set(id, slot)
    }
    for (const slot of freeSlots) this.freeSlots.push(slot)
  }

  isUsed(slot: number): boolean {
    return !Number.isNaN(this.positions[3 * slot])
  }

  idOf(slot: number): NodeId {
    return (slot < this.otherIds.length ? this.otherIds[slot] : undefined) ?? this.firstId + slot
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

function isSmallInteger(id: NodeId): id is number {
  return typeof id === 'number' && (id | 0) === id
}
