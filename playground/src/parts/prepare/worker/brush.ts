// Painting by the cells' centers, which suits squares, hexagons and turned cells alike.
import { addDoor, type Cell, type Point, type World } from 'wayfolk'
import type { Stroke } from '../../../engine/floor-source.js'

export function paintStroke(world: World, stroke: Stroke, onProgress?: (share: number) => void): void {
  const { shape, points, radius, terrain } = stroke
  if (shape === 'box') {
    const [a, b] = [points[0], points[points.length - 1]]
    const isInside = ({ x, y }: Point): boolean => (x - a.x) * (x - b.x) <= 0 && (y - a.y) * (y - b.y) <= 0
    fillConvex(world, a, b, 0, isInside, terrain)
    // The cells under its rim belong to it, so that a thin box is not lost between two rows of centers.
    const rim = [a, { ...a, x: b.x }, b, { ...a, y: b.y }, a]
    paintStroke(world, { shape: 'brush', points: rim, radius: 0, terrain }, onProgress)
    return
  }
  if (shape === 'bar') {
    const [a, b] = points
    const isBeside = ({ x, y }: Point): boolean =>
      ((x - a.x) * (b.x - a.x) + (y - a.y) * (b.y - a.y)) * ((x - b.x) * (b.x - a.x) + (y - b.y) * (b.y - a.y)) <= 0
    fillConvex(world, a, b, radius, (point) => isBeside(point) && distanceTo(point, a, b) < radius, terrain)
    paintStroke(world, { shape: 'line', points, radius: 0, terrain })
    const middle = between(a, b, 0.5)
    if (terrain === 'ground' && world.contains(middle)) addDoor(world, middle)
    return
  }
  for (const [at, to] of points.entries()) {
    const from = points[Math.max(0, at - 1)]
    // Short pieces keep the rectangle that is searched close to a slanted stroke.
    const pieces = divide(from, to, Math.max(radius, world.cellSize))
    for (const [a, b] of pieces) fillConvex(world, a, b, radius, (point) => distanceTo(point, a, b) < radius, terrain)
    for (const [a, b] of divide(from, to, world.cellSize / 2)) join(world, a, b, terrain)
    onProgress?.(at / points.length)
  }
}

/** Paints the cells of two near points with no step across a corner, so a thin wall is tight and a thin gap passable. */
function join(world: World, a: Point, b: Point, terrain: string): void {
  const corner = world.kind === 'hex' ? a : world.centerOf({ ...world.cellAt(a), column: world.cellAt(b).column })
  world.fillTerrain(a, corner, terrain)
  world.setTerrain(b, terrain)
}

/** Paints a convex shape that lies within `margin` of the rectangle from `a` to `b`. In each row it is one run. */
function fillConvex(
  world: World,
  a: Point,
  b: Point,
  margin: number,
  isInside: (point: Point) => boolean,
  terrain: string,
): void {
  const { floor } = a
  const xs = [Math.min(a.x, b.x) - margin, Math.max(a.x, b.x) + margin]
  const ys = [Math.min(a.y, b.y) - margin, Math.max(a.y, b.y) + margin]
  const corners = xs.flatMap((x) => ys.map((y) => world.cellAt({ x, y, floor })))
  const size = world.sizeOf(floor)
  const range = (count: number, of: (cell: Cell) => number): number[] => [
    Math.max(0, Math.min(...corners.map(of)) - 1),
    Math.min(count - 1, Math.max(...corners.map(of)) + 1),
  ]
  const [top, bottom] = range(size.rows, ({ row }) => row)
  const columns = range(size.columns, ({ column }) => column)
  for (let row = top; row <= bottom; row++) {
    const centerAt = (column: number): Point => world.centerOf({ column, row, floor })
    let [left, right] = columns
    while (left <= right && !isInside(centerAt(left))) left++
    while (right > left && !isInside(centerAt(right))) right--
    if (left <= right) world.fillTerrain(centerAt(left), centerAt(right), terrain)
  }
}

function divide(from: Point, to: Point, longest: number): [Point, Point][] {
  const count = Math.max(1, Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / longest))
  const at = (step: number): Point => between(from, to, step / count)
  return Array.from({ length: count }, (_, step) => [at(step), at(step + 1)])
}

export function between(a: Point, b: Point, share: number): Point {
  return { x: a.x + share * (b.x - a.x), y: a.y + share * (b.y - a.y), floor: a.floor }
}

export function distanceTo({ x, y }: Point, a: Point, b: Point): number {
  const [across, down] = [b.x - a.x, b.y - a.y]
  const share = ((x - a.x) * across + (y - a.y) * down) / (across * across + down * down) || 0
  const nearest = between(a, b, Math.max(0, Math.min(1, share)))
  return Math.hypot(x - nearest.x, y - nearest.y)
}
