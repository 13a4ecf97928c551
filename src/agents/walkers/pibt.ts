/**
 * Chooses everybody's next cell by priority inheritance with backtracking (Okumura, Machida, Défago and Tamura,
 * "Priority Inheritance with Backtracking for Iterative Multi-agent Path Finding", 2019).
 *
 * Walkers choose in order of priority. One that stands on a chosen cell chooses next and must leave it. If it cannot,
 * the first chooses again. No two end on one cell, swap cells, or cross on diagonals, unless their layers are apart.
 */
import { appendTo } from '../../base/maps.js'
import type { Random } from '../../base/random.js'
import type { CellGraph } from '../cell-graph.js'
import type { Occupancy } from './occupancy.js'
import { Passages } from './passages.js'
import { rankCells } from './preferences.js'
import { UNDECIDED, type Walker } from './walker.js'

/** Added to a lot from 0 to 1, so that a walker backs into a vacant cell before a taken one seven times in eight. */
const TAKEN_HANDICAP = 0.5

/** Of a move that is no diagonal. */
const NO_CROSSING = -1

/** A walker in the middle of choosing. */
interface PibtFrame {
  readonly walker: Walker
  /** The best first. */
  readonly cells: readonly number[]
  /** Who is to follow it into its cell, if it backs out of a passage. */
  readonly partner: Walker | undefined
  /** Whether it only makes room on a goal, so that those who have arrived need not leave theirs for it. */
  readonly isMakingRoom: boolean
  /** Whether it and all who push it head the same way, so that stepping back would help nobody. */
  readonly isQueuing: boolean
  tried: number
}

export class Pibt {
  private readonly passages: Passages
  /** By cell: the layers on which it is spoken for. */
  private claimed = new Map<number, number>()
  /** Who took each diagonal. They may have chosen again since. */
  private crossings = new Map<number, Walker[]>()
  /** Who is to leave a cell on which several are in one pusher's way, and for whom. */
  private readonly evictions: [Walker, PibtFrame][] = []

  constructor(
    private readonly cellGraph: CellGraph,
    private readonly occupancy: Occupancy,
    private readonly random: Random,
  ) {
    this.passages = new Passages(occupancy)
  }

  beginTick(): void {
    // `clear` would leave garbage that outlives the quick collections, tens of megabytes for a thousand walkers.
    this.claimed = new Map()
    this.crossings = new Map()
  }

  /** For a move that was planned ahead, to a cell that is vacant or being left. Returns whether it can be made now. */
  take(walker: Walker, cell: number): boolean {
    const mayTake = this.mayTake(walker, cell)
    if (mayTake) this.claim(walker, cell)
    return mayTake
  }

  /** Keeps the others off a cell that a walker will need. That one stands, unless it has taken a cell. */
  reserve(walker: Walker, cell: number): void {
    if (walker.next === UNDECIDED) this.claim(walker, walker.node)
    this.claimed.set(cell, (this.claimed.get(cell) ?? 0) | walker.layers)
  }

  /** Sets `next` for these walkers, the first of which has the right of way, and for those that give way to them. */
  decide(walkers: readonly Walker[]): void {
    for (const walker of walkers) {
      if (walker.next === UNDECIDED) this.resolve(this.choiceOf(walker, undefined))
      if (this.evictions.length > 0) this.evict()
    }
  }

  /** A chain can push only one off each cell. Where more stand, the others leave first, and the pusher comes in a later tick. */
  private evict(): void {
    for (const [walker, push] of this.evictions) {
      if (walker.next !== UNDECIDED) continue
      const choice = this.choiceOf(walker, push)
      this.resolve({ ...choice, cells: choice.cells.filter((cell) => cell !== walker.node) })
    }
    this.evictions.length = 0
  }

  /** A chain of pushes can be as long as a queue, so it is a list and no recursion. */
  private resolve(first: PibtFrame): void {
    const chain = [first]
    while (chain.length > 0) {
      const choice = chain[chain.length - 1]
      const { walker, cells } = choice
      while (choice.tried < cells.length && !this.mayTake(walker, cells[choice.tried])) choice.tried++
      if (choice.tried === cells.length) {
        this.claim(walker, walker.node)
        chain.pop()
        continue
      }
      const cell = cells[choice.tried++]
      const occupant =
        cell === walker.node ? undefined : this.undecidedFrom(this.occupancy.at(cell, walker.layers), walker)
      if (occupant !== undefined && this.undecidedFrom(this.occupancy.nextTo(occupant, walker.layers), walker)) {
        this.evictions.push([occupant, choice])
        continue
      }
      this.claim(walker, cell)
      if (occupant === undefined) break
      chain.push(this.choiceOf(occupant, choice))
    }
    for (const choice of chain.reverse()) this.drawPartner(choice)
  }

  /** Of an occupant and those after it on its cell, the first that is in a walker's way and has not chosen yet. */
  private undecidedFrom(first: Walker | undefined, { layers }: Walker): Walker | undefined {
    let occupant = first
    while (occupant !== undefined && occupant.next !== UNDECIDED) occupant = this.occupancy.nextTo(occupant, layers)
    return occupant
  }

  private choiceOf(walker: Walker, push: PibtFrame | undefined): PibtFrame {
    const { node } = walker
    const isMakingRoom = push !== undefined && walker.endsAt(node) && (push.isMakingRoom || push.walker.endsAt(node))
    let cells = rankCells(walker, push?.walker, this.occupancy, this.random)
    // Until it knows its way, it takes no step that it could not take back.
    if (walker.aim === undefined && walker.state === 'moving')
      cells = cells.filter((cell) => cell === node || walker.cellGraph.neighborsOf(cell).includes(node))
    let partner: Walker | undefined
    if (isMakingRoom) cells = cells.filter((cell) => walker.endsAt(cell))
    else if (cells[0] !== node) {
      partner = this.passages.partnerOf(walker, cells[0])
      if (partner !== undefined)
        cells = partner.isReady || push !== undefined ? this.backingOut(walker, partner, cells) : []
      else if (push === undefined && this.passages.isHopeless(walker, cells[0])) cells = []
    }
    const isQueuing =
      partner === undefined && (push === undefined || (push.isQueuing && isAheadOf(walker, push.walker)))
    if (isQueuing && !isMakingRoom) cells = cells.slice(0, cells.indexOf(node) + 1)
    return { walker, cells, partner, isMakingRoom, isQueuing, tried: 0 }
  }

  /** Any way but the one that it wants or its partner's. Chance has a say, or the same two would try the same for ever. */
  private backingOut({ node, layers }: Walker, partner: Walker, [wanted, ...others]: readonly number[]): number[] {
    const aside = others
      .filter((cell) => cell !== node && cell !== partner.node)
      .map((cell) => ({
        cell,
        rank: this.random() + (this.occupancy.at(cell, layers) === undefined ? 0 : TAKEN_HANDICAP),
      }))
      .sort((a, b) => a.rank - b.rank)
    return [...aside.map(({ cell }) => cell), ...others.filter((cell) => cell === partner.node), node, wanted]
  }

  private mayTake(walker: Walker, cell: number): boolean {
    const { occupancy } = this
    const { node, layers } = walker
    if ((this.claimed.get(cell) ?? 0) & layers) return false
    if (cell === node) return true
    for (let other = occupancy.at(cell, layers); other !== undefined; other = occupancy.nextTo(other, layers))
      if (!other.isReady || other.next === node) return false
    const crossing = this.crossingOf(node, cell)
    const isAcross = (other: Walker): boolean =>
      (other.layers & layers) !== 0 && this.crossingOf(other.node, other.next) === crossing
    return !this.crossings.get(crossing)?.some(isAcross)
  }

  /** A claim that is given up stays: its cell is held by the one who could not leave. */
  private claim(walker: Walker, cell: number): void {
    walker.next = cell
    this.claimed.set(cell, (this.claimed.get(cell) ?? 0) | walker.layers)
    const crossing = this.crossingOf(walker.node, cell)
    if (crossing !== NO_CROSSING) appendTo(this.crossings, crossing, walker)
  }

  /** Equal for the diagonal moves that meet in their middles: they run along the same axes, and their ends have one sum. */
  private crossingOf(from: number, to: number): number {
    const move = this.cellGraph.moveBetween(from, to)
    if (move === undefined || move.ways[0].length < 2) return NO_CROSSING
    const { x, y, z } = move.vector
    return 8 * (from + to) + 4 * Math.abs(x) + 2 * Math.abs(y) + Math.abs(z)
  }

  private drawPartner({ walker, partner, tried }: PibtFrame): void {
    if (tried !== 1 || partner?.next !== UNDECIDED || !partner.isReady) return
    const { node } = walker
    const canFollow = partner.cellGraph.neighborsOf(partner.node).includes(node) && partner.costAt(node) < Infinity
    const isVacated = this.undecidedFrom(this.occupancy.at(node, partner.layers), partner) === undefined
    if (canFollow && isVacated && this.mayTake(partner, node)) this.claim(partner, node)
  }
}

/** Whether a walker heads for the same goal as the one who pushes it, and not against that one. */
function isAheadOf(walker: Walker, pusher: Walker): boolean {
  const hasSameGoal =
    walker.aim !== undefined && (walker.trail ?? walker.goal?.key) === (pusher.trail ?? pusher.goal?.key)
  return hasSameGoal && walker.costAt(pusher.node) >= walker.costAt(walker.node)
}
