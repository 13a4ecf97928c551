import { tiedWith } from '../nav/grid/nearest.js'
import type { Zone } from '../search/core/search.js'
import type { End, NavQuery } from './queries/nav-query.js'

/** Where a search may end, and which of the user's goals each such place stands for. */
export class Targets {
  readonly nodes: number[] = []
  readonly zones: Zone[] = []
  readonly #nodeGoals: number[] = []
  readonly #zoneGoals: number[] = []

  /**
   * The places that count as arriving at a goal; none if it is known that none can be reached.
   * Otherwise all stay in: that knowledge can be out of date, and the route must not depend on whether it is.
   */
  static reaching(nav: NavQuery, start: number, goals: readonly End[]): Targets {
    const targets = new Targets()
    const { within } = nav.query
    for (let goalIndex = 0; goalIndex < goals.length; goalIndex++) {
      const { node } = goals[goalIndex]
      if (node < 0) continue
      if (within > 0) targets.addZone(nav, nav.zoneAround(goals[goalIndex], within, start), goalIndex)
      else if (nav.fits(node)) targets.#addNode(node, goalIndex)
    }
    for (const node of targets.nodes) if (nav.mayReach(start, node)) return targets
    for (const zone of targets.zones) {
      if (zone.some((node) => nav.mayReach(start, node) && zone.contains(node))) return targets
    }
    return new Targets()
  }

  /** The nodes that can be reached from the start and are nearest to any goal in a straight line. */
  static nearest(nav: NavQuery, start: number, goals: readonly End[]): Targets {
    let targets = new Targets()
    let least = Infinity
    goals.forEach((goal, goalIndex) => {
      const { nodes, distance } = nav.nearest(goal.point, least, start)
      if (tiedWith(distance, goal.point) < least) targets = new Targets()
      least = Math.min(least, distance)
      for (const node of nodes) targets.#addNode(node, goalIndex)
    })
    return targets
  }

  get isEmpty(): boolean {
    return this.nodes.length === 0 && this.zones.length === 0
  }

  /** The first goal that a node stands for. */
  goalIndexOf(node: number): number {
    const listed = this.nodes.indexOf(node)
    let goalIndex = listed < 0 ? Infinity : this.#nodeGoals[listed]
    for (let at = 0; at < this.zones.length && this.#zoneGoals[at] < goalIndex; at++) {
      if ((listed < 0 && this.zones.length === 1) || this.zones[at].contains(node)) goalIndex = this.#zoneGoals[at]
    }
    return goalIndex
  }

  #addNode(node: number, goalIndex: number): void {
    this.nodes.push(node)
    this.#nodeGoals.push(goalIndex)
  }

  addZone(nav: NavQuery, zone: Zone, goalIndex: number): void {
    if (zone.isWorthListing) {
      zone.some((node) => {
        if (nav.fits(node) && zone.contains(node)) this.#addNode(node, goalIndex)
        return false
      })
    } else {
      this.zones.push(zone)
      this.#zoneGoals.push(goalIndex)
    }
  }
}
