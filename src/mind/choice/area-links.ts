/** A world's links as ways between areas. One is looked at only when a search comes to an end of it, so a far one builds no district. */
import { getOrAdd } from '../../base/maps.js'
import { hypot } from '../../base/math.js'
import type { Point } from '../../geometry/point.js'
import type { QueryFilter } from '../../nav/query-filter.js'
import type { Link } from '../../world/links.js'
import type { WorldState } from '../../world/world-state.js'
import type { Area } from '../layout/areas/area.js'
import type { Layout } from '../layout/layout.js'

/** A point in an area. */
export interface Spot {
  readonly point: Point
  readonly area: Area
}

/** A link in one direction. */
export interface AreaLink {
  readonly link: Link
  readonly from: Spot
  readonly to: Spot
}

interface LinkWay {
  readonly link: Link
  readonly start: Point
  readonly end: Point
}

const known = new WeakMap<Layout, { filter: QueryFilter; version: string; links: AreaLinks }>()

/** `spotAt` gives `undefined` where the body does not fit. */
export function areaLinksOf(
  state: WorldState,
  layout: Layout,
  filter: QueryFilter,
  spotAt: (point: Point) => Spot | undefined,
): AreaLinks {
  const version = `${state.version} ${layout.version}`
  const last = known.get(layout)
  if (last?.filter === filter && last.version === version) return last.links
  const ways = [...state.links.byId.values()].flatMap((link) =>
    [false, true]
      .filter((isBack) => filter.costOfLink(link, isBack) < Infinity)
      .map((isBack) => ({ link, start: isBack ? link.to : link.from, end: isBack ? link.from : link.to })),
  )
  const links = new AreaLinks(ways, layout, spotAt)
  known.set(layout, { filter, version, links })
  return links
}

export class AreaLinks {
  readonly isEmpty: boolean
  private readonly waysInto: (area: Area) => readonly LinkWay[]
  private readonly waysOut: (area: Area) => readonly LinkWay[]
  private readonly leaps = new Map<Area, AreaLink[]>()

  constructor(
    private readonly ways: readonly LinkWay[],
    layout: Layout,
    private readonly spotAt: (point: Point) => Spot | undefined,
  ) {
    this.isEmpty = ways.length === 0
    this.waysInto = layout.byArea(ways, ({ end }) => end)
    this.waysOut = layout.byArea(ways, ({ start }) => start)
  }

  into(area: Area): readonly AreaLink[] {
    return getOrAdd(this.leaps, area, () =>
      this.waysInto(area).flatMap(({ link, start, end }) => {
        const [from, to] = [this.spotAt(start), this.spotAt(end)]
        return from === undefined || to === undefined ? [] : [{ link, from, to }]
      }),
    )
  }

  leadOutOf(area: Area): boolean {
    return this.waysOut(area).length > 0
  }

  /**
   * Bounds on what links can save against walking straight at a `rate`, with all floors laid on one another: the least that a
   * way by such a link costs from a point, and the least that any way costs for each world unit.
   */
  boundsFrom({ x, y }: Point, rate: number): { leastCost: number; leastRate: number } {
    let [leastCost, leastRate] = [Infinity, rate]
    for (const { link, start, end } of this.ways) {
      const length = hypot(end.x - start.x, end.y - start.y)
      if (link.cost >= rate * length) continue
      leastCost = Math.min(leastCost, rate * hypot(start.x - x, start.y - y) + link.cost)
      leastRate = Math.min(leastRate, link.cost / length)
    }
    return { leastCost, leastRate }
  }
}
