/** The outlines of Tiled's objects and of its tiles' collision shapes, in pixels. */

import { cos, sin } from '../../base/math.js'
import { boundsOfPoints } from '../../geometry/bounds.js'
import type { Point } from '../../geometry/point.js'
import { boxOf } from './area.js'
import type { Fields } from './fields.js'
import type { PixelOutline } from './paint-outline.js'
import type { TileProjection } from './tiled-projection.js'

/** With so many corners, a circle of 100 tiles across is a tenth of a tile off at most. */
const CORNERS_PER_QUARTER = 12

/** The outline of an object that is no tile. */
export function outlineOf(object: Fields, toPixel: TileProjection['toPixel']): PixelOutline {
  const [x, y] = [object.number('x', 0), object.number('y', 0)]
  const [pivot, degrees] = [toPixel({ x, y }), object.number('rotation', 0)]
  const points = cornersOf(object).map((corner) => turn(toPixel({ x: x + corner.x, y: y + corner.y }), pivot, degrees))
  return { points, isClosed: !object.has('polyline') }
}

function cornersOf(object: Fields): Point[] {
  const line = ['polygon', 'polyline'].find((key) => object.has(key))
  if (line !== undefined) {
    const points = object.children(line, 'corner').map((point) => ({ x: point.number('x'), y: point.number('y') }))
    return points.length > 0 ? points : [{ x: 0, y: 0 }]
  }
  if (object.flag('point', false)) return [{ x: 0, y: 0 }]
  const [width, height] = [object.number('width', 0), object.number('height', 0)]
  if (object.flag('ellipse', false)) return roundedBox(width, height, width / 2, height / 2)
  const radius = Math.min(width, height) / 2
  return object.flag('capsule', false) ? roundedBox(width, height, radius, radius) : boxOf(width, height).points
}

function roundedBox(width: number, height: number, radiusX: number, radiusY: number): Point[] {
  const centers = boxOf(width - 2 * radiusX, height - 2 * radiusY, radiusX, radiusY).points
  return centers.flatMap(({ x, y }, quarter) =>
    Array.from({ length: CORNERS_PER_QUARTER + 1 }, (_, step) => {
      const angle = ((quarter + step / CORNERS_PER_QUARTER) * Math.PI) / 2
      return { x: x - radiusX * cos(angle), y: y - radiusY * sin(angle) }
    }),
  )
}

export function moved({ points, isClosed }: PixelOutline, move: (point: Point) => Point): PixelOutline {
  return { points: points.map(move), isClosed }
}

export function shifted(outline: PixelOutline, by: Point): PixelOutline {
  return moved(outline, ({ x, y }) => ({ x: x + by.x, y: y + by.y }))
}

/** The middle of a shape's bounds, or the start of a line. */
export function anchorOf({ points, isClosed }: PixelOutline): Point {
  if (!isClosed) return points[0]
  const { left, top, right, bottom } = boundsOfPoints(points)
  return { x: (left + right) / 2, y: (top + bottom) / 2 }
}

/** Clockwise on the screen. */
export function turn(point: Point, pivot: Point, degrees: number): Point {
  if (degrees === 0) return point
  const [cosine, sine] = [cos((degrees * Math.PI) / 180), sin((degrees * Math.PI) / 180)]
  const [x, y] = [point.x - pivot.x, point.y - pivot.y]
  return { x: pivot.x + x * cosine - y * sine, y: pivot.y + x * sine + y * cosine }
}
