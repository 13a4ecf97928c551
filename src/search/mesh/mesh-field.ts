import { distanceBetween } from '../../geometry/point.js'
import type { Path } from '../core/search.js'
import { LATEST } from './labels.js'
import { MeshTarget } from './mesh-targets.js'
import { type MeshWaypoint, pathAlong } from './round-path.js'
import type { FreeSite, MeshSearchOptions } from './site.js'
import { TangentSearch } from './tangent-search.js'

/** The field grows by this factor between two looks for a way from one start. */
const LOOK_GROWTH = 1.2

/** A search without goals, which is asked for ways while it runs. */
class FieldSearch extends TangentSearch {
  /** Whether it has gone so far that no cheaper way than one of this cost is left. It must not be aimed. */
  hasPassed(cost: number): boolean {
    return this.labels.open.size === 0 || this.labels.open.topKey > cost + this.tie
  }

  /** The best way to a site that is known so far, backward, and its cost in world units walked. */
  wayTo(target: MeshTarget): { waypoints: MeshWaypoint[]; cost: number } | undefined {
    const site = target.site as FreeSite
    const level = this.levels.find(({ floor }) => floor === site.floor)
    if (level === undefined) return undefined
    const { labels, stops } = this
    const { count } = labels
    const stop = stops.push(target) - 1
    const ways = level.origins.map((label) => ({
      label,
      cost: labels.costs[label] + distanceBetween(this.centerOf(label), site.location),
    }))
    this.forEachExit(level, target, (at, node, progress, length) => {
      for (let label = level.store.marks[at + LATEST]; label >= 0; label = labels.nexts[label])
        ways.push({ label, cost: this.costOnward(label, node, progress) + length })
    })
    for (const { label, cost } of ways.filter(({ cost }) => cost < Infinity).sort((a, b) => a.cost - b.cost)) {
      if (this.isBetterAt(target, stop, cost, label) && this.leadsTo(label, site.location, labels.nodes[label] >= 0))
        target.label = this.commit()
    }
    const way =
      target.label < 0 ? undefined : { waypoints: this.waypointsTo(target.label), cost: labels.costs[target.label] }
    labels.count = count
    target.label = -1
    stops.pop()
    return way
  }
}

export interface FieldWay {
  /** Spreads the field to at most `limit` corners in all, and says whether the way is known. */
  advance(limit: number): boolean
  /** `undefined` if no way leads to a goal. */
  path(): Path | undefined
}

/**
 * The shortest ways from anywhere to the nearest of some goals: one search backward from them, which many bodies share. It is
 * void once a wall has moved or a link has changed.
 */
export class MeshField {
  private readonly search: FieldSearch

  constructor(
    goals: readonly FreeSite[],
    private readonly options: MeshSearchOptions,
  ) {
    const links = options.links.map((link) => ({ ...link, from: link.to, to: link.from }))
    this.search = new FieldSearch(goals, [], [], { ...options, links, isAimed: false, entersPockets: true })
  }

  get expanded(): number {
    return this.search.expanded
  }

  /** The way from a start, for which the field is spread only as far as needed. */
  wayFrom(start: FreeSite): FieldWay {
    const { search, options } = this
    const target = new MeshTarget(options, start.point, start)
    let way: ReturnType<FieldSearch['wayTo']>
    let nextLook = 0
    return {
      advance: (limit) => {
        const isOver = search.advance(nextLook === 0 ? search.expanded : limit) !== 'running'
        if (!isOver && search.expanded < nextLook && !search.hasPassed(way?.cost ?? Infinity)) return false
        nextLook = LOOK_GROWTH * (search.expanded + 1)
        way = search.wayTo(target)
        return search.hasPassed(way?.cost ?? Infinity)
      },
      path: () =>
        way &&
        pathAlong(
          way.waypoints.map((waypoint) => ({ ...waypoint, side: -waypoint.side })),
          options,
        ),
    }
  }
}
