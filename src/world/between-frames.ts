// What lies in one frame, at the same place among the cells of another.
import type { Point } from '../geometry/point.js'
import type { Polygon } from '../geometry/polygons/polygon.js'
import type { Frame } from './frame.js'

export function movedPoint(point: Point, before: Frame, after: Frame): Point {
  const { x, y } = before.toGrid(point)
  return after.fromGrid(x, y)
}

export function movedPolygon(polygon: Polygon, before: Frame, after: Frame): Polygon {
  const { x, y, width, height } = after.bounds
  return polygon.mapped(
    (point) => movedPoint(point, before, after),
    Math.max(Math.abs(x) + width, Math.abs(y) + height),
  )
}
