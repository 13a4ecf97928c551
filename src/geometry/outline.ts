/**
 * The exact border of free space, as directed edges between shared vertices.
 *
 * Free space lies on the side of each edge where `orient` is positive, and a wall of no thickness is two opposite edges.
 * Under exact arithmetic no two vertices coincide, no two edges cross, and no vertex lies inside an edge. Walls that
 * touch at a point share that vertex.
 */
export interface Outline {
  /** x and y of each vertex, in world units. */
  readonly coords: Float64Array
  /** The first and the second vertex of each edge. */
  readonly starts: Int32Array
  readonly ends: Int32Array
}
