/** The shortest way from every corner to the nearest of some goals: one run of Dijkstra's algorithm that many bodies share. */
import { MinHeap } from '../../../base/min-heap.js'
import { distanceBetween, type Point } from '../../../geometry/point.js'
import type { Path } from '../../../search/core/search.js'
import { PathBuilder } from '../../../search/mesh/path-builder.js'
import type { FreeSite, MeshFloor, OffMeshLink } from '../../../search/mesh/site.js'

/** A place at which a walk ends: a goal, or the near end of a link. */
interface FieldExit {
  readonly site: FreeSite
  readonly offMeshLink: OffMeshLink | undefined
}

/** Nodes are the exits, and then the corners of each floor that the field has come to. */
export class CornerField {
  private readonly exits: FieldExit[]
  private readonly firstNodes = new Map<MeshFloor, number>()
  private readonly costs: number[]
  /** The next node on the way, or -1 at a goal. For a link, it is the first after the link's far end. */
  private readonly nexts: number[]
  /** For a corner's node: the exits of the links whose far ends see it. */
  private readonly seenFromLinks = new Map<number, number[]>()
  private readonly open = new MinHeap()

  /** `rate` is the cost of each world unit walked. */
  constructor(
    goals: readonly FreeSite[],
    offMeshLinks: readonly OffMeshLink[],
    private readonly rate: number,
  ) {
    this.exits = [
      ...goals.map((site) => ({ site, offMeshLink: undefined })),
      ...offMeshLinks.map((offMeshLink) => ({ site: offMeshLink.from, offMeshLink })),
    ]
    this.costs = this.exits.map(() => Infinity)
    this.nexts = this.exits.map(() => -1)
    this.exits.forEach(({ offMeshLink }, exit) => {
      if (offMeshLink === undefined) this.improve(exit, 0, -1)
      else
        for (const node of this.nodesInSight(offMeshLink.to))
          this.seenFromLinks.set(node, [...(this.seenFromLinks.get(node) ?? []), exit])
    })
  }

  get isComplete(): boolean {
    return this.open.size === 0
  }

  /** Expands at most so many nodes, and says how many it did. */
  advance(most: number): number {
    const { open, costs } = this
    let expanded = 0
    while (open.size > 0 && expanded < most) {
      const cost = open.topKey
      const node = open.pop()
      if (cost > costs[node]) continue
      expanded++
      if (node < this.exits.length) this.expandExit(node)
      else this.expandCorner(node)
    }
    return expanded
  }

  /** Once it is complete: the path from a site, or `undefined` if no way leads to a goal. */
  pathFrom(start: FreeSite): Path | undefined {
    let [node, least] = [-1, Infinity]
    const exits = [...this.exits.keys()].filter((exit) => this.sees(start, exit))
    for (const first of [...exits, ...this.nodesInSight(start)]) {
      if (this.costs[first] >= least) continue
      const cost = this.costs[first] + distanceBetween(start.location, this.pointOf(first))
      if (cost < least) [node, least] = [first, cost]
    }
    if (node < 0) return undefined
    const builder = new PathBuilder(start.point, start.level, this.rate)
    for (; node >= 0; node = this.nexts[node]) {
      const { x, y } = this.pointOf(node)
      builder.walkTo(x, y)
      const offMeshLink = this.exits[node]?.offMeshLink
      if (offMeshLink !== undefined) builder.take(offMeshLink)
    }
    return builder.finish()
  }

  private expandExit(exit: number): void {
    const { site } = this.exits[exit]
    for (const node of this.nodesInSight(site))
      this.improve(node, this.costs[exit] + distanceBetween(site.location, this.pointOf(node)), exit)
    this.exits.forEach(({ offMeshLink }, other) => {
      if (offMeshLink !== undefined && this.sees(offMeshLink.to, exit)) this.improveLink(other, exit)
    })
  }

  private expandCorner(node: number): void {
    const [level, first] = this.floorOf(node)
    const { graph } = level.navMesh
    const corner = node - first
    if (graph.bounds[2 * corner] < 0) graph.findLines(corner)
    for (let line = graph.bounds[2 * corner]; line < graph.bounds[2 * corner + 1]; line++)
      this.improve(first + graph.heads[line], this.costs[node] + graph.lengths[line], node)
    for (const exit of this.seenFromLinks.get(node) ?? []) this.improveLink(exit, node)
  }

  private improveLink(exit: number, next: number): void {
    const { to, cost } = this.exits[exit].offMeshLink as OffMeshLink
    this.improve(exit, this.costs[next] + distanceBetween(to.location, this.pointOf(next)) + cost / this.rate, next)
  }

  private improve(node: number, cost: number, next: number): void {
    if (cost >= this.costs[node]) return
    this.costs[node] = cost
    this.nexts[node] = next
    this.open.push(node, cost)
  }

  private sees({ level, location }: FreeSite, exit: number): boolean {
    const { site } = this.exits[exit]
    return site.level === level && level.navMesh.view.isOpenBetween(location, site.location)
  }

  private nodesInSight({ level, location }: FreeSite): Int32Array {
    if (!this.firstNodes.has(level)) {
      this.firstNodes.set(level, this.costs.length)
      for (let corner = 0; corner < level.navMesh.corners.count; corner++) {
        this.costs.push(Infinity)
        this.nexts.push(-1)
      }
    }
    const first = this.firstNodes.get(level) as number
    return level.navMesh.view
      .from(location, true)
      .view()
      .map((corner) => first + corner)
  }

  private floorOf(node: number): [MeshFloor, number] {
    for (const entry of this.firstNodes) if (node < entry[1] + entry[0].navMesh.corners.count) return entry
    throw new Error('A field has only the nodes that it has made.')
  }

  private pointOf(node: number): Point {
    if (node < this.exits.length) return this.exits[node].site.location
    const [{ navMesh }, first] = this.floorOf(node)
    return { x: navMesh.corners.coords[2 * (node - first)], y: navMesh.corners.coords[2 * (node - first) + 1] }
  }
}
