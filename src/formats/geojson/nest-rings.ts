// Sorts rings that do not cross into polygons as GeoJSON wants them: simple rings, each hole with the ring round it.
// A sweep finds the rings that hold a point of each ring. An even number of them makes it an outer ring.

import { boundsOfPoints } from '../../geometry/bounds.js'
import type { Point } from '../../geometry/point.js'
import { signedAreaOf } from '../../geometry/polygons/rings.js'
import { VertexTable } from '../../geometry/polygons/vertex-table.js'

type PointRing = readonly Point[]

interface RingEdge {
  low: Point
  high: Point
  ring: number
}

/** Each polygon is its outer ring, counterclockwise with y up, and then its holes, clockwise. */
export function nestRings(touching: readonly PointRing[]): PointRing[][] {
  const rings = touching.flatMap(splitWhereItTouches).filter((ring) => signedAreaOf(ring) !== 0)
  const areas = rings.map(signedAreaOf)
  const { depths, parents } = nestingOf(rings, areas.map(Math.abs))
  const wound = (ring: number, sign: number): PointRing =>
    areas[ring] * sign > 0 ? rings[ring] : rings[ring].toReversed()
  const polygons = rings.map((_, ring) => (depths[ring] % 2 === 0 ? [wound(ring, 1)] : undefined))
  for (let ring = 0; ring < rings.length; ring++) {
    if (depths[ring] % 2 === 1) polygons[parents[ring]]?.push(wound(ring, -1))
  }
  return polygons.filter((polygon) => polygon !== undefined)
}

/** Map programs refuse a ring that comes back to one of its corners, but take two rings that touch. */
function splitWhereItTouches(ring: PointRing): PointRing[] {
  const { left, top, right, bottom } = boundsOfPoints(ring)
  const corners = new VertexTable(Number.EPSILON * Math.max(-left, -top, right, bottom), ring.length)
  const loops: PointRing[] = []
  const open: Point[] = []
  const positions = new Int32Array(ring.length).fill(-1)
  for (const point of ring) {
    const id = corners.idOf(point.x, point.y)
    if (positions[id] >= 0) {
      const loop = open.splice(positions[id])
      for (const { x, y } of loop) positions[corners.idOf(x, y)] = -1
      loops.push(loop)
    }
    positions[id] = open.push(point) - 1
  }
  return [open, ...loops]
}

/** How many rings lie round each ring, and the smallest of them. */
function nestingOf(rings: readonly PointRing[], areas: readonly number[]): { depths: Int32Array; parents: Int32Array } {
  const depths = new Int32Array(rings.length)
  const parents = new Int32Array(rings.length).fill(-1)
  if (rings.length === 1) return { depths, parents }
  const waiting = rings.flatMap(edgesOf).sort((a, b) => b.low.y - a.low.y)
  const probes = rings.map((ring, index) => ({ ...probeOf(ring), ring: index })).sort((a, b) => a.y - b.y)
  const isOdd = new Uint8Array(rings.length)
  let active: RingEdge[] = []
  for (const { x, y, ring } of probes) {
    while (waiting.length > 0 && waiting[waiting.length - 1].low.y <= y) active.push(waiting.pop() as RingEdge)
    active = active.filter(({ high }) => high.y > y)
    const crossed = active.filter(
      ({ low, high, ring: other }) =>
        areas[other] > areas[ring] && (y - low.y) * (high.x - low.x) < (x - low.x) * (high.y - low.y),
    )
    for (const edge of crossed) isOdd[edge.ring] ^= 1
    for (const { ring: other } of crossed) {
      if (isOdd[other] === 0) continue
      isOdd[other] = 0
      if (depths[ring]++ === 0 || areas[other] < areas[parents[ring]]) parents[ring] = other
    }
  }
  return { depths, parents }
}

function edgesOf(ring: PointRing, index: number): RingEdge[] {
  return ring.flatMap((a, at) => {
    const b = ring[(at + 1) % ring.length]
    if (a.y === b.y) return []
    return a.y < b.y ? { low: a, high: b, ring: index } : { low: b, high: a, ring: index }
  })
}

/** Another ring may touch a corner, or the very middle of an edge, so the point is an irrational share along one. */
function probeOf([a, b]: PointRing): Point {
  return { x: a.x + Math.SQRT1_2 * (b.x - a.x), y: a.y + Math.SQRT1_2 * (b.y - a.y) }
}
