/**
 * A distance field that reads a `NavGraph`'s move masks directly.
 *
 * Its buckets are as wide as the cheapest step, so no cell can improve another of its own bucket and each is expanded
 * once (Dinitz, 1978). From a regular square it tries only the directions that jump point search would (Sturtevant and
 * Rabin, "Canonical Orderings on Grids", 2016).
 */

import { lowestBit } from '../../base/bits.js'
import { BucketQueue } from '../../base/bucket-queue.js'
import { IRREGULAR, LINK_END, ODD } from '../../nav/grid/cell-flags.js'
import { SquareGrid } from '../../nav/grid/square-grid.js'
import { openNeighbors } from '../../nav/grid/steps.js'
import type { NavGraph } from '../../nav/nav-graph.js'
import { DistanceField, FIELD_EXPANDED, type FieldOptions } from '../core/distance-field.js'
import { CLEARLY_MORE, NEGLIGIBLE } from '../core/search.js'
import { NOT_BEHIND, successorTable } from './successors.js'

/** Steps that cost nothing do improve cells of their own bucket. Buckets of this share of a step keep that rare. */
const NARROW_BUCKET = 1 / 8

export class GridField extends DistanceField {
  constructor(
    private readonly nav: NavGraph,
    options: FieldOptions,
    private readonly buckets = new BucketQueue(),
  ) {
    super(nav, options, buckets)
  }

  protected override restart(): void {
    const widths = this.nav.ranges.map(({ lowest, lowestAboveZero }, level) => {
      return this.nav.state.floors[level].frame.cellSize * lowestAboveZero * (lowest > 0 ? 1 : NARROW_BUCKET)
    })
    this.buckets.reset(Math.min(...widths), 0)
  }

  override advance(most: number): boolean {
    for (let node = this.next(most); node >= 0; ) node = this.spreadOnFloor(node, most)
    return this.expanded < most
  }

  private next(most: number): number {
    return this.expanded < most ? this.buckets.pop() : -1
  }

  /** Goes on until a node of another floor comes up, and returns that, or -1. */
  private spreadOnFloor(firstNode: number, most: number): number {
    const { nav, limit } = this
    const level = nav.levelOf(firstNode)
    const [first, end] = [nav.firstNodes[level], nav.firstNodes[level + 1]]
    const walkable = nav.gridAt(level)
    const { cells, halfLengths } = walkable
    const { terrain, stride } = walkable.grid
    const { cellSize } = walkable.floor.frame
    const { costs: prices } = nav.filter
    const successors = walkable instanceof SquareGrid ? successorTable(walkable.rule) : undefined
    let node = firstNode
    for (; node >= first && node < end; node = this.next(most)) {
      const slot = this.slotOf(node)
      const mark = this.marks[slot]
      if (mark & FIELD_EXPANDED) continue
      this.marks[slot] = mark | FIELD_EXPANDED
      this.expanded++
      const cell = node - first
      const price = prices[terrain[cell]]
      const costSoFar = this.costs[slot]
      if (cells[cell] & (IRREGULAR | LINK_END) || price * cellSize <= costSoFar * NEGLIGIBLE) {
        this.expandSteps(node)
        continue
      }
      const offsets = walkable.offsetsFrom(cell)
      let moves: number
      if (successors === undefined) moves = walkable.movesFrom(cell)
      else if (cells[cell] & ODD) moves = walkable.movesFrom(cell) & NOT_BEHIND[mark]
      else moves = successors[(mark << 8) | openNeighbors(cells, cell, stride)]
      for (; moves !== 0; moves &= moves - 1) {
        const move = lowestBit(moves)
        const offset = offsets[move]
        const cost = costSoFar + (price + prices[terrain[cell + offset]]) * halfLengths[move] * cellSize
        if (cost <= limit && cost * CLEARLY_MORE < this.costs[this.slotOf(node + offset)])
          this.record(node + offset, cost, move & 7)
      }
    }
    return node
  }
}
