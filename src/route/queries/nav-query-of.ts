/** Chooses between any-angle and grid movement, and among the ways to move at any angle. */

import { describe } from '../../base/describe.js'
import { WayfolkError } from '../../base/errors.js'
import { costRange, filterOf } from '../../nav/query-filter.js'
import { ONE_CELL } from '../../nav/travel.js'
import { pricedCells } from '../../nav/walls/segment-cost.js'
import { World } from '../../world/world.js'
import type { WorldState } from '../../world/world-state.js'
import type { Query } from '../options.js'
import { stateForRoute } from '../query-cells.js'
import { GridQuery } from './grid-query.js'
import { MeshQuery } from './mesh-query.js'
import type { NavQuery } from './nav-query.js'
import { type Navigable, nodeQueryOf } from './node-query-of.js'
import { WeightedMeshQuery } from './weighted-mesh-query.js'

const ANY_ANGLE_ALGORITHMS: readonly Query['algorithm'][] = ['auto', 'a-star', 'dijkstra']

export function navQueryOf(map: Navigable, query: Query): NavQuery {
  if (!(map instanceof World) || query.canPass || map.queryOf) return nodeQueryOf(map, query)
  const { state } = map
  if (!movesAtAnyAngle(state, query)) return new GridQuery(stateForRoute(state, query), query)
  if (state.floors[0].grid.layers > 0) return nodeQueryOf(map, { ...query, movement: 'diagonal', smooth: true })
  return meshQueryOf(query.blocked?.standIn() ?? state, query)
}

/** For flat floors. */
export function meshQueryOf(state: WorldState, query: Query): MeshQuery {
  const filter = filterOf(state, query)
  const ranges = state.floors.map((floor) => costRange(filter, pricedCells(floor, filter).counts))
  const rate = Math.min(...ranges.map(({ lowest }) => lowest))
  // This only spares the check that the shortest route is the cheapest.
  const isEven = rate > 0 && ranges.every(({ highest }) => highest === rate)
  const hasOneWaySteps = state.floors.some(({ boundaries }) => boundaries.hasOneWaySteps)
  return new (isEven && !hasOneWaySteps ? MeshQuery : WeightedMeshQuery)(state, query, rate)
}

function movesAtAnyAngle({ floors }: WorldState, query: Query): boolean {
  if (query.movement !== 'any-angle') {
    const isDefault = !query.isMovementGiven && floors.some(({ shapes }) => shapes?.hasArea)
    return isDefault && optionForCells(query) === undefined && !query.cutCorners && !query.fewestTurns
  }
  const option = optionForCells(query)
  if (option === undefined) return true
  throw new WayfolkError(
    'invalid-option',
    `${option} needs grid movement, not 'any-angle'. Add smooth: true to straighten that.`,
  )
}

function optionForCells({ footprint, algorithm, heuristic, extraCost }: Query): string | undefined {
  if (extraCost !== undefined) return 'extraCost'
  if (footprint !== ONE_CELL) return 'A footprint'
  if (heuristic !== undefined && heuristic !== 'euclidean') return 'A heuristic'
  return ANY_ANGLE_ALGORITHMS.includes(algorithm) ? undefined : `The algorithm ${describe(algorithm)}`
}
