import { Steps } from '../../nav/search-graph.js'
import type { CellLayout, ExplorerMove, FloorPlan } from './cell-layout.js'

/** One direction of a link. Its cost is in world units. */
export interface KnownLink {
  readonly from: number
  readonly to: number
  readonly cost: number
}

export interface ChartReader {
  /** The belief about a cell has changed. If it `mayBeBetter`, a cheaper route may have opened. */
  notice(node: number, mayBeBetter: boolean): void
  /** The links or the estimate have changed, so that nothing of an earlier search holds. */
  startOver(): void
}

const UNKNOWN = 0
/** Of ground that has not been seen or felt. */
const ASSUMED_COST = 1
/** The price of a cell of plain ground. Prices are whole numbers, so that equal routes tie exactly. */
const CELL_PRICE = 4096
/** Every step must cost something, and the sum of a million must still be exact. */
const COST_RANGE = { least: 1 / CELL_PRICE, most: 2 ** 20 }
/** In straight steps: the most that a diagonal's estimate can be after rounding. */
const LONGEST_DIAGONAL = 2

/** The map as an explorer or a team believes it to be. Whatever is unknown counts as open ground. */
export class OccupancyGrid {
  readonly readers = new Set<ChartReader>()
  /** By node: `UNKNOWN`, or the ground's cost. */
  private readonly costs: Float32Array
  private readonly closedSides: Uint8Array
  private readonly knownSides: Uint8Array
  private readonly jumpsFrom = new Map<number, KnownLink[]>()
  private readonly jumpsInto = new Map<number, KnownLink[]>()
  private readonly steps = new Steps()
  /** The least price of a straight step and of a diagonal one. */
  private straight = CELL_PRICE
  private diagonal = Math.round(Math.SQRT2 * CELL_PRICE)

  constructor(
    readonly outline: CellLayout,
    jumps: readonly KnownLink[],
  ) {
    this.costs = new Float32Array(outline.nodeCount)
    this.closedSides = new Uint8Array(outline.nodeCount)
    this.knownSides = new Uint8Array(outline.nodeCount)
    this.setJumps(jumps)
  }

  isKnown(node: number): boolean {
    return this.costs[node] !== UNKNOWN
  }

  isOpen(node: number): boolean {
    return this.costs[node] < Infinity
  }

  isClosed(node: number, side: number): boolean {
    return (this.closedSides[node] & (1 << side)) !== 0
  }

  isSideKnown(node: number, side: number): boolean {
    return (this.knownSides[node] & (1 << side)) !== 0
  }

  /** Without a `cost`, the cell is open and its ground was not made out. */
  recordGround(node: number, cost: number | undefined): void {
    const before = this.costOf(node)
    if (cost === undefined) this.costs[node] = before < Infinity ? before : ASSUMED_COST
    else this.costs[node] = cost === Infinity ? cost : Math.max(COST_RANGE.least, Math.min(cost, COST_RANGE.most))
    const now = this.costs[node]
    if (now === before) return
    this.lowerEstimate(now)
    for (const reader of this.readers) reader.notice(node, now < before)
  }

  recordSide(node: number, side: number, isClosed: boolean): void {
    this.knownSides[node] |= 1 << side
    if (isClosed === this.isClosed(node, side)) return
    this.closedSides[node] ^= 1 << side
    for (const reader of this.readers) reader.notice(node, !isClosed)
  }

  setJumps(jumps: readonly KnownLink[]): void {
    this.jumpsFrom.clear()
    this.jumpsInto.clear()
    for (const jump of jumps) {
      this.jumpsFrom.set(jump.from, [...(this.jumpsFrom.get(jump.from) ?? []), jump])
      this.jumpsInto.set(jump.to, [...(this.jumpsInto.get(jump.to) ?? []), jump])
      const cells = this.outline.distance(jump.from, jump.to, 1, LONGEST_DIAGONAL)
      if (cells > 0) this.lowerEstimate(Math.min(jump.cost / this.outline.unit, COST_RANGE.most) / cells)
    }
    for (const reader of this.readers) reader.startOver()
  }

  /** Never more than the price of a route, and true to the triangle inequality. */
  estimate(from: number, to: number): number {
    return this.outline.distance(from, to, this.straight, this.diagonal)
  }

  /** Lists every step that a cell could have. Those believed to be shut have a price of `Infinity`. */
  listSteps(node: number, way: 'from' | 'into', steps: Steps): void {
    const { outline } = this
    const level = outline.levelOf(node)
    steps.count = 0
    for (const move of level.moves) {
      const beside = outline.across(level, node, move.side)
      const other =
        beside < 0 || move.secondSide === undefined ? beside : outline.across(level, beside, move.secondSide)
      if (other < 0) continue
      const isOpen =
        way === 'from' ? this.allows(level, node, move) : this.allows(level, other, level.moves[move.reverse])
      const cost = (this.costOf(node) + this.costOf(other)) / 2
      steps.add(other, isOpen ? Math.round(cost * move.length * CELL_PRICE) : Infinity)
    }
    for (const { from, to, cost } of (way === 'from' ? this.jumpsFrom : this.jumpsInto).get(node) ?? []) {
      const price = Math.max(1, Math.ceil(Math.min(cost / outline.unit, COST_RANGE.most) * CELL_PRICE))
      steps.add(way === 'from' ? to : from, this.isOpen(from) && this.isOpen(to) ? price : Infinity)
    }
  }

  /** Of the cheapest single step between two nodes. */
  priceOf(from: number, to: number): number {
    const { steps } = this
    this.listSteps(from, 'from', steps)
    let price = Infinity
    for (let at = 0; at < steps.count; at++) if (steps.nodes[at] === to) price = Math.min(price, steps.costs[at])
    return price
  }

  private costOf(node: number): number {
    return this.costs[node] || ASSUMED_COST
  }

  /** A diagonal needs both ways round its corner. */
  private allows(level: FloorPlan, node: number, { side, secondSide }: ExplorerMove): boolean {
    if (secondSide === undefined) return !this.isClosed(node, side)
    return this.allowsTurn(level, node, side, secondSide) && this.allowsTurn(level, node, secondSide, side)
  }

  private allowsTurn(level: FloorPlan, node: number, side: number, then: number): boolean {
    const corner = this.outline.across(level, node, side)
    return !this.isClosed(node, side) && this.isOpen(corner) && !this.isClosed(corner, then)
  }

  private lowerEstimate(cost: number): void {
    const straight = Math.min(this.straight, Math.floor(cost * CELL_PRICE))
    const diagonal = Math.min(this.diagonal, 2 * straight, Math.round(cost * Math.SQRT2 * CELL_PRICE))
    if (straight === this.straight && diagonal === this.diagonal) return
    this.straight = straight
    this.diagonal = diagonal
    for (const reader of this.readers) reader.startOver()
  }
}
