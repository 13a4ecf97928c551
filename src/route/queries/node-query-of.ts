import { WayfolkError } from '../../base/errors.js'
import type { Where } from '../../geometry/point.js'
import { notAMap } from '../../world/base-world.js'
import type { NodeId } from '../../world/node-table.js'
import { World } from '../../world/world.js'
import { type Graph, isGraph } from '../graph.js'
import type { Query } from '../options.js'
import { GridQuery } from './grid-query.js'
import type { End, NavQuery, NodeQuery } from './nav-query.js'

/** What routes are found in. */
export type Navigable = World | Graph

/** An end of a route: a point, a place's name, or on a graph a node's id. */
export type Endpoint = Where | NodeId

export function checkNavigable(map: unknown, owner: string): Navigable {
  if (map instanceof World || isGraph(map)) return map
  throw notAMap(map, owner, 'a World or a Graph')
}

/** Rises with every edit that can change a route. */
export function versionOf(map: Navigable): number {
  return map instanceof World ? map.state.version : map.version
}

export function nodeQueryOf(map: Navigable, query: Query): NodeQuery {
  if (isGraph(map)) return map.seenBy(query)
  if (query.canPass) {
    throw new WayfolkError('invalid-option', 'canPass is for graphs. A world knows what is clear from its walls.')
  }
  if (map.queryOf) return map.queryOf(query) as NodeQuery
  if (query.movement === 'any-angle') {
    throw new WayfolkError(
      'unsupported',
      "This works cell by cell, so its movement must be 'orthogonal' or 'diagonal'. findRoute takes 'any-angle'.",
    )
  }
  return new GridQuery(query.blocked?.standIn() ?? map.state, query)
}

export function locateGoals(nav: NavQuery, to: Endpoint | readonly Endpoint[]): End[] {
  if (!Array.isArray(to)) return [nav.locate(to, 'The goal')]
  return Array.from(to, (goal, at) => nav.locate(goal, `Goal ${at}`))
}

/** The start, then the goals. */
export function locateEnds(nav: NavQuery, from: Endpoint, to: Endpoint | readonly Endpoint[]): End[] {
  return [nav.locate(from, 'The start'), ...locateGoals(nav, to)]
}

/** The same end after the map was edited. A place stays where it was, and a node that is gone lies off the map. */
export function relocate(map: Navigable, nav: NavQuery, end: End): End {
  const { point, name } = end
  if (map instanceof World || name === undefined) return { ...nav.locate(point, 'The end'), name }
  return map.hasNode(name) ? { ...nav.locate(name, 'The end'), name } : { ...end, node: -1 }
}
