/** What one any-angle search can walk to, and how far it has at least to go from anywhere. */
import { getOrAdd } from '../../base/maps.js'
import { ARC_SIZE } from '../../geometry/mesh/corners.js'
import type { Pockets } from '../../geometry/mesh/pockets.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import type { MeshLocation } from '../../nav/mesh/nav-mesh.js'
import type { TangentGraph } from '../../nav/mesh/tangent-graph.js'
import { chainShortcuts } from '../core/chain.js'
import { PointHeuristic } from '../core/goal-heuristic.js'
import type { Neighborhood } from './neighborhood.js'
import type { FreeSite, MeshSearchOptions, OffMeshLink } from './site.js'

/** With more ends of links on a floor, to find the pockets of all would cost more than the shut ones save. */
const MOST_LINK_ENDS = 16

/** A lower bound on what is left to pay from a corner, in world units walked. */
export type CornerEstimator = (corner: number) => number

/** What `prepare` built for a graph, and the version of the walls that it holds for. */
export interface PreparedCorners {
  readonly version: number
  /** One that is at its best near a corner, unless the targets are too many. */
  estimatorFor(here: FloorTargets, corner: number): CornerEstimator | undefined
}

export const preparedCorners = /* @__PURE__ */ new WeakMap<TangentGraph, PreparedCorners>()

/** What `prepare` built for a graph, unless a wall has moved since. */
export function preparedFor(graph: TangentGraph): PreparedCorners | undefined {
  const prepared = preparedCorners.get(graph)
  return prepared?.version === graph.navMesh.walls.version ? prepared : undefined
}

/** A goal, or the near end of a link. */
export class MeshTarget {
  /** The least that is left to pay from here, in world units walked. */
  rest = 0
  /** The best label that has come here, or -1. */
  label = -1
  /** Whether the corners that lead here know of it. */
  isAnnounced = false
  /** `null` until it is known. */
  #located: FreeSite | undefined | null
  #lines: number[] | undefined

  constructor(
    private readonly options: MeshSearchOptions,
    readonly point: Point,
    site: FreeSite | null,
    readonly link?: OffMeshLink,
  ) {
    this.#located = site
  }

  /** `undefined` if the body does not fit there. A link's end is looked up only when a search comes near. */
  get site(): FreeSite | undefined {
    if (this.#located === null) this.#located = this.options.sites.standingAt(this.point)
    return this.#located
  }

  /** The body must fit there. */
  fan(here: FloorTargets): number[] {
    const { graph, location } = this.site as FreeSite
    this.#lines ??= this.link
      ? graph.keptFanFrom(location, this.point).lines
      : graph.fanFrom(location, () => here.pocketsOf(graph))
    return this.#lines
  }
}

/** The targets on one floor. */
export class FloorTargets {
  readonly targets: MeshTarget[] = []
  readonly zones: Neighborhood[] = []
  readonly heuristic = new PointHeuristic('euclidean', 1)
  /** From what `prepare` built, if that holds. */
  estimator: CornerEstimator | undefined = undefined
  /** Where walks can start and end, and within what reach. `undefined` if that is not known, so that no pocket is shut. */
  ends: { location: MeshLocation; reach: number }[] | undefined = undefined

  /** Of which only those are open that hold an end. */
  pocketsOf({ navMesh }: TangentGraph): Pockets | undefined {
    if (this.ends === undefined) return undefined
    const { pockets } = navMesh
    if (pockets.claim(this))
      for (const { location, reach } of this.ends) pockets.open(navMesh.trianglesOf(location), location, reach)
    return pockets
  }

  estimate(corner: number, { radius, navMesh }: TangentGraph): number {
    if (this.estimator !== undefined) return this.estimator(corner)
    const { arcs } = navMesh.corners
    return Math.max(0, this.heuristic.estimate(arcs[ARC_SIZE * corner], arcs[ARC_SIZE * corner + 1], 0) - radius)
  }
}

export class MeshTargets {
  readonly #floors = new Map<string | undefined, FloorTargets>()
  private readonly links: MeshTarget[]

  constructor(
    private readonly goals: readonly FreeSite[],
    zones: readonly Neighborhood[],
    private readonly options: MeshSearchOptions,
  ) {
    for (const site of goals) {
      this.on(site.point).targets.push(new MeshTarget(options, site.point, site))
      this.on(site.point).heuristic.add(site.point.x, site.point.y, 0, 0)
    }
    for (const zone of zones) {
      const { point } = zone.goal
      this.on(point).zones.push(zone)
      this.on(point).heuristic.add(point.x, point.y, 0, -zone.distance)
    }
    this.links = options.links.map((link) => new MeshTarget(options, link.from, null, link))
    this.#addLinks()
  }

  on({ floor }: Point): FloorTargets {
    return getOrAdd(this.#floors, floor, () => new FloorTargets())
  }

  /** Lists the ends on the floor of a point, unless they are too many or may lie anywhere. */
  findEnds(on: Point, starts: readonly FreeSite[]): void {
    const { options } = this
    const here = this.on(on)
    const isHere = ({ floor }: Point): boolean => floor === on.floor
    const linkEnds = new Set<Point>()
    for (const { from, to } of options.links) for (const end of [from, to]) if (isHere(end)) linkEnds.add(end)
    if (options.entersPockets || linkEnds.size > MOST_LINK_ENDS || !here.zones.every(({ isInSight }) => isInSight))
      return
    const sites = [...starts, ...this.goals].filter(({ point }) => isHere(point))
    for (const point of linkEnds) {
      const site = options.sites.standingAt(point)
      if (site !== undefined) sites.push(site)
    }
    here.ends = sites.map(({ location }) => ({ location, reach: 0 }))
    for (const { goal, distance } of here.zones)
      here.ends.push({ location: goal.location as MeshLocation, reach: distance + goal.graph.tolerance })
  }

  /** Whether a link can be cheaper than the straight way between its ends. */
  isShortcut({ from, to, cost }: OffMeshLink): boolean {
    return from.floor !== to.floor || cost < this.options.rate * distanceBetween(from, to)
  }

  /** Chains the links to the goals as if there were no walls. One that leads to no goal is left out. */
  #addLinks(): void {
    const { links, options } = this
    const linkOf = ({ link }: MeshTarget): OffMeshLink => link as OffMeshLink
    const onward = (target: MeshTarget): number => {
      const { to, cost } = linkOf(target)
      return cost / options.rate + (options.isAimed ? this.on(to).heuristic.estimate(to.x, to.y, 0) : 0)
    }
    // No other link can lower an estimate that knows nothing of walls.
    const shortcuts = options.isAimed ? links.filter((target) => this.isShortcut(linkOf(target))) : []
    const rests = shortcuts.map(onward)
    chainShortcuts(rests, (before, next) => {
      const [{ to, cost }, { point }] = [linkOf(shortcuts[before]), shortcuts[next]]
      return to.floor === point.floor ? cost / options.rate + distanceBetween(to, point) : Infinity
    })
    shortcuts.forEach(({ point }, at) => {
      if (rests[at] < Infinity) this.on(point).heuristic.add(point.x, point.y, 0, rests[at])
    })
    for (const target of links) {
      target.rest = onward(target)
      if (target.rest < Infinity) this.on(target.point).targets.push(target)
    }
  }
}
