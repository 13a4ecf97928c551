/**
 * Cuts edges where they cross or touch, until they meet only at shared vertices.
 *
 * A crossing has to be rounded, which bends its edges and can make new crossings. So the cutting is repeated until
 * exact predicates find nothing left to cut. Vertices within rounding of each other or of an edge are joined, which
 * ends the repetition and closes the cracks that rounding leaves between shapes. No other vertex ever moves.
 */
import { IntList } from '../../base/arrays.js'
import { WayfolkError } from '../../base/errors.js'
import { orient } from '../orient.js'
import type { Outline } from '../outline.js'
import { forOverlappingBoxes } from './overlapping-boxes.js'
import { VertexTable } from './vertex-table.js'

/** Closed chains of edges, which may cross. Each edge adds `weight` to the winding number on its left. */
export interface Layer {
  readonly edges: Outline
  readonly weight: number
}

/** Edges that meet only at their ends, each pair of vertices once. */
export interface Arrangement extends Outline {
  /** The winding number on the left of each edge, less the one on its right. */
  readonly weights: Int32Array
}

/** Ordinary input settles in two rounds. After this many, the work starts again with a coarser tolerance. */
const MOST_ROUNDS = 12
const COARSENINGS = [1, 2 ** 4, 2 ** 8, 2 ** 12, 2 ** 16]

/** Of two vertices within `tolerance`, the one from the earlier layer stays. */
export function arrange(layers: readonly Layer[], tolerance: number): Arrangement {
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
  /** The lower vertex, the higher vertex and the weight of each edge. */
  private edges = new IntList()
  /** By edge: the vertices that it must pass through. */
  private readonly cuts = new Map<number, number[]>()

  constructor(layers: readonly Layer[], tolerance: number) {
    const expected = layers.reduce((sum, { edges }) => sum + edges.coords.length / 2, 0)
    this.vertices = new VertexTable(tolerance, expected)
    for (const { edges, weight } of layers) {
      const { coords, starts, ends } = edges
      const ids = new Int32Array(coords.length / 2)
      for (let at = 0; at < ids.length; at++) ids[at] = this.vertices.idOf(coords[2 * at], coords[2 * at + 1])
      for (let edge = 0; edge < starts.length; edge++) this.addEdge(ids[starts[edge]], ids[ends[edge]], weight)
    }
  }

  /** Makes one round of cuts, or gives the result if none is needed. */
  cutOnce(): Arrangement | undefined {
    const edges = this.distinctEdges()
    const { starts, ends, weights } = edges
    this.cuts.clear()
    forOverlappingBoxes(boxesOf(edges, this.vertices.tolerance), (first, second) => this.meet(edges, first, second))
    if (this.cuts.size === 0) return edges
    this.edges = new IntList()
    for (let edge = 0; edge < starts.length; edge++) {
      let from = starts[edge]
      const cuts = this.cuts.get(edge)
      if (cuts !== undefined) {
        for (const vertex of this.sortedAlong(from, ends[edge], cuts)) {
          this.addEdge(from, vertex, weights[edge])
          from = vertex
        }
      }
      this.addEdge(from, ends[edge], weights[edge])
    }
    return undefined
  }

  private addEdge(from: number, to: number, weight: number): void {
    if (from === to) return
    this.edges.push(Math.min(from, to))
    this.edges.push(Math.max(from, to))
    this.edges.push(from < to ? weight : -weight)
  }

  /** Edges between the same vertices become one, with the sum of their weights. */
  private distinctEdges(): Arrangement {
    const { items, length } = this.edges
    const { coords, count } = this.vertices
    const [starts, ends, weights, earlier] = [0, 0, 0, 0].map(() => new Int32Array(length / 3))
    const latest = new Int32Array(count).fill(-1)
    let kept = 0
    for (let at = 0; at < length; at += 3) {
      let edge = latest[items[at]]
      while (edge >= 0 && ends[edge] !== items[at + 1]) edge = earlier[edge]
      if (edge < 0) {
        edge = kept++
        starts[edge] = items[at]
        ends[edge] = items[at + 1]
        earlier[edge] = latest[items[at]]
        latest[items[at]] = edge
      }
      weights[edge] += items[at + 2]
    }
    return {
      coords: coords.subarray(0, 2 * count),
      starts: starts.subarray(0, kept),
      ends: ends.subarray(0, kept),
      weights: weights.subarray(0, kept),
    }
  }

  private meet({ coords, starts, ends }: Outline, first: number, second: number): void {
    const a = starts[first]
    const b = ends[first]
    const c = starts[second]
    const d = ends[second]
    const sideOfC = this.sideOrCut(first, a, b, c)
    const sideOfD = this.sideOrCut(first, a, b, d)
    const sideOfA = this.sideOrCut(second, c, d, a)
    const sideOfB = this.sideOrCut(second, c, d, b)
    if (Math.sign(sideOfA) * Math.sign(sideOfB) >= 0 || Math.sign(sideOfC) * Math.sign(sideOfD) >= 0) return
    const [x, y] = [0, 1].map((axis) =>
      // The edge that runs less far along an axis gives the better value, and an upright edge the exact one.
      Math.abs(coords[2 * b + axis] - coords[2 * a + axis]) <= Math.abs(coords[2 * d + axis] - coords[2 * c + axis])
        ? zeroBetween(coords[2 * a + axis], coords[2 * b + axis], sideOfA, sideOfB)
        : zeroBetween(coords[2 * c + axis], coords[2 * d + axis], sideOfC, sideOfD),
    )
    const crossing = this.vertices.idOf(x, y)
    this.cut(first, crossing)
    this.cut(second, crossing)
  }

  /** `orient` of a vertex beside an edge. It is 0 for a vertex that touches the edge, and the edge is cut there. */
  private sideOrCut(edge: number, from: number, to: number, vertex: number): number {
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
    this.cut(edge, vertex)
    return 0
  }

  private cut(edge: number, vertex: number): void {
    const cuts = this.cuts.get(edge)
    if (cuts === undefined) this.cuts.set(edge, [vertex])
    else cuts.push(vertex)
  }

  private sortedAlong(from: number, to: number, vertices: number[]): number[] {
    const { coords } = this.vertices
    const [dx, dy] = [coords[2 * to] - coords[2 * from], coords[2 * to + 1] - coords[2 * from + 1]]
    return vertices.sort(
      (a, b) => (coords[2 * a] - coords[2 * b]) * dx + (coords[2 * a + 1] - coords[2 * b + 1]) * dy || a - b,
    )
  }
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
