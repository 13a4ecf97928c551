/** Boolean operations on polygons: cut all edges where they meet, then keep those that part free space from wall. */

import { IntList } from '../../base/arrays.js'
import { boundsOf, largestCoordinateOf } from '../bounds.js'
import { orient } from '../orient.js'
import type { Outline } from '../outline.js'
import type { WeightedEdges } from './edge-list.js'
import { arrange } from './noding.js'
import { edgesOfRings, type Rings } from './rings.js'
import { windingsOnRight } from './windings.js'

/** As a share of the largest coordinate. Points this near differ only by the rounding of a few operations. */
const ROUNDING = 16 * Number.EPSILON

/**
 * The border of what lies inside an odd number of rings. Edges that lie on each other cancel in pairs.
 * Rings that reach far beyond `scale`, the largest coordinate that matters, lose no detail for it.
 */
export function outlineOfRings(rings: Rings, scale = Infinity): Outline {
  const edges = edgesOfRings(rings)
  const arrangement = arrange([{ edges, weight: 1 }], Math.min(toleranceOf(edges), ROUNDING * scale))
  return borderOf(arrangement, (own, other) => (own & 1) > (other & 1))
}

/**
 * The border of what lies in all of the spaces and in none of the obstacles. Walls of no thickness stay. `scale` is the largest
 * coordinate that matters, by default that of the first space.
 */
export function subtract(spaces: readonly Outline[], obstacles: readonly Outline[], scale?: number): Outline {
  const outlines = [...spaces, ...obstacles]
  const largest = outlines.reduce(
    (best, { starts }, at) => (starts.length > outlines[best].starts.length ? at : best),
    0,
  )
  const layers = outlines.map((edges, at) => ({ edges, weight: at < spaces.length ? 1 : -1, isSound: at === largest }))
  const arrangement = arrange(layers, scale === undefined ? toleranceOf(spaces[0]) : ROUNDING * scale)
  return borderOf(arrangement, (own) => own >= spaces.length)
}

function toleranceOf({ coords }: Outline): number {
  return coords.length === 0 ? ROUNDING : ROUNDING * largestCoordinateOf(boundsOf(coords))
}

/** `isFace` says by the winding numbers on an edge's two sides whether the first side is a free one. */
function borderOf(arrangement: WeightedEdges, isFace: (own: number, other: number) => boolean): Outline {
  const { starts, ends, weights } = arrangement
  const kept: number[] = []
  windingsOnRight(arrangement).forEach((right, edge) => {
    if (isFace(right + weights[edge], right)) kept.push(starts[edge], ends[edge])
    if (isFace(right, right + weights[edge])) kept.push(ends[edge], starts[edge])
  })
  return outlineOf(arrangement.coords, kept)
}

/** From pairs of vertices. It leaves out the vertices that no edge uses, and those where the border runs straight on. */
function outlineOf(coords: Float64Array, items: readonly number[]): Outline {
  const vertexCount = coords.length / 2
  const [exits, previous, next] = [0, 0, 0].map(() => new Int32Array(vertexCount))
  for (let at = 0; at < items.length; at += 2) {
    exits[items[at]]++
    next[items[at]] = items[at + 1]
    previous[items[at + 1]] = items[at]
  }
  const ids = new Int32Array(vertexCount).fill(-1)
  const corners = new Float64Array(coords.length)
  let count = 0
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    if (exits[vertex] === 0) continue
    const x = coords[2 * vertex]
    const y = coords[2 * vertex + 1]
    const a = 2 * previous[vertex]
    const b = 2 * next[vertex]
    if (exits[vertex] === 1 && a !== b && orient(coords[a], coords[a + 1], x, y, coords[b], coords[b + 1]) === 0)
      continue
    corners[2 * count] = x
    corners[2 * count + 1] = y
    ids[vertex] = count++
  }
  const [starts, ends] = [new IntList(), new IntList()]
  for (let at = 0; at < items.length; at += 2) {
    if (ids[items[at]] < 0) continue
    let end = items[at + 1]
    while (ids[end] < 0) end = next[end]
    starts.push(ids[items[at]])
    ends.push(ids[end])
  }
  return { coords: corners.slice(0, 2 * count), starts: starts.view().slice(), ends: ends.view().slice() }
}
