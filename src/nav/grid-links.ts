import { appendTo, getOrAdd } from '../base/maps.js'
import type { Point } from '../geometry/point.js'
import type { Link } from '../world/links.js'
import type { QueryFilter } from './query-filter.js'

/** An off-mesh link or a doorway in one direction, between two nodes of a `NavGraph`. */
export interface GridLink {
  /** `undefined` for a doorway. */
  readonly link: Link | undefined
  /** For a doorway: its points from this `from` on, and the nodes that it touches. */
  readonly doorway?: { readonly points: readonly Point[]; readonly nodes: readonly number[] }
  readonly from: number
  readonly to: number
  /** In world units. */
  readonly cost: number
}

/** The links that one filter lets a unit take, by the nodes at their ends. It never changes. */
export class GridLinks {
  readonly all: GridLink[] = []
  readonly leaving = new Map<number, GridLink[]>()
  readonly entering = new Map<number, GridLink[]>()

  constructor(
    links: Iterable<Link>,
    filter: QueryFilter,
    nodeAt: (point: Point) => number,
    doorways: readonly GridLink[] = [],
  ) {
    for (const doorway of doorways) this.#add(doorway)
    for (const link of links) {
      const [from, to] = [nodeAt(link.from), nodeAt(link.to)]
      this.#add({ link, from, to, cost: filter.costOfLink(link, false) })
      this.#add({ link, from: to, to: from, cost: filter.costOfLink(link, true) })
    }
  }

  /** The first of the cheapest links from one node to another. */
  between(from: number, to: number): GridLink | undefined {
    let cheapest: GridLink | undefined
    for (const link of this.leaving.get(from) ?? [])
      if (link.to === to && link.cost < (cheapest?.cost ?? Infinity)) cheapest = link
    return cheapest
  }

  #add(link: GridLink): void {
    if (link.cost === Infinity || link.from === link.to) return
    this.all.push(link)
    appendTo(this.leaving, link.from, link)
    appendTo(this.entering, link.to, link)
  }
}

const doorwayTables = /* @__PURE__ */ new WeakMap<GridLinks, Map<number, GridLink[]>>()

/** The doorways that touch a node. */
export function doorwaysThrough(links: GridLinks, node: number): readonly GridLink[] {
  const byNode = getOrAdd(doorwayTables, links, () => {
    const table = new Map<number, GridLink[]>()
    for (const link of links.all) for (const touched of link.doorway?.nodes ?? []) appendTo(table, touched, link)
    return table
  })
  return byNode.get(node) ?? []
}
