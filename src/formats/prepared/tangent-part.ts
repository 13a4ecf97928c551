// What `prepare` builds on one floor for any-angle movement. The triangles are not saved, but made again.

import { IntList } from '../../base/arrays.js'
import { ARC_SIZE, SPAN } from '../../geometry/mesh/corners.js'
import type { TangentGraph } from '../../nav/mesh/tangent-graph.js'
import { Landmarks, MOST_LANDMARKS } from '../../search/core/landmarks.js'
import { allCornersOf, completeLines, keepLandmarks, landmarksOf } from '../../search/mesh/corner-landmarks.js'
import { checkSound, type PreparedPart } from './body.js'

/** For each corner: the corners to which its lines lead, the bounds of its look, and its costs from the landmarks. */
export function tangentPart(graph: TangentGraph): PreparedPart {
  const corners = allCornersOf(graph)
  const { arcs, limit } = graph.navMesh.corners
  /** The first `count` of the `size` numbers that each corner has in a table, in the order of the file. */
  const inOrder = (table: ArrayLike<number>, size: number, count = size): Float64Array =>
    Float64Array.from(
      { length: count * corners.length },
      (_, at) => table[size * corners[Math.floor(at / count)] + (at % count)],
    )
  return {
    basis: () => [inOrder(arcs, ARC_SIZE, SPAN)],
    write(body) {
      const landmarks = landmarksOf(graph)
      // There are none where the lines are too many to keep.
      body.integer(landmarks?.count ?? 0)
      if (landmarks === undefined) return
      const ranks = new Int32Array(limit)
      for (const [rank, corner] of corners.entries()) ranks[corner] = rank
      const { lines } = graph
      const heads = new IntList()
      const counts = corners.map((corner) => {
        const own = new Set(lines.heads.subarray(lines.bounds[2 * corner], lines.bounds[2 * corner + 1]))
        for (const head of own) heads.push(ranks[head])
        return own.size
      })
      body.integers(Int32Array.from(counts))
      body.integers(heads.view())
      body.list(inOrder(graph.looks, 4))
      body.list(inOrder(landmarks.costs, landmarks.count))
    },
    read(body) {
      const perCorner = body.integer(MOST_LANDMARKS + 1)
      if (perCorner === 0) return undefined
      const counts = body.integers(corners.length, Infinity)
      const heads = body.integers(undefined, corners.length).map((rank) => corners[rank])
      checkSound(counts.reduce((sum, count) => sum + count, 0) === heads.length)
      const looks = body.list(Float64Array, 4 * corners.length)
      const costs = body.list(Float64Array, perCorner * corners.length)
      return () => {
        const landmarks = new Landmarks(limit, perCorner, 64)
        let first = 0
        corners.forEach((corner, rank) => {
          const [left, top, right, bottom] = looks.subarray(4 * rank)
          graph.setLines(corner, { items: heads.subarray(first), length: counts[rank] }, { left, top, right, bottom })
          first += counts[rank]
          landmarks.costs.set(costs.subarray(perCorner * rank, perCorner * (rank + 1)), perCorner * corner)
        })
        completeLines(graph, corners)
        keepLandmarks(graph, landmarks)
      }
    },
  }
}
