import { checkOptionNames, invalidOption, isRecord } from '../../base/check.js'
import { describe } from '../../base/describe.js'
import { WayfolkError } from '../../base/errors.js'
import { checkPoint, type Point } from '../../geometry/point.js'
import type { Leg } from '../../search/core/search.js'
import { isGraph } from '../graph.js'
import { checkNavigable, type Navigable } from '../queries/node-query-of.js'
import type { Route } from '../route.js'
import { withCurves } from './curves.js'
import type { Direction } from './direction.js'
import { DirectionWriter, headingBetween, type Setting } from './direction-writer.js'

/** Options of `directions`. */
export interface DirectionsOptions {
  /** Which way the traveler faces at first, in degrees from the x axis toward the y axis. Default: along the route. */
  heading?: number
}

const DIRECTIONS_OPTIONS: ReadonlySet<string> = new Set<keyof DirectionsOptions>(['heading'])

/** A route as steps to follow from its start, each as data and as text. Empty if there is no route. */
export function directions(map: Navigable, route: Route, options: DirectionsOptions = {}): Direction[] {
  checkArguments(map, route, options)
  const { points } = route
  if (points.length === 0) return []
  const links = new Map(route.legs.filter(({ link }) => link !== undefined).map((leg) => [leg.start, leg]))
  const headings = points.slice(1).map((to, at) => headingOf(points[at], to, links.get(at)))
  const firstHeading = options.heading ?? headings.find((heading) => heading !== undefined) ?? 0
  const guide = new DirectionWriter(settingOf(map, route), points[0], firstHeading)
  for (const [at, heading] of headings.entries()) {
    const leg = links.get(at)
    guide.face(heading)
    if (leg?.link === undefined) guide.goTo(points[at + 1])
    else guide.takeLink(leg.link, leg.mode, points[at + 1])
  }
  guide.arrive(route.status === 'found')
  // A graph's small bends are its own: each may be a junction.
  return isGraph(map) ? guide.steps : withCurves(guide.steps, guide.ends)
}

/** One faces a door or a jump before taking it, but a teleport and another floor lie in no direction. */
function headingOf(from: Point, to: Point, link: Leg | undefined): number | undefined {
  return from.floor !== to.floor || link?.mode === 'teleport' ? undefined : headingBetween(from, to)
}

function settingOf(map: Navigable, { points, nodes }: Route): Setting {
  const { metersPerUnit } = map
  if (isGraph(map)) {
    const placeAt = (point: Point): string | undefined => {
      const id = nodes?.[points.indexOf(point)]
      return typeof id === 'string' ? id : undefined
    }
    return { metersPerUnit, yAxisAt: () => map.yAxis, placeAt }
  }
  const cellKey = (point: Point): string => JSON.stringify(map.cellAt(point))
  // Reversed, so that of several places in one cell the first is named.
  const places = new Map(map.places.reverse().map(({ name, position }) => [cellKey(position), name]))
  return {
    metersPerUnit,
    yAxisAt: (point) => map.state.floorOf(point).frame.yAxis,
    placeAt: (point) => places.get(cellKey(point)),
  }
}

function checkArguments(map: unknown, route: unknown, options: DirectionsOptions): void {
  checkNavigable(map, 'directions')
  if (!isRecord(route) || !Array.isArray(route.points) || !Array.isArray(route.legs))
    throw new WayfolkError('invalid-argument', `directions needs a Route, not ${describe(route)}.`)
  for (const point of route.points) checkPoint(point, 'Each point of the route')
  checkOptionNames(options, DIRECTIONS_OPTIONS, 'directions')
  if (options.heading !== undefined && !Number.isFinite(options.heading))
    throw invalidOption('heading', 'a finite number of degrees', options.heading)
}
