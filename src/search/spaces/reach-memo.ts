import { bitSet, hasBit } from '../../base/bits.js'
import { Pool } from '../../base/pool.js'
import { NodeStore } from '../classic/node-store.js'

const MOST_REMEMBERED = 8

/** All the nodes that one kind of traveler can reach from a start. No step leads out of them. */
export class ReachableSet {
  private readonly bits: Int32Array

  constructor(
    readonly traveler: string,
    readonly start: number,
    nodeCount: number,
    { nodes, count }: NodeStore,
  ) {
    this.bits = bitSet(nodeCount)
    for (let entry = 0; entry < count; entry++) this.bits[nodes[entry] >> 5] |= 1 << nodes[entry]
  }

  has(node: number): boolean {
    return hasBit(this.bits, node)
  }
}

/** What the classic searches keep for one map: working memory, and where the latest searches that failed could get. */
export class GeneralCache {
  readonly stores = new Pool(() => new NodeStore())
  private reaches: ReachableSet[] = []
  private version = -1

  /** The reaches found since the map was last edited, the latest first. */
  reachesAt(version: number): readonly ReachableSet[] {
    if (version !== this.version) this.reaches = []
    this.version = version
    return this.reaches
  }

  remember(version: number, reach: ReachableSet): void {
    this.reaches = [reach, ...this.reachesAt(version).slice(0, MOST_REMEMBERED - 1)]
  }
}
