import type { Point } from '../geometry/point.js'
import type { Territory, Zone } from './territory.js'

/** Zones of up to this many cells are listed, which lets the fastest searches aim at them. */
const LARGEST_LISTED_ZONE = 441

/** Where a search may end, and which of the user's goals each such place stands for. */
export class Targets {
  readonly nodes: number[] = []
  readonly zones: Zone[] = []
  private readonly nodeGoals: number[] = []
  private readonly zoneGoals: number[] = []

  /** The places that count as arriving at a goal and that lie in the start's region. */
  static reaching(territory: Territory, start: number, goals: readonly Point[]): Targets {
    const targets = new Targets()
    const region = territory.regionOf(start)
    const { within } = territory.query
    for (let goalIndex = 0; goalIndex < goals.length; goalIndex++) {
      const node = territory.nodeAt(goals[goalIndex])
      if (node < 0) continue
      if (within > 0) targets.addZone(territory, territory.zoneAround(goals[goalIndex], within), region, goalIndex)
      else if (territory.regionOf(node) === region) targets.addNode(node, goalIndex)
    }
    return targets
  }

  /** The accepted nodes that are nearest to any goal in a straight line. */
  static nearest(territory: Territory, goals: readonly Point[], accepts: (node: number) => boolean): Targets {
    let targets = new Targets()
    let least = Infinity
    goals.forEach((goal, goalIndex) => {
      const { nodes, distance } = territory.nearest(goal, least, accepts)
      if (distance < least * (1 - 1e-9)) targets = new Targets()
      least = Math.min(least, distance)
      for (const node of nodes) targets.addNode(node, goalIndex)
    })
    return targets
  }

  get isEmpty(): boolean {
    return this.nodes.length === 0 && this.zones.length === 0
  }

  /** The first goal that a node stands for. */
  goalIndexOf(node: number): number {
    const listed = this.nodes.indexOf(node)
    let goalIndex = listed < 0 ? Infinity : this.nodeGoals[listed]
    for (let at = 0; at < this.zones.length && this.zoneGoals[at] < goalIndex; at++) {
      if (this.zones[at].contains(node)) goalIndex = this.zoneGoals[at]
    }
    return goalIndex
  }

  private addNode(node: number, goalIndex: number): void {
    this.nodes.push(node)
    this.nodeGoals.push(goalIndex)
  }

  private addZone(territory: Territory, zone: Zone, region: number, goalIndex: number): void {
    const counts = (node: number): boolean => territory.regionOf(node) === region && zone.contains(node)
    if (zone.size <= LARGEST_LISTED_ZONE) {
      zone.some((node) => {
        if (counts(node)) this.addNode(node, goalIndex)
        return false
      })
    } else if (zone.some(counts)) {
      this.zones.push(zone)
      this.zoneGoals.push(goalIndex)
    }
  }
}
