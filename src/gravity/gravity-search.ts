/**
 * A* (Hart, Nilsson and Raphael, 1968) on the footholds' own lists of moves, without the indirection of the search for
 * any graph. It is guided by the way along and the way up or down, and on long trips by landmarks.
 *
 * How strong the landmarks are depends on earlier queries, and a route must not. So of the cheapest routes it gives the
 * one that always takes the first possible move in a foothold's list.
 */
import { grown, IntList } from '../base/arrays.js'
import { BucketQueue } from '../base/bucket-queue.js'
import { Pool } from '../base/pool.js'
import { CLEARLY_MORE, COST_TOLERANCE, type Search, type SearchState } from '../search/core/search.js'
import { bucketWidthOf, unitOf } from '../search/grid/grid-search.js'
import { FootholdEstimate } from './foothold-estimate.js'
import type { GravityGraph } from './gravity-graph.js'

/** Two costs closer than this share of themselves are one, in whatever order their moves were added. */
const SAME_COST = 1000 * COST_TOLERANCE

// A slot's mark is the search's stamp plus one of these. Any lower mark is of an earlier search.
const OPEN = 0
const EXPANDED = 1
const TRIED = 2
const MARKS = 3
/** Stamps stay small integers. */
const LAST_STAMP = 1 << 29

class GravitySearches extends Pool<GravitySearch> {
  constructor(graph: GravityGraph) {
    super(() => new GravitySearch(graph))
  }
}

/** Owns its working memory, by slot, and serves one query after another. */
export class GravitySearch implements Search {
  expanded = 0
  #marks = new Int32Array(0)
  #costs = new Float64Array(0)
  #estimates = new Float64Array(0)
  readonly #queue = new BucketQueue()
  #stamp = 1
  #start = 0
  #goals: number[] = []
  #estimate!: FootholdEstimate
  /** The cost of the cheapest way to a goal so far. */
  #best = Infinity

  constructor(private readonly graph: GravityGraph) {}

  /** Without `mayLearn` it takes no landmarks, so the work that it does is the same every time. */
  static begin(graph: GravityGraph, start: number, goals: readonly number[], mayLearn: boolean): GravitySearch {
    const search = graph.derived(GravitySearches).take()
    search.#start = graph.slotOf(start)
    search.#goals = goals.map((goal) => graph.slotOf(goal))
    search.#estimate = new FootholdEstimate(graph, start, goals, mayLearn)
    search.#reset()
    return search
  }

  advance(limit: number): SearchState {
    const [queue, stamp] = [this.#queue, this.#stamp]
    for (let slot = queue.pop(); slot >= 0; slot = queue.pop()) {
      if (this.#marks[slot] !== stamp + OPEN) continue
      if (queue.floor * CLEARLY_MORE >= this.#best) break
      if ((this.#costs[slot] + this.#estimates[slot]) * CLEARLY_MORE >= this.#best) continue
      if (this.expanded >= limit) {
        queue.push(slot, 0)
        return 'running'
      }
      this.expanded++
      this.#expand(slot)
    }
    return this.#best < Infinity ? 'found' : 'exhausted'
  }

  /** Depth first, along the moves that can lie on a cheapest route by all that the search has learned. */
  nodePath(): IntList {
    const { graph } = this
    const [way, nextMoves] = [IntList.of(this.#start), IntList.of(0)]
    this.#marks[this.#start] = this.#stamp + TRIED
    for (let last = 0; !this.#goals.includes(way.items[last]); last = way.length - 1) {
      const slot = way.items[last]
      const move = this.#nextMove(slot, nextMoves.items[last])
      if (move < 0) nextMoves.length = --way.length
      else {
        nextMoves.items[last] = move + 1 - graph.outward.starts[slot]
        way.push(graph.outward.others[move])
        nextMoves.push(0)
      }
    }
    for (let at = 0; at < way.length; at++) way.items[at] = graph.nodesBySlot.items[way.items[at]]
    return way
  }

  release(): void {
    this.#estimate.note(this.expanded)
    this.graph.derived(GravitySearches).give(this)
  }

  #reset(): void {
    const { graph } = this
    if (this.#stamp > LAST_STAMP) [this.#marks, this.#stamp] = [this.#marks.fill(0), 1]
    this.#stamp += MARKS
    this.#makeRoom()
    this.expanded = 0
    const [start, estimate] = [this.#start, this.#estimate.at(this.#start)]
    this.#best = this.#goals.includes(start) ? 0 : Infinity
    this.#marks[start] = this.#stamp + OPEN
    this.#costs[start] = 0
    this.#estimates[start] = estimate
    this.#queue.reset(bucketWidthOf(graph) * unitOf(graph), estimate < Infinity ? estimate : 0)
    this.#queue.push(start, 0)
  }

  #makeRoom(): void {
    const { slotCount } = this.graph
    if (slotCount <= this.#marks.length) return
    this.#marks = grown(this.#marks, slotCount)
    this.#costs = grown(this.#costs, slotCount)
    this.#estimates = grown(this.#estimates, slotCount)
  }

  #list(slot: number): void {
    if (this.graph.outward.has(slot)) return
    this.graph.listFrom(this.graph.nodesBySlot.items[slot])
    this.#makeRoom()
  }

  #expand(slot: number): void {
    this.#list(slot)
    const { starts, ends, others, costs: moveCosts } = this.graph.outward
    const marks = this.#marks
    const costs = this.#costs
    const estimates = this.#estimates
    const stamp = this.#stamp
    const costSoFar = costs[slot]
    marks[slot] = stamp + EXPANDED
    for (let move = starts[slot], end = ends[slot]; move < end; move++) {
      const next = others[move]
      const cost = costSoFar + moveCosts[move]
      if (marks[next] < stamp) estimates[next] = this.#estimate.at(next)
      else if (cost * CLEARLY_MORE >= costs[next]) continue
      marks[next] = stamp + OPEN
      costs[next] = cost
      const total = cost + estimates[next]
      if (total >= this.#best) continue
      if (estimates[next] <= SAME_COST * cost && this.#goals.includes(next)) this.#best = cost
      else this.#queue.push(next, total)
    }
  }

  /** The first move of a slot, after so many, that may lie on a cheapest route and has not been tried. Or -1. */
  #nextMove(slot: number, skipped: number): number {
    this.#list(slot)
    const { starts, ends, others, costs: moveCosts } = this.graph.outward
    const marks = this.#marks
    const costs = this.#costs
    const stamp = this.#stamp
    const slack = this.#best * SAME_COST
    for (let move = starts[slot] + skipped, end = ends[slot]; move < end; move++) {
      const next = others[move]
      const cost = costs[slot] + moveCosts[move]
      const isKnown = marks[next] >= stamp
      if (isKnown && (marks[next] === stamp + TRIED ? cost >= costs[next] - slack : cost > costs[next] + slack))
        continue
      if (!isKnown) this.#estimates[next] = this.#estimate.at(next)
      if (cost + this.#estimates[next] > this.#best + slack) continue
      marks[next] = stamp + TRIED
      costs[next] = cost
      return move
    }
    return -1
  }
}
