/**
 * A Delaunay triangulation under exact arithmetic: each point splits the triangle that holds it, and edges are flipped
 * until all circles are empty (Lawson, 1977). It is slower than Delaunator, and takes over where rounding defeats that.
 */
import { incircle } from 'robust-predicates'
import { orientVertices } from '../orient.js'
import { type HalfEdges, nextEdge, previousEdge } from './half-edges.js'

/** The last four points must be the corners of a rectangle round all others, in the order of increasing angle. */
export function exactDelaunay(coords: Float64Array): HalfEdges {
  const inner = coords.length / 2 - 4
  const origins = new Int32Array(6 * inner + 6)
  const twins = new Int32Array(origins.length).fill(-1)
  origins.set([0, 1, 2, 2, 3, 0].map((corner) => inner + corner))
  const join = (edge: number, twin: number): void => {
    twins[edge] = twin
    if (twin >= 0) twins[twin] = edge
  }
  join(2, 5)

  const sideOf = (edge: number, point: number): number =>
    orientVertices(coords, origins[edge], origins[nextEdge(edge)], point)
  const isIllegal = (edge: number): boolean => {
    if (twins[edge] < 0) return false
    const [a, b, c, d] = [edge, nextEdge(edge), previousEdge(edge), previousEdge(twins[edge])].map(
      (e) => 2 * origins[e],
    )
    // A point on an edge leaves a flat triangle, for which this test is positive too.
    // biome-ignore format: one point a pair
    return incircle(coords[a], coords[a + 1], coords[b], coords[b + 1], coords[c], coords[c + 1], coords[d], coords[d + 1]) > 0
  }

  for (let point = 0, used = 6; point < inner; point++, used += 6) {
    let first = used - 3
    for (let side = 0; side < 3; side++) {
      if (sideOf(first + side, point) >= 0) continue
      const twin = twins[first + side]
      first = twin - (twin % 3)
      side = -1
    }
    const [a, b, c] = origins.subarray(first, first + 3)
    origins[first + 2] = point
    origins.set([b, c, point, c, a, point], used)
    join(used, twins[first + 1])
    join(used + 3, twins[first + 2])
    join(first + 1, used + 2)
    join(used + 1, used + 5)
    join(used + 4, first + 2)
    for (const doubtful = [first, used, used + 3]; doubtful.length > 0; ) {
      const edge = doubtful.pop() as number
      if (!isIllegal(edge)) continue
      const twin = twins[edge]
      const [before, twinBefore] = [previousEdge(edge), previousEdge(twin)]
      origins[edge] = origins[twinBefore]
      origins[twin] = point
      join(edge, twins[twinBefore])
      join(twin, twins[before])
      join(before, twinBefore)
      doubtful.push(edge, nextEdge(twin))
    }
  }
  return { coords, origins, twins }
}
