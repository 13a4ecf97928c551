import type { GridLink } from '../../nav/grid-links.js'
import type { NavGraph } from '../../nav/nav-graph.js'
import { chainShortcuts } from '../core/chain.js'
import { CLEARLY_MORE } from '../core/search.js'
import type { HubLabel } from '../hierarchy/core-table.js'
import type { SubgoalSearch } from './subgoal-search.js'

/** A step or a link that a floor's hierarchy has no way as cheap as. Its cost is in the searches' unit. */
export type Bypass = Pick<GridLink, 'from' | 'to' | 'cost'>

/** The cheapest routes that go by the hierarchies of all floors, and by the few steps and links that those do not know. */
export class Bypasses {
  /** The nodes at which they start or end, and for each bypass the places of its two among them. */
  private readonly ends: { node: number; level: number; cell: number; label: HubLabel }[]
  private readonly places: { from: number; to: number }[]
  /** By the place of an end: the cost to each other. */
  private readonly costsFromEnds: number[][]

  constructor(
    private readonly graph: NavGraph,
    private readonly hierarchies: readonly SubgoalSearch[],
    private readonly rates: readonly number[],
    private readonly all: readonly Bypass[],
  ) {
    const nodes = [...new Set(all.flatMap(({ from, to }) => [from, to]))]
    this.ends = nodes.map((node) => {
      const level = graph.levelOf(node)
      const cell = node - graph.firstNodes[level]
      return { node, level, cell, label: hierarchies[level].labelOf(cell) }
    })
    this.places = all.map(({ from, to }) => ({ from: nodes.indexOf(from), to: nodes.indexOf(to) }))
    this.costsFromEnds = nodes.map((node) => this.costsToEnds([node]))
  }

  /** Those on the cheapest route that takes any, in order, if that costs less than `limit`. */
  cheapest(start: number, goals: readonly number[], limit: number): Bypass[] {
    const { all, places, costsFromEnds } = this
    const [fromStart, toGoals] = [this.costsToEnds([start]), this.costsToEnds(goals)]
    const rests = all.map(({ cost }, at) => cost + toGoals[places[at].to])
    const between = (before: number, onward: number): number =>
      all[before].cost + costsFromEnds[places[before].to][places[onward].from]
    const next = chainShortcuts(rests, between, limit)
    const totals = rests.map((rest, at) => fromStart[places[at].from] + rest)
    const least = Math.min(...totals)
    const chain: Bypass[] = []
    for (let at = least * CLEARLY_MORE < limit ? totals.indexOf(least) : -1; at >= 0; at = next[at]) chain.push(all[at])
    return chain
  }

  /** From the nearest of some nodes, without a bypass. */
  private costsToEnds(nodes: readonly number[]): number[] {
    for (const [level, hierarchy] of this.hierarchies.entries()) hierarchy.climbFrom(cellsOn(this.graph, level, nodes))
    return this.ends.map(({ node, level, cell, label }) => {
      const length = nodes.includes(node) ? 0 : this.hierarchies[level].lengthTo(cell, label)
      return length < Infinity ? length * this.rates[level] : length
    })
  }
}

/** The cells of those of some nodes that lie on one floor. */
export function cellsOn(graph: NavGraph, level: number, nodes: readonly number[]): readonly number[] {
  if (graph.floorCount === 1) return nodes
  return nodes.filter((node) => graph.levelOf(node) === level).map((node) => node - graph.firstNodes[level])
}
