/**
 * The last resort for walkers that `Pibt`, which looks one move ahead, leaves stuck. It solves the puzzle round one of them, and leads
 * those in it through the solution while the others keep off its cells. Each try that does not help takes in twice as many cells.
 */
import type { Archive, Transfer } from '../../base/archive.js'
import { type Slide, transferSlides } from '../puzzles/pebbles.js'
import type { Occupancy } from './occupancy.js'
import type { Pibt } from './pibt.js'
import { Tangle } from './tangle.js'
import type { Walker } from './walker.js'

/** In cells: the size of the first puzzle, and how often that is doubled. */
const FIRST_CELLS = 32
const MOST_DOUBLINGS = 4
/**
 * In moves: how long pushing is left to try while others get on, and in a part of a larger map. It mostly succeeds there, and unlike a
 * solution it shuts no passage to the rest.
 */
const LONGEST_QUEUING = 256
const LONGEST_JOSTLING = 128

/** The slides that are still to be made. */
type Solution = readonly Slide<Walker>[]

/** A whole puzzle for which no solution was found. It is not tried again until it changes. */
interface Stalemate {
  readonly walkers: readonly Walker[]
  /** Walkers that fill a loop can all move at once, which a solution never does. So there they keep trying. */
  readonly hasLoop: boolean
}

export class Untangler {
  private solutions: Solution[] = []
  readonly stalemates = new Map<Walker, Stalemate>()

  /** `onChange` hears of each walker whose stalemate begins or ends. */
  constructor(
    private readonly occupancy: Occupancy,
    private readonly onChange: (walker: Walker) => void,
  ) {}

  /** `all` are those who are on their way. */
  untangle(stuck: Walker, all: readonly Walker[]): void {
    const { stall, goal } = stuck
    const tangle = new Tangle(stuck, this.occupancy, FIRST_CELLS << Math.min(stall.tries, MOST_DOUBLINGS))
    const { walkers } = tangle
    const mustWait = this.mustWait(stuck, tangle, all)
    if (!mustWait) stall.tries++
    stall.postpone()
    // Those with one goal gain nothing by changing places.
    if (mustWait || (goal !== undefined && walkers.every((other) => other.goal?.key === goal.key))) return
    const slides = tangle.solve()
    if (typeof slides !== 'string') this.solutions.push(slides)
    else if (slides === 'unsolved' && tangle.isWhole) {
      this.stalemates.set(stuck, { walkers: [...walkers, ...tangle.fixed], hasLoop: tangle.hasLoop })
      this.onChange(stuck)
    }
  }

  /** Chooses this tick's moves for those in a solution, and returns those walkers. */
  lead(pibt: Pibt): ReadonlySet<Walker> {
    const led = new Set<Walker>()
    this.solutions = this.solutions.map((slides) => this.advance(slides, pibt, led)).filter(({ length }) => length > 0)
    return led
  }

  /** For a walker that has another order, place or option, or has left. */
  disturb(walker: Walker): void {
    this.solutions = this.solutions.filter((slides) => slides.every(({ pebble }) => pebble !== walker))
    for (const [stuck, { walkers }] of this.stalemates) if (walkers.includes(walker)) this.wake(stuck)
  }

  takeEdits(): void {
    for (const stuck of this.stalemates.keys()) this.wake(stuck)
  }

  transfer(archive: Archive, transferWalker: Transfer<Walker>): void {
    this.solutions = archive.list(this.solutions, (_, slides) => transferSlides(archive, slides, transferWalker))
    archive.map(this.stalemates, transferWalker, (_, stalemate) => ({
      walkers: archive.list(stalemate?.walkers, transferWalker),
      hasLoop: archive.flag(stalemate?.hasLoop),
    }))
  }

  private wake(stuck: Walker): void {
    this.stalemates.delete(stuck)
    stuck.stall.reset()
    this.onChange(stuck)
  }

  private mustWait(stuck: Walker, { walkers, cells, isWhole }: Tangle, all: readonly Walker[]): boolean {
    const getsOn = ({ state, hasArrivedOnce, stall }: Walker): boolean =>
      state === 'moving' && !hasArrivedOnce && stall.isFresh
    const isBusy = (isWhole ? walkers : all).some(getsOn)
    if (stuck.stall.setbacks < (isBusy ? LONGEST_QUEUING : isWhole ? 0 : LONGEST_JOSTLING)) return true
    const own = new Set(cells)
    return this.solutions.some((slides) => slides.some(({ from, to }) => own.has(from) || own.has(to)))
  }

  /** Makes each slide whose cells no earlier one still needs, so a row moves as one. Returns those that are left. */
  private advance(slides: Solution, pibt: Pibt, led: Set<Walker>): Solution {
    const needed = new Set<number>()
    const left: Slide<Walker>[] = []
    for (const slide of slides) {
      const { pebble: walker, from, to } = slide
      const isDue = !needed.has(from) && !needed.has(to)
      if (isDue && !this.isOpen(walker, to, led)) return []
      led.add(walker)
      needed.add(to)
      if (isDue && walker.isReady && pibt.take(walker, to)) continue
      needed.add(from)
      left.push(slide)
    }
    for (const { pebble, to } of left) pibt.reserve(pebble, to)
    return left
  }

  /** An edit may have shut the step, or another may have been put on the cell. */
  private isOpen({ node, cellGraph, layers }: Walker, cell: number, led: ReadonlySet<Walker>): boolean {
    return cellGraph.neighborsOf(node).includes(cell) && !this.occupancy.someAt(cell, layers, (one) => !led.has(one))
  }
}
