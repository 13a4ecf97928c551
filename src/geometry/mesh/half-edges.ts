/**
 * Triangles as half-edges: triangle t has the edges 3t, 3t + 1 and 3t + 2, and lies on the left of each (see `orient`).
 */
export interface HalfEdges {
  /** x and y of each vertex. */
  readonly coords: Float64Array
  /** The vertex at which each half-edge starts. */
  readonly origins: Int32Array
  /** The same edge in the neighboring triangle, or -1 on the hull. */
  readonly twins: Int32Array
}

export function nextEdge(edge: number): number {
  return edge % 3 === 2 ? edge - 2 : edge + 1
}

export function previousEdge(edge: number): number {
  return edge % 3 === 0 ? edge + 2 : edge - 1
}

export function triangleOf(edge: number): number {
  return (edge / 3) | 0
}
