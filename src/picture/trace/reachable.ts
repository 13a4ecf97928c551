import { square, squaredHypot } from '../../base/math.js'
import type { Point } from '../../geometry/point.js'
import { squaredGap } from './lines.js'
import { type CornerRings, pointBeside, someRings } from './rings.js'
import { Windings } from './windings.js'

/** As a share of an edge's length: so near a point counts as on the edge. */
const HAIR = 1e-9
/** An area below this share of its terms is rounding: the ring goes around a wall of no thickness. */
const NO_AREA = 1e-12

/**
 * The rings of the free space that holds a point, the outer one first, or `undefined` if the point is in a wall. This is
 * a flood fill done on the rings, so it serves cells and polygons alike: the space is the smallest outer ring around
 * the point, with the holes that lie in it and in no smaller one.
 */
export function ringsAround(rings: CornerRings, from: Point): CornerRings | undefined {
  const areas = rings.firsts.slice(1).map((_, ring) => areaOf(rings, ring))
  const touched = edgesThrough(rings, from)
  const seed = touched.length > 0 ? pointBeside(rings, touched[0]) : from
  const probe = new Windings([seed.x], [seed.y])
  let [outer, depth] = [-1, 0]
  areas.forEach((area, ring) => {
    addRing(probe, rings, ring, 1)
    const [total] = probe.totals()
    if (total > depth && (outer < 0 || area < areas[outer])) outer = ring
    depth = total
  })
  if (depth <= 0) return undefined

  const holes = [...areas.keys()].filter((ring) => areas[ring] <= 0)
  const beside = holes.map((ring) => pointBeside(rings, rings.firsts[ring]))
  const windings = new Windings(
    beside.map(({ x }) => x),
    beside.map(({ y }) => y),
  )
  areas.forEach((area, ring) => {
    if (area > 0 && area <= areas[outer]) addRing(windings, rings, ring, ring === outer ? 1 : 2)
  })
  const totals = windings.totals()
  return someRings(rings, [outer, ...holes.filter((_, hole) => totals[hole] === 1)])
}

/** The corners that start the edges on which a point lies. */
export function edgesThrough({ xs, ys, after }: CornerRings, { x, y }: Point): number[] {
  const corners: number[] = []
  for (let corner = 0; corner < xs.length; corner++) {
    const next = after[corner]
    const squaredLength = squaredHypot(xs[next] - xs[corner], ys[next] - ys[corner])
    if (squaredGap(x, y, xs[corner], ys[corner], xs[next], ys[next]) <= square(HAIR) * squaredLength)
      corners.push(corner)
  }
  return corners
}

function addRing(windings: Windings, { xs, ys, after, firsts }: CornerRings, ring: number, weight: number): void {
  for (let corner = firsts[ring]; corner < firsts[ring + 1]; corner++) {
    windings.addEdge(xs[corner], ys[corner], xs[after[corner]], ys[after[corner]], weight)
  }
}

/** Twice the area, positive for an outer ring. */
function areaOf({ xs, ys, after, firsts }: CornerRings, ring: number): number {
  const [x, y] = [xs[firsts[ring]], ys[firsts[ring]]]
  let [area, size] = [0, 0]
  for (let corner = firsts[ring]; corner < firsts[ring + 1]; corner++) {
    const term = (xs[corner] - x) * (ys[after[corner]] - y) - (ys[corner] - y) * (xs[after[corner]] - x)
    area += term
    size += Math.abs(term)
  }
  return Math.abs(area) > NO_AREA * size ? area : 0
}
