import type { IntList } from '../../base/arrays.js'
import { boundsOfPoints } from '../../geometry/bounds.js'
import type { Point } from '../../geometry/point.js'
import { signedAreaOf } from '../../geometry/polygons/rings.js'
import { Windings } from './windings.js'

/** The lines around a change, each known by the corner that starts it. */
interface NearbyLines {
  readonly xs: Float64Array
  readonly ys: Float64Array
  readonly next: Int32Array
  /** 1 for the lines that are being replaced. */
  readonly isInStretch: Uint8Array
  /** How far from its old and new lines a change can reach. */
  readonly reach: number
  linesNear(a: Point, b: Point, reach: number): IntList
}

/** Whether another line lies between two chains. None crosses them, so its middle speaks for all of it. */
export function sweepsOver(old: readonly Point[], fresh: readonly Point[], lines: NearbyLines): boolean {
  const { xs, ys, next, isInStretch } = lines
  const middleOf = (values: Float64Array, line: number): number => (values[line] + values[next[line]]) / 2
  const loop = [...old, ...fresh.toReversed(), old[0]]
  const { left, top, right, bottom } = boundsOfPoints(loop)
  const reach = Math.min(lines.reach, right - left, bottom - top)
  const others = new Set<number>()
  for (let at = 1; at < loop.length; at++) {
    const near = lines.linesNear(loop[at - 1], loop[at], reach)
    for (let found = 0; found < near.length; found++) {
      const other = near.items[found]
      const [x, y] = [middleOf(xs, other), middleOf(ys, other)]
      if (!isInStretch[other] && x > left && x < right && y > top && y < bottom) others.add(other)
    }
  }
  if (others.size === 0) return false
  const middles = (values: Float64Array): number[] => [...others].map((other) => middleOf(values, other))
  const windings = new Windings(middles(xs), middles(ys))
  for (let at = 1; at < loop.length; at++) windings.addEdge(loop[at - 1].x, loop[at - 1].y, loop[at].x, loop[at].y, 1)
  return windings.totals().some((total) => total !== 0)
}

/** Whether a chain that ends where it starts would go around the other way. */
export function turnsInsideOut(old: readonly Point[], fresh: readonly Point[]): boolean {
  const [first, last] = [old[0], old[old.length - 1]]
  return first.x === last.x && first.y === last.y && signedAreaOf(old) * signedAreaOf(fresh) <= 0
}
