import { distanceBetween } from '../../geometry/point.js'
import { chainShortcuts } from '../core/chain.js'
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
    this.addLinks(offMeshLinks, rate)
  }

  on(level: MeshFloor): FloorDestinations {
    const here = this.floors.get(level) ?? new FloorDestinations()
    this.floors.set(level, here)
    return here
  }

  /** Chains them to the goals as if there were no walls. A link that leads to no goal is left out. */
  private addLinks(offMeshLinks: readonly OffMeshLink[], rate: number): void {
    const rests = offMeshLinks.map(
      ({ to, cost }) => cost / rate + this.on(to.level).heuristic.estimate(to.location.x, to.location.y, 0),
    )
    chainShortcuts(rests, (before, onward) => {
      const [{ to, cost }, { from }] = [offMeshLinks[before], offMeshLinks[onward]]
      return to.level === from.level ? cost / rate + distanceBetween(to.location, from.location) : Infinity
    })
    offMeshLinks.forEach((offMeshLink, at) => {
      if (rests[at] === Infinity) return
      const { level, location } = offMeshLink.from
      this.on(level).all.push({ site: offMeshLink.from, offMeshLink })
      this.on(level).heuristic.add(location.x, location.y, 0, rests[at])
    })
  }
}
