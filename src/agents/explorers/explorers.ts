import { checkChoice, checkOptionNames } from '../../base/check.js'
import { WayfolkError } from '../../base/errors.js'
import { formatPoint, type Point, type Where } from '../../geometry/point.js'
import { refuseGravity } from '../../gravity/with-gravity.js'
import { touchedSince } from '../../nav/bookmark.js'
import { readQuery } from '../../route/options.js'
import { checkWorld, type World } from '../../world/world.js'
import type { AgentEvent, AgentGoal, AgentView } from '../agent-state.js'
import { AgentTable } from '../agent-table.js'
import { CellGraph } from '../cell-graph.js'
import { checkStep, ROUNDING } from '../check-calls.js'
import { Goal } from '../goal.js'
import { CellLayout } from './cell-layout.js'
import { Explorer } from './explorer.js'
import { type ExplorerOptions, type ExplorersOptions, readExplorerOptions } from './explorer-options.js'
import { KnownGoal } from './known-goal.js'
import { OccupancyGrid } from './occupancy-grid.js'

/** What an explorer believes of one floor. */
export interface KnownMap {
  /** The floor's width, in cells. */
  columns: number
  /** The floor's height, in cells. */
  rows: number
  /** Row by row: 0 is unknown, 1 open and 2 blocked. */
  cells: Uint8Array
}

const OPTION_NAMES: ReadonlySet<string> = new Set<keyof ExplorersOptions>(['movement'])
/** Past this many edited cells, sensing anew takes less time than finding out who needs to. */
const MOST_TOUCHED = 256

/** Agents that start with an empty map, and fill it in through a sensor on their way to a goal. */
export class Explorers {
  private readonly cellGraph: CellGraph
  private readonly layout: CellLayout
  private readonly table = new AgentTable<Explorer>('explorer')
  private readonly teams = new Map<string, OccupancyGrid>()
  private readonly tally = { expanded: 0 }
  private seconds = 0

  constructor(
    /** The world that they move in. Its edits take effect at the next step. */
    readonly world: World,
    options: ExplorersOptions = {},
  ) {
    if (checkWorld(world, 'Explorers').kind === 'voxel')
      throw new WayfolkError('unsupported', 'Explorers need a flat world, not one of voxels. Use Walkers there.')
    refuseGravity(world, 'An explorer')
    checkOptionNames(options, OPTION_NAMES, 'Explorers')
    const movement = checkChoice(options.movement ?? 'diagonal', ['orthogonal', 'diagonal'], 'movement')
    this.cellGraph = new CellGraph(world, readQuery({ movement }, OPTION_NAMES, 'Explorers'))
    this.layout = new CellLayout(this.cellGraph.graph, this.cellGraph.unit, movement === 'diagonal')
  }

  /** How many agents there are. */
  get count(): number {
    return this.table.count
  }

  /** In seconds since they were made. */
  get time(): number {
    return this.seconds
  }

  /** The nodes that all their searches have expanded so far. */
  get expanded(): number {
    return this.tally.expanded
  }

  /** x and y of every explorer's cell center, or of its spot in a narrow door, in the order of `ids`. */
  get positions(): Float64Array {
    this.takeEdits()
    const positions = this.cellGraph.positionsOf(this.table.values())
    for (const [at, { crossing }] of [...this.table.values()].entries())
      if (crossing !== undefined) positions.set([crossing.spots[0].x, crossing.spots[0].y], 2 * at)
    return positions
  }

  /** Every agent's id, in the order of `positions`. */
  get ids(): Int32Array {
    return this.table.ids
  }

  /** Returns the new explorer's id, which is never given again. */
  add(options: ExplorerOptions): number {
    const { sensor, speed, within, team } = readExplorerOptions(options, this.world.cellSize)
    this.takeEdits()
    const node = this.startAt(options.position)
    const goals = options.goal === undefined ? undefined : Goal.read(this.world, options.goal, within)
    const occupancyGrid =
      (team === undefined ? undefined : this.teams.get(team)) ??
      new OccupancyGrid(this.layout, this.cellGraph.graph.links)
    if (team !== undefined) this.teams.set(team, occupancyGrid)
    const explorer = this.table.add((id) => new Explorer(id, node, occupancyGrid, sensor, speed, within, this.tally))
    explorer.aim(goals && new KnownGoal(occupancyGrid, goals, explorer.sensor))
    explorer.faceGoal()
    explorer.sense()
    return explorer.id
  }

  /** Its team keeps what it saw. */
  remove(id: number): void {
    this.setGoal(id, undefined)
    this.table.remove(id)
  }

  /** An agent as it is now. Throws if there is none of that id. */
  agent(id: number): AgentView {
    const { node, next = node, speed, state, crossing } = this.explorerOf(id)
    const { cellGraph } = this
    if (crossing !== undefined) {
      const [here, ahead] = crossing.spots
      const pace = state === 'moving' ? speed : 0
      return { position: { ...here }, velocity: { x: (ahead.x - here.x) * pace, y: (ahead.y - here.y) * pace }, state }
    }
    return { position: cellGraph.graph.positionOf(node), velocity: cellGraph.velocityOf(node, next, speed), state }
  }

  /** It keeps its map. Without a goal, it stops. */
  setGoal(id: number, goal: AgentGoal | undefined): void {
    const explorer = this.explorerOf(id)
    const goals = goal === undefined ? undefined : Goal.read(this.world, goal, explorer.within)
    explorer.aim(goals && new KnownGoal(explorer.occupancyGrid, goals, explorer.sensor))
  }

  /** Puts an explorer on a cell at once, or on the nearest open one. It keeps its map. */
  setPosition(id: number, where: Where): void {
    this.explorerOf(id).setDown(this.startAt(where))
  }

  /** A copy of an explorer's map of one floor, by default the one that it is on. */
  knownTo(id: number, floor?: string): KnownMap {
    const { occupancyGrid, node } = this.explorerOf(id)
    const { graph } = this.cellGraph
    const { state } = graph
    const level = floor === undefined ? graph.levelOf(node) : state.floors.indexOf(state.floorOf({ floor }))
    const { grid } = state.floors[level]
    const { columns, rows } = grid
    const cells = new Uint8Array(columns * rows)
    for (let row = 0; row < rows; row++) {
      const first = graph.firstNodes[level] + grid.indexOf(0, row)
      for (let column = 0; column < columns; column++)
        if (occupancyGrid.isKnown(first + column))
          cells[row * columns + column] = occupancyGrid.isOpen(first + column) ? 1 : 2
    }
    return { columns, rows, cells }
  }

  /** The cells' centers and narrow doors' bends by which it meant to go at the last step, up to the goal. Empty without a way. */
  planOf(id: number): Point[] {
    const { state, node, replanner, crossing, occupancyGrid } = this.explorerOf(id)
    const route = state === 'arrived' ? [node] : (replanner?.route ?? []).toReversed()
    return route.flatMap((to, at) => {
      const way = at === 0 ? crossing?.spots : occupancyGrid.doorwayBetween(route[at - 1], to)?.doorway?.points.slice(1)
      return way?.map((point) => ({ ...point })) ?? this.cellGraph.graph.positionOf(to)
    })
  }

  /** Moves all on, and returns what has happened to them meanwhile. At the default speed, a second is one move. */
  step(seconds = 1): AgentEvent[] {
    checkStep(seconds)
    this.takeEdits()
    this.seconds += seconds
    const all = [...this.table.values()]
    for (const explorer of all) explorer.progress += seconds * explorer.speed
    // They take turns, so that a team's discoveries reach all its members on their way.
    for (let due = all; due.length > 0; ) {
      due = due.filter(({ progress }) => progress >= 1 - ROUNDING)
      for (const explorer of due) {
        explorer.progress--
        explorer.move(this.table)
      }
      if (due.every(({ state }) => state !== 'moving')) for (const explorer of due) explorer.progress = 0
    }
    for (const explorer of all) explorer.review(this.table)
    return this.table.takeEvents()
  }

  private startAt(where: Where): number {
    const point = this.world.state.locate(where, 'The position')
    const [node] = this.cellGraph.openNodesNear(point)
    if (node !== undefined) return node
    throw new WayfolkError('invalid-argument', `No cell is open for an explorer at ${formatPoint(point)}.`)
  }

  private takeEdits(): void {
    const bookmark = this.cellGraph.catchUp()
    if (bookmark === undefined) return
    const { graph } = this.cellGraph
    if (graph.links !== bookmark.links) {
      const own = Array.from(this.table.values(), ({ occupancyGrid }) => occupancyGrid)
      for (const occupancyGrid of new Set([...this.teams.values(), ...own])) occupancyGrid.setLinks(graph.links)
    }
    const touched = touchedSince(graph, bookmark, MOST_TOUCHED)
    for (const explorer of this.table.values()) {
      const refuge = explorer.crossing?.refugeAmong(graph.links)
      if (refuge !== undefined) explorer.setDown(refuge)
      const [open] = graph.fits(explorer.node) ? [] : this.cellGraph.openNodesNear(graph.positionOf(explorer.node))
      if (open !== undefined) explorer.setDown(open)
      else if (touched === undefined || explorer.maySense(touched)) explorer.sense()
    }
  }

  private explorerOf(id: number): Explorer {
    const explorer = this.table.get(id)
    this.takeEdits()
    return explorer
  }
}
