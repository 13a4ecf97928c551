/**
 * The winding number beside every edge of an arrangement, with exact predicates alone.
 *
 * One ray finds the number outside each connected part. From there it spreads round each vertex, edge by edge.
 */
import { IntList } from '../../base/arrays.js'
import { orient } from '../orient.js'
import type { WeightedEdges } from './edge-list.js'

/** The spokes round each vertex, in order of angle. Spoke `2 * edge` leaves the edge's start, and the next its end. */
interface Fans {
  /** The fan of vertex `v` is `spokes[firsts[v]]` up to `spokes[firsts[v + 1]]`. */
  firsts: Int32Array
  spokes: Int32Array
  /** By spoke: the vertex that it leads to. */
  tips: Int32Array
}

/** By edge: the winding number on its right. */
export function windingsOnRight(arrangement: WeightedEdges): Int32Array {
  const { coords, weights } = arrangement
  const { firsts, spokes, tips } = fansOf(arrangement)
  const vertexCount = coords.length / 2
  const windings = new Int32Array(weights.length)
  const partOf = new Int32Array(vertexCount).fill(-1)
  /** For each part: its least vertex, and the number outside it on the count that began at its first spoke. */
  const [leastVertices, offsets]: number[][] = [[], []]
  const rightOf = (spoke: number): number => windings[spoke >> 1] + (spoke & 1) * weights[spoke >> 1]
  const arrivals = new IntList()

  for (let root = 0; root < vertexCount; root++) {
    if (partOf[root] >= 0 || firsts[root] === firsts[root + 1]) continue
    let least = root
    partOf[root] = offsets.length
    arrivals.push(spokes[firsts[root]])
    while (arrivals.length > 0) {
      const known = arrivals.pop()
      const vertex = tips[known ^ 1]
      if (precedes(coords, vertex, least)) least = vertex
      const first = firsts[vertex]
      const size = firsts[vertex + 1] - first
      const start = spokes.indexOf(known, first) - first
      for (let turn = 0, winding = rightOf(known); turn < size; turn++) {
        const spoke = spokes[first + ((start + turn) % size)]
        const weight = weights[spoke >> 1]
        windings[spoke >> 1] = winding - (spoke & 1) * weight
        winding += spoke & 1 ? -weight : weight
        if (partOf[tips[spoke]] >= 0) continue
        partOf[tips[spoke]] = offsets.length
        arrivals.push(spoke ^ 1)
      }
    }
    leastVertices.push(least)
    offsets.push(rightOf(spokes[firsts[least]]))
  }

  const outside = windingsBefore(arrangement, leastVertices)
  for (let edge = 0; edge < windings.length; edge++) {
    const part = partOf[tips[2 * edge]]
    windings[edge] += outside[part] - offsets[part]
  }
  return windings
}

/** Orders vertices by x, then by y. */
function precedes(coords: Float64Array, a: number, b: number): boolean {
  return coords[2 * a] < coords[2 * b] || (coords[2 * a] === coords[2 * b] && coords[2 * a + 1] < coords[2 * b + 1])
}

/** A fan starts just past the direction of falling y, so that a part's outside is right of its least vertex's first spoke. */
function fansOf({ coords, starts, ends }: WeightedEdges): Fans {
  const tips = new Int32Array(2 * starts.length)
  const firsts = new Int32Array(coords.length / 2 + 1)
  for (let edge = 0; edge < starts.length; edge++) {
    tips[2 * edge] = ends[edge]
    tips[2 * edge + 1] = starts[edge]
    firsts[starts[edge]]++
    firsts[ends[edge]]++
  }
  for (let vertex = 1; vertex < firsts.length; vertex++) firsts[vertex] += firsts[vertex - 1]
  const spokes = new Int32Array(tips.length)
  for (let spoke = 0; spoke < tips.length; spoke++) spokes[--firsts[tips[spoke ^ 1]]] = spoke

  const compare = (first: number, second: number): number => {
    const hub = tips[first ^ 1]
    const a = tips[first]
    const b = tips[second]
    return (
      Number(precedes(coords, a, hub)) - Number(precedes(coords, b, hub)) ||
      -orient(coords[2 * hub], coords[2 * hub + 1], coords[2 * a], coords[2 * a + 1], coords[2 * b], coords[2 * b + 1])
    )
  }
  for (let vertex = 0; vertex + 1 < firsts.length; vertex++) {
    const [first, end] = [firsts[vertex], firsts[vertex + 1]]
    if (end - first > 2) spokes.subarray(first, end).sort(compare)
    else if (end - first === 2 && compare(spokes[first], spokes[first + 1]) > 0)
      [spokes[first], spokes[first + 1]] = [spokes[first + 1], spokes[first]]
  }
  return { firsts, spokes, tips }
}

/** The winding number just before each of some vertices, from the edges that a ray toward falling x crosses. */
function windingsBefore({ coords, starts, ends, weights }: WeightedEdges, vertices: readonly number[]): Int32Array {
  const order = [...vertices.keys()].sort((a, b) => coords[2 * vertices[a] + 1] - coords[2 * vertices[b] + 1])
  const xs = Float64Array.from(order, (at) => coords[2 * vertices[at]])
  const ys = Float64Array.from(order, (at) => coords[2 * vertices[at] + 1])
  const windings = new Int32Array(vertices.length)
  for (let edge = 0; edge < starts.length; edge++) {
    const rises = coords[2 * starts[edge] + 1] < coords[2 * ends[edge] + 1]
    const low = 2 * (rises ? starts[edge] : ends[edge])
    const high = 2 * (rises ? ends[edge] : starts[edge])
    const change = rises ? -weights[edge] : weights[edge]
    const leastX = Math.min(coords[low], coords[high])
    const greatestX = Math.max(coords[low], coords[high])
    for (let at = firstAtLeast(ys, coords[low + 1]); at < ys.length && ys[at] < coords[high + 1]; at++) {
      if (xs[at] <= leastX) continue
      if (
        xs[at] > greatestX ||
        orient(coords[low], coords[low + 1], coords[high], coords[high + 1], xs[at], ys[at]) < 0
      )
        windings[order[at]] += change
    }
  }
  return windings
}

export function firstAtLeast(sorted: Float64Array, value: number): number {
  let low = 0
  for (let high = sorted.length; low < high; ) {
    const middle = (low + high) >> 1
    if (sorted[middle] < value) low = middle + 1
    else high = middle
  }
  return low
}
