import { GoalHeuristic } from '../core/goal-heuristic.js'
import type { Neighborhood } from './neighborhood.js'
import type { FreeSite, MeshFloor, OffMeshLink } from './site.js'
import type { MeshTarget, Stop } from './stops.js'

const NONE: readonly MeshTarget[] = []

/** What one search can walk to on one floor, and where it has been. */
export class FloorDestinations {
  readonly all: MeshTarget[] = []
  readonly zones: Neighborhood[] = []
  readonly heuristic = new GoalHeuristic('euclidean', 1)
  readonly expandedAt = new Map<number, Stop[]>()
  private byCorner: Map<number, MeshTarget[]> | undefined = undefined

  seenFrom(corner: number): readonly MeshTarget[] {
    if (this.byCorner === undefined) {
      this.byCorner = new Map()
      for (const destination of this.all) {
        const { level, location } = destination.site
        for (const seen of level.navMesh.view.from(location, false).view()) {
          const list = this.byCorner.get(seen)
          if (list === undefined) this.byCorner.set(seen, [destination])
          else if (list[list.length - 1] !== destination) list.push(destination)
        }
      }
    }
    return this.byCorner.get(corner) ?? NONE
  }
}

/** The goals and links of one search, by floor. */
export class MeshTargets {
  private readonly floors = new Map<MeshFloor, FloorDestinations>()

  /** `rate` turns a link's cost into world units walked. */
  constructor(
    goals: readonly FreeSite[],
    zones: readonly Neighborhood[],
    offMeshLinks: readonly OffMeshLink[],
    rate: number,
  ) {
    for (const site of goals) {
      this.on(site.level).all.push({ site, offMeshLink: undefined })
      this.on(site.level).heuristic.add(site.location.x, site.location.y, 0, 0)
    }
    for (const zone of zones) {
      const { level, point } = zone.goal
      const here = this.on(level)
      here.zones.push(zone)
      here.heuristic.add(point.x, point.y, 0, -zone.distance)
      for (const site of zone.vertices) here.all.push({ site, offMeshLink: undefined })
    }
    this.addHops(offMeshLinks, rate)
  }

  on(level: MeshFloor): FloorDestinations {
    let here = this.floors.get(level)
    if (here === undefined) {
      here = new FloorDestinations()
      this.floors.set(level, here)
    }
    return here
  }

  /** Dijkstra's algorithm from the goals, as if there were no walls. A link that leads to no goal is left out. */
  private addHops(offMeshLinks: readonly OffMeshLink[], rate: number): void {
    const rests = offMeshLinks.map(
      ({ to, cost }) => cost / rate + this.on(to.level).heuristic.estimate(to.location.x, to.location.y, 0),
    )
    for (const pending = new Set(offMeshLinks.keys()); pending.size > 0; ) {
      let nearest = -1
      for (const at of pending) if (rests[at] < (rests[nearest] ?? Infinity)) nearest = at
      if (nearest < 0) return
      pending.delete(nearest)
      const { level, location } = offMeshLinks[nearest].from
      this.on(level).all.push({ site: offMeshLinks[nearest].from, offMeshLink: offMeshLinks[nearest] })
      this.on(level).heuristic.add(location.x, location.y, 0, rests[nearest])
      for (const at of pending) {
        const { to, cost } = offMeshLinks[at]
        if (to.level !== level) continue
        const walk = Math.sqrt((to.location.x - location.x) ** 2 + (to.location.y - location.y) ** 2)
        rests[at] = Math.min(rests[at], cost / rate + walk + rests[nearest])
      }
    }
  }
}
