/** The cells round a stuck walker and the walkers on them, as a puzzle. */
import { NONE, type Slide } from '../puzzles/pebbles.js'
import { solvePuzzle, type Unsolved } from '../puzzles/push-and-swap.js'
import type { Occupancy } from './occupancy.js'
import type { Walker } from './walker.js'

/** The plans for more would take thousands of moves. */
const MOST_WALKERS = 64

export class Tangle {
  /** The nearest first, beginning with the stuck walker and its cell. */
  readonly walkers: Walker[]
  readonly cells: number[]
  /** Those who cannot move, and count as walls. */
  readonly fixed = new Set<Walker>()
  /** Whether it has all the cells, steps and goals that its walkers could use. */
  isWhole = true
  private readonly places = new Map<number, number>()
  private readonly neighbors: number[][]

  constructor(
    private readonly stuck: Walker,
    private readonly occupancy: Occupancy,
    mostCells: number,
  ) {
    const { node, cellGraph, layers } = stuck
    this.walkers = [stuck]
    this.cells = [node]
    this.places.set(node, 0)
    for (const cell of this.cells)
      for (const next of cellGraph.neighborsOf(cell)) {
        if (this.places.has(next)) continue
        const occupant = occupancy.at(next, layers)
        if (occupant !== undefined && (occupant.isHeld || occupancy.buried.has(occupant))) this.fixed.add(occupant)
        else if (this.cells.length < mostCells && this.mayJoin(cell, next, occupant)) {
          this.places.set(next, this.cells.push(next) - 1)
          if (occupant !== undefined) this.walkers.push(occupant)
        } else this.isWhole = false
      }
    this.neighbors = this.sharedSteps()
  }

  get hasLoop(): boolean {
    return this.neighbors.flat().length >= 2 * this.cells.length
  }

  /** Slides from node to node that bring all to their goals, or else the stuck one and those who have been on theirs. */
  solve(): Slide<Walker>[] | Unsolved {
    const { walkers, cells, neighbors, stuck } = this
    const starts = walkers.map(({ node }) => this.places.get(node) as number)
    const all = this.targets()
    if (all[0] === NONE || all[0] === starts[0]) {
      this.isWhole = false
      return 'unsolved'
    }
    const isKept = ({ hasArrivedOnce, settings }: Walker): boolean =>
      hasArrivedOnce && settings.priority >= stuck.settings.priority
    const fewer = all.map((target, at) => (at === 0 || isKept(walkers[at]) ? target : NONE))
    let slides = solvePuzzle({ neighbors, starts, targets: all })
    if (typeof slides === 'string' && fewer.some((target, at) => target !== all[at]))
      slides = solvePuzzle({ neighbors, starts, targets: fewer })
    if (typeof slides === 'string') return slides
    return slides.map(({ pebble, from, to }) => ({ pebble: walkers[pebble], from: cells[from], to: cells[to] }))
  }

  private mayJoin(from: number, cell: number, occupant: Walker | undefined): boolean {
    const { cellGraph, layers } = this.stuck
    if (!cellGraph.neighborsOf(cell).includes(from)) return false
    if (occupant === undefined) return true
    return this.walkers.length < MOST_WALKERS && this.occupancy.nextTo(occupant, layers) === undefined
  }

  /** The steps that every walker may take both ways. One on further layers also keeps off those who are on these. */
  private sharedSteps(): number[][] {
    const { cells, places, walkers, occupancy } = this
    const graphs = [...new Set(walkers.map(({ cellGraph }) => cellGraph))]
    const further = walkers.reduce((all, { layers }) => all | layers, 0) & ~this.stuck.layers
    const isOpen = (cell: number): boolean => !occupancy.someAt(cell, further, (one) => !walkers.includes(one))
    const onward = cells.map((cell) => {
      const [own, ...others] = graphs.map((cellGraph) => cellGraph.neighborsOf(cell))
      const shared = isOpen(cell) ? own.filter((next) => others.every((list) => list.includes(next))) : []
      this.isWhole &&= [own, ...others].every(({ length }) => length === shared.length)
      return shared.flatMap((next) => places.get(next) ?? [])
    })
    const steps = onward.map((list, place) => list.filter((next) => onward[next].includes(place)))
    this.isWhole &&= further === 0 && steps.every(({ length }, place) => length === onward[place].length)
    return steps
  }

  /** One who is on its goal has the first claim to it, then one who has been there, and then the nearest. */
  private targets(): number[] {
    const { walkers, cells, places } = this
    const targets = walkers.map(() => NONE)
    const claimOf = (walker: Walker): number => (walker.state === 'arrived' ? 2 : Number(walker.hasArrivedOnce))
    for (const walker of walkers.toSorted((a, b) => claimOf(b) - claimOf(a))) {
      const goals = walker.goal?.cells ?? new Set([walker.directions?.nextCell])
      const isFree = (cell: number): boolean => goals.has(cell) && !targets.includes(places.get(cell) as number)
      targets[walkers.indexOf(walker)] = cells.indexOf([walker.node, ...cells].find(isFree) ?? NONE)
      this.isWhole &&= goals.size === 1
    }
    if (targets[0] === NONE && !this.isWhole) targets[0] = this.exit(targets)
    return targets
  }

  /** For a goal that lies outside: the cell nearest to it. That must be vacant, or the walker would only jump a queue. */
  private exit(targets: readonly number[]): number {
    const { stuck, occupancy } = this
    let [best, least] = [NONE, stuck.costAt(stuck.node)]
    for (const [place, cell] of this.cells.entries()) {
      if (targets.includes(place) || occupancy.at(cell, stuck.layers) !== undefined) continue
      const cost = stuck.costAt(cell)
      if (cost < least) [best, least] = [place, cost]
    }
    return best
  }
}
