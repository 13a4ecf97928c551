/** What one any-angle search can walk to, and how far it has at least to go from anywhere. */
import { distanceBetween, type Point } from '../../geometry/point.js'
import type { Fan, TangentGraph } from '../../nav/mesh/tangent-graph.js'
import { chainShortcuts } from '../core/chain.js'
import { GoalHeuristic } from '../core/goal-heuristic.js'
import { LandmarkBounds } from '../core/landmarks.js'
import { landmarksOf } from './corner-landmarks.js'
import type { Neighborhood } from './neighborhood.js'
import type { FreeSite, MeshSearchOptions, OffMeshLink } from './site.js'

/** How many of the landmarks' bounds a search reads for each target. */
const BOUNDS_USED = 6
/** With more goals and links than this, the looks from all of them would cost more than landmarks save. */
const MOST_BOUNDED = 16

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
  private madeFan: Fan | undefined = undefined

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
  get fan(): Fan {
    const { graph, location } = this.site as FreeSite
    this.madeFan ??= graph.fanFrom(location, this.link && this.point)
    return this.madeFan
  }
}

/** The targets on one floor. */
export class FloorTargets {
  readonly targets: MeshTarget[] = []
  readonly zones: Neighborhood[] = []
  readonly heuristic = new GoalHeuristic('euclidean', 1)
  /** With landmarks: all targets and zones, each with its bounds. */
  bounded: MeshTarget[] | undefined = undefined

  /** For a corner, whose circle has some radius. */
  estimate(corner: number, x: number, y: number, radius: number): number {
    const { bounded } = this
    if (bounded === undefined) return Math.max(0, this.heuristic.estimate(x, y, 0) - radius)
    let least = Infinity
    for (let at = 0; at < bounded.length; at++) {
      const { point, rest, bounds } = bounded[at]
      const straight = Math.sqrt((x - point.x) ** 2 + (y - point.y) ** 2) - radius
      least = Math.min(least, rest + (bounds?.raise(straight, corner) ?? straight))
    }
    return Math.max(0, least)
  }
}

export class MeshTargets {
  private readonly floors = new Map<string | undefined, FloorTargets>()
  private readonly links: MeshTarget[]
  private readonly isFew: boolean

  constructor(
    goals: readonly FreeSite[],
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
      if (zone.isWalkable) middle.bounds = boundsTo(middle)
      return middle
    })
    const targets = here.targets.filter(({ site }) => site !== undefined)
    for (const target of targets) target.bounds ??= boundsTo(target)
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

function boundsTo({ site, fan }: MeshTarget): LandmarkBounds | undefined {
  const landmarks = landmarksOf((site as FreeSite).graph)
  const bounds = landmarks && new LandmarkBounds(landmarks)
  for (let at = 0; at < fan.lines.length; at += 3) bounds?.addExit(fan.lines[at] >> 1, fan.lines[at + 1])
  return bounds
}
