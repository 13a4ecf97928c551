import { IntList } from '../../base/arrays.js'
import { type EdgeTable, NONE } from '../../world/edge-table.js'
import type { GraphStore } from '../../world/graph-store.js'
import type { ArcList } from '../hierarchy/adjacency.js'
import { isPassage } from './passages.js'

/** One passage in 2^7 counts as a junction, so that a query in a long corridor has only a short way to walk. */
const STOP_BITS = 7

/**
 * A graph seen as junctions, and the chains of passages between them. It holds until the graph is edited.
 * It heeds only the order of the slots in use, so a graph and its saved copy get the same hierarchy.
 */
export class Junctions {
  /** By node: its number as a junction, or -1 for a passage. */
  readonly numbers: Int32Array
  count = 0
  private readonly edges: EdgeTable

  constructor(
    { nodes, edges }: GraphStore,
    private readonly factors: Float64Array,
  ) {
    this.edges = edges
    let used = 0
    this.numbers = new Int32Array(nodes.slotCount).map((_, node) => {
      if (!nodes.isUsed(node)) return NONE
      const isStop = Math.imul(++used, 0x9e3779b1) >>> (32 - STOP_BITS) === 0
      return isStop || !isPassage(edges, node) ? this.count++ : NONE
    })
  }

  /** `Infinity` or NaN if the arc is blocked. */
  costOf(arc: number): number {
    return this.edges.costs[arc >> 1] * this.factors[this.edges.terrains[arc >> 1]]
  }

  /**
   * The arc that carries a chain on, or `NONE` at a junction, at a dead end and back at `origin`.
   * `firsts` is `firstOut` to walk along edges, and `firstIn` to walk against them.
   */
  arcAfter(arc: number, origin: number, firsts: Int32Array): number {
    const { arcs } = this.edges
    const node = arcs[2 * arc]
    if (this.numbers[node] !== NONE || node === origin) return NONE
    const behind = arcs[2 * (arc ^ 1)]
    let next = firsts[node]
    while (next !== NONE && (arcs[2 * next] === behind || arcs[2 * next] === node)) next = arcs[2 * next + 1]
    return next
  }

  /** Appends the nodes of the chain that starts with an arc, as far as its end or `last`. */
  appendChain(nodePath: IntList, firstArc: number, firsts: Int32Array, last = NONE): void {
    const { arcs } = this.edges
    const origin = arcs[2 * (firstArc ^ 1)]
    for (let arc = firstArc; arc !== NONE; arc = this.arcAfter(arc, origin, firsts)) {
      nodePath.push(arcs[2 * arc])
      if (arcs[2 * arc] === last) return
    }
  }

  /** The graph of junctions. Each chain is an arc, labeled with the arc that it starts with. */
  toArcList(): ArcList {
    const { numbers } = this
    const { arcs, firstOut, directed } = this.edges
    const [tails, heads, forward, back] = [new IntList(), new IntList(), new IntList(), new IntList()]
    const costs: number[] = []
    for (let node = 0; node < numbers.length; node++) {
      if (numbers[node] === NONE) continue
      const firsts: number[] = []
      for (let arc = firstOut[node]; arc !== NONE; arc = arcs[2 * arc + 1]) firsts.push(arc)
      for (const first of firsts.sort((a, b) => a - b)) {
        let cost = 0
        let last = first
        for (let arc = first; arc !== NONE; arc = this.arcAfter(arc, node, firstOut)) {
          cost += this.costOf(arc)
          last = arc
        }
        const end = arcs[2 * last]
        if (!(cost < Infinity) || numbers[end] === NONE || end === node || (!directed && end < node)) continue
        tails.push(numbers[node])
        heads.push(numbers[end])
        forward.push(first)
        back.push(last ^ 1)
        costs.push(cost)
      }
    }
    return {
      nodeCount: this.count,
      tails: tails.view(),
      heads: heads.view(),
      costs: Float64Array.from(costs),
      symmetric: !directed,
      labels: { forward: forward.view(), back: back.view() },
      localityOf: (junction) => junction,
    }
  }
}
