import type { Path } from '../core/search.js'
import { MeshTarget } from './mesh-targets.js'
import { pathAlong } from './round-path.js'
import type { FreeSite, MeshSearchOptions } from './site.js'
import { TangentSearch } from './tangent-search.js'

/** The field grows by this factor between two looks for a way from one start. */
const LOOK_GROWTH = 1.2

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
  private readonly search: TangentSearch

  constructor(
    goals: readonly FreeSite[],
    private readonly options: MeshSearchOptions,
  ) {
    const links = options.links.map((link) => ({ ...link, from: link.to, to: link.from }))
    this.search = new TangentSearch(goals, [], [], { ...options, links, isAimed: false, entersPockets: true })
  }

  get expanded(): number {
    return this.search.expanded
  }

  /** The way from a start, for which the field is spread only as far as needed. */
  wayFrom(start: FreeSite): FieldWay {
    const { search, options } = this
    const target = new MeshTarget(options, start.point, start)
    let way: ReturnType<TangentSearch['wayTo']>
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
