/** Chooses between any-angle and grid movement, and among the ways to move at any angle. */
import { describe } from '../../base/describe.js'
import { WayfolkError } from '../../base/errors.js'
import { costRange, filterOf } from '../../nav/query-filter.js'
import { ONE_CELL } from '../../nav/travel.js'
import { pricedCells } from '../../nav/walls/segment-cost.js'
import { World } from '../../world/world.js'
import type { WorldState } from '../../world/world-state.js'
import type { Query } from '../options.js'
import { MeshQuery } from './mesh-query.js'
import type { NavQuery } from './nav-query.js'
import { type Navigable, nodeQueryOf } from './node-query-of.js'
import { WeightedMeshQuery } from './weighted-mesh-query.js'

const ANY_ANGLE_ALGORITHMS: readonly Query['algorithm'][] = ['auto', 'a-star', 'dijkstra']

export function navQueryOf(map: Navigable, query: Query): NavQuery {
  if (!(map instanceof World) || query.canPass !== undefined || !movesAtAnyAngle(map.state, query))
    return nodeQueryOf(map, query)
  const { state } = map
  if (state.keepsToCells) return nodeQueryOf(map, { ...query, movement: 'diagonal', smooth: true })
  const rate = soleCostOf(state, query)
  return rate === undefined ? new WeightedMeshQuery(state, query, 1) : new MeshQuery(state, query, rate)
}

function movesAtAnyAngle({ floors }: WorldState, query: Query): boolean {
  if (query.movement !== 'any-angle') {
    const isDefault = !query.isMovementGiven && floors.some(({ shapes }) => shapes?.hasArea)
    return isDefault && optionForCells(query) === undefined && !query.cutCorners && !query.fewestTurns
  }
  const option = optionForCells(query)
  if (option === undefined) return true
  throw new WayfolkError('invalid-option', `${option} needs grid movement, not 'any-angle'.`)
}

function optionForCells({ footprint, algorithm, heuristic }: Query): string | undefined {
  if (footprint !== ONE_CELL) return 'A footprint'
  if (heuristic !== undefined && heuristic !== 'euclidean') return 'A heuristic'
  return ANY_ANGLE_ALGORITHMS.includes(algorithm) ? undefined : `The algorithm ${describe(algorithm)}`
}

/** The cost of all ground that can be entered, unless it varies or is 0. */
export function soleCostOf(state: WorldState, query: Query): number | undefined {
  const filter = filterOf(state, query)
  let cost: number | undefined
  for (const floor of state.floors) {
    const { lowest, highest } = costRange(filter, pricedCells(floor, filter).counts)
    if (lowest !== highest || highest === 0 || (cost ?? lowest) !== lowest) return undefined
    cost = lowest
  }
  return cost
}
