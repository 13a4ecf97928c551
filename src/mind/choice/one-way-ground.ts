/**
 * Areas know nothing of one-way steps. Where one holds such steps, a crossing that would meet one from its closed side
 * goes round it within the area, or cannot be made.
 */
import { type Bounds, boundsOfBoth, boundsOfPoints, widened } from '../../geometry/bounds.js'
import { distanceBetween, lengthOf, type Point } from '../../geometry/point.js'
import { pointBetween } from '../../geometry/segment.js'
import { headingOf, leftOf, moved } from '../../geometry/vectors.js'
import { obeysOneWaySteps } from '../../nav/walls/segment-cost.js'
import { cellsUnder, type Floor } from '../../world/floor.js'
import type { Area, Passage } from '../layout/areas/area.js'
import { bendsAlong, lineOfBend } from '../layout/areas/bends.js'
import type { Crossing } from '../layout/areas/ends.js'
import { PointBetween } from '../layout/areas/focal-point.js'
import { AreaGround } from '../layout/areas/ground.js'
import { NODE_SEARCH, sees } from '../layout/areas/sight.js'
import { WAYS } from '../layout/radar/lattice.js'
import { WORK, work } from '../work.js'

const NO_CROSSING: Crossing = { length: Infinity, via: [] }

/** `undefined` if no one-way step lies in or at the area. */
export function oneWayGroundOf(area: Area): OneWayGround | undefined {
  const { lattice } = area.pieces[0].radar
  if (!lattice.floor.boundaries.hasOneWaySteps) return undefined
  const { left, top, right, bottom } = area.pieces.map(({ nodes }) => lattice.boxOf(nodes, 0)).reduce(boundsOfBoth)
  const corners = [left, right].flatMap((column) => [top, bottom].map((row) => lattice.spotOf(column, row)))
  const bounds = widened(boundsOfPoints(corners), NODE_SEARCH * lattice.spacing)
  return hasOneWayStep(lattice.floor, bounds) ? new OneWayGround(area) : undefined
}

function hasOneWayStep(floor: Floor, bounds: Bounds): boolean {
  const { boundaries, frame } = floor
  return boundaries
    .cellsIn(cellsUnder(floor, widened(bounds, frame.cellSize)))
    .some((cell) => frame.lattice.sides.some((_, side) => boundaries.oneWaySides.has(8 * cell + side)))
}

export class OneWayGround extends AreaGround {
  /** For the last end of a crossing: the next node toward it from each node that leads there, or -1 for the end itself. */
  private toward: { end: Point; next: Map<number, number> } | undefined = undefined

  constructor(private readonly own: Area) {
    super(own.pieces[0].radar, own)
  }

  override sees(from: Point, to: Point): boolean {
    return this.obeys(from, to) && super.sees(from, to)
  }

  /** Its length is `Infinity` if the steps bar it. */
  cross(from: Point, to: Point): Crossing {
    const { own, radar } = this
    const plain = own.cross(from, to)
    const line = [from, ...plain.via.map(({ position }) => position), to]
    if (line.every((point, at) => at === 0 || this.obeys(line[at - 1], point))) return plain
    if (this.toward?.end !== to) this.toward = { end: to, next: this.floodToward(to) }
    const { next } = this.toward
    const first = this.nodesAt(from).find((node) => next.has(node) && this.obeys(from, radar.pointOf(node)))
    if (first === undefined) return NO_CROSSING
    const path: number[] = []
    for (let node = first; node >= 0; node = next.get(node) as number) path.push(node)
    const via = bendsAlong(this, from, path, to).map((node) => new PointBetween(lineOfBend(radar, node), [own, own]))
    return { length: lengthOf([from, ...via.map(({ position }) => position), to]), via }
  }

  /** If steps make parts of a passage differ, as at a ramp in a ledge: a point in the middle of each part. */
  partsOf({ point: { jambs, width } }: Passage): Point[] {
    const { radar } = this
    const { lattice } = radar
    if (!hasOneWayStep(lattice.floor, boundsOfPoints(jambs))) return []
    const across = leftOf(headingOf(...jambs))
    const count = Math.max(1, Math.round(width / lattice.spacing))
    const parts: { ways: string; points: Point[] }[] = []
    for (let at = 0; at < count; at++) {
      const point = pointBetween(...jambs, (at + 0.5) / count)
      const isFree = radar.clearanceOf(lattice.nodeAt(point.x, point.y)) > 0
      if (!isFree || radar.roomAt(point, 2 * lattice.radius) < lattice.radius) continue
      const sides = [1, -1].map((side) => moved(point, across, side * lattice.spacing))
      const ways = `${sides.map((side) => [this.obeys(side, point), this.obeys(point, side)])}`
      const last = parts.at(-1)
      const before = last?.points.at(-1) as Point
      if (last?.ways === ways && this.obeys(before, point) && this.obeys(point, before)) last.points.push(point)
      else parts.push({ ways, points: [point] })
    }
    return parts.length > 1 ? parts.map(({ points }) => points[points.length >> 1]) : []
  }

  private obeys(from: Point, to: Point): boolean {
    work.done += WORK.node
    return obeysOneWaySteps(this.radar.lattice.floor, this.radar.filter, from, to)
  }

  /** The area's nodes that are near a point and in its sight, the nearest first. */
  private nodesAt(point: Point): number[] {
    const { radar } = this
    const { lattice } = radar
    const { left, top, right, bottom } = lattice.boxOf([lattice.nodeAt(point.x, point.y)], NODE_SEARCH)
    const nodes: number[] = []
    for (let row = top; row <= bottom; row++) {
      for (let node = lattice.nodeOf(left, row); node <= lattice.nodeOf(right, row); node++)
        if (this.has(node) && sees(radar, point, radar.pointOf(node))) nodes.push(node)
    }
    const gapOf = (node: number): number => distanceBetween(point, radar.pointOf(node))
    return nodes.sort((a, b) => gapOf(a) - gapOf(b))
  }

  private floodToward(end: Point): Map<number, number> {
    const { radar } = this
    const last = this.nodesAt(end).filter((node) => this.obeys(radar.pointOf(node), end))
    const next = new Map(last.map((node) => [node, -1]))
    for (const node of next.keys()) {
      for (let turn = 0; turn < 2 * WAYS; turn++) {
        const [way, isBack] = [turn >> 1, (turn & 1) === 1]
        const other = node + (isBack ? -1 : 1) * radar.lattice.offsets[way]
        if (next.has(other) || !this.isLinked(node, way, isBack)) continue
        if (this.obeys(radar.pointOf(other), radar.pointOf(node))) next.set(other, node)
      }
    }
    return next
  }
}
