import type { Point } from '../../geometry/point.js'

/** A way to search. The first five give a cheapest route, the next two one of the fewest steps, and the last two any. */
export type Algorithm =
  | 'auto'
  | 'a-star'
  | 'dijkstra'
  | 'bidirectional'
  | 'jump-point'
  | 'breadth-first'
  | 'wavefront'
  | 'depth-first'
  | 'depth-limited'

/** A way to measure distance, or a function that estimates the cost from a point to a goal. */
export type Heuristic = 'manhattan' | 'octile' | 'euclidean' | ((from: Point, goal: Point) => number)
