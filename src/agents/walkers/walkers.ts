import { Archive } from '../../base/archive.js'
import { checkOptionNames } from '../../base/check.js'
import { WayfolkError } from '../../base/errors.js'
import { atan2 } from '../../base/math.js'
import { checkSeed, type SeededRandom, seededRandom, transferRandom } from '../../base/random.js'
import { clamped } from '../../geometry/bounds.js'
import { formatPoint, type Point, type Where } from '../../geometry/point.js'
import { locateOnFoot } from '../../gravity/with-gravity.js'
import { readQuery } from '../../route/options.js'
import { checkWorld, type World } from '../../world/world.js'
import { type AgentDetails, type AgentEvent, type AgentGoal, statesOf } from '../agent-state.js'
import { AgentTable } from '../agent-table.js'
import type { CellGraph } from '../cell-graph.js'
import { checkStep, ROUNDING } from '../check-calls.js'
import { Goal } from '../goal.js'
import { type GroupOptions, Orders } from '../orders/orders.js'
import { copyOfRules } from '../rules.js'
import { openArchive, type SavedAgents, sealArchive } from '../saved/envelope.js'
import { Occupancy } from './occupancy.js'
import { readDirections } from './read-directions.js'
import { transferRoster } from './saved/transfer-roster.js'
import { REVISION, setOutAnew, transferRun } from './saved/transfer-run.js'
import { Tick } from './tick.js'
import { Trail } from './trail.js'
import { Walker } from './walker.js'
import type { WalkerGraph } from './walker-graph.js'
import { WalkerGraphs } from './walker-graphs.js'
import { claimsAgainst, groundOf } from './walker-ground.js'
import {
  readWalkerOptions,
  WALKER_OPTIONS,
  WALKERS_OPTIONS,
  type WalkerOptions,
  type WalkersOptions,
} from './walker-options.js'
import { WalkerPlanner } from './walker-planner.js'

/** Agents that move from cell to cell, each on a cell of its own, and give way to each other. */
export class Walkers {
  private readonly graphs: WalkerGraphs
  /** Says where cells lie. */
  private readonly cellGraph: CellGraph
  private readonly occupancy: Occupancy
  private readonly planner: WalkerPlanner
  private readonly tick: Tick
  private readonly orders: Orders
  private readonly options: WalkersOptions
  private random: SeededRandom
  private readonly table = new AgentTable<Walker>('walker')
  private seconds = 0
  /** The share of the next tick that has passed. */
  private phase = 0

  constructor(
    /** The world that they move in. Its edits take effect at the next step. */
    readonly world: World,
    options: WalkersOptions = {},
  ) {
    checkWorld(world, 'Walkers')
    checkOptionNames(options, WALKERS_OPTIONS, 'Walkers')
    this.random = seededRandom(checkSeed(options.seed))
    this.graphs = new WalkerGraphs(world, readQuery(options, WALKERS_OPTIONS, 'Walkers'))
    this.options = copyOfRules({ ...options })
    this.cellGraph = this.graphs.plain
    this.occupancy = new Occupancy(this.graphs, (walker) => {
      this.tick.disturb(walker)
      this.planner.startOver(walker)
    })
    this.planner = new WalkerPlanner(this.graphs, this.occupancy)
    this.tick = new Tick(this.table, this.cellGraph, this.occupancy, this.planner, () => this.random())
    this.orders = new Orders(world, {
      positionOf: (id) => this.cellGraph.graph.positionOf(this.walkerOf(id).node),
      groundFor: (ids) => groundOf(this.graphs.sharedBy(ids.map((id) => this.walkerOf(id).cellGraph))),
      withinOf: (id) => this.walkerOf(id).settings.within,
      claimsAgainst: (ids) => claimsAgainst(ids, [...this.table.values()], this.cellGraph),
      checkObeys: (id) => void this.walkerOf(id),
      head: (id, goal) => this.head(id, goal),
    })
  }

  /**
   * Walkers that go on bit for bit like those that were saved. The world must be as it was then, but may be another object.
   * Throws if the data is damaged, of a later version, or for another map.
   */
  static restore(world: World, data: SavedAgents): Walkers {
    checkWorld(world, 'Walkers.restore')
    const archive = openArchive('wayfolk-walkers', world, data)
    const revision = archive.integer(undefined)
    const walkers = new Walkers(world, archive.value<WalkersOptions>(undefined))
    walkers.transfer(archive, revision)
    return walkers
  }

  /** All of their state as plain data that survives JSON, for `Walkers.restore`. The world is not part of it. */
  save(): SavedAgents {
    const archive = new Archive()
    archive.integer(REVISION)
    archive.value(this.options)
    this.transfer(archive, REVISION)
    return sealArchive('wayfolk-walkers', this.world, archive)
  }

  /** How many agents there are. */
  get count(): number {
    return this.table.count
  }

  /** In seconds since they were made. */
  get time(): number {
    return this.seconds
  }

  /** x and y of every walker's cell center, and z in voxels, in the order of `ids`. */
  get positions(): Float64Array {
    this.occupancy.takeEdits()
    return this.cellGraph.positionsOf(this.table.values())
  }

  /** Likewise, of each one's last move, in world units a second. Zero after a link between cells that do not touch. */
  get velocities(): Float64Array {
    return Float64Array.from([...this.table.values()].flatMap((walker) => Object.values(this.velocityOf(walker))))
  }

  /** Every walker's floor, as an index into `world.floors`, or 0 in a world of one. */
  get floors(): Int32Array {
    this.occupancy.takeEdits()
    return Int32Array.from(this.table.values(), ({ node }) => this.cellGraph.graph.levelOf(node))
  }

  /** Every walker's state, as an index into `AGENT_STATES`. */
  get states(): Uint8Array {
    return statesOf(this.table.values())
  }

  /** Every agent's id, in the order of `positions`. */
  get ids(): Int32Array {
    return this.table.ids
  }

  /** Returns the new walker's id, which is never given again. */
  add(options: WalkerOptions): number {
    const settings = readWalkerOptions(options, this.world.cellSize)
    this.occupancy.takeEdits()
    const point = locateOnFoot(this.world, options.position, 'The position')
    const goal = options.goal === undefined ? undefined : Goal.read(this.world, options.goal, settings.within)
    const cellGraph = this.graphs.graphFor(settings.costChanges)
    const node = this.occupancy.roomNear(point, { cellGraph, layers: settings.layers })
    if (node === undefined) throw noRoomAt(point)
    const directions =
      options.directions === undefined ? undefined : readDirections(cellGraph, node, options.directions)
    const walker = this.table.add((id) => new Walker(id, node, settings, cellGraph, this.random()))
    this.graphs.join(cellGraph)
    this.planner.setGoal(walker, goal)
    walker.order = goal
    walker.directions = directions
    this.occupancy.enter(walker, node)
    this.setOut(walker)
    return walker.id
  }

  /** Takes an agent out. Throws if there is none of that id. */
  remove(id: number): void {
    const walker = this.walkerOf(id)
    this.tick.disturb(walker)
    this.planner.forget(walker)
    this.graphs.leave(walker.cellGraph)
    this.orders.patrols.delete(id)
    this.occupancy.remove(walker)
    this.table.remove(id)
  }

  /** An agent as it is now. Throws if there is none of that id. */
  agent(id: number): AgentDetails {
    const walker = this.walkerOf(id)
    const { node, previous, state, strideFrom, strideTo, link } = walker
    const { graph } = this.cellGraph
    const velocity = this.velocityOf(walker)
    const stride = strideFrom < 0 ? { x: 1, y: 0 } : this.cellGraph.velocityOf(strideFrom, strideTo, 1)
    const remaining = walker.wayLeft()
    const view = {
      position: graph.positionOf(node),
      velocity,
      state,
      heading: atan2(stride.y, stride.x),
      remaining,
    }
    if (link === undefined) return view
    const [from, progress] = [graph.positionOf(previous), clamped(walker.credit + this.phase, 0, 1)]
    return { ...view, link: { id: link.id, kind: link.kind, from, to: graph.positionOf(node), progress } }
  }

  /** The centers of the cells that a walker means to take, from its own to its goal. Only its own, if it has no way. */
  planOf(id: number): Point[] {
    return this.walkerOf(id)
      .cellsAhead()
      .map((node) => this.cellGraph.graph.positionOf(node))
  }

  /**
   * Changes any options of `add`. One that is given as `undefined` goes back to its default. A bad value throws, and changes nothing.
   * If new `layers` put it in the way of another on its cell, it moves to the nearest vacant cell, or throws if there is none.
   */
  update(id: number, changes: Partial<WalkerOptions>): void {
    const walker = this.walkerOf(id)
    checkOptionNames(changes, WALKER_OPTIONS, 'A walker')
    const { position = this.cellGraph.graph.positionOf(walker.node) } = changes
    const settings = readWalkerOptions({ ...walker.settings.given, ...changes, position }, this.world.cellSize)
    const point = locateOnFoot(this.world, position, 'The position')
    const isOrdered = 'goal' in changes || 'directions' in changes
    const goal = isOrdered ? changes.goal : walker.order?.points
    if (goal !== undefined) Goal.read(this.world, goal, settings.within)
    const steps = changes.directions
    const cellGraph = this.graphs.graphFor(settings.costChanges)
    if (steps !== undefined) readDirections(cellGraph, walker.node, steps)
    const destination = changes.position === undefined ? undefined : point
    const before = walker.settings
    if (cellGraph !== walker.cellGraph || settings.layers !== walker.layers) {
      const node = this.occupancy.roomAs(walker, { cellGraph, layers: settings.layers }, destination)
      if (node === undefined) throw noRoomAt(point)
      walker.settings = settings
      this.resettle(walker, cellGraph, node)
    } else walker.settings = settings
    if (walker.isHeld) walker.credit = 0
    if (
      walker.isHeld !== (before.speed === 0) ||
      settings.layers !== before.layers ||
      settings.priority !== before.priority
    )
      this.tick.disturb(walker)
    if (destination !== undefined) this.setPosition(id, destination)
    if (isOrdered) this.setGoal(id, goal)
    else if (goal !== undefined) this.head(id, goal)
    if (steps !== undefined) {
      walker.directions = readDirections(cellGraph, walker.node, steps)
      this.setOut(walker)
    }
    this.planner.unreviewed.add(walker)
  }

  /**
   * Cheap enough to call in every frame, to chase something. It ends any directions. Without a goal, the walker stops.
   * Each new goal gets its own `'arrived'` event, even if the walker is there already.
   */
  setGoal(id: number, goal: AgentGoal | undefined): void {
    this.orders.setGoal(id, goal)
  }

  /** Sends each of a group to a slot of its own round a goal, and returns the slots in the order of `ids`. */
  sendGroup(ids: Iterable<number>, goal: Where, options: GroupOptions = {}): Point[] {
    this.occupancy.takeEdits()
    return this.orders.sendGroup(ids, goal, options)
  }

  /**
   * Sends an agent to the nearest spot that is `distance` world units from a threat, in a straight line. An agent that is
   * so far away already stops. Call it again if the threat moves.
   */
  flee(id: number, threat: Where, distance: number): void {
    this.occupancy.takeEdits()
    this.orders.flee(id, threat, distance)
  }

  /** Sends an agent round some stops, over and over, until it gets another goal. Each has its `'arrived'` event. */
  patrol(id: number, stops: readonly Where[]): void {
    this.orders.patrol(id, stops)
  }

  /** For a walker that takes other rules or layers, and a cell that has room for it then. */
  private resettle(walker: Walker, cellGraph: WalkerGraph, node: number): void {
    const { cellGraph: before, directions } = walker
    if (cellGraph !== before) {
      this.planner.forget(walker)
      this.graphs.leave(before)
      this.graphs.join(cellGraph)
      walker.cellGraph = cellGraph
      walker.directions = directions && new Trail(cellGraph, directions.onward)
      this.planner.setGoal(walker, walker.order)
    }
    this.occupancy.resettle(walker, node, before)
  }

  private head(id: number, goal: AgentGoal | undefined): void {
    const walker = this.walkerOf(id)
    const checked = goal === undefined ? undefined : Goal.read(this.world, goal, walker.settings.within)
    if (checked?.equals(walker.order)) return
    const hasOtherCells = this.planner.setGoal(walker, checked)
    walker.directions = undefined
    walker.order = checked
    // A chase within one cell must not keep resetting what it has learned about being held up.
    if (hasOtherCells || checked === undefined || walker.hasArrivedOnce) this.setOut(walker)
  }

  /** Puts a walker on a cell at once, or on the nearest vacant one. */
  setPosition(id: number, where: Where): void {
    const walker = this.walkerOf(id)
    this.occupancy.put(walker, locateOnFoot(this.world, where, 'The position'))
    this.tick.leaveLink(walker)
    if (!walker.endsAt(walker.node)) this.setOut(walker)
  }

  /** Moves all walkers on, and returns what has happened to them meanwhile. At the default speed, a second is one move. */
  step(seconds = 1): AgentEvent[] {
    checkStep(seconds)
    this.occupancy.takeEdits()
    const walkers = [...this.table.values()]
    const topSpeed = walkers.reduce((top, { topSpeed }) => Math.max(top, topSpeed), 0)
    this.seconds += seconds
    this.phase += seconds * topSpeed
    const ticks = Math.floor(this.phase + ROUNDING)
    this.phase -= ticks
    if (!this.graphs.plain.backlog.isEmpty) this.tick.untangler.takeEdits()
    this.planner.beginStep(seconds, walkers)
    this.plan()
    for (let tick = 0; tick < ticks; tick++) {
      if (tick > 0) this.plan()
      this.tick.run(walkers, topSpeed)
    }
    const events = this.table.takeEvents()
    this.orders.takeEvents(events)
    return events
  }

  private transfer(archive: Archive, revision: number): void {
    const { table, graphs, occupancy, planner, tick } = this
    this.seconds = archive.number(this.seconds)
    this.phase = archive.number(this.phase)
    this.random = transferRandom(archive, this.random)
    transferRoster(archive, table, graphs)
    this.orders.transfer(archive)
    if (archive.isReading) for (const walker of table.values()) occupancy.enter(walker, walker.node)
    if (revision === REVISION) transferRun(archive, { table, graphs, occupancy, planner, tick })
    else setOutAnew({ table, graphs, occupancy, planner, tick })
  }

  private velocityOf({ state, node, previous, speed }: Walker): Point {
    return this.cellGraph.velocityOf(state === 'arrived' ? node : previous, node, speed)
  }

  private plan(): void {
    this.planner.work()
    for (const walker of this.planner.unreviewed) this.tick.review(walker)
    this.planner.unreviewed.clear()
  }

  private setOut(walker: Walker): void {
    this.tick.restart(walker)
    this.tick.disturb(walker)
    walker.hasArrivedOnce = false
    if (walker.goal === undefined && walker.directions === undefined) walker.state = 'idle'
    else if (walker.state === 'idle' || (walker.state === 'arrived' && !walker.endsAt(walker.node)))
      walker.state = 'moving'
    this.planner.unreviewed.add(walker)
  }

  private walkerOf(id: number): Walker {
    const walker = this.table.get(id)
    this.occupancy.takeEdits()
    return walker
  }
}

function noRoomAt(point: Point): WayfolkError {
  const message = `No cell is vacant for a walker at ${formatPoint(point)}. Each of them needs an open cell of its own.`
  return new WayfolkError('too-large', message)
}
