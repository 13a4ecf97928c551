/** The ways that one any-angle search has found: where they run, how they can go on, and which of two is better. */

import { atan2 } from '../../base/math.js'
import { ARC_SIZE } from '../../geometry/mesh/corners.js'
import type { Point } from '../../geometry/point.js'
import { LONGEST_ARC, TOUCHING } from '../../nav/mesh/disc-mesh.js'
import type { MeshLocation } from '../../nav/mesh/nav-mesh.js'
import { sideOf, type TangentGraph } from '../../nav/mesh/tangent-graph.js'
import type { Floor } from '../../world/floor.js'
import { BEATEN, type CornerStore, labelPool } from './labels.js'
import type { FloorTargets, MeshTarget } from './mesh-targets.js'
import type { MeshWaypoint } from './round-path.js'
import type { FreeSite } from './site.js'

/** A floor that the search has come to. */
export interface SearchLevel {
  readonly index: number
  readonly floor: Floor
  readonly graph: TangentGraph
  readonly store: CornerStore
  readonly targets: FloorTargets
  /** The labels at which walks start here. */
  readonly origins: number[]
  /** The number among the search's stops of the floor's first target. */
  readonly firstStop: number
}

export class Ways {
  readonly labels = labelPool.take()
  readonly levels: SearchLevel[] = []
  /** The places that are no corners: where walks start, the targets, and the points at which walks enter zones. */
  protected readonly stops: MeshTarget[] = []
  /** Costs closer than this are the same. */
  protected tie = 0

  protected stopOf(label: number): MeshTarget {
    return this.stops[~this.labels.nodes[label]]
  }

  /** A label's corner, or where its stop lies. */
  centerOf(label: number): Point {
    const node = this.labels.nodes[label]
    if (node < 0) return (this.stopOf(label).site as FreeSite).location
    const { arcs } = this.levels[this.labels.levels[label]].graph.navMesh.corners
    return { x: arcs[ARC_SIZE * (node >> 1)], y: arcs[ARC_SIZE * (node >> 1) + 1] }
  }

  /** From a label back to its start. */
  protected waypointsTo(end: number): MeshWaypoint[] {
    const { nodes, parents, levels } = this.labels
    const waypoints: MeshWaypoint[] = []
    for (let label = end; label >= 0; label = parents[label]) {
      const { graph, floor } = this.levels[levels[label]]
      const stop = nodes[label] < 0 ? this.stopOf(label) : undefined
      const side = stop === undefined ? sideOf(nodes[label]) : 0
      waypoints.push({ graph, floor, side, point: stop?.point ?? this.centerOf(label), link: stop?.link })
    }
    return waypoints
  }

  /** The cost of a label once it has gone on round its corner to some progress, or `Infinity` if it cannot. */
  protected costOnward(label: number, node: number, progress: number): number {
    const { nodes, progresses, costs, levels, states } = this.labels
    const { radius, angleTolerance } = this.levels[levels[label]].graph
    const turn = progress - progresses[label]
    if (nodes[label] !== node || states[label] === BEATEN || !(turn >= -angleTolerance)) return Infinity
    return radius > 0 && turn > LONGEST_ARC ? Infinity : costs[label] + radius * Math.max(0, turn)
  }

  /** Whether the straight way from a label to a location is free. `isSeen` says that a point's is known to be. */
  protected leadsTo(label: number, to: MeshLocation, isSeen: boolean): boolean {
    const { graph } = this.levels[this.labels.levels[label]]
    const node = this.labels.nodes[label]
    if (graph.radius === 0)
      return (
        isSeen ||
        graph.navMesh.isOpenBetween(node >= 0 ? node >> 1 : (this.stopOf(label).site as FreeSite).location, to)
      )
    const from = this.centerOf(label)
    if (node < 0) return graph.rim.canSweep(from, to)
    return (
      graph.aim(to.x - from.x, to.y - from.y, sideOf(node), 0) && graph.canSweepTangent(from.x, from.y, sideOf(node))
    )
  }

  /** Whether all that could follow one label of a corner follows another at no more cost. */
  protected beats(label: number, other: number, graph: TangentGraph): boolean {
    const { nodes, progresses, costs } = this.labels
    const isSameSide = nodes[label] === nodes[other]
    const ahead = progresses[other] - (isSameSide ? progresses[label] : -progresses[label])
    if (graph.radius > 0 && Math.abs(ahead) > LONGEST_ARC) return false
    const saving = costs[other] - costs[label] - graph.radius * Math.abs(ahead)
    if (Math.abs(saving) > this.marginOf(graph)) return saving > 0
    // A route that would have to turn back is not followed, so it must be truly shorter to rule the other out.
    if (!isSameSide || ahead < 0) return saving > this.marginOf(graph)
    return ahead > 0 ? saving >= -this.tie : label < other ? !this.isBetter(other, label) : this.isBetter(label, other)
  }

  protected marginOf({ radius, angleTolerance }: TangentGraph): number {
    return radius > 0 ? TOUCHING * this.tie + 2 * radius * angleTolerance : this.tie
  }

  /**
   * Whether a label is better than an earlier one. At the same cost, the directions in which their ways last join decide,
   * so that it does not matter which corners a way only grazes.
   */
  protected isBetter(label: number, earlier: number): boolean {
    const { costs, parents, nodes, progresses } = this.labels
    if (Math.abs(costs[label] - costs[earlier]) > this.tie) return costs[label] < costs[earlier]
    let ancestor = label
    while (ancestor > earlier) ancestor = parents[ancestor]
    if (ancestor === earlier) return false
    let joint = this.centerOf(label)
    const angleOf = ({ x, y }: Point): number => atan2(y - joint.y, x - joint.x)
    for (let [a, b] = [label, earlier]; a !== b; [a, b] = [parents[a], parents[b]]) {
      if (a < 0 || b < 0) return a < 0
      const [one, other] = [this.centerOf(a), this.centerOf(b)]
      const kindOf = (of: number): number =>
        nodes[of] < 0 ? 2 + (this.stopOf(of).link?.link.id ?? -1) + 1 : nodes[of] & 1
      const turn = a === label ? 0 : angleOf(one) - angleOf(other)
      const order = turn || one.y - other.y || one.x - other.x || kindOf(a) - kindOf(b) || progresses[a] - progresses[b]
      if (order !== 0) return order < 0
      joint = one
    }
    return false
  }
}
