/**
 * Dijkstra's algorithm from many sources, tuned for a plain square floor, where a step costs the same both ways.
 *
 * Its buckets are as wide as the cheapest step, so no cell can improve another of its own bucket and each is expanded
 * once (Dinitz, 1978). Inside a patch of one terrain it tries only the directions that jump point search would
 * (Sturtevant and Rabin, "Canonical Orderings on Grids", 2016). It is exact.
 */
import { BucketQueue } from '../../base/bucket-queue.js'
import type { GridQuery } from '../grid/grid-query.js'
import { NO_DIRECTION, stepOffsets } from '../grid/steps.js'
import { COST_TOLERANCE } from '../search.js'
import type { Flood } from './flood.js'
import { MOVES, onwardTable, PRUNABLE, surroundingsOf } from './surroundings.js'

/** A cell's mark holds the direction it was entered in, and whether it was expanded. */
const ARRIVAL_MASK = 15
const EXPANDED = 16

/** Steps that cost nothing do improve cells of their own bucket. Buckets of this share of a step keep that rare. */
const NARROW_BUCKET = 1 / 8

const CLEARLY_MORE = 1 + COST_TOLERANCE

/** Pruning relies on a detour costing more, which a step cheaper than this share of the route so far cannot show. */
const NEGLIGIBLE = 1000 * COST_TOLERANCE

export class GridFlood implements Flood {
  readonly expanded: number
  /** By cell index. */
  readonly costs: Float64Array
  private readonly marks: Uint8Array
  private readonly offsets: Int32Array

  constructor(nodeQuery: GridQuery, sources: readonly number[]) {
    const { room, range, floor } = nodeQuery
    this.offsets = stepOffsets(room.grid.stride)
    this.costs = new Float64Array(room.grid.length).fill(Infinity)
    this.marks = new Uint8Array(room.grid.length)
    const { cellSize } = floor.frame
    const queue = new BucketQueue()
    queue.reset(cellSize * range.lowestAboveZero * (range.lowest > 0 ? 1 : NARROW_BUCKET), 0)
    for (const source of sources) {
      this.costs[source] = 0
      this.marks[source] = NO_DIRECTION
      queue.push(source, 0)
    }
    const halfSteps = Float64Array.from(
      this.offsets,
      (_, direction) => (cellSize * (direction & 1 ? Math.SQRT2 : 1)) / 2,
    )
    this.expanded = this.spread(queue, nodeQuery, halfSteps)
  }

  costOf(cell: number): number {
    return this.costs[cell]
  }

  parentOf(cell: number): number {
    const arrival = this.marks[cell] & ARRIVAL_MASK
    return arrival === NO_DIRECTION ? -1 : cell - this.offsets[arrival]
  }

  /** Returns how many cells it expanded. */
  private spread(queue: BucketQueue, nodeQuery: GridQuery, halfSteps: Float64Array): number {
    const { costs, marks, offsets } = this
    const { terrain } = nodeQuery.room.grid
    const filter = nodeQuery.filter.costs
    const surroundings = surroundingsOf(nodeQuery)
    const onward = onwardTable(nodeQuery.rule)
    const negligible = NEGLIGIBLE / halfSteps[0]
    let expanded = 0
    for (let cell = queue.pop(); cell >= 0; cell = queue.pop()) {
      const mark = marks[cell]
      if (mark & EXPANDED) continue
      marks[cell] = mark | EXPANDED
      expanded++
      const priceHere = filter[terrain[cell]]
      const costSoFar = costs[cell]
      const moves = surroundings[cell] & MOVES
      const mayPrune = surroundings[cell] & PRUNABLE && priceHere > costSoFar * negligible
      let directions = mayPrune ? onward[(mark << 8) | moves] : moves
      while (directions !== 0) {
        const direction = 31 - Math.clz32(directions)
        directions ^= 1 << direction
        const next = cell + offsets[direction]
        const cost = costSoFar + (priceHere + filter[terrain[next]]) * halfSteps[direction]
        if (cost * CLEARLY_MORE >= costs[next]) continue
        costs[next] = cost
        marks[next] = direction
        queue.push(next, cost)
      }
    }
    return expanded
  }
}
