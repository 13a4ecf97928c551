import { IntList } from '../base/arrays.js'
import { bitSet, hasBit } from '../base/bits.js'
import type { ComponentGraph } from '../nav/component-graph.js'
import type { ListedGraph } from './gravity-links.js'

/** Each takes two bits a cell. Most starts lie in one part of a level, and the rest in a few pits. */
const MOST_REMEMBERED = 8

/** What one start can reach, and what can reach it. That holds for every start which is in both. */
interface StartFloods {
  readonly start: number
  readonly onward: Int32Array
  back?: Int32Array
}

/** Which footholds can be reached from which. So many moves lead one way only that it floods from the start. */
export class Reachability implements Pick<ComponentGraph, keyof ComponentGraph> {
  #settledAt = -1
  #floods: StartFloods[] = []

  constructor(private readonly graph: ListedGraph) {}

  mayReach(start: number, node: number): boolean {
    return this.#settledAt !== this.graph.version || hasBit(this.#onwardFrom(start), node)
  }

  /** For queries that would find out by searching: only what is known already. */
  isKnownApart(start: number, node: number): boolean {
    if (this.#settledAt !== this.graph.version) return false
    return this.#floods.some(({ onward }) => hasBit(onward, start) && !hasBit(onward, node))
  }

  reachFrom(start: number): (node: number) => boolean {
    this.settle()
    const onward = this.#onwardFrom(start)
    return (node) => hasBit(onward, node)
  }

  settle(): void {
    if (this.#settledAt !== this.graph.version) this.#floods = []
    this.#settledAt = this.graph.version
  }

  #onwardFrom(start: number): Int32Array {
    for (const flood of this.#floods) {
      if (flood.start === start) return flood.onward
      if (!hasBit(flood.onward, start)) continue
      flood.back ??= this.#flood(flood.start, false)
      if (hasBit(flood.back, start)) return flood.onward
    }
    const onward = this.#flood(start, true)
    const floods = this.#floods
    // The first stays, since it is most likely that of the largest part.
    if (floods.push({ start, onward }) > MOST_REMEMBERED) floods.splice(1, 1)
    return onward
  }

  #flood(start: number, isOnward: boolean): Int32Array {
    const { graph } = this
    const reached = bitSet(graph.nodeCount)
    const lists = isOnward ? graph.outward : graph.inward
    reached[start >> 5] |= 1 << start
    for (const open = IntList.of(start); open.length > 0; ) {
      const node = open.items[--open.length]
      const slot = isOnward ? graph.listFrom(node) : graph.listInto(node)
      const { starts, ends, others } = lists
      const nodes = graph.nodesBySlot.items
      for (let move = starts[slot], end = ends[slot]; move < end; move++) {
        const next = nodes[others[move]]
        if (!hasBit(reached, next)) open.push(next)
        reached[next >> 5] |= 1 << next
      }
    }
    return reached
  }
}
