import { type GravityOptions, type RouteOptions, type World, withGravity } from 'wayfolk'
import { session } from '../../engine/session.js'

/** The options of `findRoute`, and those of `withGravity` if the map is under it. */
export interface RouteQuery extends RouteOptions {
  gravity?: GravityOptions
}

export function worldAndOptions({ gravity, ...options }: RouteQuery): [World, RouteOptions] {
  return [gravity === undefined ? session.world : withGravity(session.world, gravity), options]
}
