/** Checks a call's arguments and copies them into plain data, which later changes and a clone cannot harm. */
import { checkOptionNames, invalidOption, isRecord } from '../base/check.js'
import { describe } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import { flattened } from '../formats/prepared/travel-options.js'
import { checkPoint, heightOf, type Point, type PointLike, type Where } from '../geometry/point.js'
import { ROUTE_OPTIONS, type RouteOptions, readQuery } from '../route/options.js'
import type { Endpoint, Navigable } from '../route/queries/node-query-of.js'
import { World } from '../world/world.js'
import type { Question } from './messages.js'

const CALL_OPTIONS: ReadonlySet<string> = new Set([...ROUTE_OPTIONS, 'signal'])
const QUERY_FIELDS: ReadonlySet<string> = new Set(['from', 'to', ...ROUTE_OPTIONS])

export function readCallOptions(
  given: RouteOptions & { signal?: AbortSignal },
  owner: string,
): { options: RouteOptions; signal: AbortSignal | undefined } {
  const options = copyOptions(given, CALL_OPTIONS, owner)
  const { signal } = given
  if (signal !== undefined && typeof signal?.addEventListener !== 'function') {
    throw invalidOption('signal', "an AbortController's signal", signal)
  }
  if (signal?.aborted) throw signal.reason
  return { options, signal }
}

/** The route options among `given`, whose names must all be `known`. */
export function copyOptions(given: RouteOptions, known: ReadonlySet<string>, owner: string): RouteOptions {
  readQuery(given, known, owner)
  const copy: Record<string, unknown> = {}
  for (const name of ROUTE_OPTIONS) {
    const value = given[name as keyof RouteOptions]
    if (typeof value === 'function') {
      throw new WayfolkError(
        'invalid-option',
        `${name} is a function, which cannot be sent to a worker. Leave it out, or call findRoute on this thread.`,
      )
    }
    if (value !== undefined) copy[name] = value
  }
  const { footprint, forbid, costs, speeds, blocked } = given
  if (blocked !== undefined)
    copy.blocked = Array.from(blocked, (where, at) =>
      typeof where === 'string' ? where : copyPoint(where, `blocked[${at}]`),
    )
  if (footprint !== undefined) copy.footprint = { columns: footprint.columns, rows: footprint.rows }
  if (forbid !== undefined) copy.forbid = [...forbid]
  if (costs !== undefined) copy.costs = flattened(costs)
  if (speeds !== undefined) copy.speeds = flattened(speeds)
  return copy
}

export function readQuestion(map: Navigable, from: unknown, to: unknown, options: RouteOptions): Question {
  return {
    from: copyEnd(map, from, 'The start'),
    to: Array.isArray(to)
      ? Array.from(to, (goal, at) => copyEnd(map, goal, `Goal ${at}`))
      : copyEnd(map, to, 'The goal'),
    options,
  }
}

export function readBatch(map: Navigable, queries: unknown, shared: RouteOptions): Question[] {
  if (!Array.isArray(queries)) {
    throw new WayfolkError('invalid-argument', `findRoutes needs a list of { from, to }, not ${describe(queries)}.`)
  }
  return Array.from(queries, (query, index) => {
    try {
      if (!isRecord(query))
        throw new WayfolkError('invalid-argument', `It must be { from, to }, not ${describe(query)}.`)
      return readQuestion(map, query.from, query.to, optionsOf(query, shared))
    } catch (error) {
      throw error instanceof WayfolkError ? inQuery(index, error) : error
    }
  })
}

/** The same error, saying which query of a batch it is about. */
export function inQuery(index: number, { code, message, cause }: WayfolkError): WayfolkError {
  return new WayfolkError(code, `Query ${index}: ${message}`, cause === undefined ? undefined : { cause })
}

function optionsOf(query: Record<string, unknown>, shared: RouteOptions): RouteOptions {
  checkOptionNames(query, QUERY_FIELDS, 'A query')
  let merged: Record<string, unknown> | undefined
  for (const name in query) {
    if (name === 'from' || name === 'to' || query[name] === undefined) continue
    merged ??= { ...shared }
    merged[name] = query[name]
  }
  return merged === undefined ? shared : copyOptions(merged, ROUTE_OPTIONS, 'A query')
}

function copyEnd(map: Navigable, end: unknown, name: string): Endpoint {
  if (map instanceof World) {
    const point = map.state.locate(end as Where, name)
    // A route's message names the place.
    return typeof end === 'string' ? end : point
  }
  if (typeof end === 'string' || typeof end === 'number') return end
  if (!isRecord(end) || !('x' in end)) {
    throw new WayfolkError('invalid-point', `${name} must be a node's id or a point { x, y }, not ${describe(end)}.`)
  }
  return copyPoint(end, name)
}

/** A game's vector may have methods and more, which a clone would lose or refuse. */
function copyPoint(given: unknown, name: string): Point {
  const point = checkPoint(given, name)
  const { floor }: PointLike = point
  return {
    x: point.x,
    y: point.y,
    z: heightOf(point, name),
    ...((typeof floor === 'string' || typeof floor === 'number') && { floor: String(floor) }),
  }
}
