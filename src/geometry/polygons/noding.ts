/**
 * Cuts edges where they cross or touch, until they meet only at shared vertices.
 *
 * A crossing has to be rounded, which bends its edges and can make new crossings. So the cutting is repeated until
 * exact predicates find nothing left to cut. Vertices within rounding of each other or of an edge are joined, which
 * ends the repetition and closes the cracks that rounding leaves between shapes. No other vertex ever moves.
 */

import { WayfolkError } from '../../base/errors.js'
import { appendTo } from '../../base/maps.js'
import { atan2, sin } from '../../base/math.js'
import { orient, orientVertices } from '../orient.js'
import type { Outline } from '../outline.js'
import type { Point } from '../point.js'
import { EdgeList, type WeightedEdges } from './edge-list.js'
import { forOverlappingBoxes } from './overlapping-boxes.js'
import { VertexTable } from './vertex-table.js'

/** Closed chains of edges, which may cross. Each edge adds `weight` to the winding number on its left. */
export interface WindingLayer {
  readonly edges: Outline
  readonly weight: number
  /** For at most one layer: its edges meet only at their ends, so they need not be tried against each other. */
  readonly isSound?: boolean
}

/** Where two edges cross, and the sine of their angle. */
interface EdgeCrossing extends Point {
  readonly first: number
  readonly second: number
  readonly sine: number
}

/** Ordinary input settles in two rounds. After this many, the work starts again with a coarser tolerance. */
const MOST_ROUNDS = 12
const COARSENINGS = [1, 1 << 4, 1 << 8, 1 << 12, 1 << 16]

/** Of two vertices within `tolerance`, the one from the earlier layer stays. */
export function arrange(layers: readonly WindingLayer[], tolerance: number): WeightedEdges {
  for (const coarsening of COARSENINGS) {
    const noder = new Noder(layers, tolerance * coarsening)
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const arrangement = noder.cutOnce()
      if (arrangement !== undefined) return arrangement
    }
  }
  throw new WayfolkError('unsupported', 'Too many edges cross within rounding of each other. Round the coordinates.')
}

class Noder {
  private readonly vertices: VertexTable
  #edges = new EdgeList()
  /** By edge: the vertices that it must pass through. */
  readonly #cuts = new Map<number, number[]>()

  constructor(layers: readonly WindingLayer[], tolerance: number) {
    const expected = layers.reduce((sum, { edges }) => sum + edges.coords.length / 2, 0)
    this.vertices = new VertexTable(tolerance, expected)
    for (const layer of layers) this.#addLayer(layer)
  }

  /** Makes one round of cuts, or gives the result if none is needed. */
  cutOnce(): WeightedEdges | undefined {
    const edges = this.#edges.distinct(this.vertices.coords.subarray(0, 2 * this.vertices.count))
    const { starts, ends, weights, untried } = edges
    this.#cuts.clear()
    const crossings: EdgeCrossing[] = []
    forOverlappingBoxes(boxesOf(edges, this.vertices.tolerance), untried, (first, second) => {
      if (this.#cross(edges, first, second)) crossings.push(crossingOf(edges, first, second))
    })
    // Of crossings within rounding of each other the first stays, so the surest goes first. Edges elsewhere have no say in that.
    for (const { first, second, x, y } of crossings.sort((a, b) => b.sine - a.sine || a.x - b.x || a.y - b.y)) {
      const vertex = this.vertices.idOf(x, y)
      appendTo(this.#cuts, first, vertex)
      appendTo(this.#cuts, second, vertex)
    }
    if (this.#cuts.size === 0) return edges
    this.#edges = new EdgeList()
    for (let edge = 0; edge < starts.length; edge++) {
      let from = starts[edge]
      const cuts = this.#cuts.get(edge)
      for (const vertex of cuts === undefined ? [] : this.#sortedAlong(from, ends[edge], cuts)) {
        this.#edges.add(from, vertex, weights[edge], true)
        from = vertex
      }
      this.#edges.add(from, ends[edge], weights[edge], cuts !== undefined)
    }
    return undefined
  }

  #addLayer({ edges: { coords, starts, ends }, weight, isSound }: WindingLayer): void {
    const { vertices } = this
    const ids = new Int32Array(coords.length / 2)
    for (let at = 0; at < ids.length; at++) ids[at] = vertices.idOf(coords[2 * at], coords[2 * at + 1])
    const hasMoved = (at: number): boolean =>
      vertices.coords[2 * ids[at]] !== coords[2 * at] || vertices.coords[2 * ids[at] + 1] !== coords[2 * at + 1]
    for (let edge = 0; edge < starts.length; edge++) {
      const isUntried = !isSound || hasMoved(starts[edge]) || hasMoved(ends[edge])
      this.#edges.add(ids[starts[edge]], ids[ends[edge]], weight, isUntried)
    }
  }

  /** Whether two edges cross. Where one only touches the other, that is cut. */
  #cross({ starts, ends }: Outline, first: number, second: number): boolean {
    const sideOf = (edge: number, vertex: number): number =>
      Math.sign(this.#sideOrCut(edge, starts[edge], ends[edge], vertex))
    const aboutFirst = sideOf(first, starts[second]) * sideOf(first, ends[second])
    const aboutSecond = sideOf(second, starts[first]) * sideOf(second, ends[first])
    return aboutFirst < 0 && aboutSecond < 0
  }

  /** `orient` of a vertex beside an edge. It is 0 for a vertex that touches the edge, and the edge is cut there. */
  #sideOrCut(edge: number, from: number, to: number, vertex: number): number {
    if (vertex === from || vertex === to) return 0
    const { coords, tolerance } = this.vertices
    const ax = coords[2 * from]
    const ay = coords[2 * from + 1]
    const bx = coords[2 * to]
    const by = coords[2 * to + 1]
    const x = coords[2 * vertex]
    const y = coords[2 * vertex + 1]
    const side = orient(ax, ay, bx, by, x, y)
    const dx = bx - ax
    const dy = by - ay
    // With half the least distance between vertices, both pieces are shorter than the edge, so cuts cannot go in circles.
    if (Math.abs(side) > (tolerance / 2) * Math.max(Math.abs(dx), Math.abs(dy))) return side
    if ((x - ax) * dx + (y - ay) * dy <= 0 || (bx - x) * dx + (by - y) * dy <= 0) return side
    appendTo(this.#cuts, edge, vertex)
    return 0
  }

  #sortedAlong(from: number, to: number, vertices: number[]): number[] {
    const { coords } = this.vertices
    const [dx, dy] = [coords[2 * to] - coords[2 * from], coords[2 * to + 1] - coords[2 * from + 1]]
    return vertices.sort(
      (a, b) => (coords[2 * a] - coords[2 * b]) * dx + (coords[2 * a + 1] - coords[2 * b + 1]) * dy || a - b,
    )
  }
}

/** It rounds by the ends' coordinates alone. Their numbers depend on what else is in the window, or touches a far end. */
function crossingOf({ coords, starts, ends }: Outline, first: number, second: number): EdgeCrossing {
  const along = (from: number, to: number, axis: number): number => coords[2 * to + axis] - coords[2 * from + axis]
  const byPlace = (one: number, other: number): number => along(other, one, 0) || along(other, one, 1)
  const [[a, b], [c, d]] = [first, second]
    .map((edge) => [starts[edge], ends[edge]].sort(byPlace))
    .sort((one, other) => byPlace(one[0], other[0]))
  const reach = (from: number, to: number, axis: number): number =>
    along(from, to, 1 - axis) === 0 ? Infinity : Math.abs(along(from, to, axis))
  const [x, y] = [0, 1].map((axis) => {
    // The edge that runs less far along an axis gives the better value. How long an upright edge is must have no say.
    const [from, to, p, q] = reach(a, b, axis) <= reach(c, d, axis) ? [a, b, c, d] : [c, d, a, b]
    const [atFrom, atTo] = [from, to].map((end) =>
      along(p, q, 1 - axis) === 0 ? along(p, end, 1 - axis) : orientVertices(coords, p, q, end),
    )
    return zeroBetween(coords[2 * from + axis], coords[2 * to + axis], atFrom, atTo)
  })
  const angleOf = (from: number, to: number): number => atan2(along(from, to, 1), along(from, to, 0))
  return { first, second, x, y, sine: Math.abs(sin(angleOf(a, b) - angleOf(c, d))) }
}

/** Where a value that runs evenly from `atStart` to `atEnd` is zero. Starting from the nearer end rounds less. */
function zeroBetween(start: number, end: number, atStart: number, atEnd: number): number {
  if (Math.abs(atStart) > Math.abs(atEnd)) return zeroBetween(end, start, atEnd, atStart)
  return start + ((end - start) * atStart) / (atStart - atEnd)
}

function boxesOf({ coords, starts, ends }: Outline, margin: number): Float64Array {
  const boxes = new Float64Array(4 * starts.length)
  for (let edge = 0; edge < starts.length; edge++) {
    for (let axis = 0; axis < 2; axis++) {
      const start = coords[2 * starts[edge] + axis]
      const end = coords[2 * ends[edge] + axis]
      boxes[4 * edge + axis] = Math.min(start, end) - margin
      boxes[4 * edge + 2 + axis] = Math.max(start, end) + margin
    }
  }
  return boxes
}
