import { checkOptionNames } from '../../base/check.js'
import { WayfolkError } from '../../base/errors.js'
import { checkSeed, type Random, seededRandom } from '../../base/random.js'
import { formatPoint, type Point, type Where } from '../../geometry/point.js'
import { readQuery } from '../../route/options.js'
import { locateGoals } from '../../route/queries/node-query-of.js'
import { checkWorld, type World } from '../../world/world.js'
import type { AgentEvent, AgentGoal, AgentView } from '../agent-state.js'
import { AgentTable } from '../agent-table.js'
import { checkStep } from '../check-calls.js'
import { CellGraph } from './cell-graph.js'
import { Destinations } from './destination.js'
import { Occupancy } from './occupancy.js'
import { readDirections } from './read-directions.js'
import { Tick } from './tick.js'
import { ROUNDING, Walker } from './walker.js'
import { readWalkerOptions, WALKERS_OPTIONS, type WalkerOptions, type WalkersOptions } from './walker-options.js'

/** Agents that move from cell to cell, each on a cell of its own, and give way to each other. */
export class Walkers {
  private readonly cellGraph: CellGraph
  private readonly occupancy: Occupancy
  private readonly destinations: Destinations
  private readonly tick: Tick
  private readonly random: Random
  private readonly table = new AgentTable<Walker>('walker')
  /** Those whose state the next step must work out. */
  private readonly unreviewed = new Set<Walker>()
  /** Those in a wall, for want of any vacant cell. */
  private buried: Walker[] = []
  private seconds = 0
  /** The share of the next beat that has passed. */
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
    this.occupancy = new Occupancy(this.cellGraph)
    this.destinations = new Destinations(this.cellGraph)
    this.tick = new Tick(this.table, this.cellGraph, this.occupancy, this.random)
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
    this.takeEdits()
    const axes = this.world.state.floors.some(({ grid }) => grid.layers > 0) ? 3 : 2
    const positions = new Float64Array(axes * this.count)
    let at = 0
    for (const { node } of this.table.values()) {
      const { x, y, z = 0 } = this.cellGraph.nodeQuery.positionOf(node)
      positions[at++] = x
      positions[at++] = y
      if (axes === 3) positions[at++] = z
    }
    return positions
  }

  /** Every agent's id, in the order of `positions`. */
  get ids(): Int32Array {
    return this.table.ids
  }

  /** Returns the new walker's id, which is never given again. */
  add(options: WalkerOptions): number {
    const { speed, within, wander } = readWalkerOptions(options, this.world.cellSize)
    this.takeEdits()
    const point = this.world.state.locate(options.position, 'The position')
    const ends = options.goal === undefined ? undefined : locateGoals(this.cellGraph.nodeQuery, options.goal)
    const node = this.roomNear(point)
    const directions =
      options.directions === undefined ? undefined : readDirections(this.cellGraph, node, options.directions)
    const walker = this.table.add((id) => new Walker(id, node, speed, within, wander, this.random()))
    walker.goal = ends && this.destinations.take(ends, within)
    walker.directions = directions
    this.occupancy.enter(walker, node)
    this.setOut(walker)
    return walker.id
  }

  /** Takes an agent out. Throws if there is none of that id. */
  remove(id: number): void {
    const walker = this.walkerOf(id)
    this.destinations.release(walker.goal)
    this.occupancy.leave(walker)
    this.unreviewed.delete(walker)
    this.table.remove(id)
    this.digOut(this.buried.filter((other) => other !== walker))
  }

  /** An agent as it is now. Throws if there is none of that id. */
  agent(id: number): AgentView {
    const { node, previous, speed, state } = this.walkerOf(id)
    const { nodeQuery } = this.cellGraph
    const position = nodeQuery.positionOf(node)
    const from = state !== 'arrived' && this.cellGraph.touch(previous, node) ? nodeQuery.positionOf(previous) : position
    const velocity: Point = { x: (position.x - from.x) * speed, y: (position.y - from.y) * speed }
    if (position.z !== undefined) velocity.z = (position.z - (from.z ?? 0)) * speed
    return { position, velocity, state }
  }

  /** Cheap enough to call in every frame, to chase something. It ends any directions. Without a goal, the walker stops. */
  setGoal(id: number, goal: AgentGoal | undefined): void {
    const walker = this.walkerOf(id)
    const before = walker.goal
    walker.goal =
      goal === undefined
        ? undefined
        : this.destinations.take(locateGoals(this.cellGraph.nodeQuery, goal), walker.within)
    this.destinations.release(before)
    if (walker.goal === before && walker.directions === undefined) return
    walker.directions = undefined
    if (walker.state === 'arrived' && walker.endsAt(walker.node)) this.unreviewed.add(walker)
    else this.setOut(walker)
  }

  /** Puts a walker on a cell at once, or on the nearest vacant one. */
  setPosition(id: number, where: Where): void {
    const walker = this.walkerOf(id)
    const point = this.world.state.locate(where, 'The position')
    this.occupancy.leave(walker)
    this.place(walker, this.occupancy.roomNear(point) ?? walker.node)
    if (!walker.endsAt(walker.node)) this.setOut(walker)
  }

  /** Moves all walkers on, and returns what has happened to them meanwhile. At the default speed, a second is one move. */
  step(seconds = 1): AgentEvent[] {
    checkStep(seconds)
    this.takeEdits()
    for (const walker of this.unreviewed) this.tick.review(walker)
    this.unreviewed.clear()
    const walkers = [...this.table.values()]
    const topSpeed = walkers.reduce((top, { speed }) => Math.max(top, speed), 0)
    this.seconds += seconds
    this.phase += seconds * topSpeed
    const tick = Math.floor(this.phase + ROUNDING)
    this.phase -= tick
    for (let beat = 0; beat < tick; beat++) this.tick.run(walkers, topSpeed)
    return this.table.takeEvents()
  }

  private setOut(walker: Walker): void {
    this.tick.restart(walker)
    walker.hasArrivedOnce = false
    if (walker.goal === undefined && walker.directions === undefined) walker.state = 'idle'
    else if (walker.state !== 'waiting') walker.state = 'moving'
    this.unreviewed.add(walker)
  }

  private roomNear(point: Point): number {
    const node = this.occupancy.roomNear(point)
    if (node !== undefined) return node
    const message = `No cell is vacant for a walker at ${formatPoint(point)}. Each of them needs an open cell of its own.`
    throw new WayfolkError('too-large', message)
  }

  private place(walker: Walker, node: number): void {
    this.occupancy.enter(walker, node)
    walker.previous = node
    walker.directions?.visit(node)
    this.unreviewed.add(walker)
  }

  private takeEdits(): void {
    if (!this.cellGraph.isStale) return
    this.destinations.takeEdits(this.cellGraph.refresh())
    this.occupancy.takeEdits()
    for (const walker of this.table.values()) {
      walker.detour = undefined
      walker.directions?.takeEdits()
      this.unreviewed.add(walker)
    }
    this.digOut([...this.table.values()])
  }

  /** Moves those of some walkers that stand in a wall to the nearest vacant cell. */
  private digOut(walkers: readonly Walker[]): void {
    const { nodeQuery } = this.cellGraph
    this.buried = []
    for (const walker of walkers.filter(({ node }) => !nodeQuery.fits(node))) {
      const node = this.buried.length > 0 ? undefined : this.occupancy.roomNear(nodeQuery.positionOf(walker.node))
      if (node === undefined) {
        this.buried.push(walker)
        continue
      }
      this.occupancy.leave(walker)
      this.place(walker, node)
    }
  }

  private walkerOf(id: number): Walker {
    const walker = this.table.get(id)
    this.takeEdits()
    return walker
  }
}
