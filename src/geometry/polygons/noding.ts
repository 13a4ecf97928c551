/**
 * Cuts edges where they cross or touch, until they meet only at shared vertices.
 *
 * A crossing has to be rounded, which bends its edges and can make new crossings. So the cutting is repeated until
 * exact predicates find nothing left to cut. Vertices within rounding of each other or of an edge are joined, which
 * ends the repetition and closes the cracks that rounding leaves between shapes. No other vertex ever moves.
 */
import { WayfolkError } from '../../base/errors.js'
import { orient, orientVertices } from '../orient.js'
import type { Outline } from '../outline.js'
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

/** Ordinary input settles in two rounds. After this many, the work starts again with a coarser tolerance. */
const MOST_ROUNDS = 12
const COARSENINGS = [1, 2 ** 4, 2 ** 8, 2 ** 12, 2 ** 16]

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
  private edges: EdgeList
  /** By edge: the vertices that it must pass through. */
  private readonly cuts = new Map<number, number[]>()

  constructor(layers: readonly WindingLayer[], tolerance: number) {
    const expected = layers.reduce((sum, { edges }) => sum + edges.coords.length / 2, 0)
    this.vertices = new VertexTable(tolerance, expected)
    this.edges = new EdgeList(expected)
    for (const layer of layers) this.addLayer(layer)
  }

  /** Makes one round of cuts, or gives the result if none is needed. */
  cutOnce(): WeightedEdges | undefined {
    const edges = this.edges.distinct(this.vertices.coords.subarray(0, 2 * this.vertices.count))
    const { starts, ends, weights, untried } = edges
    this.cuts.clear()
    const pairs: [number, number, number][] = []
    forOverlappingBoxes(boxesOf(edges, this.vertices.tolerance), untried, (one, other) => {
      const [first, second] = one < other ? [one, other] : [other, one]
      if (this.cross(edges, first, second)) pairs.push([first, second, sineBetween(edges, first, second)])
    })
    // Of crossings within rounding of each other the first stays, so the surest goes first. Edges elsewhere have no say in that.
    for (const [first, second] of pairs.sort((a, b) => b[2] - a[2] || a[0] - b[0] || a[1] - b[1]))
      this.cutAtCrossing(edges, first, second)
    if (this.cuts.size === 0) return edges
    this.edges = new EdgeList(starts.length + 2 * this.cuts.size)
    for (let edge = 0; edge < starts.length; edge++) {
      let from = starts[edge]
      const cuts = this.cuts.get(edge)
      if (cuts !== undefined) {
        for (const vertex of this.sortedAlong(from, ends[edge], cuts)) {
          this.edges.add(from, vertex, weights[edge], true)
          from = vertex
        }
      }
      this.edges.add(from, ends[edge], weights[edge], cuts !== undefined)
    }
    return undefined
  }

  private addLayer({ edges: { coords, starts, ends }, weight, isSound }: WindingLayer): void {
    const { vertices } = this
    const ids = new Int32Array(coords.length / 2)
    for (let at = 0; at < ids.length; at++) ids[at] = vertices.idOf(coords[2 * at], coords[2 * at + 1])
    const hasMoved = (at: number): boolean =>
      vertices.coords[2 * ids[at]] !== coords[2 * at] || vertices.coords[2 * ids[at] + 1] !== coords[2 * at + 1]
    for (let edge = 0; edge < starts.length; edge++) {
      const isUntried = !isSound || hasMoved(starts[edge]) || hasMoved(ends[edge])
      this.edges.add(ids[starts[edge]], ids[ends[edge]], weight, isUntried)
    }
  }

  /** Whether two edges cross. Where one only touches the other, that is cut. */
  private cross({ starts, ends }: Outline, first: number, second: number): boolean {
    const sideOf = (edge: number, vertex: number): number =>
      Math.sign(this.sideOrCut(edge, starts[edge], ends[edge], vertex))
    const aboutFirst = sideOf(first, starts[second]) * sideOf(first, ends[second])
    const aboutSecond = sideOf(second, starts[first]) * sideOf(second, ends[first])
    return aboutFirst < 0 && aboutSecond < 0
  }

  private cutAtCrossing({ coords, starts, ends }: Outline, first: number, second: number): void {
    const [a, b, c, d] = [starts[first], ends[first], starts[second], ends[second]]
    const [sideOfA, sideOfB] = [orientVertices(coords, c, d, a), orientVertices(coords, c, d, b)]
    const [sideOfC, sideOfD] = [orientVertices(coords, a, b, c), orientVertices(coords, a, b, d)]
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

function sineBetween({ coords, starts, ends }: Outline, first: number, second: number): number {
  const along = (edge: number, axis: number): number => coords[2 * ends[edge] + axis] - coords[2 * starts[edge] + axis]
  const [ax, ay, bx, by] = [along(first, 0), along(first, 1), along(second, 0), along(second, 1)]
  return Math.abs(ax * by - ay * bx) / Math.hypot(ax, ay) / Math.hypot(bx, by)
}
