import Flatbush from 'flatbush'
import type { Point } from '../../geometry/point.js'
import type { Stroke } from './linework.js'

/** Gives the strokes whose boxes come within some reach of a point. */
export type StrokesNear = (point: Point, reach: number) => Stroke[]

export function indexStrokes(strokes: readonly Stroke[]): StrokesNear {
  if (strokes.length === 0) return () => []
  const index = new Flatbush(strokes.length)
  for (const { a, b } of strokes)
    index.add(Math.min(a.x, b.x), Math.min(a.y, b.y), Math.max(a.x, b.x), Math.max(a.y, b.y))
  index.finish()
  return ({ x, y }, reach) => index.search(x - reach, y - reach, x + reach, y + reach).map((at) => strokes[at])
}
