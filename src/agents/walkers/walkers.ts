import { checkOptionNames } from '../../base/check.js'
import { WayfolkError } from '../../base/errors.js'
import { checkSeed, type Random, seededRandom } from '../../base/random.js'
import { formatPoint, type Where } from '../../geometry/point.js'
import { readQuery } from '../../route/options.js'
import { checkWorld, type World } from '../../world/world.js'
import type { AgentEvent, AgentGoal, AgentView } from '../agent-state.js'
import { AgentTable } from '../agent-table.js'
import { CellGraph } from '../cell-graph.js'
import { checkStep, ROUNDING } from '../check-calls.js'
import { Goal } from '../goal.js'
import { Occupancy } from './occupancy.js'
import { readDirections } from './read-directions.js'
import { Tick } from './tick.js'
import { Walker } from './walker.js'
import { readWalkerOptions, WALKERS_OPTIONS, type WalkerOptions, type WalkersOptions } from './walker-options.js'
import { WalkerPlanner } from './walker-planner.js'

/** Agents that move from cell to cell, each on a cell of its own, and give way to each other. */
export class Walkers {
  private readonly cellGraph: CellGraph
  private readonly occupancy: Occupancy
  private readonly planner: WalkerPlanner
  private readonly tick: Tick
  private readonly random: Random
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
    this.cellGraph = new CellGraph(world, readQuery(options, WALKERS_OPTIONS, 'Walkers'))
    this.occupancy = new Occupancy(this.cellGraph, (walker) => this.planner.startOver(walker))
    this.planner = new WalkerPlanner(this.cellGraph, this.occupancy)
    this.tick = new Tick(this.table, this.cellGraph, this.occupancy, this.planner, this.random)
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

  /** Every agent's id, in the order of `positions`. */
  get ids(): Int32Array {
    return this.table.ids
  }

  /** Returns the new walker's id, which is never given again. */
  add(options: WalkerOptions): number {
    const { speed, within, wander } = readWalkerOptions(options, this.world.cellSize)
    this.occupancy.takeEdits()
    const point = this.world.state.locate(options.position, 'The position')
    const goal = options.goal === undefined ? undefined : Goal.read(this.world.state, options.goal, within)
    const node = this.occupancy.roomNear(point)
    if (node === undefined) {
      const message = `No cell is vacant for a walker at ${formatPoint(point)}. Each of them needs an open cell of its own.`
      throw new WayfolkError('too-large', message)
    }
    const directions =
      options.directions === undefined ? undefined : readDirections(this.cellGraph, node, options.directions)
    const walker = this.table.add((id) => new Walker(id, node, speed, within, wander, this.random()))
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
    this.planner.setGoal(walker, undefined)
    this.planner.unreviewed.delete(walker)
    this.occupancy.remove(walker)
    this.table.remove(id)
  }

  /** An agent as it is now. Throws if there is none of that id. */
  agent(id: number): AgentView {
    const { node, previous, speed, state } = this.walkerOf(id)
    const velocity = this.cellGraph.velocityOf(state === 'arrived' ? node : previous, node, speed)
    return { position: this.cellGraph.graph.positionOf(node), velocity, state }
  }

  /**
   * Cheap enough to call in every frame, to chase something. It ends any directions. Without a goal, the walker stops.
   * Each new goal gets its own `'arrived'` event, even if the walker is there already.
   */
  setGoal(id: number, goal: AgentGoal | undefined): void {
    const walker = this.walkerOf(id)
    const checked = goal === undefined ? undefined : Goal.read(this.world.state, goal, walker.within)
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
    this.occupancy.put(walker, this.world.state.locate(where, 'The position'))
    if (!walker.endsAt(walker.node)) this.setOut(walker)
  }

  /** Moves all walkers on, and returns what has happened to them meanwhile. At the default speed, a second is one move. */
  step(seconds = 1): AgentEvent[] {
    checkStep(seconds)
    this.occupancy.takeEdits()
    const walkers = [...this.table.values()]
    const topSpeed = walkers.reduce((top, { speed }) => Math.max(top, speed), 0)
    this.seconds += seconds
    this.phase += seconds * topSpeed
    const ticks = Math.floor(this.phase + ROUNDING)
    this.phase -= ticks
    this.planner.takeEdits(walkers)
    this.planner.grant(seconds, walkers)
    this.plan()
    for (let tick = 0; tick < ticks; tick++) {
      if (tick > 0) this.plan()
      this.tick.run(walkers, topSpeed)
    }
    return this.table.takeEvents()
  }

  private plan(): void {
    this.planner.work()
    for (const walker of this.planner.unreviewed) this.tick.review(walker)
    this.planner.unreviewed.clear()
  }

  private setOut(walker: Walker): void {
    this.tick.restart(walker)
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
