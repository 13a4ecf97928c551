import { type Bounds, segmentMeets } from './bounds.js'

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

/** An edge by itself: x and y of its start, then of its end. */
export type WallLine = readonly [number, number, number, number]

export function linesOf({ coords, starts, ends }: Outline): WallLine[] {
  return Array.from(starts, (start, edge) => {
    const end = ends[edge]
    return [coords[2 * start], coords[2 * start + 1], coords[2 * end], coords[2 * end + 1]]
  })
}

export const lineMeets = (line: WallLine, bounds: Bounds): boolean =>
  segmentMeets(line[0], line[1], line[2], line[3], bounds)
