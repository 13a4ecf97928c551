/** What one any-angle search can walk to, and how far it has at least to go from anywhere. */
import { ARC_SIZE } from '../../geometry/mesh/corners.js'
import type { Pockets } from '../../geometry/mesh/pockets.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import type { MeshLocation } from '../../nav/mesh/nav-mesh.js'
import type { TangentGraph } from '../../nav/mesh/tangent-graph.js'
import { chainShortcuts } from '../core/chain.js'
import { GoalHeuristic } from '../core/goal-heuristic.js'
import { LandmarkBounds } from '../core/landmarks.js'
import { landmarksOf } from './corner-landmarks.js'
import type { Neighborhood } from './neighborhood.js'
import type { FreeSite, MeshSearchOptions, OffMeshLink } from './site.js'

/** How many of the landmarks' bounds a search reads for each target. */
const BOUNDS_USED = 8
/** With more goals and links than this, the looks from all of them would cost more than landmarks save. */
const MOST_BOUNDED = 16
/** With more ends of links on a floor, to find the pockets of all would cost more than the shut ones save. */
const MOST_LINK_ENDS = 16

/** A goal, the near end of a link, or the middle of a zone. */
export class MeshTarget {
  /** The least that is left to pay from here, in world units walked. */
  rest = 0
  /** The best label that has come here, or -1. */
  label = -1
  /** Whether the corners that lead here know of it. */
  isAnnounced = false
  bounds: LandmarkBounds | undefined = undefined
  /** `null` until it is known. */
  private located: FreeSite | undefined | null
  private lines: number[] | undefined = undefined

  constructor(
    private readonly options: MeshSearchOptions,
    readonly point: Point,
    site: FreeSite | null,
    readonly link?: OffMeshLink,
  ) {
    this.located = site
  }

  /** `undefined` if the body does not fit there. A link's end is looked up only when a search comes near. */
  get site(): FreeSite | undefined {
    if (this.located === null) this.located = this.options.sites.standingAt(this.point)
    return this.located
  }

  /** The body must fit there. */
  fan(here: FloorTargets): number[] {
    const { graph, location } = this.site as FreeSite
    this.lines ??= this.link
      ? graph.keptFanFrom(location, this.point).lines
      : graph.fanFrom(location, () => here.pocketsOf(graph))
    return this.lines
  }
}

/** The targets on one floor. */
export class FloorTargets {
  readonly targets: MeshTarget[] = []
  readonly zones: Neighborhood[] = []
  readonly heuristic = new GoalHeuristic('euclidean', 1)
  /** With landmarks: all targets and zones, each with its bounds. */
  bounded: MeshTarget[] | undefined = undefined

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
    const { bounded } = this
    const x = navMesh.corners.arcs[ARC_SIZE * corner]
    const y = navMesh.corners.arcs[ARC_SIZE * corner + 1]
    if (bounded === undefined) return Math.max(0, this.heuristic.estimate(x, y, 0) - radius)
    let least = Infinity
    for (let at = 0; at < bounded.length; at++) {
      const { point, rest, bounds } = bounded[at]
      const straight = Math.sqrt((x - point.x) ** 2 + (y - point.y) ** 2) - radius
      const cost = rest + (bounds === undefined ? straight : bounds.raise(straight, corner))
      if (cost < least) least = cost
    }
    return Math.max(0, least)
  }
}

export class MeshTargets {
  private readonly floors = new Map<string | undefined, FloorTargets>()
  private readonly links: MeshTarget[]
  private readonly isFew: boolean

  constructor(
    private readonly goals: readonly FreeSite[],
    zones: readonly Neighborhood[],
    private readonly options: MeshSearchOptions,
  ) {
    this.isFew = goals.length + zones.length + options.links.length <= MOST_BOUNDED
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
    this.addLinks()
  }

  on({ floor }: Point): FloorTargets {
    let here = this.floors.get(floor)
    if (here === undefined) {
      here = new FloorTargets()
      this.floors.set(floor, here)
    }
    return here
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

  /** Gives a floor's targets the bounds that are highest at a corner, if its graph has landmarks. */
  bound(here: FloorTargets, graph: TangentGraph, corner: number): void {
    const landmarks = this.isFew ? landmarksOf(graph) : undefined
    if (landmarks === undefined) return
    const middles = here.zones.map((zone) => {
      const middle = new MeshTarget(this.options, zone.goal.point, zone.isWalkable ? (zone.goal as FreeSite) : null)
      middle.rest = -zone.distance
      if (zone.isWalkable) middle.bounds = boundsTo(middle, here)
      return middle
    })
    const targets = here.targets.filter(({ site }) => site !== undefined)
    for (const target of targets) target.bounds ??= boundsTo(target, here)
    here.bounded = [...middles, ...targets]
    for (const { bounds } of here.bounded) bounds?.choose(corner, BOUNDS_USED)
  }

  /** Chains the links to the goals as if there were no walls. One that leads to no goal is left out. */
  private addLinks(): void {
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

function boundsTo(target: MeshTarget, here: FloorTargets): LandmarkBounds | undefined {
  const fan = target.fan(here)
  const landmarks = landmarksOf((target.site as FreeSite).graph)
  const bounds = landmarks && new LandmarkBounds(landmarks)
  for (let at = 0; at < fan.length; at += 3) bounds?.addExit(fan[at] >> 1, fan[at + 1])
  return bounds
}
