import { checkChoice, checkOptionNames } from '../../base/check.js'
import { WayfolkError } from '../../base/errors.js'
import { formatPoint, type Point, type Where } from '../../geometry/point.js'
import { readQuery } from '../../route/options.js'
import type { NodeQuery } from '../../route/queries/nav-query.js'
import { nodeQueryOf } from '../../route/queries/node-query-of.js'
import { checkWorld, type World } from '../../world/world.js'
import type { AgentEvent, AgentGoal, AgentView } from '../agent-state.js'
import { AgentTable } from '../agent-table.js'
import { checkStep } from '../check-calls.js'
import { Goal } from '../goal.js'
import { CellLayout } from './cell-layout.js'
import { Explorer } from './explorer.js'
import { type ExplorerOptions, type ExplorersOptions, readExplorerOptions } from './explorer-options.js'
import { KnownGoal } from './known-goal.js'
import { type KnownLink, OccupancyGrid } from './occupancy-grid.js'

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
/** In moves. It lets sixty steps of 1/60 s add up to one. */
const ROUNDING = 1e-9

/** Agents that start with an empty map, and fill it in through a sensor on their way to a goal. */
export class Explorers {
  private readonly outline: CellLayout
  private readonly table = new AgentTable<Explorer>('explorer')
  private readonly teams = new Map<string, OccupancyGrid>()
  private readonly tally = { expanded: 0 }
  private jumps: KnownLink[] = []
  private version = -1
  private seconds = 0

  constructor(
    /** The world that they move in. Its edits take effect at the next step. */
    readonly world: World,
    options: ExplorersOptions = {},
  ) {
    if (checkWorld(world, 'Explorers').kind === 'voxel')
      throw new WayfolkError('unsupported', 'Explorers need a flat world, not one of voxels. Use Walkers there.')
    checkOptionNames(options, OPTION_NAMES, 'Explorers')
    const movement = checkChoice(options.movement ?? 'diagonal', ['orthogonal', 'diagonal'], 'movement')
    this.outline = new CellLayout(world.state, movement === 'diagonal')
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

  /** x and y of every explorer's cell center, in the order of `ids`. */
  get positions(): Float64Array {
    this.takeEdits()
    const points = Array.from(this.table.values(), ({ node }) => this.outline.positionOf(node))
    return Float64Array.from(points.flatMap(({ x, y }) => [x, y]))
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
    const goals = options.goal === undefined ? undefined : Goal.read(this.world.state, options.goal, within)
    const occupancyGrid =
      (team === undefined ? undefined : this.teams.get(team)) ?? new OccupancyGrid(this.outline, this.jumps)
    if (team !== undefined) this.teams.set(team, occupancyGrid)
    const explorer = this.table.add((id) => new Explorer(id, node, occupancyGrid, sensor, speed, within, this.tally))
    explorer.aim(goals && new KnownGoal(occupancyGrid, goals))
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
    const { node, next = node, speed, state } = this.explorerOf(id)
    const [position, ahead] = [node, next].map((cell) => this.outline.positionOf(cell))
    const pace = this.outline.touch(node, next) ? speed : 0
    return { position, velocity: { x: (ahead.x - position.x) * pace, y: (ahead.y - position.y) * pace }, state }
  }

  /** It keeps its map. Without a goal, it stops. */
  setGoal(id: number, goal: AgentGoal | undefined): void {
    const explorer = this.explorerOf(id)
    const goals = goal === undefined ? undefined : Goal.read(this.world.state, goal, explorer.within)
    explorer.aim(goals && new KnownGoal(explorer.occupancyGrid, goals))
  }

  /** Puts an explorer on a cell at once, or on the nearest open one. It keeps its map. */
  setPosition(id: number, where: Where): void {
    this.explorerOf(id).setDown(this.startAt(where))
  }

  /** A copy of an explorer's map of one floor, by default the one that it is on. */
  knownTo(id: number, floor?: string): KnownMap {
    const { occupancyGrid, node } = this.explorerOf(id)
    const level = floor === undefined ? this.outline.levelOf(node) : this.outline.levelAt({ floor })
    const { grid } = level.floor
    const { columns, rows } = grid
    const cells = new Uint8Array(columns * rows)
    for (let row = 0; row < rows; row++) {
      const first = level.first + grid.indexOf(0, row)
      for (let column = 0; column < columns; column++)
        if (occupancyGrid.isKnown(first + column))
          cells[row * columns + column] = occupancyGrid.isOpen(first + column) ? 1 : 2
    }
    return { columns, rows, cells }
  }

  /** The centers of the cells by which it meant to go at the last step, from its own to the goal. Empty without a way. */
  planOf(id: number): Point[] {
    const { state, node, replanner } = this.explorerOf(id)
    const route = state === 'arrived' ? [node] : (replanner?.route ?? [])
    return route.map((node) => this.outline.positionOf(node)).reverse()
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
    const node = this.openNodeNear(point)
    if (node !== undefined) return node
    throw new WayfolkError('invalid-argument', `No cell is open for an explorer at ${formatPoint(point)}.`)
  }

  private openNodeNear(point: Point): number | undefined {
    const nodeQuery: NodeQuery = nodeQueryOf(
      this.world,
      readQuery({ movement: 'orthogonal' }, OPTION_NAMES, 'Explorers'),
    )
    const { node } = nodeQuery.locate(point, 'The position')
    const open = node >= 0 && nodeQuery.fits(node) ? node : nodeQuery.nearest(point, Infinity).nodes.at(0)
    return open === undefined ? undefined : this.outline.nodeAt(nodeQuery.positionOf(open))
  }

  private takeEdits(): void {
    const { outline } = this
    const { version, links } = this.world.state
    if (version === this.version) return
    this.version = version
    const jumps = [...links.byId.values()].flatMap(({ open, oneWay, cost, ...link }): KnownLink[] => {
      if (!open || cost === Infinity) return []
      const [from, to] = [outline.nodeAt(link.from), outline.nodeAt(link.to)]
      return [{ from, to, cost }, ...(oneWay ? [] : [{ from: to, to: from, cost }])]
    })
    if (JSON.stringify(jumps) !== JSON.stringify(this.jumps)) {
      this.jumps = jumps
      const charts = new Set([
        ...this.teams.values(),
        ...Array.from(this.table.values(), ({ occupancyGrid }) => occupancyGrid),
      ])
      for (const occupancyGrid of charts) occupancyGrid.setJumps(jumps)
    }
    for (const explorer of this.table.values()) {
      const node = this.openNodeNear(outline.positionOf(explorer.node)) ?? explorer.node
      if (node === explorer.node) explorer.sense()
      else explorer.setDown(node)
    }
  }

  private explorerOf(id: number): Explorer {
    const explorer = this.table.get(id)
    this.takeEdits()
    return explorer
  }
}
