/** The option that names an estimate. */
export interface Heuristic {
  /**
   * What is left to go, from the distances in columns and rows. One of your own steers the search, as in PathFinding.js.
   * With one of `Heuristic`, the path is a shortest one. Default: Manhattan, or octile with diagonals.
   */
  heuristic?: ((dx: number, dy: number) => number) | undefined
}

/** Distances across open ground, in cells, for differences in x and y that are not negative. */
export const Heuristic = {
  /** With four neighbors. */
  manhattan(dx: number, dy: number): number {
    return dx + dy
  },
  /** In a straight line. */
  euclidean(dx: number, dy: number): number {
    return Math.sqrt(dx * dx + dy * dy)
  },
  /** With eight neighbors. */
  octile(dx: number, dy: number): number {
    return Math.max(dx, dy) + (Math.SQRT2 - 1) * Math.min(dx, dy)
  },
  /** With eight neighbors, if a diagonal step counts as one. */
  chebyshev(dx: number, dy: number): number {
    return Math.max(dx, dy)
  },
}
