import type { IntList } from '../base/arrays.js'
import type { Point } from '../geometry/point.js'
import { type GridLink, GridLinks } from '../nav/grid-links.js'
import type { NavGraph } from '../nav/nav-graph.js'
import type { Link } from '../world/links.js'
import { MOVE_KINDS, PLACED, WALK } from './move-finder.js'
import type { MoveLists } from './move-lists.js'

/** Above the id of any link that a program adds. */
export const FIRST_DERIVED_ID = 0x1_0000_0000

/** A graph that lists the moves of its nodes. */
export interface ListedGraph extends NavGraph {
  readonly slots: Int32Array
  readonly nodesBySlot: IntList
  readonly outward: MoveLists
  readonly inward: MoveLists
  /** Each sees to it that a node's list is there, and returns its slot. */
  listFrom(node: number): number
  listInto(node: number): number
}

/** A table whose entries are made when they are read. It never counts as empty. */
class LinksByNode extends Map<number, GridLink[]> {
  constructor(override readonly get: (node: number) => GridLink[]) {
    super()
  }

  override get size(): number {
    return Infinity
  }
}

/** `leaving` and `entering` have the derived links too. `all` has only those that were placed in the level. */
export class GravityLinks extends GridLinks {
  readonly placed: GridLinks
  override readonly leaving: Map<number, GridLink[]>
  override readonly entering: Map<number, GridLink[]>

  constructor(
    private readonly graph: ListedGraph,
    placed: readonly GridLink[],
  ) {
    super([], graph.filter, () => -1, placed)
    this.placed = new GridLinks([], graph.filter, () => -1, placed)
    this.leaving = new LinksByNode((node) => derivedAt(graph, node, true).concat(this.placed.leaving.get(node) ?? []))
    this.entering = new LinksByNode((node) =>
      derivedAt(graph, node, false).concat(this.placed.entering.get(node) ?? []),
    )
  }

  /** Makes no link but the one that it returns. */
  override between(from: number, to: number): GridLink | undefined {
    const { graph } = this
    const slot = graph.listFrom(from)
    const { starts, ends, others, costs, kinds } = graph.outward
    let cheapest = this.all.length > 0 ? this.placed.between(from, to) : undefined
    for (let move = starts[slot], other = graph.slots[to]; move < ends[slot]; move++) {
      if (others[move] !== other || kinds[move] === WALK || costs[move] >= (cheapest?.cost ?? Infinity)) continue
      cheapest = new DerivedLink(graph, kinds[move], from, to, costs[move])
    }
    return cheapest
  }
}

/** The climbs, drops and jumps that leave a node, or that enter it. */
export function derivedAt(graph: ListedGraph, node: number, isOutward: boolean): GridLink[] {
  const slot = isOutward ? graph.listFrom(node) : graph.listInto(node)
  const { starts, ends, others, costs, kinds } = isOutward ? graph.outward : graph.inward
  const links: GridLink[] = []
  for (let move = starts[slot]; move < ends[slot]; move++) {
    if (kinds[move] === WALK || kinds[move] === PLACED) continue
    const other = graph.nodesBySlot.items[others[move]]
    const [from, to] = isOutward ? [node, other] : [other, node]
    links.push(new DerivedLink(graph, kinds[move], from, to, costs[move]))
  }
  return links
}

/** The nodes at the ends of a derived link. Its id follows from them alone, so it is the same after any edits. */
export function endsOfId({ nodeCount }: NavGraph, id: number): [number, number] {
  const to = (id - FIRST_DERIVED_ID) % nodeCount
  return [(id - FIRST_DERIVED_ID - to) / nodeCount, to]
}

class DerivedLink implements GridLink {
  #link: Link | undefined

  constructor(
    private readonly graph: NavGraph,
    private readonly kind: number,
    readonly from: number,
    readonly to: number,
    readonly cost: number,
  ) {}

  get link(): Link {
    this.#link ??= this.#describe()
    return this.#link
  }

  #describe(): Link {
    const { graph, cost } = this
    const id = FIRST_DERIVED_ID + this.from * graph.nodeCount + this.to
    const [from, to]: Point[] = [graph.positionOf(this.from), graph.positionOf(this.to)]
    return { id, kind: MOVE_KINDS[this.kind], from, to, cost, oneWay: true, open: true }
  }
}
