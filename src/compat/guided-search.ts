/**
 * A* by an estimate of the user's own, from one end or from both.
 *
 * Such an estimate may be too high on purpose, and then the path depends on the order of every step. So this keeps to
 * that of PathFinding.js: the same heap, no cell expanded twice, and two searches that stop where they first touch.
 */
import BinaryHeap from 'heap'
import type { Point } from '../geometry/point.js'
import { Steps } from '../nav/search-graph.js'
import type { GridTrip, StepSource } from './step-search.js'

/** What is left to go, from the distances in columns and rows. */
export type OwnEstimate = (dx: number, dy: number) => number

interface GuidedNode {
  readonly node: number
  /** 0 if the search from the start reached it, and 1 if that from the goal did. */
  readonly side: number
  readonly estimate: number
  cost: number
  total: number
  parent: GuidedNode | undefined
  isClosed: boolean
}

/** Every cell of the path, or none. */
export function searchGuided(source: StepSource, trip: GridTrip, estimateOf: OwnEstimate, isTwoWay: boolean): Point[] {
  const ends = [trip.start, trip.goal]
  const goal = source.nodeOf(trip.goal)
  const reached = new Map<number, GuidedNode>()
  const heaps = ends.slice(0, isTwoWay ? 2 : 1).map(() => new BinaryHeap<GuidedNode>((a, b) => a.total - b.total))
  const open = (node: number, side: number, parent: GuidedNode | undefined, cost: number, estimate: number): void => {
    const opened = { node, side, estimate, cost, total: cost + estimate, parent, isClosed: false }
    reached.set(node, opened)
    heaps[side].push(opened)
  }
  const wayBack = (last: GuidedNode): Point[] => {
    const cells: Point[] = []
    for (let at: GuidedNode | undefined = last; at; at = at.parent) cells.push(source.positionOf(at.node))
    return cells
  }

  for (const side of heaps.keys()) open(source.nodeOf(ends[side]), side, undefined, 0, 0)
  const steps = new Steps()
  while (heaps.every((heap) => !heap.empty())) {
    for (let side = 0; side < heaps.length; side++) {
      const here = heaps[side].pop() as GuidedNode
      here.isClosed = true
      if (!isTwoWay && here.node === goal) return wayBack(here).reverse()
      steps.count = 0
      source.stepsFrom(here.node, -1, steps)
      for (let at = 0; at < steps.count; at++) {
        const next = reached.get(steps.nodes[at])
        const cost = here.cost + steps.costs[at]
        if (next === undefined) {
          const { x, y } = source.positionOf(steps.nodes[at])
          const target = ends[1 - side]
          open(steps.nodes[at], side, here, cost, estimateOf(Math.abs(x - target.x), Math.abs(y - target.y)))
        } else if (next.isClosed) continue
        else if (next.side !== side) {
          const [first, second] = side === 0 ? [here, next] : [next, here]
          return wayBack(first).reverse().concat(wayBack(second))
        } else if (cost < next.cost) {
          next.cost = cost
          next.total = cost + next.estimate
          next.parent = here
          heaps[side].updateItem(next)
        }
      }
    }
  }
  return []
}
