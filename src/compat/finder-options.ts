import type { DiagonalMovement } from './diagonal-movement.js'
import type { Heuristic } from './heuristic.js'

/** How a finder may move. Other fields are ignored. */
export interface FinderOptions extends Heuristic {
  /** When a step may be diagonal. Default: what `allowDiagonal` and `dontCrossCorners` say. */
  diagonalMovement?: DiagonalMovement | undefined
  /** What a `heuristic` of your own is multiplied by. Without one, the path is a shortest one anyway. Default 1. */
  weight?: number | undefined
  /** Without `diagonalMovement`: whether to step diagonally, past at most one blocked cell. Default `false`. */
  allowDiagonal?: boolean | undefined
  /** With `allowDiagonal`: whether both cells beside a diagonal step must be walkable. Default `false`. */
  dontCrossCorners?: boolean | undefined
}

/** The options of `IDAStarFinder`. */
export interface IDAStarFinderOptions extends FinderOptions {
  /** Kept on the finder, without effect: no search marks the nodes. Default `false`. */
  trackRecursion?: boolean | undefined
  /** In seconds. Kept on the finder, without effect: every search runs to its end. Default `Infinity`. */
  timeLimit?: number | undefined
}

/** What the options of all jump point finders share. */
export interface JumpPointFinderBaseOptions extends Heuristic {
  /** Kept on the finder, without effect: no search marks the nodes. Default `false`. */
  trackJumpRecursion?: boolean | undefined
}

/** The options of `JumpPointFinder`. */
export interface JumpPointFinderOptions extends JumpPointFinderBaseOptions {
  /** When a step may be diagonal. Default `IfAtMostOneObstacle`. */
  diagonalMovement?: DiagonalMovement | undefined
}

/** The one option that every finder has. */
export interface BiBreadthFirstFinderOptions {
  /** When a step may be diagonal. Default `Never`. */
  diagonalMovement?: DiagonalMovement | undefined
}
