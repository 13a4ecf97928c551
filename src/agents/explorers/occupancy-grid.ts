import { grown } from '../../base/arrays.js'
import { PAGE_SIZE, Pages } from '../../base/pages.js'
import type { GridLink, GridLinks } from '../../nav/grid-links.js'
import { doorwaysThrough } from '../../nav/grid-links.js'
import { Steps } from '../../nav/search-graph.js'
import type { Move } from '../../world/move-table.js'
import type { CellLayout, FloorPlan } from './cell-layout.js'

export interface GridReader {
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
const COST_RANGE = { least: 1 / CELL_PRICE, most: 1 << 20 }
/** In straight steps: the most that a diagonal's estimate can be after rounding. */
const LONGEST_DIAGONAL = 2

/** The map as an explorer or a team believes it to be. Whatever is unknown counts as open ground. */
export class OccupancyGrid {
  readonly readers = new Set<GridReader>()
  /** The blocked cells that are known to hide nothing. */
  readonly seeThrough = new Set<number>()
  /** Rises with all that it learns of cells and sides. */
  version = 0
  private readonly pages = new Pages()
  /** By slot: `UNKNOWN`, or the ground's cost. */
  private costs = new Float32Array(PAGE_SIZE)
  private closedSides = new Uint8Array(PAGE_SIZE)
  private knownSides = new Uint8Array(PAGE_SIZE)
  private lastNode = -1
  private lastSlot = 0
  private readonly steps = new Steps()
  /** The least price of a straight step and of a diagonal one. */
  private straight = CELL_PRICE
  private diagonal = Math.round(Math.SQRT2 * CELL_PRICE)

  constructor(
    readonly layout: CellLayout,
    private links: GridLinks,
  ) {
    this.setLinks(links)
  }

  isKnown(node: number): boolean {
    return this.costs[this.pages.slotOf(node)] !== UNKNOWN
  }

  isOpen(node: number): boolean {
    return this.costs[this.pages.slotOf(node)] < Infinity
  }

  isClosed(node: number, side: number): boolean {
    return (this.closedSides[this.pages.slotOf(node)] & (1 << side)) !== 0
  }

  isSideKnown(node: number, side: number): boolean {
    return (this.knownSides[this.pages.slotOf(node)] & (1 << side)) !== 0
  }

  /** Without a `cost`, the cell is open and its ground was not made out. */
  recordGround(node: number, cost: number | undefined, isSeeThrough = false): void {
    if (isSeeThrough !== (this.seeThrough.size > 0 && this.seeThrough.has(node))) {
      if (!this.seeThrough.delete(node)) this.seeThrough.add(node)
      this.version++
    }
    const slot = this.slotFor(node)
    const known = this.costs[slot]
    const before = known || ASSUMED_COST
    if (known === UNKNOWN) this.discoverDoorways(node)
    if (cost === undefined) this.costs[slot] = before < Infinity ? before : ASSUMED_COST
    else this.costs[slot] = cost === Infinity ? cost : Math.max(COST_RANGE.least, Math.min(cost, COST_RANGE.most))
    const now = this.costs[slot]
    if (now !== known) this.version++
    if (now === before) return
    this.lowerEstimate(now)
    for (const reader of this.readers) reader.notice(node, now < before)
  }

  recordSide(node: number, side: number, isClosed: boolean): void {
    const slot = this.slotFor(node)
    if ((this.knownSides[slot] & (1 << side)) === 0) this.version++
    this.knownSides[slot] |= 1 << side
    if (isClosed === ((this.closedSides[slot] & (1 << side)) !== 0)) return
    this.closedSides[slot] ^= 1 << side
    this.version++
    for (const reader of this.readers) reader.notice(node, !isClosed)
  }

  setLinks(links: GridLinks): void {
    this.links = links
    for (const { from, to, cost, doorway } of links.all) {
      const cells = doorway ? 0 : this.layout.distance(from, to, 1, LONGEST_DIAGONAL)
      if (cells > 0) this.lowerEstimate(Math.min(cost / this.layout.unit, COST_RANGE.most) / cells)
    }
    for (const reader of this.readers) reader.startOver()
  }

  /** Never more than the price of a route, and true to the triangle inequality. */
  estimate(from: number, to: number): number {
    return this.layout.distance(from, to, this.straight, this.diagonal)
  }

  /** Lists every step that a cell could have. Those believed to be shut have a price of `Infinity`. */
  listSteps(node: number, way: 'from' | 'into', steps: Steps): void {
    const { layout } = this
    const level = layout.levelOf(node)
    const { moves, opposites } = level.table
    const scale = level.floor.frame.cellSize / layout.unit
    steps.count = 0
    for (const move of level.moves) {
      const other = layout.after(level, node, move)
      if (other < 0) continue
      const isOpen =
        way === 'from' ? this.allows(level, node, moves[move]) : this.allows(level, other, moves[opposites[move]])
      const cost = (this.costOf(node) + this.costOf(other)) / 2
      steps.add(other, isOpen ? Math.round(cost * moves[move].length * scale * CELL_PRICE) : Infinity)
    }
    for (const link of (way === 'from' ? this.links.leaving : this.links.entering).get(node) ?? [])
      steps.add(way === 'from' ? link.to : link.from, this.priceOfLink(link))
  }

  /** The doorway that the cheapest step between two nodes goes through, if any. */
  doorwayBetween(from: number, to: number): GridLink | undefined {
    const isTaken = (link: GridLink): boolean =>
      link.doorway !== undefined && link.to === to && this.priceOfLink(link) === this.priceOf(from, to)
    return this.links.leaving.get(from)?.find(isTaken)
  }

  /** Of the cheapest single step between two nodes. */
  priceOf(from: number, to: number): number {
    const { steps } = this
    this.listSteps(from, 'from', steps)
    let price = Infinity
    for (let at = 0; at < steps.count; at++) if (steps.nodes[at] === to) price = Math.min(price, steps.costs[at])
    return price
  }

  /** A doorway is known once any cell that it touches is. Until then, those cells count as open anyway. */
  private priceOfLink({ from, to, cost, doorway }: GridLink): number {
    if (!this.isOpen(from) || !this.isOpen(to) || doorway?.nodes.every((node) => !this.isKnown(node))) return Infinity
    const price = Math.ceil(Math.min(cost / this.layout.unit, COST_RANGE.most) * CELL_PRICE)
    return Math.max(1, price, doorway ? this.estimate(from, to) : 0)
  }

  /** Before a node becomes known. */
  private discoverDoorways(node: number): void {
    for (const { from, to, doorway } of doorwaysThrough(this.links, node)) {
      if (doorway?.nodes.some((touched) => this.isKnown(touched))) continue
      for (const reader of this.readers) for (const end of [from, to]) reader.notice(end, true)
    }
  }

  private costOf(node: number): number {
    return this.costs[this.pages.slotOf(node)] || ASSUMED_COST
  }

  /** For writing. A ray writes to each cell three times in a row. */
  private slotFor(node: number): number {
    if (node === this.lastNode) return this.lastSlot
    this.lastNode = node
    this.lastSlot = this.pages.claim(node)
    if (this.lastSlot >= this.costs.length) {
      this.costs = grown(this.costs)
      this.closedSides = grown(this.closedSides)
      this.knownSides = grown(this.knownSides)
    }
    return this.lastSlot
  }

  /** A diagonal needs both ways round its corner. */
  private allows(level: FloorPlan, node: number, { ways }: Move): boolean {
    for (const way of ways) {
      if (this.isClosed(node, way[0])) return false
      if (way.length === 1) continue
      const corner = this.layout.across(level, node, way[0])
      if (!this.isOpen(corner) || this.isClosed(corner, way[1])) return false
    }
    return true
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
