/** Chooses between any-angle and grid movement, and among the ways to move at any angle. */
import { describe } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import { World } from '../world/world.js'
import type { WorldState } from '../world/world-state.js'
import { AnyAngleVenue } from './any-angle/any-angle-venue.js'
import { pricedCells } from './any-angle/segment-cost.js'
import { WeightedVenue } from './any-angle/weighted-venue.js'
import { ONE_CELL, type Query } from './options.js'
import { costRange } from './prices.js'
import { pricesOn } from './spaces/query-costs.js'
import type { Venue } from './territory.js'
import { type Navigable, territoryOf } from './territory-of.js'

const ANY_ANGLE_ALGORITHMS: readonly Query['algorithm'][] = ['auto', 'a-star', 'dijkstra']

export function venueOf(map: Navigable, query: Query): Venue {
  if (!(map instanceof World) || query.canPass !== undefined || !movesAtAnyAngle(map.state, query))
    return territoryOf(map, query)
  const { state } = map
  if (state.keepsToCells) return territoryOf(map, { ...query, movement: 'diagonal', smooth: true })
  const rate = soleCostOf(state, query)
  return rate === undefined
    ? new WeightedVenue(state, query, (onGrid) => territoryOf(map, onGrid))
    : new AnyAngleVenue(state, query, rate)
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
  const prices = pricesOn(state, query)
  let cost: number | undefined
  for (const floor of state.floors) {
    const { lowest, highest } = costRange(prices, pricedCells(floor, prices).counts)
    if (lowest !== highest || highest === 0 || (cost ?? lowest) !== lowest) return undefined
    cost = lowest
  }
  return cost
}
