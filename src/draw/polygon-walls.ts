// The walls of a floor that has polygons, which are drawn exactly and over its cells.

import { ringAround, widened } from '../geometry/bounds.js'
import type { Outline } from '../geometry/outline.js'
import type { Point } from '../geometry/point.js'
import { edgesOfRings } from '../geometry/polygons/rings.js'
import { between } from '../geometry/vectors.js'
import type { Floor } from '../world/floor.js'
import type { World } from '../world/world.js'
import { COLORS } from './colors.js'
import type { Color, Drawing, Shape } from './shapes.js'
import { segments } from './strokes.js'

interface WallStyle {
  toPage: (point: Point) => Point
  /** In world units: how far the wall round an area reaches past the cells, and the side of a pixel. */
  rim: number
  pixel: number
  color: Color
}

/** Each polygon is filled and then outlined, since a wall thinner than a pixel blocks as well as any, and must show. */
export function polygonShapes(world: World, floor: Floor, { toPage, rim, pixel, color }: WallStyle): Shape[] {
  const { bounds } = floor.frame
  const shapes: Shape[] = []
  const borders: number[] = []
  for (const [id, placed] of world.state.obstacles.byId) {
    if (placed.floor !== floor) continue
    const rings = placed.polygon.rings.map((ring) => cutTo(bounds, ring).map(toPage)).filter((ring) => ring.length > 0)
    if (rings.length === 0) continue
    shapes.push({ kind: 'polygon', rings, color: COLORS.obstacle, label: `obstacle ${id}` })
    addEdges(borders, edgesOfRings(rings), (point) => point)
  }
  shapes.push(...segments(borders, pixel, COLORS.obstacle))
  const area = floor.shapes?.area
  if (area === undefined) return shapes
  const frame = ringAround(widened(floor.bounds, rim))
  return [
    ...shapes,
    { kind: 'polygon', rings: [frame.map(toPage), ...area.mapRings(toPage)], color, label: 'wall' },
    ...segments(addEdges([], area.outline, toPage), pixel, color),
  ]
}

function addEdges(into: number[], { coords, starts, ends }: Outline, toPage: WallStyle['toPage']): number[] {
  for (let edge = 0; edge < starts.length; edge++) {
    for (const vertex of [starts[edge], ends[edge]]) {
      const { x, y } = toPage({ x: coords[2 * vertex], y: coords[2 * vertex + 1] })
      into.push(x, y)
    }
  }
  return into
}

/** Sutherland and Hodgman's clipping, which keeps an obstacle off the next floor on the page. */
function cutTo({ x, y, width, height }: Drawing['bounds'], ring: readonly Point[]): readonly Point[] {
  const sides: ((point: Point) => number)[] = [
    (point) => point.x - x,
    (point) => point.y - y,
    (point) => x + width - point.x,
    (point) => y + height - point.y,
  ]
  return sides.reduce(
    (corners, depthOf) =>
      corners.flatMap((a, at) => {
        const b = corners[(at + 1) % corners.length]
        const [first, second] = [depthOf(a), depthOf(b)]
        const crossing = first < 0 === second < 0 ? [] : [between(a, b, first / (first - second))]
        return first < 0 ? crossing : [a, ...crossing]
      }),
    ring,
  )
}
