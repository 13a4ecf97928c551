import { IntList } from '../../base/arrays.js'
import { goesStraight } from '../../geometry/point.js'
import { COST_TOLERANCE } from '../search.js'
import { type SearchGraph, Steps } from '../search-graph.js'
import type { NodeStore } from './node-store.js'

/** A step of a cheapest route between two entries, and the step that follows it toward the goal. */
interface TightStep {
  readonly from: number
  readonly to: number
  readonly next: TightStep | undefined
}

/**
 * Of all the cheapest routes in a search's tree, one with the fewest turns. It goes back from the goals over the steps
 * that account exactly for the difference in cost between their ends, in rounds of one more turn each.
 */
export function straightestPath(space: SearchGraph, store: NodeStore, goals: readonly number[]): IntList {
  const tolerance = 1000 * COST_TOLERANCE * store.costs[goals[0]]
  const steps = new Steps()
  const taken = new Set<number>()

  const stepsBefore = (to: number, next: TightStep | undefined): TightStep[] => {
    const tight: TightStep[] = []
    steps.count = 0
    space.stepsInto(store.nodes[to], steps)
    for (let at = 0; at < steps.count; at++) {
      const from = store.find(steps.nodes[at])
      if (from < 0 || from === to || taken.has(from * store.count + to)) continue
      if (store.costs[from] + steps.costs[at] <= store.costs[to] + tolerance) tight.push({ from, to, next })
    }
    return tight
  }

  const nodePath = new IntList()
  nodePath.push(store.nodes[0])
  let round = goals.includes(0) ? [] : goals.flatMap((goal) => stepsBefore(goal, undefined))
  while (round.length > 0) {
    const afterTurn: TightStep[] = []
    for (const step of round) {
      if (taken.has(step.from * store.count + step.to)) continue
      taken.add(step.from * store.count + step.to)
      if (step.from === 0) {
        for (let rest: TightStep | undefined = step; rest !== undefined; rest = rest.next)
          nodePath.push(store.nodes[rest.to])
        return nodePath
      }
      const [from, to] = [step.from, step.to].map((entry) => space.positionOf(store.nodes[entry]))
      for (const before of stepsBefore(step.from, step)) {
        if (goesStraight(space.positionOf(store.nodes[before.from]), from, to)) round.push(before)
        else afterTurn.push(before)
      }
    }
    round = afterTurn
  }
  return nodePath
}
