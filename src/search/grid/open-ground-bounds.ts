import { Latest } from '../../base/latest.js'
import { metricOn } from '../../nav/grid/places.js'
import type { GridLink } from '../../nav/grid-links.js'
import type { NavGraph } from '../../nav/nav-graph.js'
import type { QueryFilter } from '../../nav/query-filter.js'
import { type GridMetric, measure } from '../../nav/search-graph.js'
import { GoalHeuristic } from '../core/goal-heuristic.js'
import type { Landmarks } from '../core/landmarks.js'
import { CLEARLY_MORE } from '../core/search.js'
import { scaleOf, unitOf } from './grid-search.js'
import { Hull } from './hull.js'
import { Patches, TerrainPatches } from './patches.js'
import { mergeShortcuts, type Shortcut, ShortcutTable } from './shortcut-table.js'

/** A floor's usual cost is the lowest that, with all cheaper ground, covers this share of what can be walked. */
const USUAL_SHARE = 1 / 8

/** Once an estimate has this many targets, one that would lower it by few cells lowers all of it instead. */
const FEW_TARGETS = 6
const SMALL_SAVING = 6

const NO_SHORTCUTS = /* @__PURE__ */ new ShortcutTable([], () => 0)

/** Costs for each unit of distance, by floor, and the shortcuts that beat them. */
interface RatedTable {
  readonly rates: readonly number[]
  readonly table: ShortcutTable
}

/**
 * Estimates from the distance over open ground. One cheap link or road must not weaken them everywhere, so they go by
 * each floor's usual cost, and take the least of going directly and going by those shortcuts.
 */
export class OpenGroundBounds {
  /** By floor, in the searches' unit. */
  rates: number[] = []
  /** The patches of ground that cost less than is usual. */
  patches: Patches[] = []
  #tables: RatedTable[] = []
  /** For the usual costs and for the lowest. */
  readonly #latest: { links: Latest<readonly Shortcut[]>; table: Latest<ShortcutTable> }[] = []
  #cheap: TerrainPatches | undefined
  #version = -1

  constructor(
    private readonly graph: NavGraph,
    private readonly landmarks?: Landmarks,
  ) {}

  catchUp(): this {
    const { graph } = this
    if (this.#version === graph.version) return this
    const usual = graph.state.floors.map(({ grid }) => usualCost(graph.filter, grid.counts))
    this.rates = usual.map((cost, level) => cost * scaleOf(graph, level))
    this.patches = usual.map((cost, level) => this.#cheapPatches(level, cost)).filter((some) => some !== undefined)
    const lowest = (): number[] => graph.ranges.map(({ lowest }, level) => lowest * scaleOf(graph, level))
    this.#tables = [this.#tableFor(0, this.rates, this.patches)]
    // Where cheap ground is everywhere, its own cost is the better bound.
    if (this.patches.length > 0) this.#tables.push(this.#tableFor(1, lowest(), []))
    this.#version = graph.version
    return this
  }

  /** By floor. */
  heuristicsFor(start: number, goals: Hull[]): GoalHeuristic[] {
    const [usual, lowest] = this.#tables.map((table) => this.#heuristicsBy(table, goals))
    if (lowest === undefined) return usual
    const { level, low } = Hull.ofNode(this.graph, start)
    const [x, y, z] = low
    return lowest[level].estimate(x, y, z) > usual[level].estimate(x, y, z) ? lowest : usual
  }

  /** `Infinity` between two floors. */
  distance(from: Hull, to: Hull, rates: readonly number[] = this.rates): number {
    if (from.level !== to.level) return Infinity
    const metric = this.#metricOn(from.level)
    return rates[from.level] * measure(metric, from.gapTo(to, 0), from.gapTo(to, 1), from.gapTo(to, 2))
  }

  shortcutOf({ from, to, cost }: GridLink): Shortcut {
    const hullOf = (node: number): Hull => Hull.ofNode(this.graph, node, this.landmarks)
    return { from: hullOf(from), to: hullOf(to), cost: cost / unitOf(this.graph) }
  }

  #metricOn(level: number): GridMetric {
    return metricOn(this.graph.state.floors[level], this.graph.bodies[level])
  }

  /** Most edits change neither the links nor the patches, and must not cost time for each of them. */
  #tableFor(slot: number, rates: readonly number[], patches: readonly Patches[]): RatedTable {
    const { links } = this.graph
    if (links.all.length + patches.length === 0) return { rates, table: NO_SHORTCUTS }
    this.#latest[slot] ??= { links: new Latest(), table: new Latest() }
    const beatsRates = ({ from, to, cost }: Shortcut): boolean => cost * CLEARLY_MORE < this.distance(from, to, rates)
    const quick = this.#latest[slot].links.get([links, ...rates], () =>
      mergeShortcuts(links.all.map((link) => this.shortcutOf(link)).filter(beatsRates)),
    )
    const parts = [quick, ...patches.map(({ merged }) => merged)]
    const make = (): ShortcutTable => new ShortcutTable(parts.flat(), (from, to) => this.distance(from, to, rates))
    return { rates, table: this.#latest[slot].table.get(parts, make) }
  }

  #heuristicsBy({ rates, table }: RatedTable, goals: Hull[]): GoalHeuristic[] {
    const heuristics = rates.map((rate, level) => new GoalHeuristic(this.#metricOn(level), rate))
    for (const goal of goals) heuristics[goal.level].addBox(goal, 0)
    if (table.shortcuts.length === 0) return heuristics
    const slacks = rates.map(() => 0)
    const onward = table.costsTo(goals).map((rest, at) => ({ rest, from: table.shortcuts[at].from }))
    for (const { rest, from } of onward.filter(({ rest }) => rest < Infinity).sort((a, b) => a.rest - b.rest)) {
      const { level } = from
      const saving = heuristics[level].highestIn(from) - rest
      const isNeeded = saving > (heuristics[level].count < FEW_TARGETS ? 0 : SMALL_SAVING * rates[level])
      if (isNeeded) heuristics[level].addBox(from, rest)
      else slacks[level] = Math.max(slacks[level], saving)
    }
    for (const [level, slack] of slacks.entries()) heuristics[level].lower(slack)
    return heuristics
  }

  #cheapPatches(level: number, usual: number): Patches | undefined {
    const { graph } = this
    const { costs, passable } = graph.filter
    const { terrain, counts } = graph.state.floors[level].grid
    if (graph.ranges[level].lowest >= usual) return undefined
    const ids = passable.filter((id) => costs[id] < usual && counts[id] > 0).sort()
    this.#cheap ??= this.landmarks ? new TerrainPatches(graph.state) : graph.state.derived(TerrainPatches)
    // The steps onto and off a cheap cell are cheap too.
    const patches = this.#cheap.get(`${level} ${ids}`, () => new Patches(level, 1, this.landmarks))
    return patches.catchUp(graph, (cell) => costs[terrain[cell]] < usual, ids)
  }
}

function usualCost({ passable, costs }: QueryFilter, counts: Int32Array): number {
  let left = USUAL_SHARE * passable.reduce((sum, id) => sum + counts[id], 0)
  for (const id of passable) {
    left -= counts[id]
    if (left < 0) return costs[id]
  }
  return 0
}
