/**
 * A walker's own route, cut into legs. It has a table of costs only toward the end of its present leg, so its memory
 * grows with its route and not with the map. Within a leg, it is free to take any way that is as cheap.
 */
import type { IntList } from '../../base/arrays.js'
import { Latest } from '../../base/latest.js'
import { SquareGrid } from '../../nav/grid/square-grid.js'
import { directionBetween } from '../../nav/grid/steps.js'
import { bendOfOpenWay } from '../../search/grid/open-way.js'
import type { Destination } from './destination.js'
import { DistanceTable } from './distance-table.js'
import type { WalkerGraph } from './walker-graph.js'

/** In cells. A longer leg leaves more ways round others, and its table grows with the square. */
const LEG = 24
/** In cells: how long before the end of a leg the next is due, so that nobody needs to stand on that very cell. */
const LEAD = 10

export class Legs {
  /** The cost to the end of the leg at which the next is due. */
  dueAt = 0
  /** The place in `cells` of the leg's end. */
  private end = 0
  private readonly latestLength = new Latest<number>()

  constructor(
    readonly goal: Destination,
    private readonly cells: Int32Array,
  ) {}

  /** The table of the first leg, for a walker that has made some `moves` since the search began. */
  first(node: number, lot: number, moves: number): DistanceTable | undefined {
    // The lot spreads the legs of those who set out together over the ticks.
    return this.extend(node, [], moves + LEAD + Math.floor(LEG * (0.5 + lot)))
  }

  /** The table of the next leg, for which that of the present one is used up. `undefined` if an edit has cut the route. */
  next(node: number, present: DistanceTable): DistanceTable | undefined {
    const way: number[] = []
    for (let cell = node; cell !== way.at(-1); cell = present.downhill(cell)) way.push(cell)
    return this.extend(node, way, LEG, present)
  }

  /** The end of the present leg, and the cells after it. */
  get onward(): Int32Array {
    return this.cells.subarray(this.end)
  }

  /** The cells after the present leg. */
  get beyond(): Int32Array {
    return this.cells.subarray(this.end + 1)
  }

  get lengthBeyond(): number {
    return this.latestLength.get([this.end], () => this.goal.cellGraph.lengthAlong(this.onward))
  }

  /** Whether any cell after the present leg passes a test. */
  someAhead(test: (node: number) => boolean): boolean {
    const { cells } = this
    for (let at = this.end; at < cells.length; at++) if (test(cells[at])) return true
    return false
  }

  private extend(node: number, way: number[], length: number, spare?: DistanceTable): DistanceTable | undefined {
    const { cells } = this
    const { cellGraph } = this.goal
    const last = cells.length - 1
    let end = Math.min(this.end + length, last)
    // Walkers in a passage settle who backs out by their goals, and must not take the end of a leg for one.
    while (end < last && (!cellGraph.graph.fits(cells[end]) || cellGraph.neighborsOf(cells[end]).length <= 2)) end++
    const ends = new Set([cells[end]])
    const table = end === last ? this.goal.freshTable() : (spare?.reset(ends) ?? new DistanceTable(cellGraph, ends))
    table.prepare(node, [...way, ...cells.subarray(this.end, end)])
    if (table.costAt(node) === Infinity) return undefined
    this.end = end
    this.dueAt = end === last ? -1 : table.costAt(cells[end - LEAD])
    return table
  }
}

/** Every cell of a search's path, in which two squares in a row may be an open way apart. */
export function cellsAlong({ graph, meter }: WalkerGraph, { items, length }: IntList): Int32Array {
  const cells = [items[0]]
  for (let at = 1; at < length; at++) {
    const [from, to] = [items[at - 1], items[at]]
    const level = graph.levelOf(from)
    const [walkable, first] = [graph.gridAt(level), graph.firstNodes[level]]
    if (walkable instanceof SquareGrid && graph.levelOf(to) === level && !graph.links.between(from, to)) {
      const { grid, offsets, rule } = walkable
      let cell = from - first
      for (const stop of [bendOfOpenWay(grid.stride, rule, cell, to - first), to - first]) {
        const offset = offsets[directionBetween(grid.stride, cell, stop)]
        for (; cell !== stop; cells.push(first + cell)) cell += offset
      }
    } else cells.push(to)
  }
  // A search counts only where it turns, but has scanned at least this far.
  meter.work += cells.length
  return Int32Array.from(cells)
}
