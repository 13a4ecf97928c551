import { checkOptionNames, checkWholeNumber } from '../../base/check.js'
import { describe, formatNumber } from '../../base/describe.js'
import { WayfolkError } from '../../base/errors.js'
import { checkAgentCount } from '../../base/limits.js'
import { checkSeed } from '../../base/random.js'
import { formatPoint, type Point, type Where } from '../../geometry/point.js'
import { refuseGravity } from '../../gravity/with-gravity.js'
import { type MeshLocation, type NavMesh, navMeshOf } from '../../nav/mesh/nav-mesh.js'
import { tangentGraphOf } from '../../nav/mesh/tangent-graph.js'
import { FloorWalls, standardFilterOf } from '../../nav/walls/floor-walls.js'
import { missingRoute } from '../../route/explain.js'
import { readQuery, TRAVEL_OPTIONS } from '../../route/options.js'
import { MeshQuery } from '../../route/queries/mesh-query.js'
import type { Route } from '../../route/route.js'
import { nearestFreeSpot } from '../../route/wall-queries.js'
import { OBSTACLES, PAINT, SIDES, TERRAINS } from '../../world/change-log.js'
import type { Floor } from '../../world/floor.js'
import { checkWorld, type World } from '../../world/world.js'
import type { Build } from './agent/senses.js'
import type { SensorReading } from './body.js'
import { Coverage } from './coverage.js'
import { buildFor, canApproach, releaseSpot } from './default-build.js'
import { Expedition, MOST_SEARCHES, type SwarmStatus } from './expedition.js'
import { routeAlong, type SwarmMarker, showMarkers } from './results.js'
import { toleranceFor, tracedWalls, untraced } from './swarm-walls.js'

/** Options of `new Swarm`. */
export interface SwarmOptions {
  /** Where the agents are released. A start or a goal in a wall throws an error that suggests a free point. */
  from: Where
  /** The goal, which an agent knows only once it sees it. */
  to: Where
  /** How many agents are released: at least 1. Default 10. */
  agents?: number
  /** Default 1. */
  seed?: number
  /** Of each body, in world units. Default: a seventh of the corridors' width, or less if only that fits the way. */
  radius?: number
  /** In world units a step, at most three quarters of the radius. Default: half of it. */
  speed?: number
  /** How far an agent can sense, in world units: at least 15 radii. Default: nine corridor widths, up to about 500 radii. */
  sight?: number
  /**
   * How far the lines that agents sense may stray from the walls, in world units, at most three quarters of the radius.
   * At 0 they sense the exact outline. Default: a cell or a quarter of the radius, whichever is more, but 0 among polygons
   * and among cells larger than the body.
   */
  tolerance?: number
}

/** One agent of a `Swarm`, as it is now. */
export interface SwarmAgent {
  /** Of its center, in world units. */
  position: Point
  /** The way that it faces, as a unit vector. */
  direction: Point
  /** Whether it has come to the goal. */
  arrived: boolean
}

const OPTION_NAMES: ReadonlySet<string> = new Set([
  'from',
  'to',
  'agents',
  'seed',
  'radius',
  'speed',
  'sight',
  'tolerance',
])
const DEFAULT_AGENTS = 10

/** Agents that know nothing of a world, and find a goal in it together by leaving markers at its junctions. */
export class Swarm {
  /** Where the agents are released. */
  readonly from: Readonly<Point>
  /** The goal, which an agent knows only once it sees it. */
  readonly to: Readonly<Point>
  /** Of each body, in world units. */
  readonly radius: number
  /** In world units a step. */
  readonly speed: number
  /** How far an agent senses, in world units. */
  readonly sight: number
  /** How far the lines that agents sense may stray from the walls, in world units. */
  readonly tolerance: number
  private readonly floor: Floor
  private readonly setup: { build: Build; count: number; seed: number }
  private navMesh: NavMesh
  private version: number
  private expedition: Expedition
  private coverage: Coverage | undefined = undefined

  constructor(
    /** The world that they move in. Its edits take effect at the next step. */
    readonly world: World,
    options: SwarmOptions,
  ) {
    const { state } = checkWorld(world, 'A Swarm')
    refuseGravity(world, 'A Swarm')
    checkOptionNames(options, OPTION_NAMES, 'A Swarm')
    const count = checkAgentCount(checkWholeNumber(options.agents ?? DEFAULT_AGENTS, 1, 'agents'))
    this.from = state.locate(options.from, 'The start')
    this.to = state.locate(options.to, 'The goal')
    this.floor = state.floorOf(this.from)
    checkGround(this.floor, this.to)
    this.version = state.version
    this.navMesh = stillMeshOf(this.floor)
    const [from, to] = [this.locationOf('start', this.from), this.locationOf('goal', this.to)]
    const build = buildFor(this.navMesh, from, to, options, (radius, ...ends) => this.joins(this.navMesh, radius, ends))
    this.radius = build.radius
    this.speed = build.speed
    this.sight = build.reach
    this.tolerance = toleranceFor(this.floor, build.radius, options.tolerance)
    this.setup = { build, count, seed: checkSeed(options.seed) }
    this.expedition = this.release(this.navMesh)
  }

  /** Whether the swarm has ended, and how. */
  get status(): SwarmStatus {
    return this.expedition.status
  }

  /** The steps taken since the agents were released. */
  get steps(): number {
    return this.expedition.steps
  }

  /** The step in which the first agent arrived. */
  get firstArrival(): number | undefined {
    return this.expedition.firstArrival
  }

  /** The step in which the last agent arrived, once all have. */
  get lastArrival(): number | undefined {
    return this.status === 'done' ? this.steps : undefined
  }

  /** From 0 to 1: how much the agents have seen of the free space that hangs together with the start. */
  get explored(): number {
    this.coverage ??= new Coverage(this.navMesh, this.locationOf('start', this.from))
    return this.coverage.shareSeenBy(this.expedition.arena.looks)
  }

  /** Copies of the agents, always in the same order. */
  get agents(): SwarmAgent[] {
    const { bodies, agents } = this.expedition
    return bodies.map(({ x, y, headingX, headingY }, at) => ({
      position: this.floor.labeled<Point>({ x, y }),
      direction: { x: headingX, y: headingY },
      arrived: agents[at].arrival !== undefined,
    }))
  }

  /** Copies of the markers left so far. */
  get markers(): SwarmMarker[] {
    return showMarkers(this.floor, this.expedition)
  }

  /** Once the swarm has ended: the shortest way over what its agents walked, or why there is none. */
  get route(): Route | undefined {
    const { status, from, to } = this
    const expanded = this.expedition.arena.markers.length
    if (status === 'exploring') return undefined
    if (status === 'done') return routeAlong(this.world, [from, ...this.expedition.foundWay(), to], expanded)
    if (status === 'gave-up') {
      const cause = `After ${MOST_SEARCHES} searches, not all agents have got to the goal ${formatPoint(to)}, though there is a way.`
      return missingRoute(
        { reason: 'over-budget', message: `${cause} Give a smaller radius or another seed.` },
        expanded,
      )
    }
    const goal = this.navMesh.locationAt(to.x, to.y)
    const isJoined = goal && !tangentGraphOf(this.navMesh, 0).areApart(this.locationOf('start', from), goal, Infinity)
    const searched = `The swarm explored all that it can reach from ${formatPoint(from)} without finding the goal ${formatPoint(to)}.`
    const linkHint = this.world.state.links.byId.size > 0 ? ' A swarm takes no links; Explorers do.' : ''
    if (!isJoined) return missingRoute({ reason: 'no-connection', message: searched + linkHint }, expanded)
    const message = `${searched} Every way is too narrow for agents of radius ${formatNumber(this.radius)}.`
    return missingRoute({ reason: 'too-narrow', message }, expanded)
  }

  /** What the two front and the two side sensors of an agent meet. */
  sensorsOf(agent: number): SensorReading[] {
    const body: Expedition['bodies'][number] | undefined = this.expedition.bodies[agent]
    if (body === undefined) throw new WayfolkError('unknown-agent', `This swarm has no agent ${describe(agent)}.`)
    const { floor } = this
    return body.readings().map(({ from, to, hit }) => ({ from: floor.labeled(from), to: floor.labeled(to), hit }))
  }

  /** Moves every agent on. If walls have changed that any agent has sensed, the swarm starts over. */
  step(count = 1): SwarmStatus {
    if (count !== Infinity) checkWholeNumber(count, 0, 'The number of steps')
    const { changes, grid } = this.floor
    if (changes.hasChanged(this.version, PAINT | SIDES | OBSTACLES, grid) || changes.hasChanged(this.version, TERRAINS))
      this.takeNewWalls(stillMeshOf(this.floor))
    this.version = changes.version
    const { expedition } = this
    for (let left = count; left > 0 && expedition.status === 'exploring'; left--) expedition.step()
    return expedition.status
  }

  /** Steps until the swarm has ended, which it always does. */
  run(): SwarmStatus {
    return this.step(Infinity)
  }

  /** Whether a disc can walk from one point to another. */
  private joins(navMesh: NavMesh, radius: number, ends: readonly Point[]): boolean {
    const { state } = this.world
    const barredLinks = [...state.links.byId.keys()].flatMap((id) => [id, ~id])
    const nav = new MeshQuery(state, { ...readQuery({ radius }, TRAVEL_OPTIONS, 'A Swarm'), barredLinks }, 1)
    // The world's own mesh would be a second one to build.
    nav.graphOf = () => tangentGraphOf(navMesh, radius)
    const [from, to] = ends.map(({ x, y }) => nav.add(this.floor.labeled<Point>({ x, y })).node)
    return nav.joins(from, to)
  }

  private takeNewWalls(navMesh: NavMesh): void {
    const { arena } = this.expedition
    if (arena.looksTheSameIn(untraced(navMesh.walls)))
      arena.takeWalls(tracedWalls(this.world, navMesh.walls, this.from, arena.walls.tolerance))
    else this.expedition = this.release(navMesh)
    this.navMesh = navMesh
    this.coverage = undefined
  }

  private release(navMesh: NavMesh): Expedition {
    const { radius } = this.setup.build
    const joins = (from: Point, to: Point): boolean => this.joins(navMesh, radius, [from, to])
    const start = releaseSpot(navMesh, this.locationOf('start', this.from, navMesh), radius, joins)
    if (start === undefined) {
      const cause = `There is no room near the start ${formatPoint(this.from)} for agents of radius ${formatNumber(radius)}.`
      throw new WayfolkError('invalid-point', `${cause} Give another start or a smaller radius.`)
    }
    const canGetWithin = (distance: number): boolean =>
      canApproach(this.navMesh, this.to, radius, distance, (spot) => this.joins(this.navMesh, radius, [start, spot]))
    const walls = tracedWalls(this.world, navMesh.walls, this.from, this.tolerance)
    return new Expedition(walls, { ...this.setup, start, goal: this.to, canGetWithin })
  }

  private locationOf(end: string, point: Point, navMesh = this.navMesh): MeshLocation {
    const location = navMesh.locationAt(point.x, point.y)
    if (location !== undefined) return location
    const cause = this.floor.contains(point) ? 'in a wall' : 'outside the map'
    const free = nearestFreeSpot(this.world, point, { radius: this.floor.frame.cellSize / 2 })
    const advice = free === undefined ? '' : `, such as ${formatPoint(free)}`
    throw new WayfolkError('invalid-point', `The ${end} ${formatPoint(point)} is ${cause}. Give a free point${advice}.`)
  }
}

/** A mesh of the whole floor as it is now. It does not follow edits, so the swarm can compare its looks before and after one. */
function stillMeshOf(floor: Floor): NavMesh {
  const navMesh = navMeshOf(new FloorWalls(floor, standardFilterOf(floor).blocked))
  navMesh.load(navMesh.walls.bounds)
  return navMesh
}

function checkGround({ grid, boundaries, name }: Floor, goal: Point): void {
  const refuse = (why: string): WayfolkError =>
    new WayfolkError('unsupported', `A swarm explores one flat floor, ${why}.`)
  if (grid.layers > 0) throw refuse('not voxels. Use Walkers there')
  if (goal.floor !== name) throw refuse('which must hold both its start and its goal. Use Explorers across floors')
  if (boundaries.hasOneWaySteps) throw refuse('and cannot sense its one-way steps. Use Explorers there')
}
