import { Pool } from '../base/pool.js'
import type { Point } from '../geometry/point.js'
import { BestFirstSearch } from '../search/classic/best-first.js'
import { NodeStore } from '../search/classic/node-store.js'
import { openDistance } from '../search/grid/steps.js'
import type { Space, Steps } from '../search/space.js'
import type { DiagonalMovement } from './diagonal-movement.js'

/**
 * In cells: what a diagonal step costs when steps are counted. The excess is too small to outweigh a step, and picks
 * the shortest of the paths with the fewest.
 */
const COUNTED_DIAGONAL = 1 + 2 ** -20

/** A checked question. Both ends are cells of the grid. */
export interface Trip {
  readonly start: Point
  readonly goal: Point
  readonly rule: DiagonalMovement
  /** Whether the fewest steps come before the least length. */
  readonly countsSteps: boolean
}

/** Cells with numbers, and the steps between them. */
export interface StepSource {
  readonly nodeCount: number
  readonly stores?: Pool<NodeStore>
  nodeOf(point: Point): number
  positionOf(node: number): Point
  /** `parent` is the node that this one was reached from, or -1. */
  stepsFrom(node: number, parent: number, steps: Steps): void
  /** Whether no step is cheaper than the way across open ground, so that this can guide the search. */
  readonly isLocal: boolean
}

export function diagonalCost(countsSteps: boolean): number {
  return countsSteps ? COUNTED_DIAGONAL : Math.SQRT2
}

/** The cost of the way between two cells across open ground. */
export function openCost({ countsSteps }: Trip, from: Point, to: Point): number {
  const saving = 2 - diagonalCost(countsSteps)
  return openDistance(Math.abs(to.x - from.x), Math.abs(to.y - from.y), saving)
}

/** Runs the library's A* on steps that `findRoute` does not know. Gives the nodes on the way, or none. */
export function searchSteps(source: StepSource, trip: Trip): Point[] {
  const goal = source.nodeOf(trip.goal)
  const stepsFrom = (node: number, steps: Steps): void => {
    const { parents, nodes } = search.store
    const parent = parents[search.store.find(node)]
    source.stepsFrom(node, parent < 0 ? -1 : nodes[parent], steps)
  }
  const search: BestFirstSearch = new BestFirstSearch(
    {
      // A forward search that is given its estimate asks nothing else of a space.
      space: { nodeCount: source.nodeCount, stepsFrom } as Space,
      stores: source.stores ?? new Pool(() => new NodeStore()),
      starts: [source.nodeOf(trip.start)],
      isGoal: (node) => node === goal,
      watcher: undefined,
    },
    source.isLocal ? (node) => openCost(trip, source.positionOf(node), trip.goal) : undefined,
  )
  const path = search.advance(Infinity) === 'found' ? search.path() : undefined
  search.release()
  return path === undefined ? [] : Array.from(path.items.subarray(0, path.length), (node) => source.positionOf(node))
}
