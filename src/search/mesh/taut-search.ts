/**
 * The shortest route of a point on one floor: A* from corner to corner, along only those lines that leave the route taut.
 * It is exact, since a route that is not taut at a corner could be shortened there.
 */
import { IntList } from '../../base/arrays.js'
import { MinHeap } from '../../base/min-heap.js'
import { Pool } from '../../base/pool.js'
import { WALL_LEFT, WALL_RIGHT } from '../../geometry/mesh/corners.js'
import { ALL_POCKETS } from '../../geometry/mesh/pockets.js'
import { distanceBetween } from '../../geometry/point.js'
import type { NavMesh } from '../../nav/mesh/nav-mesh.js'
import { GoalHeuristic } from '../core/goal-heuristic.js'
import { LandmarkBounds, type Landmarks } from '../core/landmarks.js'
import type { Path, SearchEventType, SearchState } from '../core/search.js'
import { measureLandmarks } from './corner-landmarks.js'
import { PathBuilder } from './path-builder.js'
import type { FreeSite, MeshSearchOptions, PathSearch } from './site.js'

/** How many of the landmarks' bounds a search reads. */
const BOUNDS_USED = 6

/** What a search knows of each corner. It holds only where the corner has the search's stamp. */
class CornerStore {
  stamp = 0
  readonly open = new MinHeap()
  /** The stamp once the corner is reached, and one more once it is expanded. */
  readonly stamps: Int32Array
  readonly costs: Float64Array
  readonly estimates: Float64Array
  readonly parents: Int32Array
  /** The nearest goal that the corner sees, or -1. A search clears what it has set. */
  readonly exits: Int32Array

  constructor(count: number) {
    this.stamps = new Int32Array(count)
    this.costs = new Float64Array(count)
    this.estimates = new Float64Array(count)
    this.parents = new Int32Array(count)
    this.exits = new Int32Array(count).fill(-1)
  }

  renew(): void {
    this.open.size = 0
    this.stamp += 2
    if (this.stamp < 2 ** 30) return
    this.stamps.fill(0)
    this.stamp = 2
  }
}

/** What the searches keep for one mesh. */
export class TautCache {
  readonly memories: Pool<CornerStore>
  landmarks: Landmarks | undefined = undefined

  constructor({ corners }: NavMesh) {
    this.memories = new Pool(() => new CornerStore(corners.count))
  }
}

export function prepareTautSearch(navMesh: NavMesh): void {
  const kept = navMesh.derived(TautCache)
  if (kept.landmarks === undefined && navMesh.graph.complete()) kept.landmarks = measureLandmarks(navMesh.graph)
}

const FROM_START = -1

export class TautSearch implements PathSearch {
  expanded = 0
  private readonly navMesh: NavMesh
  private readonly kept: TautCache
  private readonly memory: CornerStore
  private readonly heuristic = new GoalHeuristic('euclidean', 1)
  private bounds: LandmarkBounds | undefined = undefined
  private readonly exitCorners: number[] = []
  private startPockets = ALL_POCKETS
  private goalPockets = ALL_POCKETS
  private best = Infinity
  private lastCorner = FROM_START
  private goal = -1

  constructor(
    private readonly start: FreeSite,
    private readonly goals: readonly FreeSite[],
    private readonly options: MeshSearchOptions,
  ) {
    this.navMesh = start.level.navMesh
    this.kept = this.navMesh.derived(TautCache)
    this.memory = this.kept.memories.take()
    this.memory.renew()
    goals.forEach(({ location }, goal) => {
      this.heuristic.add(location.x, location.y, 0, 0)
      if (this.navMesh.view.isOpenBetween(start.location, location))
        this.offer(distanceBetween(start.location, location), FROM_START, goal)
    })
    this.report('opened', FROM_START)
    if (this.best > this.heuristic.estimate(start.location.x, start.location.y, 0)) this.seed()
  }

  advance(limit: number): SearchState {
    const { open, stamps, stamp } = this.memory
    while (open.topKey < this.best) {
      if (stamps[open.top] !== stamp) open.pop()
      else if (this.expanded >= limit) return 'running'
      else this.expand(open.pop())
    }
    return this.goal < 0 ? 'exhausted' : 'found'
  }

  nodePath(): IntList {
    return IntList.of(this.start.node, this.goals[this.goal].node)
  }

  path(): Path {
    const { coords } = this.navMesh.corners
    const corners: number[] = []
    for (let corner = this.lastCorner; corner !== FROM_START; corner = this.memory.parents[corner]) corners.push(corner)
    const builder = new PathBuilder(this.start.point, this.start.level, this.options.rate)
    for (let at = corners.length - 1; at >= 0; at--)
      builder.walkTo(coords[2 * corners[at]], coords[2 * corners[at] + 1])
    const { x, y } = this.goals[this.goal].point
    builder.walkTo(x, y)
    return builder.finish()
  }

  release(): void {
    for (const corner of this.exitCorners) this.memory.exits[corner] = -1
    this.kept.memories.give(this.memory)
  }

  private seed(): void {
    const { view } = this.navMesh
    const { exits } = this.memory
    this.startPockets = view.pockets.around([this.start])
    this.goalPockets = view.pockets.around(this.goals)
    this.goals.forEach(({ location }, goal) => {
      const { items, length } = view.from(location, true, this.startPockets)
      for (let at = 0; at < length; at++) {
        const corner = items[at]
        if (exits[corner] < 0) this.exitCorners.push(corner)
        else if (this.distanceTo(corner, this.goals[exits[corner]]) <= this.distanceTo(corner, this.goals[goal]))
          continue
        exits[corner] = goal
      }
    })
    this.bounds = this.kept.landmarks && new LandmarkBounds(this.kept.landmarks)
    for (const corner of this.exitCorners)
      this.bounds?.addExit(corner, this.distanceTo(corner, this.goals[exits[corner]]))
    const { location } = this.start
    const { items, length } = view.from(location, true, this.goalPockets)
    if (length > 0) this.bounds?.choose(items[length - 1], BOUNDS_USED)
    this.report('expanded', FROM_START)
    for (let at = 0; at < length; at++) this.reach(items[at], FROM_START, this.distanceTo(items[at], this.start))
  }

  private expand(corner: number): void {
    const { graph, corners } = this.navMesh
    const { coords } = corners
    const { stamps, stamp, costs, parents, exits } = this.memory
    this.expanded++
    stamps[corner] = stamp + 1
    this.report('expanded', corner)
    const cost = costs[corner]
    if (exits[corner] >= 0) this.offer(cost + this.distanceTo(corner, this.goals[exits[corner]]), corner, exits[corner])
    if (graph.bounds[2 * corner] < 0) graph.findLines(corner)
    const { bounds, heads, lengths } = graph
    const { pockets } = this.navMesh.view
    const { ofCorner } = pockets
    const parent = parents[corner]
    const fromX = parent === FROM_START ? this.start.location.x : coords[2 * parent]
    const fromY = parent === FROM_START ? this.start.location.y : coords[2 * parent + 1]
    // Looking back swaps the sides. The route must bend toward the wall, and keep it on the side where it was.
    const sidesBack = corners.wallSides(corner, fromX, fromY)
    const bend = sidesBack === WALL_RIGHT ? 1 : sidesBack === WALL_LEFT ? -1 : 0
    const x = coords[2 * corner]
    const y = coords[2 * corner + 1]
    const { tolerance } = this.navMesh.mesh
    const inX = bend * (x - fromX)
    const inY = bend * (y - fromY)
    const slack = tolerance * (Math.abs(inX) + Math.abs(inY))
    // From the wall ahead outward, up to the first line that would bend away from it.
    const step = bend > 0 ? -1 : 1
    let line = bend > 0 ? bounds[2 * corner + 1] - 1 : bounds[2 * corner]
    for (let left = bounds[2 * corner + 1] - bounds[2 * corner]; left > 0; left--, line += step) {
      const head = heads[line]
      const turn = inX * (coords[2 * head + 1] - y) - inY * (coords[2 * head] - x)
      if (turn < -slack - tolerance * lengths[line]) return
      const pocket = ofCorner[head]
      if (pocket >= 0 && !pockets.holds(pocket, this.goalPockets) && !pockets.holds(pocket, this.startPockets)) continue
      if (stamps[head] < stamp || cost + lengths[line] < costs[head]) this.reach(head, corner, cost + lengths[line])
    }
  }

  private reach(corner: number, parent: number, cost: number): void {
    const { stamps, stamp, costs, estimates, parents, open } = this.memory
    const isNew = stamps[corner] < stamp
    if (isNew) estimates[corner] = this.options.isAimed ? this.estimate(corner) : 0
    else if (stamps[corner] > stamp || cost >= costs[corner]) return

    stamps[corner] = stamp
    costs[corner] = cost
    parents[corner] = parent
    if (cost + estimates[corner] < this.best) open.push(corner, cost + estimates[corner])
    this.report(isNew ? 'opened' : 'improved', corner)
  }

  private estimate(corner: number): number {
    const { coords } = this.navMesh.corners
    const straight = this.heuristic.estimate(coords[2 * corner], coords[2 * corner + 1], 0)
    return this.bounds?.raise(straight, corner) ?? straight
  }

  private offer(cost: number, lastCorner: number, goal: number): void {
    if (cost >= this.best) return
    this.best = cost
    this.lastCorner = lastCorner
    this.goal = goal
  }

  private distanceTo(corner: number, { location }: FreeSite): number {
    const { coords } = this.navMesh.corners
    const dx = coords[2 * corner] - location.x
    const dy = coords[2 * corner + 1] - location.y
    return Math.sqrt(dx * dx + dy * dy)
  }

  private report(type: SearchEventType, corner: number): void {
    const { report, rate } = this.options
    if (report === undefined) return
    const { coords } = this.navMesh.corners
    const { parents, costs } = this.memory
    if (corner === FROM_START) report(type, 0, -1, this.start.point, 0)
    else {
      const [x, y] = coords.subarray(2 * corner)
      const point = this.start.level.floor.labeled({ ...this.start.point, x, y })
      report(type, corner + 1, parents[corner] + 1, point, costs[corner] * rate)
    }
  }
}
