import { ringAround } from '../../geometry/bounds.js'
import type { Point } from '../../geometry/point.js'

/** A rectangle of tiles or pixels. */
export interface TileArea {
  x: number
  y: number
  width: number
  height: number
}

export function boundsOf(areas: readonly TileArea[]): TileArea {
  return areas.reduce((a, b) => {
    const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)]
    const [right, bottom] = [Math.max(a.x + a.width, b.x + b.width), Math.max(a.y + a.height, b.y + b.height)]
    return { x, y, width: right - x, height: bottom - y }
  })
}

export function boxOf(width: number, height: number, x = 0, y = 0): { points: Point[]; isClosed: true } {
  return { points: ringAround({ left: x, top: y, right: x + width, bottom: y + height }), isClosed: true }
}
