/** The cheapest routes between some sources and all the nodes around them, as a forest. */
export interface Flood {
  /** How many nodes were expanded. */
  readonly expanded: number
  /** In world units, or `Infinity` where the flood did not come. */
  costOf(node: number): number
  /** For a node that the flood came to: its neighbor on the way to a source, or -1 for a source. */
  parentOf(node: number): number
}
