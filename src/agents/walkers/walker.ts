import type { Archive } from '../../base/archive.js'
import type { Link } from '../../world/links.js'
import type { AgentState } from '../agent-state.js'
import { HIGHEST_SPEED, ROUNDING } from '../check-calls.js'
import type { Goal } from '../goal.js'
import type { Destination } from './destination.js'
import type { DistanceTable } from './distance-table.js'
import type { Legs } from './legs.js'
import { Stall } from './stall.js'
import type { Trail } from './trail.js'
import type { WalkerGraph } from './walker-graph.js'
import type { WalkerSettings } from './walker-options.js'

/** Of a walker whose move in this tick is not chosen yet. */
export const UNDECIDED = -1

/** The link itself may be gone from the world. */
type TakenLink = Pick<Link, 'id' | 'kind'>

function transferLink(archive: Archive, link?: TakenLink): TakenLink {
  return { id: archive.number(link?.id), kind: archive.text(link?.kind) as string }
}

export class Walker {
  state: AgentState = 'idle'
  /** Its goal as it was given, and as cells. */
  order: Goal | undefined = undefined
  goal: Destination<Walker> | undefined = undefined
  /** The costs to its goal, or to the end of its present leg. `undefined` while it knows no way. */
  table: DistanceTable | undefined = undefined
  /** Its own route, unless it shares a table of the whole way. */
  legs: Legs | undefined = undefined
  /** Fixed directions, in place of a goal. */
  directions: Trail | undefined = undefined
  /** A ramble, or a way round others, after which it makes for its goal again. */
  detour: Trail | undefined = undefined
  /** The costs that it goes by in this tick. Without any, every cell suits it. */
  aim: DistanceTable | undefined = undefined
  hasArrivedOnce = false
  /** Whether it stood on its goal when it was last reviewed. */
  wasThere = false

  /** Where it stood before its last move, or where it stands if it has let a move pass since. */
  previous: number
  /** The ends of its last move to a cell that touches, which give its heading. */
  strideFrom = -1
  strideTo = -1
  /** The link that its last move took, until its next. */
  link: TakenLink | undefined = undefined
  /** Another on its cell, whose layers are apart. `Occupancy` keeps it. */
  cellmate: Walker | undefined = undefined
  next = UNDECIDED
  moves = 0
  /** In moves. It may move when it has saved up one. */
  credit = 0
  /** The tick in which it set out. The earliest goes first. */
  setOutAt = 0
  /** For how many of its moves in a row others have kept it standing. */
  heldFor = 0
  /** The cell that it left last, and how often it has turned straight back. */
  cameFrom = -1
  reversals = 0
  readonly stall = new Stall()

  /** For wandering: the least cost to its goal so far, the moves that it may spend, and the next ramble's length. */
  leastCost = Infinity
  leisure = 0
  rambleLength = 0

  constructor(
    readonly id: number,
    public node: number,
    public settings: WalkerSettings,
    public cellGraph: WalkerGraph,
    /** Settles the order of those that set out together. */
    readonly lot: number,
  ) {
    this.previous = node
  }

  /** In cells a second, on its present ground or link. */
  get speed(): number {
    return Math.min(HIGHEST_SPEED, this.settings.speed * this.cellGraph.paceAt(this.node, this.link))
  }

  /** The same on the ground that suits it best. */
  get topSpeed(): number {
    return Math.min(HIGHEST_SPEED, this.settings.speed * this.cellGraph.topPace)
  }

  get isHeld(): boolean {
    return this.settings.speed === 0
  }

  get layers(): number {
    return this.settings.layers
  }

  get wander(): number {
    return this.settings.wander
  }

  get isReady(): boolean {
    return this.credit >= 1 - ROUNDING
  }

  get trail(): Trail | undefined {
    return this.directions ?? this.detour
  }

  /** Whether it would have arrived on a cell. */
  endsAt(node: number): boolean {
    const { goal, directions } = this
    return goal?.cells.has(node) ?? (directions?.isDone === true && directions.lastCell === node)
  }

  /** From its own to its goal, or only its own if it knows no way. */
  cellsAhead(): number[] {
    const { table } = this
    const cells = [this.node, ...(this.trail?.cellsLeft ?? [])]
    let cell = cells[cells.length - 1]
    if (!this.goesOnFrom(cell) || !(table !== undefined && table.lengthFrom(cell) < Infinity)) return cells
    for (cell = table.parentOf(cell); cell >= 0; cell = table.parentOf(cell)) cells.push(cell)
    return [...cells, ...(this.legs?.beyond ?? [])]
  }

  /** The length of that way, or `Infinity`. */
  wayLeft(): number {
    const cells = [this.node, ...(this.trail?.cellsLeft ?? [])]
    const last = cells[cells.length - 1]
    const onward = this.goesOnFrom(last)
      ? (this.table?.lengthFrom(last) ?? Infinity) + (this.legs?.lengthBeyond ?? 0)
      : 0
    return this.cellGraph.lengthAlong(cells) + onward
  }

  private goesOnFrom(cell: number): boolean {
    return this.goal !== undefined && !this.endsAt(cell)
  }

  costAt(node: number): number {
    return this.aim?.costAt(node) ?? 0
  }

  /** How it has moved of late, and how it has fared among the others. */
  transferGait(archive: Archive): void {
    this.wasThere = archive.flag(this.wasThere)
    this.previous = archive.integer(this.previous)
    this.strideFrom = archive.integer(this.strideFrom)
    this.strideTo = archive.integer(this.strideTo)
    this.link = archive.optional(this.link, transferLink)
    this.moves = archive.number(this.moves)
    this.credit = archive.number(this.credit)
    this.setOutAt = archive.number(this.setOutAt)
    this.heldFor = archive.integer(this.heldFor)
    this.cameFrom = archive.integer(this.cameFrom)
    this.reversals = archive.integer(this.reversals)
    this.stall.transfer(archive)
    this.leastCost = archive.number(this.leastCost)
    this.leisure = archive.number(this.leisure)
    this.rambleLength = archive.integer(this.rambleLength)
  }
}

/** In moves. A walker that others hold up for this long is waiting, and looks for a way round them. */
export const PATIENCE = 4
