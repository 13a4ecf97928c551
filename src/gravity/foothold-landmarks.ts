/**
 * Landmarks (Goldberg and Harrelson, 2005) for moves that lead one way: some have the cost from them to every foothold,
 * and the others the cost to them.
 *
 * They are built a little with each long search, so that no query waits for all of it. A bound stays true when a move is
 * taken away, so an edit only lowers the costs that its new moves undercut.
 */
import { IntList } from '../base/arrays.js'
import type { SearchGraph, Steps } from '../nav/search-graph.js'
import { DistanceField } from '../search/core/distance-field.js'
import type { GravityGraph } from './gravity-graph.js'
import type { MoveLists } from './move-lists.js'

/** Half lead from their landmark and half to it. The first two lie at the start of a search, and find the far ends. */
const MOST_FIELDS = 64
const FEWEST_FIELDS = 6
/** At 9 bytes each. A huge level gets fewer fields. */
const MOST_COSTS = 6e6
/** How many one search consults. */
const MOST_USED = 8
/** For each node that a search expands, so many may be expanded for the landmarks. */
const CREDIT_PER_EXPANSION = 16
/** In nodes: the most that one search spends on them, which is some tens of milliseconds. */
const MOST_CREDIT = 1 << 17
/** In nodes: what any long search may spend on following edits. It is enough for a few small ones. */
const MENDING_CREDIT = 8192
/** Listing a foothold's moves takes as long as expanding this many nodes. */
const LISTING_WORK = 32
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
  /** How many of the touched slots it has followed. */
  followed = 0
  /** Whether it has once come to its end, and whether it is there now. */
  isBuilt = false
  isSpread = false

  get sign(): number {
    return this.options.direction === 'forward' ? -1 : 1
  }

  /** Works for a slice, and returns how many nodes it looked at. */
  goOn(touched: IntList): number {
    const slots = new Set(touched.items.subarray(this.followed, touched.length))
    for (const slot of slots) this.relax(slot)
    this.followed = touched.length
    this.expanded = 0
    this.isSpread = this.advance(SLICE)
    this.isBuilt ||= this.isSpread
    return slots.size + this.expanded
  }
}

export class FootholdLandmarks {
  #fields: LandmarkField[] = []
  #bySlots: SearchGraph | undefined
  /** For the even fields and the odd ones, by slot: the least of their costs, without the first's. */
  readonly #nearest: Float64Array[] = []
  /** The slots whose moves edits have changed, in order. When that grows long, each is kept once. */
  readonly #touched = new IntList()
  #credit = 0

  constructor(private readonly graph: GravityGraph) {
    graph.onForget = (node) => this.#touch(node)
  }

  /** Takes note of a search that more landmarks might have shortened. */
  earn(expanded: number): void {
    this.#credit = Math.min(MOST_CREDIT, CREDIT_PER_EXPANSION * expanded)
  }

  /** Does all that is left to do. */
  finish(start: number): void {
    this.#credit = Infinity
    this.#build(start)
    for (const field of this.#fields) this.#workOn(field)
    this.#credit = 0
  }

  /** Those that are highest at the start. Only they are made to follow the edits. */
  boundsFor(start: number, goals: readonly number[]): LandmarkBound[] {
    const { slots } = this.graph
    this.#build(start)
    const boundBy = (field: LandmarkField): LandmarkBound => {
      const { costs, sign } = field
      return {
        costs,
        sign,
        offset: goals.reduce((least, goal) => Math.min(least, -sign * costs[slots[goal]]), Infinity),
      }
    }
    const rated = this.#fields.flatMap((field) => {
      const { costs, sign, offset } = boundBy(field)
      const atStart = offset + sign * costs[slots[start]]
      return field.isBuilt && atStart > 0 ? { field, atStart } : []
    })
    const chosen = rated.sort((a, b) => +(a.atStart < b.atStart) - +(a.atStart > b.atStart)).slice(0, MOST_USED)
    this.#credit = Math.max(this.#credit, MENDING_CREDIT)
    const bounds = chosen.flatMap(({ field }) => (this.#workOn(field) ? boundBy(field) : []))
    this.#credit = 0
    return bounds
  }

  get #isBuilt(): boolean {
    const { length } = this.#fields
    const isFull = length === MOST_FIELDS || (length + 1) * (this.#bySlots?.nodeCount ?? 0) > MOST_COSTS
    return length >= FEWEST_FIELDS && isFull && this.#fields[length - 1].isBuilt
  }

  #touch(node: number): void {
    if (this.#bySlots === undefined || (node >= 0 && !this.graph.fits(node))) return
    const slot = node < 0 ? Infinity : this.graph.slotOf(node)
    if (slot >= this.#bySlots.nodeCount) this.#clear()
    else if (this.#touched.length < 2 * this.#bySlots.nodeCount) this.#touched.push(slot)
    else {
      const slots = new Set(this.#touched.view()).add(slot)
      for (const field of this.#fields) field.followed = 0
      this.#touched.length = 0
      for (const one of slots) this.#touched.push(one)
    }
  }

  #clear(): void {
    this.#fields = []
    this.#touched.length = 0
    this.#bySlots = undefined
  }

  #build(start: number): void {
    while (this.#credit > 0 && !this.#isBuilt) {
      const last = this.#fields.at(-1)
      this.#workOn(last === undefined || last.isBuilt ? this.#addField(start) : last)
    }
  }

  /** Returns whether the credit was enough to make the field's bounds true. */
  #workOn(field: LandmarkField): boolean {
    const { graph } = this
    const isReady = (): boolean => field.isSpread && field.followed === this.#touched.length
    while (this.#credit > 0 && !isReady()) {
      const { listCount } = graph
      this.#credit -= field.goOn(this.#touched) + LISTING_WORK * (graph.listCount - listCount)
    }
    return isReady()
  }

  /** The even ones lead from their landmark. Each lies as far as can be from those of its kind. */
  #addField(start: number): LandmarkField {
    const fields = this.#fields
    this.#bySlots ??= graphOfSlots(this.graph)
    const kind = fields.length % 2
    let source = this.graph.slots[start]
    if (fields.length >= 2) {
      const [seed, nearest] = [fields[1 - kind].costs, this.#nearest[kind]]
      const latest = fields[fields.length - 2].costs
      for (let slot = 1, farthest = 0; slot < seed.length; slot++) {
        if (fields.length > 3) nearest[slot] = Math.min(nearest[slot], latest[slot])
        const distance = nearest[slot] < Infinity ? nearest[slot] : seed[slot]
        if (distance > farthest && seed[slot] < Infinity && this.#bySlots.fits(slot))
          [source, farthest] = [slot, distance]
      }
    } else this.#nearest[kind] = new Float64Array(this.#bySlots.nodeCount).fill(Infinity)
    fields.push(new LandmarkField(this.#bySlots, { direction: kind === 0 ? 'forward' : 'backward' }).start([source]))
    fields[fields.length - 1].followed = this.#touched.length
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
