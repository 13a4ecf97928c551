import { Beacons } from './beacons.js'
import type { Neighborhood } from './neighborhood.js'
import type { FreeSite, Hop, Level } from './site.js'
import type { Destination, Stop } from './stops.js'

const NONE: readonly Destination[] = []

/** What one search can walk to on one floor, and where it has been. */
export class FloorDestinations {
  readonly all: Destination[] = []
  readonly zones: Neighborhood[] = []
  readonly beacons = new Beacons()
  readonly expandedAt = new Map<number, Stop[]>()
  private byCorner: Map<number, Destination[]> | undefined = undefined

  seenFrom(corner: number): readonly Destination[] {
    if (this.byCorner === undefined) {
      this.byCorner = new Map()
      for (const destination of this.all) {
        const { level, seat } = destination.site
        for (const seen of level.plane.view.from(seat, false).view()) {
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
export class Destinations {
  private readonly floors = new Map<Level, FloorDestinations>()

  /** `rate` turns a link's cost into world units walked. */
  constructor(goals: readonly FreeSite[], zones: readonly Neighborhood[], hops: readonly Hop[], rate: number) {
    for (const site of goals) {
      this.on(site.level).all.push({ site, hop: undefined })
      this.on(site.level).beacons.add(site.seat.x, site.seat.y, 0)
    }
    for (const zone of zones) {
      const { level, point } = zone.goal
      const here = this.on(level)
      here.zones.push(zone)
      here.beacons.add(point.x, point.y, -zone.distance)
      for (const site of zone.vertices) here.all.push({ site, hop: undefined })
    }
    this.addHops(hops, rate)
  }

  on(level: Level): FloorDestinations {
    let here = this.floors.get(level)
    if (here === undefined) {
      here = new FloorDestinations()
      this.floors.set(level, here)
    }
    return here
  }

  /** Dijkstra's algorithm from the goals, as if there were no walls. A link that leads to no goal is left out. */
  private addHops(hops: readonly Hop[], rate: number): void {
    const rests = hops.map(({ to, cost }) => cost / rate + this.on(to.level).beacons.estimate(to.seat.x, to.seat.y))
    for (const pending = new Set(hops.keys()); pending.size > 0; ) {
      let nearest = -1
      for (const at of pending) if (rests[at] < (rests[nearest] ?? Infinity)) nearest = at
      if (nearest < 0) return
      pending.delete(nearest)
      const { level, seat } = hops[nearest].from
      this.on(level).all.push({ site: hops[nearest].from, hop: hops[nearest] })
      this.on(level).beacons.add(seat.x, seat.y, rests[nearest])
      for (const at of pending) {
        const { to, cost } = hops[at]
        if (to.level !== level) continue
        const walk = Math.sqrt((to.seat.x - seat.x) ** 2 + (to.seat.y - seat.y) ** 2)
        rests[at] = Math.min(rests[at], cost / rate + walk + rests[nearest])
      }
    }
  }
}
