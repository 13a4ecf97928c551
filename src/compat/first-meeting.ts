/**
 * Two breadth-first searches, one from each end, that take turns node by node and stop where they first touch.
 *
 * That is neither the path with the fewest steps nor the shortest. It is the one that `BiBreadthFirstFinder` must not
 * be worse than, by either measure.
 */
import type { Point } from '../geometry/point.js'
import { Steps } from '../nav/search-graph.js'
import { CellSteps } from './cell-steps.js'
import type { GridTrip } from './step-search.js'
import type { Walls } from './walls.js'

/** Every cell of the path, or none. */
export function pathByFirstMeeting(walls: Walls, trip: GridTrip): Point[] {
  const source = new CellSteps(walls, trip)
  const steps = new Steps()
  const queues = [[source.nodeOf(trip.start)], [source.nodeOf(trip.goal)]]
  /** By cell: which search has reached it, counted from 1, and from where. An end is its own parent. */
  const owners = new Uint8Array(source.nodeCount)
  const parents = new Int32Array(source.nodeCount)
  for (const [side, [end]] of queues.entries()) {
    owners[end] = side + 1
    parents[end] = end
  }
  const wayBack = (last: number): Point[] => {
    const cells = [last]
    for (let cell = last; parents[cell] !== cell; cell = parents[cell]) cells.push(parents[cell])
    return cells.map((cell) => source.positionOf(cell))
  }

  for (let turn = 0; turn < queues[0].length && turn < queues[1].length; turn++) {
    for (let side = 0; side < 2; side++) {
      const cell = queues[side][turn]
      steps.count = 0
      source.stepsFrom(cell, -1, steps)
      for (let at = 0; at < steps.count; at++) {
        const next = steps.nodes[at]
        if (owners[next] === side + 1) continue
        if (owners[next] !== 0)
          return wayBack(side === 0 ? cell : next)
            .reverse()
            .concat(wayBack(side === 0 ? next : cell))
        owners[next] = side + 1
        parents[next] = cell
        queues[side].push(next)
      }
    }
  }
  return []
}
