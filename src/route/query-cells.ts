/** `blocked` and `extraCost`: what one query lays over the cells of a world. */
import { WayfolkError } from '../base/errors.js'
import type { Where } from '../geometry/point.js'
import { BlockedCells } from '../nav/blocked-cells.js'
import { extraCostBy } from '../nav/extra-cost.js'
import { bodyOn, ONE_CELL } from '../nav/travel.js'
import { BaseWorld } from '../world/base-world.js'
import type { WorldState } from '../world/world-state.js'
import type { Query, QueryOptions } from './options.js'

/** The query with these two of its options, which only a map gives a meaning. `readQuery` has checked their types. */
export function withCells(map: object, query: Query, { blocked, extraCost }: QueryOptions, from?: unknown): Query {
  if (blocked === undefined && extraCost === undefined) return query
  if (!(map instanceof BaseWorld)) {
    throw new WayfolkError(
      'unsupported',
      'blocked and extraCost are for cells, which a graph lacks. Give its edges a terrain, and use forbid or costs.',
    )
  }
  const { state } = map
  const start = from === undefined ? from : state.locate(from as Where, 'The start')
  return {
    ...query,
    blocked: blocked?.length ? new BlockedCells(state, blocked, start, query.footprint) : undefined,
    extraCost: extraCost && extraCostBy(state, extraCost),
  }
}

/** The world in which to search for a route on cells: the real one if masking the blocked cells will do. */
export function stateForRoute(state: WorldState, query: Query): WorldState {
  return query.blocked === undefined || mayMask(state, query) ? state : query.blocked.standIn()
}

/** A mask shows only in the flags of squares. Components, sight, clearance and doorways do not see it. */
function mayMask({ floors }: WorldState, query: Query): boolean {
  const { algorithm, closest, within, fewestTurns, extraCost, footprint, smooth, radius, cutCorners } = query
  return (
    (algorithm === 'auto' || algorithm === 'jump-point') &&
    !(closest || within || fewestTurns || extraCost || (smooth && radius)) &&
    footprint === ONE_CELL &&
    floors.every(
      (floor) =>
        floor.hasSquareCells &&
        !floor.shapes?.hasArea &&
        bodyOn(floor, query).radius === 0 &&
        // A thin wall and a blocked cell can each shut one of the two ways round a corner.
        !(cutCorners && floor.boundaries.count),
    )
  )
}
