/**
 * A* over the footholds, guided by the way along and the way up or down, and on long trips by landmarks.
 *
 * How strong the landmarks are depends on earlier queries, and a route must not. So of the cheapest routes it gives the
 * one that always takes the first possible move in a foothold's list.
 */
import type { IntList } from '../base/arrays.js'
import { measure, Steps } from '../nav/search-graph.js'
import { BestFirstSearch, type Estimate } from '../search/core/best-first.js'
import { COST_TOLERANCE } from '../search/core/search.js'
import type { Problem } from '../search/core/tree-search.js'
import { FootholdLandmarks, type LandmarkBound } from './foothold-landmarks.js'
import type { GravityGraph } from './gravity-graph.js'
import { rateWithLinks } from './straight-bounds.js'

/** In cells. A shorter trip is not worth mending the landmarks for. */
const LONG_TRIP = 48
/** In nodes. Searches this small are no reason to build landmarks. */
const SMALL_SEARCH = 1024
/** With more goals than this, the distance to each would cost more than it saves. */
export const MOST_GOALS = 12
/** Two costs closer than this share of themselves are one, in whatever order their moves were added. */
const SAME_COST = 1000 * COST_TOLERANCE
/** An entry's mark once the choice among the cheapest routes has tried it. */
const TRIED = 2

export class GravitySearch extends BestFirstSearch {
  private constructor(
    problem: Problem,
    private readonly bound: Estimate,
    private readonly landmarks: FootholdLandmarks | undefined,
  ) {
    super(problem, bound)
  }

  /** Without `mayLearn`, the work that it does is the same every time. */
  static begin(graph: GravityGraph, problem: Problem, goals: readonly number[], mayLearn: boolean): GravitySearch {
    const [start] = problem.starts
    const direct = estimateOverGround(graph, goals)
    const isLong = direct(start) >= LONG_TRIP * graph.finderAt(0).width * graph.leastRate || rateWithLinks(graph) === 0
    const landmarks = mayLearn && isLong ? graph.derived(FootholdLandmarks) : undefined
    return new GravitySearch(problem, raised(graph, direct, landmarks?.boundsFor(start, goals) ?? []), landmarks)
  }

  /** Depth first, along the moves that can lie on a cheapest route by all that the search has learned. */
  override nodePath(): IntList {
    const { store, problem, bound } = this
    const most = store.costs[this.goal] * (1 + SAME_COST)
    const slack = store.costs[this.goal] * SAME_COST
    const steps = new Steps()
    // The moves that are left to try, the next on top, and the entry that each leaves.
    const left = new Steps()
    const leaving: number[] = []
    for (let entry = 0; ; ) {
      store.marks[entry] = TRIED
      if (problem.isGoal(store.nodes[entry])) {
        this.goal = entry
        return super.nodePath()
      }
      steps.count = 0
      problem.graph.stepsFrom(store.nodes[entry], steps)
      for (let at = steps.count - 1; at >= 0; at--) {
        const cost = store.costs[entry] + steps.costs[at]
        const known = store.find(steps.nodes[at])
        if (known >= 0 && cost > store.costs[known] + slack) continue
        if (cost + (known >= 0 ? store.estimates[known] : bound(steps.nodes[at])) > most) continue
        left.add(steps.nodes[at], cost)
        leaving.push(entry)
      }
      for (let isNew = false; !isNew; ) {
        const [node, cost, parent] = [left.nodes[--left.count], left.costs[left.count], leaving.pop() as number]
        entry = store.find(node)
        isNew = entry < 0 || store.marks[entry] !== TRIED || cost < store.costs[entry] - slack
        if (entry < 0) entry = store.add(node, parent, cost)
        else if (isNew) [store.parents[entry], store.costs[entry]] = [parent, cost]
      }
    }
  }

  override release(): void {
    if (this.expanded > SMALL_SEARCH) this.landmarks?.earn(this.expanded)
    super.release()
  }
}

/** No move but a step goes along and up at once for less than the two ways apart. */
function estimateOverGround(graph: GravityGraph, goals: readonly number[]): Estimate {
  const rate = rateWithLinks(graph)
  if (rate === 0) return () => 0
  const { width, height } = graph.finderAt(0)
  const { stride, layerStride, layers } = graph.gridAt(0).grid
  const [row, layer] = layers > 0 ? [stride, layerStride] : [stride, stride]
  const saving = graph.mobility.steps ? width + height - measure('euclidean', width, height, 0) : 0
  const [xs, ys, zs] = [
    (n: number) => n % row,
    (n: number) => ((n % layer) / row) | 0,
    (n: number) => (n / layer) | 0,
  ].map((coordinateOf) => Int32Array.from(goals, coordinateOf))
  return (node) => {
    const z = (node / layer) | 0
    const y = ((node - z * layer) / row) | 0
    const x = node - z * layer - y * row
    let least = Infinity
    for (let at = 0; at < xs.length; at++) {
      const along = measure('octile', Math.abs(x - xs[at]), Math.abs(y - ys[at]), 0)
      const up = Math.abs(z - zs[at])
      const steps = saving === 0 ? 0 : Math.min(up, Math.abs(x - xs[at]) + Math.abs(y - ys[at]))
      least = Math.min(least, along * width + up * height - saving * steps)
    }
    return rate * least
  }
}

function raised({ slots }: GravityGraph, direct: Estimate, bounds: readonly LandmarkBound[]): Estimate {
  if (bounds.length === 0) return direct
  return (node) => {
    const slot = slots[node]
    let highest = direct(node)
    for (let at = 0; at < bounds.length; at++) {
      const { costs, sign, offset } = bounds[at]
      const bound = offset + sign * costs[slot]
      if (bound > highest) highest = bound
    }
    return highest
  }
}
