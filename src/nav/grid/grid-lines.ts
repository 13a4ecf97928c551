import { distanceBetween, goesStraight, type Point } from '../../geometry/point.js'
import { between } from '../../geometry/vectors.js'

/** How many points ahead a shortcut is looked for. */
const LOOKAHEAD = 32
/** How often a slanted segment is halved in search of room for a staircase. */
const MOST_HALVINGS = 5

type SweepTest = (from: Point, to: Point) => boolean

/**
 * A way from the first of some points to the last, in the directions of grid movement. It keeps a slanted segment only where
 * the body has next to no room beside it. `undefined` if the body cannot follow the points.
 */
export function alongGridLines(
  points: readonly Point[],
  hasDiagonals: boolean,
  canSweep: SweepTest,
): Point[] | undefined {
  const way = [points[0]]
  for (let from = 0, to = 0; from < points.length - 1; from = to) {
    let onward: Point[] | undefined
    for (to = Math.min(points.length - 1, from + LOOKAHEAD); to > from + 1; to--) {
      onward = staircase(points[from], points[to], 0, hasDiagonals, canSweep)
      if (onward !== undefined) break
    }
    onward ??= staircase(points[from], points[to], MOST_HALVINGS, hasDiagonals, canSweep)
    if (onward === undefined && !canSweep(points[from], points[to])) return undefined
    for (const point of onward ?? [points[to]]) extendWay(way, point)
  }
  return way
}

/** Appends a point, so that from `start` on the way holds only those at which it turns. */
export function extendWay(way: Point[], point: Point, start = 0): void {
  if (distanceBetween(way[way.length - 1], point) === 0) return
  if (way.length > start + 1 && goesStraight(way[way.length - 2], way[way.length - 1], point)) way.pop()
  way.push(point)
}

/** The points after `from`: a bend and `to`, or else the same for each half. */
function staircase(
  from: Point,
  to: Point,
  halvings: number,
  hasDiagonals: boolean,
  canSweep: SweepTest,
): Point[] | undefined {
  const [dx, dy] = [to.x - from.x, to.y - from.y]
  const diagonal = hasDiagonals ? Math.min(Math.abs(dx), Math.abs(dy)) : 0
  const [aside, down] = [Math.sign(dx) * diagonal, Math.sign(dy) * diagonal]
  const bends =
    Math.abs(dx) > Math.abs(dy)
      ? [
          { x: from.x + aside, y: to.y },
          { x: to.x - aside, y: from.y },
        ]
      : [
          { x: to.x, y: from.y + down },
          { x: from.x, y: to.y - down },
        ]
  const bend = bends.find((point) => canSweep(from, point) && canSweep(point, to))
  if (bend !== undefined) return [bend, to]
  if (halvings === 0) return undefined
  const middle = between(from, to, 0.5)
  const first = staircase(from, middle, halvings - 1, hasDiagonals, canSweep)
  const second = first && staircase(middle, to, halvings - 1, hasDiagonals, canSweep)
  return first && second && [...first, ...second]
}
