import type { PackedArcs } from '../core/flood.js'

/** A contracted graph. Its nodes are numbered by rank, and each keeps only its arcs to higher ones. */
export interface Hierarchy extends PackedArcs {
  readonly symmetric: boolean
  /** The nodes from this rank on were not removed. They keep all their arcs to each other. */
  readonly firstCoreRank: number
  /** The original node of each core rank, counted from the first. */
  readonly coreNodes: Int32Array
  /** The rank of each node of the original graph. */
  readonly ranks: Int32Array
  /**
   * Two numbers an arc. For a shortcut: the arc between its middle and the node that keeps it, then that between its
   * middle and its other end. For an original arc: the labels for arriving at those two ends, with all bits
   * flipped.
   */
  readonly parts: Int32Array
}

export const OUT = 0
export const IN = 1
export type Side = typeof OUT | typeof IN

/** The place in `bounds` at which a rank's arcs on one side start. They end at the next place. */
export function boundOf(hierarchy: Hierarchy, rank: number, side: Side): number {
  return hierarchy.symmetric ? 2 * rank : 2 * rank + side
}

/** An arc with its direction of travel: away from the node that keeps it (`OUT`), or toward it (`IN`). */
export function stepOf(arc: number, side: Side): number {
  return 2 * arc + (side === OUT ? 1 : 0)
}
