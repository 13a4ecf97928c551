import { checkOptionNames, isRecord } from '../base/check.js'
import { describe } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import { checkPoint, type Point } from '../geometry/point.js'
import type { Route } from '../search/route.js'
import { checkWorld, type World } from '../world/world.js'
import { COLORS } from './colors.js'
import { DRAW_OPTIONS, type DrawOptions, drawWorld } from './draw-world.js'
import type { Drawing, Shape } from './shapes.js'

export interface DrawRouteOptions extends DrawOptions {
  /** Where to mark the start, in world units. Default, and if the start was moved: the route's first point. */
  from?: Point
  /** Where to mark the goal or goals, in world units. Default: the last point of a route that was found. */
  to?: Point | readonly Point[]
}

/** The line is this share of a cell wide, so that it stays inside a corridor of one cell. */
const LINE_PER_CELL = 0.25
/** On a large map the line is this share of the longer side wide, so that it shows when the whole picture is in view. */
const LINE_PER_SIDE = 1 / 350
/** A marker's radius is the larger of a share of a cell and a share of the longer side, for the same reasons. */
const MARKER_PER_CELL = 0.42
const MARKER_PER_SIDE = 1 / 70

/** A world with a route on it: a red line from a green disc to a blue ring. Without a route, only the marks. */
export function drawRoute(world: World, route: Route, options: DrawRouteOptions = {}): Drawing {
  checkWorld(world, 'drawRoute')
  checkOptionNames(options, new Set([...DRAW_OPTIONS, 'from', 'to']), 'drawRoute')
  const points = pointsOf(route)
  const { from = points.at(0), to = route.status === 'found' ? points.slice(-1) : [], ...drawOptions } = options
  const drawing = drawWorld(world, drawOptions)
  const side = Math.max(drawing.bounds.width, drawing.bounds.height)
  const width = Math.max(LINE_PER_CELL * world.cellSize, LINE_PER_SIDE * side)
  const radius = Math.max(MARKER_PER_CELL * world.cellSize, MARKER_PER_SIDE * side)
  const goals = [to].flat().flatMap((goal) => goalMark(copyOf(goal, 'to'), radius))
  const asked = from === undefined ? undefined : copyOf(from, 'from')
  const start = asked === undefined ? [] : startMark(route.startMoved ? (points.at(0) ?? asked) : asked, radius)
  const line: Shape[] = points.length < 2 ? [] : [{ kind: 'line', points, width, color: COLORS.route, label: 'route' }]
  return { ...drawing, shapes: [...drawing.shapes, ...line, ...start, ...goals] }
}

function pointsOf(route: Route): Point[] {
  if (isRecord(route) && Array.isArray(route.points))
    return route.points.map((point) => copyOf(point, "A route's point"))
  throw new WayfolkError('invalid-argument', `drawRoute needs a route from findRoute, not ${describe(route)}.`)
}

function copyOf(point: Point, name: string): Point {
  const { x, y } = checkPoint(point, name)
  return { x, y }
}

function startMark(center: Point, radius: number): Shape[] {
  return [
    { kind: 'disc', center, radius, color: COLORS.halo },
    { kind: 'disc', center, radius: 0.82 * radius, color: COLORS.start, label: 'start' },
  ]
}

/** A ring, so that it differs from the start in shape as well as in color. */
function goalMark(center: Point, radius: number): Shape[] {
  return [
    { kind: 'disc', center, radius, color: COLORS.halo },
    { kind: 'disc', center, radius: 0.82 * radius, color: COLORS.goal, label: 'goal' },
    { kind: 'disc', center, radius: 0.34 * radius, color: COLORS.halo },
  ]
}
