import { findRoute, type RouteOptions } from 'wayfolk'
import { drawRoute } from 'wayfolk/draw'
import type { Ends } from '../../engine/protocol.js'
import { session } from '../../engine/session.js'

export const commands = {
  find({ start, goals }: Ends, options: RouteOptions) {
    const route = findRoute(session.world, start, goals, options)
    return { route, shapes: drawRoute(session.world, route, { ground: false, to: [] }).shapes }
  },
}
