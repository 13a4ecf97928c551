/**
 * The prepared search on a graph: a contraction hierarchy over its junctions. It is exact.
 * A query walks from each end to the junctions beside it, and the hierarchy's route is walked again to list its nodes.
 */

import { IntList } from '../../base/arrays.js'
import { type EdgeTable, NONE } from '../../world/edge-table.js'
import type { GraphStore } from '../../world/graph-store.js'
import { COST_TOLERANCE, FinishedSearch, type Search } from '../core/search.js'
import type { Climb } from '../hierarchy/climb.js'
import { buildHierarchyQuery, type HierarchyQuery } from '../hierarchy/hierarchy-query.js'
import { Junctions } from './junctions.js'

/** A route that meets no junction before its goal. */
interface DirectRoute {
  cost: number
  firstArc: number
  goal: number
}

/** A hierarchy that was built before, with the junctions that are its nodes. */
interface KnownHierarchy {
  readonly junctions: Junctions
  readonly query: HierarchyQuery
}

export class PreparedGraph {
  private readonly edges: EdgeTable
  private readonly junctions: Junctions
  readonly query: HierarchyQuery
  private readonly chains = new IntList()
  /** Whether some edge adds nothing to a sum of costs, so that a cheapest route may come back to a node. */
  private readonly hasFreeEdges: boolean

  constructor(store: GraphStore, factors: Float64Array, known?: KnownHierarchy) {
    this.edges = store.edges
    this.junctions = known?.junctions ?? new Junctions(store, factors)
    this.query = known?.query ?? buildHierarchyQuery(this.junctions.toArcList(), 'lean')
    let least = Infinity
    let total = 0
    for (let edge = 0; edge < store.edges.slotCount; edge++) {
      const cost = this.junctions.costOf(2 * edge)
      if (!store.edges.isUsed(edge) || !(cost < Infinity)) continue
      least = Math.min(least, cost)
      total += cost
    }
    this.hasFreeEdges = least <= total * COST_TOLERANCE
  }

  /** The work is done at once, since searches share the hierarchy. */
  search(start: number, goals: readonly number[], budget: number): Search {
    if (goals.includes(start)) return new FinishedSearch(IntList.of(start), 0)
    const nodePath = new IntList()
    const work = this.findPath(nodePath, start, goals, budget)
    return new FinishedSearch(this.hasFreeEdges ? withoutLoops(nodePath) : nodePath, work)
  }

  /** Leaves the path empty if there is none. Returns how many nodes it expanded, or `Infinity` past the budget. */
  private findPath(nodePath: IntList, start: number, goals: readonly number[], budget: number): number {
    const { query, edges } = this
    query.reset()
    let work = this.seed(query.fromStart, start, edges.firstOut)
    for (const goal of goals) work += this.seed(query.fromGoal, goal, edges.firstIn)
    work += query.run(Math.max(0, budget - work))
    const direct = this.directRoute(start, new Set(goals))
    if (work > budget) return Infinity
    if (Math.min(direct.cost, query.cost) === Infinity) return work
    nodePath.push(start)
    if (direct.cost <= query.cost) this.junctions.appendChain(nodePath, direct.firstArc, edges.firstOut, direct.goal)
    else this.appendClimbs(nodePath)
    return work
  }

  /** Seeds the junctions beside a node, each tagged with the arc that sets out for it. Returns the nodes walked. */
  private seed(climb: Climb, node: number, firsts: Int32Array): number {
    const { junctions } = this
    const { arcs } = this.edges
    if (junctions.numbers[node] !== NONE) {
      climb.seed(junctions.numbers[node], 0, NONE)
      return 1
    }
    let walked = 0
    for (let first = firsts[node]; first !== NONE; first = arcs[2 * first + 1]) {
      let cost = 0
      for (let arc = first; arc !== NONE; arc = junctions.arcAfter(arc, node, firsts), walked++) {
        cost += junctions.costOf(arc)
        const junction = junctions.numbers[arcs[2 * arc]]
        if (junction !== NONE) climb.seed(junction, cost, first)
      }
    }
    return walked
  }

  private directRoute(start: number, goals: ReadonlySet<number>): DirectRoute {
    const { junctions } = this
    const { arcs, firstOut } = this.edges
    let best: DirectRoute = { cost: Infinity, firstArc: NONE, goal: NONE }
    if (junctions.numbers[start] !== NONE) return best
    for (let firstArc = firstOut[start]; firstArc !== NONE; firstArc = arcs[2 * firstArc + 1]) {
      let cost = 0
      for (let arc = firstArc; arc !== NONE; arc = junctions.arcAfter(arc, start, firstOut)) {
        cost += junctions.costOf(arc)
        if (cost < best.cost && goals.has(arcs[2 * arc])) best = { cost, firstArc, goal: arcs[2 * arc] }
      }
    }
    return best
  }

  private appendClimbs(nodePath: IntList): void {
    const { query, junctions, chains } = this
    const { arcs, firstOut, firstIn } = this.edges
    const { startTag, goalTag } = query
    if (startTag !== NONE) junctions.appendChain(nodePath, startTag, firstOut)
    chains.length = 0
    query.appendPath(chains)
    for (let at = 0; at < chains.length; at++) junctions.appendChain(nodePath, chains.items[at], firstOut)
    if (goalTag === NONE) return
    // The last chain is known only from the goal's end.
    const lastJunction = --nodePath.length
    nodePath.push(arcs[2 * (goalTag ^ 1)])
    junctions.appendChain(nodePath, goalTag, firstIn)
    nodePath.reverse(lastJunction)
  }
}

/** Goes on from each node's last visit. */
function withoutLoops(nodePath: IntList): IntList {
  const lastVisits = new Map<number, number>()
  for (let at = 0; at < nodePath.length; at++) lastVisits.set(nodePath.items[at], at)
  const simple = new IntList()
  for (let at = 0; at < nodePath.length; at = (lastVisits.get(nodePath.items[at]) as number) + 1)
    simple.push(nodePath.items[at])
  return simple
}
