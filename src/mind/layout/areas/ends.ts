import { lengthOf, type Point } from '../../../geometry/point.js'
import { dot, moved, offset } from '../../../geometry/vectors.js'
import { bendsAlong, lineOfBend } from './bends.js'
import { type FocalPoint, PointBetween } from './focal-point.js'
import type { AreaGround } from './ground.js'
import { nodeNear, sees } from './sight.js'

/** In half widths: how far inside its doorway a walker stands to look round. From the sill, the wall hides its own side. */
const STEP_INSIDE = 0.75

/** How to cross an area, from one point of it to another. */
export interface Crossing {
  /** In world units. */
  readonly length: number
  /** The bends on the way, in order. Each point sees the next, but for small objects, which are walked round. */
  readonly via: readonly FocalPoint[]
}

/** Where a crossing starts or ends. */
export interface CrossingEnd {
  readonly position: Point
  /** From where it looks, and a node near that, or -1 until one is needed. */
  readonly eye: Point
  node: number
  /** By point of the area: the straight distance, or `Infinity` if it is hidden. It grows with the points. */
  readonly sights: number[]
  /** By point: the length of the shortest way there, and the point before it on that way or -1. */
  reach: { lengths: number[]; before: number[] } | undefined
}

export function endOf(position: Point, eye = position, node = -1): CrossingEnd {
  return { position, eye, node, sights: [], reach: undefined }
}

export function endOfPassage(
  ground: AreaGround,
  { point, link, depth }: { point: FocalPoint; link: number; depth: number },
): CrossingEnd {
  const { position, jambs, width } = point
  const { radar } = ground
  const { spacing, radius } = radar.lattice
  const ends = radar.lattice.endsOf(link)
  const [node, outer] = ground.has(ends[0]) ? ends : ends.reverse()
  const through = { x: (jambs[1].y - jambs[0].y) / width, y: (jambs[0].x - jambs[1].x) / width }
  const inward = Math.sign(dot(through, offset(radar.pointOf(outer), radar.pointOf(node))))
  const inside = moved(position, through, inward * (depth / 2 + Math.min((STEP_INSIDE * width) / 2, 2 * spacing)))
  const nodeInside =
    sees(radar, position, inside) && radar.roomAt(inside, spacing) >= radius ? nodeNear(radar, inside) : -1
  return ground.has(nodeInside) ? endOf(position, inside, nodeInside) : endOf(position, radar.pointOf(node), node)
}

/** The lengths between all ends, as a square table. `lengthOf` is asked once for each pair, in order. */
export function tableOf(
  ends: readonly CrossingEnd[],
  lengthOf: (from: CrossingEnd, to: CrossingEnd) => number,
): Float64Array {
  const count = ends.length
  const lengths = new Float64Array(count * count)
  for (let first = 0; first < count; first++) {
    for (let second = first + 1; second < count; second++)
      lengths[first * count + second] = lengths[second * count + first] = lengthOf(ends[first], ends[second])
  }
  return lengths
}

export function endAt(ends: readonly CrossingEnd[], { x, y }: Point): CrossingEnd | undefined {
  return ends.find(({ position }) => position.x === x && position.y === y)
}

/** The crossing along a path of nodes, with new bends of its own. */
export function crossingByNodes(ground: AreaGround, from: CrossingEnd, to: CrossingEnd): Crossing {
  const { radar, area } = ground
  for (const end of [from, to]) if (end.node < 0) end.node = nodeNear(radar, end.eye, ground)
  const path = from.node >= 0 && to.node >= 0 ? ground.pathBetween(from.node, to.node) : []
  const via = bendsAlong(ground, from.eye, path, to.eye).map(
    (node) => new PointBetween(lineOfBend(radar, node), [area, area]),
  )
  return { length: lengthOf([from.position, ...via.map(({ position }) => position), to.position]), via }
}
