/**
 * Landmarks (Goldberg and Harrelson, 2005) for moves that lead one way: some have the cost from them to every foothold,
 * and the others the cost to them.
 *
 * They are built a little with each long search, so that no query waits for all of it. A bound stays true when a move is
 * taken away, so an edit only lowers the costs that its new moves undercut.
 */
import type { SearchGraph, Steps } from '../nav/search-graph.js'
import { DistanceField } from '../search/core/distance-field.js'
import type { GravityGraph } from './gravity-graph.js'
import type { MoveLists } from './move-lists.js'

/** Half lead from their landmark and half to it. The first two lie at the start of a search, and find the far ends. */
const FIELDS = 14
/** How many one search consults. */
const MOST_USED = 6
/** For each node that a search expands, so many may be expanded for the landmarks. */
const CREDIT_PER_EXPANSION = 8
/** In nodes: what any long search may spend on following edits. It is enough for a few small ones. */
const MENDING_CREDIT = 8192
/** Listing a foothold's moves takes as long as expanding this many nodes. */
const LISTING_WORK = 12
/** In nodes: how often the work is counted. */
const SLICE = 256
/** Slots for footholds that edits will add, as a share of those that there are. Past that, the landmarks start over. */
const SPARE_SHARE = 1 / 4

/** A lower bound on the cost from a slot to the goal: `sign` times its cost in a field, plus `offset`. */
export interface LandmarkBound {
  readonly costs: Float64Array
  readonly sign: number
  readonly offset: number
}

class LandmarkField extends DistanceField {
  /** The slots whose moves have changed since it last looked. */
  readonly touched = new Set<number>()
  isSpread = false

  /** Works for a slice, and returns how many nodes it expanded. */
  goOn(): number {
    const work = this.touched.size
    for (const slot of this.touched) this.relax(slot)
    this.touched.clear()
    this.expanded = 0
    this.isSpread = this.advance(SLICE)
    return work + this.expanded
  }

  get isReady(): boolean {
    return this.isSpread && this.touched.size === 0
  }
}

export class FootholdLandmarks {
  #fields: LandmarkField[] = []
  #bySlots: SearchGraph | undefined
  #credit = 0

  constructor(private readonly graph: GravityGraph) {
    graph.onForget = (node) => this.#touch(node)
  }

  /** Takes note of a search that more landmarks might have shortened. */
  earn(expanded: number): void {
    this.#credit = Math.min(this.#credit, 0) + CREDIT_PER_EXPANSION * expanded
  }

  /** Does all that is left to do. */
  finish(start: number): void {
    this.#credit = Infinity
    this.#work(start)
    this.#credit = 0
  }

  /** Those that are highest at the start. */
  boundsFor(start: number, goals: readonly number[]): LandmarkBound[] {
    const { graph } = this
    if (this.#fields.length === FIELDS) this.#credit = Math.max(this.#credit, MENDING_CREDIT)
    this.#work(start)
    const bounds = this.#fields.flatMap((field, at) => {
      const { costs } = field
      const sign = at % 2 === 0 ? -1 : 1
      const offset = goals.reduce((least, goal) => Math.min(least, -sign * costs[graph.slots[goal]]), Infinity)
      const atStart = offset + sign * costs[graph.slots[start]]
      return field.isReady && atStart > 0 ? { costs, sign, offset, atStart } : []
    })
    return bounds.sort((a, b) => +(a.atStart < b.atStart) - +(a.atStart > b.atStart)).slice(0, MOST_USED)
  }

  #touch(node: number): void {
    if (this.#bySlots === undefined || (node >= 0 && !this.graph.fits(node))) return
    const slot = node < 0 ? Infinity : this.graph.slotOf(node)
    if (slot >= this.#bySlots.nodeCount) this.#clear()
    for (const field of this.#fields) field.touched.add(slot)
  }

  #clear(): void {
    this.#fields = []
    this.#bySlots = undefined
  }

  #work(start: number): void {
    const { graph } = this
    while (this.#credit > 0) {
      const field = this.#fields.find(({ isReady }) => !isReady) ?? this.#addField(start)
      if (field === undefined) return
      const { listCount } = graph
      this.#credit -= field.goOn() + LISTING_WORK * (graph.listCount - listCount)
    }
  }

  /** The even ones lead from their landmark. Each lies as far as can be from those of its kind. */
  #addField(start: number): LandmarkField | undefined {
    const fields = this.#fields
    if (fields.length === FIELDS) return undefined
    this.#bySlots ??= graphOfSlots(this.graph)
    const kind = fields.length % 2
    let source = this.graph.slots[start]
    if (fields.length >= 2) {
      const others = [fields[1 - kind], ...fields.filter((_, at) => at > 1 && at % 2 === kind)].map(
        ({ costs }) => costs,
      )
      const [seed] = others
      for (let slot = 1, farthest = 0; slot < seed.length; slot++) {
        if (seed[slot] === Infinity || !this.#bySlots.fits(slot)) continue
        let nearest = others.length > 1 ? Infinity : seed[slot]
        for (let at = 1; at < others.length; at++) nearest = Math.min(nearest, others[at][slot])
        if (nearest === Infinity) nearest = seed[slot]
        if (nearest > farthest) [source, farthest] = [slot, nearest]
      }
    }
    fields.push(new LandmarkField(this.#bySlots, { direction: kind === 0 ? 'forward' : 'backward' }).start([source]))
    return fields[fields.length - 1]
  }
}

/** The footholds by their slots, so that a field takes no memory for the air and the rock. */
function graphOfSlots(graph: GravityGraph): SearchGraph {
  graph.forEachFoothold((node) => graph.slotOf(node))
  const { nodesBySlot } = graph
  const addMoves = (slot: number, { starts, ends, others, costs }: MoveLists, steps: Steps): void => {
    for (let move = starts[slot], end = ends[slot]; move < end; move++) steps.add(others[move], costs[move])
  }
  return {
    nodeCount: Math.ceil(graph.slotCount * (1 + SPARE_SHARE)) + SLICE,
    metric: graph.metric,
    yAxis: graph.yAxis,
    fits: (slot) => slot < nodesBySlot.length && graph.fits(nodesBySlot.items[slot]),
    positionOf: (slot) => graph.positionOf(nodesBySlot.items[slot]),
    stepsFrom: (slot, steps) =>
      addMoves(graph.outward.has(slot) ? slot : graph.listFrom(nodesBySlot.items[slot]), graph.outward, steps),
    stepsInto: (slot, steps) =>
      addMoves(graph.inward.has(slot) ? slot : graph.listInto(nodesBySlot.items[slot]), graph.inward, steps),
  }
}
