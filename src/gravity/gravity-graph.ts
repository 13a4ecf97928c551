/**
 * The `NavGraph` of a level under gravity. Its nodes are the footholds, and its links the climbs, drops and jumps.
 *
 * A large level has a million such links, so they are in no table of the world. Those of a foothold are found when a search
 * first comes to it, and forgotten when an edit comes within a jump of it.
 */
import { IntList } from '../base/arrays.js'
import { Cache } from '../nav/cache.js'
import { ComponentGraph } from '../nav/component-graph.js'
import { DIAGONAL, type StepRule } from '../nav/grid/steps.js'
import { NavGraph } from '../nav/nav-graph.js'
import { filterOf, type QueryFilter } from '../nav/query-filter.js'
import { Steps } from '../nav/search-graph.js'
import { type Body, ONE_CELL, type Travel } from '../nav/travel.js'
import { OpenGroundBounds } from '../search/grid/open-ground-bounds.js'
import type { CellBox } from '../world/cell-grid.js'
import type { WorldState } from '../world/world-state.js'
import { Footholds } from './footholds.js'
import { GravityLinks } from './gravity-links.js'
import { keyOfMobility, type Mobility } from './mobility.js'
import { MoveFinder, PLACED, WALK } from './move-finder.js'
import { MoveLists } from './move-lists.js'
import { Physics } from './physics.js'
import { Reachability } from './reachability.js'
import { StraightBounds } from './straight-bounds.js'

/** Each takes five bytes a cell, and some hundred for each foothold that searches have come to. */
const MOST_KEPT = 8

/** In cells of a row. */
const SLOT_BATCH = 32

/** A step up is a diagonal whatever the movement, so the estimates must allow for those. */
const BODY: Body = { radius: 0, footprint: ONE_CELL, rule: DIAGONAL, key: 'under gravity' }

class GravityGraphs extends Cache<GravityGraph> {
  constructor() {
    super(MOST_KEPT, ({ isPinned }) => isPinned)
  }
}

/** `state` is the level itself, or a stand-in for it. */
export function gravityGraphFor(
  level: WorldState,
  state: WorldState,
  mobility: Mobility,
  travel: Travel,
  rule: StepRule,
): GravityGraph {
  const filter = filterOf(state, travel)
  const key = `${keyOfMobility(mobility)} ${rule} ${filter.changeKey} ${travel.label ?? ''}`
  const graphs = state.derived(GravityGraphs)
  return graphs.get(key, () => new GravityGraph(level, state, mobility, filter, rule)).catchUp(filter)
}

export class GravityGraph extends NavGraph {
  /** By node: a small number for each foothold that has been met, or else 0. It keeps that for good. */
  readonly slots = new Int32Array(this.nodeCount)
  readonly nodesBySlot = IntList.of(0)
  /** How many lists it has made. */
  listCount = 0
  outward = new MoveLists()
  inward = new MoveLists()
  /** Hears of each foothold whose moves an edit may have changed, or with -1 that all may have. */
  onForget: ((node: number) => void) | undefined = undefined
  #floors: { footholds: Footholds; finder: MoveFinder }[] = []
  #terrainVersion = -1
  readonly #gathered = new Steps()

  constructor(
    private readonly level: WorldState,
    state: WorldState,
    readonly mobility: Mobility,
    filter: QueryFilter,
    private readonly rule: StepRule,
  ) {
    super(state, new Array(state.floors.length).fill(BODY), filter, undefined)
  }

  /** The usual components and bounds would list every link after every edit. */
  override derived<Data>(kind: new (source: this) => Data): Data {
    const asked: unknown = kind
    const own: unknown = asked === ComponentGraph ? Reachability : asked === OpenGroundBounds ? StraightBounds : kind
    return super.derived(own as typeof kind)
  }

  override catchUp(filter: QueryFilter): this {
    const { state, links: before } = this
    if (this.version === state.version && this.#floors.length > 0) return this
    super.catchUp(filter)
    if (!(this.links instanceof GravityLinks)) this.links = new GravityLinks(this, this.links.all)
    if (this.#terrainVersion !== state.terrains.version) this.#startOver()
    for (const { footholds } of this.#floors) footholds.catchUp(state)
    // An edit at one end of a placed link changes the moves of the other.
    for (const { from, to } of new Set([...before.all, ...this.links.all]))
      for (const end of [from, to]) this.#forgetNode(end)
    return this
  }

  override gridAt(level: number): Footholds {
    return this.#floors[level].footholds
  }

  finderAt(level: number): MoveFinder {
    return this.#floors[level].finder
  }

  override stepsFrom(node: number, steps: Steps): void {
    this.#addMoves(this.listFrom(node), this.outward, steps)
  }

  override stepsInto(node: number, steps: Steps): void {
    this.#addMoves(this.listInto(node), this.inward, steps)
  }

  override costOfStep(from: number, to: number): number {
    const slot = this.listFrom(from)
    const { starts, ends, others, costs, kinds } = this.outward
    for (let move = starts[slot]; move < ends[slot] && kinds[move] === WALK; move++)
      if (others[move] === this.slots[to]) return costs[move]
    return Infinity
  }

  /** Footholds that lie side by side get their slots together, so that a search finds them close in memory. */
  slotOf(node: number): number {
    const { slots, nodesBySlot } = this
    if (slots[node] !== 0) return slots[node]
    const first = node - (node % SLOT_BATCH)
    for (let other = first; other < Math.min(first + SLOT_BATCH, this.nodeCount); other++) {
      if (slots[other] !== 0 || (other !== node && !this.fits(other))) continue
      slots[other] = nodesBySlot.length
      nodesBySlot.push(other)
    }
    return slots[node]
  }

  get slotCount(): number {
    return this.nodesBySlot.length
  }

  forEachFoothold(visit: (node: number) => void): void {
    for (const [level, { cells }] of this.allGrids().entries())
      for (let cell = 0; cell < cells.length; cell++) if (cells[cell] !== 0) visit(this.firstNodes[level] + cell)
  }

  /** Sees to it that `outward` has a node's moves, and returns its slot. */
  listFrom(node: number): number {
    const slot = this.slotOf(node)
    if (this.outward.has(slot)) return slot
    const level = this.levelOf(node)
    const { footholds, finder } = this.#floors[level]
    const first = this.firstNodes[level]
    const { found, kinds } = finder
    found.count = kinds.length = 0
    if (footholds.fits(node - first)) finder.find(node - first)
    for (let at = 0; at < found.count; at++) found.nodes[at] = this.slotOf(first + found.nodes[at])
    for (const { to, cost } of (this.links as GravityLinks).placed.leaving.get(node) ?? []) {
      if (!this.fits(node) || !this.fits(to)) continue
      found.add(this.slotOf(to), cost)
      kinds.push(PLACED)
    }
    this.listCount++
    this.outward.set(slot, found, kinds)
    return slot
  }

  /** The same for `inward`, from the lists of all footholds that are near enough. */
  listInto(node: number): number {
    const slot = this.slotOf(node)
    if (this.inward.has(slot)) return slot
    const { outward } = this
    const level = this.levelOf(node)
    const first = this.firstNodes[level]
    const [gathered, kinds] = [this.#gathered, [] as number[]]
    gathered.count = 0
    this.#floors[level].finder.forEachSource(node - first, (cell) => {
      const source = this.listFrom(first + cell)
      const { starts, ends, others } = outward
      for (let move = starts[source], end = ends[source]; move < end; move++) {
        if (others[move] !== slot || outward.kinds[move] === PLACED) continue
        gathered.add(source, outward.costs[move])
        kinds.push(outward.kinds[move])
      }
    })
    for (const { from, cost } of (this.links as GravityLinks).placed.entering.get(node) ?? []) {
      if (!this.fits(node) || !this.fits(from)) continue
      gathered.add(this.slotOf(from), cost)
      kinds.push(PLACED)
    }
    this.listCount++
    this.inward.set(slot, gathered, kinds)
    return slot
  }

  /** The least that a derived move costs for each world unit, by any metric. */
  get leastRate(): number {
    const rates = this.ranges.map(({ lowest }, level) => Math.min(lowest, this.finderAt(level).leastRateOn(lowest)))
    return Math.min(...rates)
  }

  #startOver(): void {
    const { state, filter, mobility, rule } = this
    this.#terrainVersion = state.terrains.version
    this.outward = new MoveLists()
    this.inward = new MoveLists()
    this.#floors = state.floors.map((floor, level) => {
      const physics = new Physics(floor, this.level.floors[level].grid.terrain, filter, mobility)
      const footholds = new Footholds(physics, filter, BODY, rule, (columns) => this.#forget(level, columns))
      return { footholds, finder: new MoveFinder(footholds, filter) }
    })
    this.onForget?.(-1)
  }

  #forget(level: number, columns: CellBox): void {
    if (this.slotCount === 1) return
    const { slots } = this
    const { cells, grid } = this.gridAt(level)
    const first = this.firstNodes[level]
    grid.forEachRow(columns, (start, end) => {
      for (let cell = start; cell < end; cell++)
        if ((slots[first + cell] | cells[cell]) !== 0) this.#forgetNode(first + cell)
    })
  }

  #forgetNode(node: number): void {
    this.outward.forget(this.slots[node])
    this.inward.forget(this.slots[node])
    this.onForget?.(node)
  }

  #addMoves(slot: number, { starts, ends, others, costs }: MoveLists, steps: Steps): void {
    const nodes = this.nodesBySlot.items
    for (let move = starts[slot], end = ends[slot]; move < end; move++) steps.add(nodes[others[move]], costs[move])
  }
}
