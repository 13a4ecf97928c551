import { directions, findRoute, type GuideEnd, guide, type Route } from 'wayfolk'
import { drawRoute, type Shape } from 'wayfolk/draw'
import type { Ends } from '../../engine/protocol.js'
import { session } from '../../engine/session.js'
import { findObstruction } from './obstruction.js'
import { type RouteQuery, worldAndOptions } from './route-query.js'
import { advanceWatch, countNodes } from './watch.js'

export interface Finding {
  options: RouteQuery
  route: Route
  /** How many nodes Play expands, and whether the counting stopped before the search did. */
  nodes: { count: number; isLeast: boolean }
  /** Left out if the route was settled without the search that Play shows. */
  milliseconds?: number
  shapes: Shape[]
  /** The first of the directions, and how many there are. */
  steps: string[]
  stepCount: number
}

/** A large maze has thousands, which would make dragging slow. */
const MOST_STEPS = 200

export const commands = {
  find({ start, goals }: Ends, queries: RouteQuery[]): Finding[] {
    session.progress('Finding the route')
    return queries.map((query) => {
      const [world, options] = worldAndOptions(query)
      const began = performance.now()
      const route = findRoute(world, start, goals, options)
      const milliseconds = performance.now() - began
      const { shapes } = drawRoute(world, route, { ground: false, from: start, to: goals })
      const steps = directions(world, route)
      // `findRoute` skips a search that is bound to fail, but Play shows it.
      const nodes =
        route.status === 'found' ? { count: route.expanded, isLeast: false } : countNodes({ start, goals }, query)
      return {
        options: query,
        route,
        nodes,
        milliseconds: nodes.count === route.expanded ? milliseconds : undefined,
        // Handles mark the ends of a flat world.
        shapes: world.kind === 'voxel' ? shapes : shapes.filter(({ kind }) => kind !== 'disc'),
        steps: steps.slice(0, MOST_STEPS).map(({ text }) => text),
        stepCount: steps.length,
      }
    })
  },

  draw({ start, goals }: Ends, query: RouteQuery) {
    const [world, options] = worldAndOptions(query)
    return drawRoute(world, findRoute(world, start, goals, options), { from: start, to: goals })
  },

  guide(from: GuideEnd, to: GuideEnd, stepFree: boolean) {
    session.progress('Finding the way for a visitor')
    return guide(session.world, from, to, { stepFree })
  },

  findObstruction,
  advanceWatch,
}
