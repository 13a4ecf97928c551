/**
 * Packs the costs of tables into about a byte each, exact to the bit.
 *
 * From one cell to the next, costs differ by few distinct amounts. A byte names one that was met lately, and only a cost that
 * none of those leads to is written in full.
 */
import type { Archive } from '../../../base/archive.js'
import { grown } from '../../../base/arrays.js'
import { PAGE_SIZE } from '../../../base/pages.js'
import { FIELD_EXPANDED } from '../../../search/core/distance-field.js'

/** In place of a difference's index: the cost follows. */
const IN_FULL = 255
/** In bytes: a page's first node, and two masks of the cells that have a cost and of those whose cost is final. */
const PAGE_HEAD = 8
const MOST_PER_PAGE = PAGE_HEAD + 9 * PAGE_SIZE
/** In slots. Small tables share their memory, since making a buffer takes longer than reading one of them. */
const SLAB = 8192

const float = new Float64Array(1)
const halves = new Int32Array(float.buffer)

function indexOf(difference: number): number {
  float[0] = difference
  return Math.min(IN_FULL - 1, Math.imul(halves[0] ^ halves[1], 0x9e3779b1) >>> 24)
}

/** The pages of a field, in the order of their slots. The arrays begin with the blank page, and `firstNodes` does not. */
export interface CostPages {
  readonly firstNodes: number[]
  readonly costs: Float64Array
  readonly marks: Uint8Array
}

/** One serves all tables of an archive, in their order. */
export class CostPacker {
  private readonly differences = new Float64Array(IN_FULL)
  private bytes: Uint8Array = new Uint8Array(0)
  private view = new DataView(this.bytes.buffer)
  private slab = { costs: new Float64Array(0), marks: new Uint8Array(0) }
  private slabEnd = 0

  write(archive: Archive, { firstNodes, costs, marks }: CostPages): void {
    if (this.bytes.length < MOST_PER_PAGE * firstNodes.length) {
      this.bytes = grown(this.bytes, MOST_PER_PAGE * firstNodes.length)
      this.view = new DataView(this.bytes.buffer)
    }
    const { bytes, view, differences } = this
    let at = 0
    let last = 0
    for (let page = 0; page < firstNodes.length; page++) {
      const head = at
      let masks = 0
      at += PAGE_HEAD
      for (let cell = 0, slot = PAGE_SIZE * (page + 1); cell < PAGE_SIZE; cell++, slot++) {
        const cost = costs[slot]
        if (cost === Infinity) continue
        masks |= (marks[slot] & FIELD_EXPANDED ? 1 | (1 << PAGE_SIZE) : 1) << cell
        const index = indexOf(cost - last)
        if (last + differences[index] === cost) bytes[at++] = index
        else {
          differences[index] = cost - last
          bytes[at] = IN_FULL
          view.setFloat64(at + 1, cost, true)
          at += 9
        }
        last = cost
      }
      view.setInt32(head, firstNodes[page], true)
      view.setInt32(head + 4, masks, true)
    }
    archive.integer(firstNodes.length)
    archive.bytes(bytes.subarray(0, at))
  }

  read(archive: Archive): CostPages {
    const { differences } = this
    const count = archive.integer(undefined)
    const bytes = archive.bytes(undefined)
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
    const firstNodes: number[] = []
    const { costs, marks } = this.takeSlots(PAGE_SIZE * (count + 1))
    let at = 0
    let last = 0
    for (let page = 1; page <= count; page++) {
      firstNodes.push(view.getInt32(at, true))
      const settled = view.getUint16(at + 6, true)
      let known = view.getUint16(at + 4, true)
      for (at += PAGE_HEAD; known !== 0; known &= known - 1) {
        const cell = 31 - Math.clz32(known & -known)
        const index = bytes[at++]
        if (index !== IN_FULL) last += differences[index]
        else {
          const cost = view.getFloat64(at, true)
          differences[indexOf(cost - last)] = cost - last
          last = cost
          at += 8
        }
        costs[PAGE_SIZE * page + cell] = last
        marks[PAGE_SIZE * page + cell] = ((settled >> cell) & 1) * FIELD_EXPANDED
      }
    }
    return { firstNodes, costs, marks }
  }

  private takeSlots(count: number): Omit<CostPages, 'firstNodes'> {
    if (this.slabEnd + count > this.slab.costs.length) {
      const length = Math.max(count, SLAB)
      this.slab = { costs: new Float64Array(length).fill(Infinity), marks: new Uint8Array(length) }
      this.slabEnd = 0
    }
    const first = this.slabEnd
    this.slabEnd += count
    return {
      costs: this.slab.costs.subarray(first, this.slabEnd),
      marks: this.slab.marks.subarray(first, this.slabEnd),
    }
  }
}
