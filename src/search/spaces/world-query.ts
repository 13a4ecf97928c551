import { IntList } from '../../base/arrays.js'
import { distanceBetween, type Point, type Where } from '../../geometry/point.js'
import type { Floor } from '../../world/floor.js'
import type { Link } from '../../world/links.js'
import type { WorldState } from '../../world/world-state.js'
import { MeshQuery } from '../any-angle/mesh-query.js'
import { TOUCH_TOLERANCE } from '../grid/clearance.js'
import { GridQuery } from '../grid/grid-query.js'
import { type End, endOf, type Nearest, type NodeQuery, type Path, type Zone } from '../nav-query.js'
import { ONE_CELL, type Query } from '../options.js'
import { type Metric, measure, Steps } from '../search-graph.js'
import { blockingTerrainAt, describeExtent, type FloorSpace, isInCoveredCell } from './floor-space.js'
import { GeneralQuery } from './general-query.js'
import { LatticeSpace } from './lattice-space.js'
import { seesOnFloor } from './line-of-sight.js'
import { type GridLink, LinkIndex } from './link-index.js'
import { someCellAround } from './nearby-cells.js'
import { filterOf, isBarred, linkCostsOf, withoutLinkCosts } from './query-costs.js'
import { GeneralCache } from './reach-memo.js'

/** In cells. A wider zone is tested as the search comes to it, since listing it takes a line of sight to each cell. */
const LISTED_REACH = 4

/** What the searches keep for a whole world. It is stored with the first floor. */
class WorldCache extends GeneralCache {
  links: LinkIndex | undefined = undefined
}

/** Any world as one query sees it: its floors, each of its own kind, and the links between their cells. */
export class WorldQuery extends GeneralQuery {
  readonly nodeCount: number
  readonly metric: Metric
  readonly yAxis: 'down' | 'up'
  protected readonly isSymmetric: boolean
  private readonly links: LinkIndex
  private readonly spaces: FloorSpace[]
  private readonly costOfLink: (link: Link) => number

  constructor(
    private readonly state: WorldState,
    query: Query,
  ) {
    const cache = state.floors[0].derived(WorldCache)
    super(query, cache, state.version)
    if (cache.links?.version !== state.links.version) cache.links = new LinkIndex(state)
    this.links = cache.links
    this.costOfLink = linkCostsOf(query)
    const onFloors = withoutLinkCosts(query, state)
    const filter = filterOf(state, query)
    this.spaces = state.floors.map((floor) =>
      floor.isPlain ? new GridQuery(state, floor, onFloors) : new LatticeSpace(floor, onFloors, filter),
    )
    this.nodeCount = this.links.firstNodes[state.floors.length]
    this.metric = this.spaces[0].metric
    this.yAxis = this.spaces[0].yAxis
    this.isSymmetric =
      state.floors.every(({ boundaries }) => boundaries.count === 0) &&
      !this.links.steps.some(({ link }) => link.oneWay)
  }

  locate(where: unknown, name: string): End {
    const point = this.state.locate(where as Where, name)
    return endOf(where, point, this.links.nodeAt(point))
  }

  fits(node: number): boolean {
    const level = this.links.levelOf(node)
    return this.spaces[level].fits(node - this.links.firstNodes[level])
  }

  stepsFrom(node: number, steps: Steps): void {
    this.addWalks(node, steps, 'stepsFrom')
    if (this.links.steps.length > 0) this.addLinks(this.links.leaving.get(node), 'to', steps)
  }

  stepsInto(node: number, steps: Steps): void {
    this.addWalks(node, steps, 'stepsInto')
    if (this.links.steps.length > 0) this.addLinks(this.links.entering.get(node), 'from', steps)
  }

  positionOf(node: number): Point {
    const level = this.links.levelOf(node)
    return this.spaces[level].positionOf(node - this.links.firstNodes[level])
  }

  leastRate(metric: Metric): number {
    let least = Math.min(...this.spaces.map((space) => space.leastRate(metric)))
    for (const step of this.links.steps) {
      const [from, to] = [this.positionOf(step.from), this.positionOf(step.to)]
      const span = measure(
        metric,
        Math.abs(to.x - from.x),
        Math.abs(to.y - from.y),
        Math.abs((to.z ?? 0) - (from.z ?? 0)),
      )
      if (span > 0) least = Math.min(least, this.costOf(step) / span)
    }
    return least
  }

  zoneAround({ point, node: own }: End, distance: number): Zone {
    const floor = this.state.floorOf(point)
    const reach = distance + TOUCH_TOLERANCE * floor.frame.cellSize
    return {
      isWorthListing: reach <= LISTED_REACH * floor.frame.cellSize,
      ball: { center: point, radius: Math.max(reach, distanceBetween(point, this.positionOf(own))) },
      contains: (node) => {
        const position = this.positionOf(node)
        if (node === own || position.floor !== point.floor) return node === own
        return distanceBetween(position, point) <= reach && seesOnFloor(floor, point, position)
      },
      some: (test) => this.someNodeNear(floor, point, reach + floor.frame.cellSize, test),
    }
  }

  pathOf(nodePath: IntList): Path {
    const path: Path = { points: [], legs: [], length: 0, cost: 0 }
    const walk = new IntList()
    for (let at = 0; at < nodePath.length; at++) {
      const node = nodePath.items[at]
      const level = this.links.levelOf(node)
      walk.push(node - this.links.firstNodes[level])
      const linkStep = at + 1 < nodePath.length ? this.linkTaken(node, nodePath.items[at + 1]) : undefined
      if (linkStep === undefined && at + 1 < nodePath.length) continue
      const { points, length, cost } = this.spaces[level].pathOf(walk)
      const start = path.points.length
      for (const point of points) path.points.push(point)
      const end = path.points.length - 1
      if (end > start || nodePath.length === 1) path.legs.push({ start, end, mode: 'walk' })
      if (linkStep !== undefined)
        path.legs.push({ start: end, end: end + 1, mode: linkStep.link.kind, link: linkStep.link.id })
      path.length += length
      path.cost += cost + (linkStep === undefined ? 0 : this.costOf(linkStep))
      walk.length = 0
    }
    return path
  }

  get wallRule(): string | undefined {
    return this.state.wallRule
  }

  get hasLinks(): boolean {
    return this.state.links.byId.size > 0
  }

  describeExtent(point: Point): string {
    return describeExtent(this.state.floorOf(point))
  }

  override blockingTerrainAt(node: number): string | undefined {
    const level = this.links.levelOf(node)
    return blockingTerrainAt(this.spaces[level], node - this.links.firstNodes[level])
  }

  isInCoveredCell(point: Point): boolean {
    return isInCoveredCell(this.spaces[this.state.floors.indexOf(this.state.floorOf(point))], point)
  }

  override withoutBody(): NodeQuery | undefined {
    const { query } = this
    if (query.radius === 0 && query.footprint === ONE_CELL) return undefined
    return new WorldQuery(this.state, {
      ...query,
      radius: 0,
      cutCorners: query.cutCorners && query.radius === 0,
      footprint: ONE_CELL,
    })
  }

  override wouldFitAnyAngle(start: number, goal: number): boolean {
    const { state, query } = this
    if (query.footprint !== ONE_CELL || query.radius === 0 || query.budget < Infinity || state.keepsToCells)
      return false
    const nav = new MeshQuery(state, query, 1)
    const [from, to] = [start, goal].map((node) => nav.add(this.positionOf(node)).node)
    return nav.fits(from) && nav.mayReach(from, to)
  }

  /** Looks on the point's own floor, ever farther out. Only if nothing there is accepted do the other floors count. */
  protected override nearestAmong(point: Point, limit: number, accepts: (node: number) => boolean): Nearest {
    const floor = this.state.floorOf(point)
    const { grid, frame } = floor
    const whole = frame.bounds.width + frame.bounds.height + grid.layers * frame.cellSize
    for (let reach = 2 * frame.cellSize; reach < whole; reach *= 2) {
      const nearest = super.nearestAmong(point, Math.min(limit, reach), accepts, (look) => {
        this.someNodeNear(floor, point, reach, (node) => look(node) ?? false)
      })
      if (nearest.nodes.length > 0 || reach >= limit) return nearest
    }
    const level = this.state.floors.indexOf(floor)
    const onFloor = super.nearestAmong(point, Infinity, (node) => this.links.levelOf(node) === level && accepts(node))
    if (onFloor.nodes.length === 0) return super.nearestAmong(point, limit, accepts)
    return onFloor.distance <= limit ? onFloor : { nodes: [], distance: Infinity }
  }

  private someNodeNear(floor: Floor, point: Point, distance: number, test: (node: number) => boolean): boolean {
    const center = floor.frame.toGrid(point)
    const first = this.links.firstNodes[this.state.floors.indexOf(floor)]
    return someCellAround(floor, [center, center], { reach: distance / floor.frame.cellSize, border: 0 }, (cell) =>
      test(first + cell),
    )
  }

  private addWalks(node: number, steps: Steps, direction: 'stepsFrom' | 'stepsInto'): void {
    const level = this.links.levelOf(node)
    const first = this.links.firstNodes[level]
    const before = steps.count
    if (direction === 'stepsFrom') this.spaces[level].stepsFrom(node - first, steps)
    else this.spaces[level].stepsInto(node - first, steps)
    for (let at = before; first > 0 && at < steps.count; at++) steps.nodes[at] += first
  }

  private addLinks(linkSteps: readonly GridLink[] | undefined, end: 'from' | 'to', steps: Steps): void {
    for (const step of linkSteps ?? []) {
      if (this.costOf(step) < Infinity && this.fits(step[end])) steps.add(step[end], this.costOf(step))
    }
  }

  private costOf({ link, isBack }: GridLink): number {
    return isBarred(this.query, link, isBack) ? Infinity : this.costOfLink(link)
  }

  /** The cheapest link from one node to the next, unless walking there costs no more. */
  private linkTaken(from: number, to: number): GridLink | undefined {
    const candidates = this.links.leaving.get(from)?.filter((step) => step.to === to) ?? []
    if (candidates.length === 0) return undefined
    const cheapest = candidates.reduce((best, step) => (this.costOf(step) < this.costOf(best) ? step : best))
    const walks = new Steps()
    this.addWalks(from, walks, 'stepsFrom')
    const walk = walks.nodes.subarray(0, walks.count).indexOf(to)
    return walk >= 0 && walks.costs[walk] <= this.costOf(cheapest) ? undefined : cheapest
  }
}
