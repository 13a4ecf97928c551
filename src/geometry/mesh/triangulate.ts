/** The constrained Delaunay triangulation of an outline, inside a frame of four more vertices. */
import Constrainautor from '@kninnug/constrainautor'
import Delaunator from 'delaunator'
import { orientVertices } from '../orient.js'
import type { Outline } from '../outline.js'
import { exactDelaunay } from './exact-delaunay.js'
import { type HalfEdges, nextEdge, previousEdge } from './half-edges.js'

export interface Triangulation extends HalfEdges {
  /** The half-edge of each of the outline's edges. */
  readonly wallEdges: Int32Array
}

export function triangulate(outline: Outline): Triangulation {
  const coords = framed(outline.coords)
  const mesh = quickDelaunay(coords) ?? exactDelaunay(coords)
  const { starts, ends } = outline
  let constrainer: Constrainautor | undefined
  // Putting one wall in may flip another that was there by chance, so this goes on until none is missing.
  for (;;) {
    const wallEdges = findEdges(mesh, outline)
    if (!wallEdges.includes(-1)) return { ...mesh, wallEdges }
    constrainer ??= constrainerOf(mesh)
    for (let wall = 0; wall < starts.length; wall++) {
      if (wallEdges[wall] < 0) constrainer.constrainOne(starts[wall], ends[wall])
    }
  }
}

export function squareAround(inner: Float64Array): { left: number; top: number; extent: number } {
  let [left, top, right, bottom] = inner.length > 0 ? [inner[0], inner[1], inner[0], inner[1]] : [0, 0, 1, 1]
  for (let at = 0; at < inner.length; at += 2) {
    left = Math.min(left, inner[at])
    right = Math.max(right, inner[at])
    top = Math.min(top, inner[at + 1])
    bottom = Math.max(bottom, inner[at + 1])
  }
  return { left, top, extent: Math.max(right - left, bottom - top) }
}

function framed(inner: Float64Array): Float64Array {
  const { left, top, extent } = squareAround(inner)
  const [x0, y0, x1, y1] = [left - extent, top - extent, left + 2 * extent, top + 2 * extent]
  const coords = new Float64Array(inner.length + 8)
  coords.set(inner)
  coords.set([x0, y0, x1, y0, x1, y1, x0, y1], inner.length)
  return coords
}

/** `undefined` if rounding made Delaunator drop a point or fold a triangle over. */
function quickDelaunay(coords: Float64Array): HalfEdges | undefined {
  // Its triangles turn the other way, so it is given the mirror image.
  const mirrored = new Float64Array(coords.length)
  for (let at = 0; at < coords.length; at++) mirrored[at] = coords[at ^ 1]
  const { triangles, halfedges } = new Delaunator(mirrored)
  if (triangles.length !== 3 * (coords.length - 6)) return undefined
  const origins = new Int32Array(triangles)
  for (let edge = 0; edge < origins.length; edge += 3) {
    if (orientVertices(coords, origins[edge], origins[edge + 1], origins[edge + 2]) <= 0) return undefined
  }
  return { coords, origins, twins: halfedges }
}

function findEdges({ coords, origins, twins }: HalfEdges, { starts, ends }: Outline): Int32Array {
  const leaving = new Int32Array(coords.length / 2)
  for (let edge = 0; edge < origins.length; edge++) leaving[origins[edge]] = edge
  const found = new Int32Array(starts.length).fill(-1)
  for (let wall = 0; wall < starts.length; wall++) {
    const first = leaving[starts[wall]]
    let edge = first
    do {
      if (origins[nextEdge(edge)] === ends[wall]) found[wall] = edge
      edge = twins[previousEdge(edge)]
    } while (edge !== first && found[wall] < 0)
  }
  return found
}

function constrainerOf({ coords, origins, twins }: HalfEdges): Constrainautor {
  const mirrored = coords.map((_, at) => coords[at ^ 1])
  const constrainer = new Constrainautor({ coords: mirrored, triangles: origins, halfedges: twins, hull: [] })
  constrainer.flips = new SparseFlags()
  return constrainer
}

/** Stands in for a bit set that Constrainautor would scan whole for every wall, in quadratic time. */
class SparseFlags extends Set<number> {
  set(index: number, isOn: boolean): boolean {
    if (isOn) this.add(index)
    else this.delete(index)
    return isOn
  }
}
