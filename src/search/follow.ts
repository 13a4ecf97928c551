import { isRecord } from '../base/check.js'
import { describe } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import { checkPoint, distanceBetween, type Point } from '../geometry/point.js'
import type { Cell } from '../world/frame.js'
import { checkWorld, type World } from '../world/world.js'
import { walkSegment } from './grid/segments.js'
import type { Route } from './route.js'

/** Every cell that a route runs through, in order. Empty if there is no route. */
export function routeCells(world: World, route: Route): Cell[] {
  const { frame } = checkWorld(world, 'routeCells').floor
  const points = pointsOf(route, 'routeCells')
  const cells = points.slice(0, 1).map((point) => world.cellAt(point))
  const visitor = {
    cell(column: number, row: number): boolean {
      const last = cells[cells.length - 1]
      if (last.column !== column || last.row !== row) cells.push({ column: column + 0, row: row + 0 })
      return true
    },
    corner: (): boolean => true,
  }
  const positions = points.map((point) => {
    if (!world.contains(point))
      throw new WayfolkError('invalid-argument', 'The route leaves this world: it belongs to another.')
    return snapped(frame.toGrid(point))
  })
  for (let at = 1; at < positions.length; at++) walkSegment(positions[at - 1], positions[at], visitor)
  return cells
}

/** The point at a distance along a route, in world units. It stops at the ends. `undefined` if there is no route. */
export function pointAlong(route: Route, distance: number): Point | undefined {
  const points = pointsOf(route, 'pointAlong')
  if (typeof distance !== 'number' || Number.isNaN(distance)) {
    throw new WayfolkError(
      'invalid-argument',
      `The distance along a route must be a number, not ${describe(distance)}.`,
    )
  }
  let left = Math.max(0, distance)
  for (let at = 1; at < points.length; at++) {
    const from = points[at - 1]
    const to = points[at]
    const length = distanceBetween(from, to)
    if (left < length)
      return { x: from.x + ((to.x - from.x) * left) / length, y: from.y + ((to.y - from.y) * left) / length }
    left -= length
  }
  return points.length > 0 ? { ...checkPoint(points.at(-1), "The route's end") } : undefined
}

function pointsOf(route: Route, owner: string): Point[] {
  if (isRecord(route) && Array.isArray(route.points)) return route.points
  throw new WayfolkError('invalid-argument', `${owner} needs a Route, not ${describe(route)}.`)
}

/** Takes out what rounding added to a cell's center, so that a diagonal run passes exactly through corners. */
function snapped({ x, y }: Point): Point {
  const snap = (value: number): number => (Math.abs(value - Math.round(value)) < 1e-6 ? Math.round(value) : value)
  return { x: snap(x), y: snap(y) }
}
