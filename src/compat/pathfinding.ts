export { DiagonalMovement, type DiagonalRule } from './diagonal-movement.js'
export type {
  BiBreadthFirstFinderOptions,
  FinderOptions,
  IDAStarFinderOptions,
  JumpPointFinderBaseOptions,
  JumpPointFinderOptions,
} from './finder-options.js'
export {
  AStarFinder,
  BestFirstFinder,
  BiAStarFinder,
  BiBestFirstFinder,
  BiBreadthFirstFinder,
  BiDijkstraFinder,
  BreadthFirstFinder,
  DijkstraFinder,
  type Finder,
  type GridFinder,
  IDAStarFinder,
  type JPFAlwaysMoveDiagonally,
  type JPFMoveDiagonallyIfAtMostOneObstacle,
  type JPFMoveDiagonallyIfNoObstacles,
  type JPFNeverMoveDiagonally,
  JumpPointFinder,
  type JumpPointFinderBase,
} from './finders.js'
export { Grid } from './grid.js'
export { type Compare, Heap } from './heap.js'
export { Heuristic } from './heuristic.js'
export { Node } from './node.js'
export { type TracedNode, Util } from './util.js'
