import type { IntList } from '../base/arrays.js'
import { WayfolkError } from '../base/errors.js'
import type { Point } from '../geometry/point.js'
import { TOUCH_TOLERANCE } from '../nav/grid/clearance.js'
import { CUT_CORNERS, DIAGONAL, ORTHOGONAL } from '../nav/grid/steps.js'
import type { Metric } from '../nav/search-graph.js'
import { ONE_CELL } from '../nav/travel.js'
import type { Query } from '../route/options.js'
import { GridQuery } from '../route/queries/grid-query.js'
import type { End } from '../route/queries/nav-query.js'
import { chooseClassic } from '../search/classic/choose-classic.js'
import type { Leg, Path, Search, Zone } from '../search/core/search.js'
import type { WorldState } from '../world/world-state.js'
import { FootholdLandmarks } from './foothold-landmarks.js'
import { type GravityGraph, gravityGraphFor } from './gravity-graph.js'
import { endsOfId, FIRST_DERIVED_ID } from './gravity-links.js'
import { GravitySearch } from './gravity-search.js'
import type { Mobility } from './mobility.js'
import { Reachability } from './reachability.js'
import { rateWithLinks } from './straight-bounds.js'

/** With more goals than this, the distance to each would cost more than it saves. */
const MOST_GOALS = 12

/** A level under gravity as one query sees it. */
export class GravityQuery extends GridQuery {
  declare readonly graph: GravityGraph
  #isExact = false

  constructor(level: WorldState, mobility: Mobility, asked: Query) {
    const query = queryOnCells(level, mobility, asked)
    const state = query.blocked?.standIn() ?? level
    const rule = query.movement === 'orthogonal' ? ORTHOGONAL : query.cutCorners ? CUT_CORNERS : DIAGONAL
    super(state, query, gravityGraphFor(level, state, mobility, query, rule))
  }

  /** Editors put a thing's point in its middle, or in the air. So a place stands for the foothold under it. */
  override locate(where: unknown, name: string): End {
    const end = super.locate(where, name)
    return typeof where === 'string' ? this.#footholdUnder(end) : end
  }

  /** The end itself if there is none. */
  #footholdUnder(end: End): End {
    if (end.node < 0) return end
    const { graph } = this
    const level = graph.levelOf(end.node)
    const { physics } = graph.gridAt(level)
    let { node } = end
    while (!graph.fits(node) && this.blockingTerrainAt(node) === undefined) node -= physics.up
    return node === end.node || !graph.fits(node) ? end : { ...end, node, point: graph.positionOf(node) }
  }

  /** Most searches find their goal, which is quicker than a flood. */
  override mayReach(start: number, node: number): boolean {
    if (!this.fits(node) || (node !== start && this.query.extraCost?.(node) === Infinity)) return false
    const reachability = this.graph.derived(Reachability)
    return this.#isExact ? reachability.mayReach(start, node) : !reachability.isKnownApart(start, node)
  }

  override settle(): void {
    this.#isExact = true
    super.settle()
  }

  override leastRate(metric: Metric): number {
    const { graph } = this
    // A diagonal or a step is shorter than the way along the axes.
    const derived = metric === 'manhattan' ? graph.leastRate * Math.SQRT1_2 : graph.leastRate
    return Math.min(super.leastRate(metric), graph.floorCount > 1 ? derived : Math.min(derived, rateWithLinks(graph)))
  }

  override search(start: number, goals: readonly number[], zones: readonly Zone[]): Search {
    const { algorithm, fewestTurns, extraCost, watcher, budget, isStepped } = this.query
    const isPlain = algorithm === 'auto' && !fewestTurns && !extraCost && !watcher && zones.length === 0
    if (!isPlain || goals.length > MOST_GOALS) return chooseClassic(this, start, goals, zones)
    return GravitySearch.begin(this.graph, start, goals, budget === Infinity && !isStepped)
  }

  /** Its jumps and drops have their arcs, and the rungs of a ladder make one leg. */
  override pathOf(nodePath: IntList): Path {
    const path = super.pathOf(nodePath)
    const points: Point[] = path.points.slice(0, 1)
    const legs: Leg[] = []
    let rung: number | undefined
    for (const { start, end, mode, link } of path.legs) {
      const [from, to] = link !== undefined && link >= FIRST_DERIVED_ID ? endsOfId(this.graph, link) : []
      const offset = mode === 'climb' && from !== undefined ? (to as number) - from : undefined
      if (offset !== undefined && offset === rung) {
        points[points.length - 1] = path.points[end]
        continue
      }
      rung = offset
      const first = points.length - 1
      for (let at = start + 1; at <= end; at++) points.push(path.points[at])
      const arc = from === undefined || mode === 'climb' ? undefined : this.#arcBetween(from, to as number)
      legs.push({
        start: first,
        end: points.length - 1,
        mode,
        ...(link !== undefined && { link }),
        ...(arc && { arc }),
      })
    }
    return { ...path, points, legs }
  }

  /** Of a derived jump or drop, from the center of one cell to that of the other. */
  arcOf(link: number): Point[] | undefined {
    const { graph } = this
    if (!Number.isSafeInteger(link) || link < FIRST_DERIVED_ID) return undefined
    const [from, to] = endsOfId(graph, link)
    if (from >= graph.nodeCount || !graph.fits(from)) return undefined
    const taken = graph.links.between(from, to)?.link
    return taken?.id === link && taken.kind !== 'climb' ? this.#arcBetween(from, to) : undefined
  }

  #arcBetween(from: number, to: number): Point[] | undefined {
    const { graph } = this
    const level = graph.levelOf(from)
    const { floor, grid, physics } = graph.gridAt(level)
    const cell = from - graph.firstNodes[level]
    const [start, end] = [cell, cell + to - from].map((index) => floor.frame.lattice.centerOf(grid.cellOf(index)))
    const inVoxels = grid.layers > 0
    const [dy, rise] = inVoxels ? [end.y - start.y, end.z - start.z] : [0, start.y - end.y]
    const flight = graph.finderAt(level).flightFrom(cell, physics.altitudeOf(cell), end.x - start.x, dy, rise)
    return flight
      ?.trace(rise)
      .map(({ x, y, z }) =>
        floor.labeled(floor.frame.fromGrid(start.x + x, inVoxels ? start.y + y : start.y - z, start.z + z)),
      )
  }

  prepare(): void {
    const { graph } = this
    const footholds: number[] = []
    graph.forEachFoothold((node) => footholds.push(node))
    if (footholds.length === 0) return
    // The landmarks serve what their first start can reach, so that must not be a ledge on its own.
    const samples = [1, 2, 3, 4, 5, 6, 7].map((eighth) => footholds[(eighth * footholds.length) >> 3])
    const reachability = graph.derived(Reachability)
    const counts = samples.map((node) => samples.filter(reachability.reachFrom(node)).length)
    graph.derived(FootholdLandmarks).finish(samples[counts.indexOf(Math.max(...counts))])
    graph.isPinned = true
  }

  whyUnfit(node: number): string {
    const { graph } = this
    const level = graph.levelOf(node)
    const { physics } = graph.gridAt(level)
    const cell = node - graph.firstNodes[level]
    if (physics.isOnGround(cell) || physics.isLadder(cell))
      return `has no headroom for a body of ${graph.mobility.height} cells`
    return 'is in the air, with no ground under it. Give a cell above a blocked one, or use closest'
  }

  override wouldFitAnyAngle(): boolean {
    return false
  }
}

/** Any-angle movement is a straightened route over the cells, as it is in voxels without gravity. */
function queryOnCells({ floors }: WorldState, { height }: Mobility, query: Query): Query {
  const isWide = floors.some(({ frame }) => query.radius / frame.cellSize > 0.5 + TOUCH_TOLERANCE)
  if (isWide || query.footprint !== ONE_CELL) {
    const advice = 'Give withGravity its height, and no footprint or radius above half a cell.'
    throw new WayfolkError('unsupported', `Under gravity, a body is one cell wide. ${advice}`)
  }
  const isAnyAngle = query.movement === 'any-angle'
  if (!isAnyAngle && !query.smooth) return query
  // A side view has no corners to cut, and straightening looks for thin walls only at the feet.
  const smooth = floors.every(({ grid, boundaries }) => grid.layers > 0 && (height === 1 || boundaries.count === 0))
  return { ...query, movement: isAnyAngle ? 'diagonal' : query.movement, smooth }
}
