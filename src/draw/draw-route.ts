import { isRecord } from '../base/check.js'
import { describe } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import { checkPoint, type Point } from '../geometry/point.js'
import type { Endpoint, Navigable } from '../route/queries/node-query-of.js'
import type { Route } from '../route/route.js'
import { COLORS } from './colors.js'
import { drawingOf, sceneOf } from './draw-world.js'
import { type DrawOptions, groundOf, type Scene, type SceneSpot } from './scene.js'
import type { Color, Drawing, Shape } from './shapes.js'
import { dashes, segments } from './strokes.js'

/** Options of `drawRoute`. */
export interface DrawRouteOptions extends DrawOptions {
  /** Where to mark the start. Default, and if the start was moved: the route's first point. */
  from?: Endpoint
  /** Where to mark the goal or goals. Default: the last point of a route that was found. */
  to?: Endpoint | readonly Endpoint[]
}

/** As shares of the route's width: how wide it is where it takes a link, and how far apart its dashes are there. */
const LINK_WIDTH = 0.5
const LINK_DASH = 2.5

/** A map with a route on it: a red line from a green disc to a blue ring. Without a route, only the marks. */
export function drawRoute(map: Navigable, route: Route, options: DrawRouteOptions = {}): Drawing {
  const scene = sceneOf(map, options, ['from', 'to'], 'drawRoute')
  return drawingOf(scene, options, [...groundOf(scene, options), ...routeShapes(scene, route, options, 'drawRoute')])
}

export function routeShapes(scene: Scene, route: Route, options: DrawRouteOptions, owner: string): Shape[] {
  const spots = spotsOf(route, owner)
  return [
    ...scene.views.flatMap((view) => lineShapes(spots.map(view), withArcsIn(route, view), scene.lineWidth)),
    ...endShapes(scene, route, options, owner),
  ]
}

/** The marks of the ends that were asked for, or else of the route's. */
export function endShapes(
  scene: Scene,
  route: Route | undefined,
  { from, to }: DrawRouteOptions,
  owner: string,
): Shape[] {
  const spots = route === undefined ? [] : spotsOf(route, owner)
  const asked = from === undefined ? undefined : scene.locate(from, 'from')
  const start = route?.startMoved ? (spots.at(0) ?? asked) : (asked ?? spots.at(0))
  const reached = route?.status === 'found' ? spots.slice(-1) : []
  const goals = to === undefined ? reached : [to].flat().flatMap((goal) => scene.locate(goal, 'to') ?? [])
  return scene.views.flatMap((view) => [
    ...(start === undefined ? [] : startMark(view(start), scene.markRadius)),
    ...goals.flatMap((goal) => goalMark(view(goal), scene.markRadius)),
  ])
}

export function spotsOf(route: Route, owner: string): SceneSpot[] {
  if (!isRecord(route) || !Array.isArray(route.points) || !Array.isArray(route.legs)) {
    throw new WayfolkError('invalid-argument', `${owner} needs a route from findRoute, not ${describe(route)}.`)
  }
  return route.points.map((point, index) => ({
    position: checkPoint(point, "A route's point"),
    node: route.nodes?.[index],
  }))
}

function withArcsIn({ legs }: Route, view: Scene['views'][number]): Pick<Route, 'legs'> {
  const onPage = (point: Point): Point => view({ position: checkPoint(point, "A point of a leg's arc") })
  return { legs: legs.map((leg) => (leg.arc === undefined ? leg : { ...leg, arc: leg.arc.map(onPage) })) }
}

/** Solid where the route is walked, thin along its arcs, and dashed along its other links. */
export function lineShapes(
  points: readonly Point[],
  { legs }: Pick<Route, 'legs'>,
  width: number,
  { color, label }: { color: Color; label: string } = { color: COLORS.route, label: 'route' },
): Shape[] {
  return legs.flatMap(({ start, end, mode, link, arc }): Shape[] => {
    if (arc !== undefined) return [{ kind: 'line', points: arc, width: LINK_WIDTH * width, color, label: mode }]
    if (link !== undefined) {
      return segments(dashes(points[start], points[end], LINK_DASH * width), LINK_WIDTH * width, color, mode)
    }
    return end > start ? [{ kind: 'line', points: points.slice(start, end + 1), width, color, label }] : []
  })
}

export function startMark(center: Point, radius: number): Shape[] {
  return [
    { kind: 'disc', center, radius, color: COLORS.halo },
    { kind: 'disc', center, radius: 0.82 * radius, color: COLORS.start, label: 'start' },
  ]
}

/** A ring, so that it differs from the start in shape as well as in color. */
export function goalMark(center: Point, radius: number): Shape[] {
  return [
    { kind: 'disc', center, radius, color: COLORS.halo },
    { kind: 'disc', center, radius: 0.82 * radius, color: COLORS.goal, label: 'goal' },
    { kind: 'disc', center, radius: 0.34 * radius, color: COLORS.halo },
  ]
}
