import { lengthOf, type Point } from '../../../geometry/point.js'
import type { Crossing } from '../layout.js'
import { WAYS } from '../radar/lattice.js'
import { bendsAlong, lineOfBend } from './bends.js'
import { PointBetween } from './focal-point.js'
import type { AreaGround } from './ground.js'
import type { FloorPassage, MarkedArea } from './openings.js'

/** In half widths: how far inside its doorway a walker stands to look round. From the sill, the wall hides its own side. */
const STEP_INSIDE = 0.75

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
  area: MarkedArea,
  { point: { position, jambs, width }, link, depth }: FloorPassage,
): CrossingEnd {
  const { lattice } = ground
  const owner = Math.floor(link / WAYS)
  const across = owner + lattice.offsets[link % WAYS]
  const [node, outer] = ground.marks[owner] === area.mark ? [owner, across] : [across, owner]
  const [dx, dy] = [(jambs[1].y - jambs[0].y) / width, (jambs[0].x - jambs[1].x) / width]
  const inward = Math.sign(dx * (lattice.xs[node] - lattice.xs[outer]) + dy * (lattice.ys[node] - lattice.ys[outer]))
  const step = inward * (depth / 2 + Math.min((STEP_INSIDE * width) / 2, 2 * lattice.spacing))
  const inside = { x: position.x + step * dx, y: position.y + step * dy }
  const near = ground.sees(position, inside) && ground.roomAt(inside, lattice.spacing) >= lattice.radius
  const nodeInside = near ? ground.nodeNear(inside) : -1
  if (nodeInside >= 0 && ground.marks[nodeInside] === area.mark) return endOf(position, inside, nodeInside)
  return endOf(position, lattice.pointOf(node), node)
}

/** The crossing along a path of nodes, with new bends of its own. */
export function crossingByNodes(ground: AreaGround, area: MarkedArea, from: CrossingEnd, to: CrossingEnd): Crossing {
  for (const end of [from, to]) if (end.node < 0) end.node = ground.nodeNear(end.eye, area.mark)
  let nodes: number[] = []
  if (from.node >= 0 && to.node >= 0) {
    nodes = bendsAlong(ground, area.mark, from.eye, ground.pathBetween(from.node, to.node), to.eye)
  }
  const via = nodes.map((node) => new PointBetween(lineOfBend(ground, node), [area, area]))
  return { length: lengthOf([from.position, ...via.map(({ position }) => position), to.position]), via }
}
