import { invalidOption } from '../base/check.js'
import { DiagonalMovement, isDiagonalMovement } from './diagonal-movement.js'
import { findPath, type Habits } from './find-path.js'
import type { FinderOptions, IDAStarFinderOptions, JumpPointFinderOptions } from './finder-options.js'
import type { Grid } from './grid.js'
import { Heuristic } from './heuristic.js'

/** Anything that finds paths on a `Grid`. */
export interface Finder {
  /** Every cell of a path as `[x, y]`, both ends included, or `[]` if there is none. The grid is left as it is. */
  findPath(startX: number, startY: number, endX: number, endY: number, grid: Grid): number[][]
}

const ONE_WAY: Habits = { missesStrayGoal: true }
const BOTH_WAYS: Habits = { startsAtBothEnds: true }
const ONE_WAY_BY_STEPS: Habits = { ...ONE_WAY, countsSteps: true }
const BOTH_WAYS_BY_STEPS: Habits = { ...BOTH_WAYS, countsSteps: true }
const DEEPENING: Habits = { estimateOnlyBreaksTies: true }
const JUMPING: Habits = { skipsEmptyTrip: true, estimateOnlyBreaksTies: true }

/** With these, the shortest path is found by faster means. Any other estimate is the user's own. */
const STOCK_HEURISTICS: readonly unknown[] = Object.values(Heuristic)
/** By how much a best-first search puts the estimate above the way so far. */
const GREED = 1_000_000

/** What all finders share. Without a `heuristic` of your own, they run the same exact search and differ only at the edge cases. */
export abstract class GridFinder implements Finder {
  /** When a step may be diagonal. It may be changed between searches. */
  diagonalMovement: DiagonalMovement
  /** As in the options. */
  allowDiagonal: boolean | undefined
  /** As in the options. */
  dontCrossCorners: boolean | undefined
  /** As in the options. It may be changed between searches. */
  heuristic: (dx: number, dy: number) => number
  /** As in the options. */
  weight: number

  /** Without options, paths have no diagonal steps. */
  constructor(options?: FinderOptions) {
    const { diagonalMovement, allowDiagonal, dontCrossCorners, heuristic, weight } = options ?? {}
    const { Never, IfAtMostOneObstacle, OnlyWhenNoObstacles } = DiagonalMovement
    const byFlags = !allowDiagonal ? Never : dontCrossCorners ? OnlyWhenNoObstacles : IfAtMostOneObstacle
    this.diagonalMovement = diagonalMovement || byFlags
    this.allowDiagonal = allowDiagonal
    this.dontCrossCorners = dontCrossCorners
    this.heuristic = heuristic || (this.diagonalMovement === Never ? Heuristic.manhattan : Heuristic.octile)
    this.weight = weight || 1
  }

  /** @internal */
  protected get habits(): Habits {
    return ONE_WAY
  }

  /** @internal What the estimate is multiplied by, beside the weight. With 0 it is not asked. */
  protected get greed(): number {
    return 1
  }

  /** Every cell of a path as `[x, y]`, both ends included, or `[]` if there is none. The grid is left as it is. */
  findPath(startX: number, startY: number, endX: number, endY: number, grid: Grid): number[][] {
    const { heuristic, weight, greed } = this
    const isOwn = greed > 0 && !STOCK_HEURISTICS.includes(heuristic)
    if (isOwn && typeof heuristic !== 'function') throw invalidOption('heuristic', 'a function', heuristic)
    const estimate = isOwn ? (dx: number, dy: number) => weight * (heuristic(dx, dy) * greed) : undefined
    return findPath(grid, { x: startX, y: startY }, { x: endX, y: endY }, this.diagonalMovement, this.habits, estimate)
  }
}

/** Finds a shortest path. */
export class AStarFinder extends GridFinder {}

/** Finds a shortest path, as `AStarFinder` does. */
export class BestFirstFinder extends AStarFinder {
  /** @internal */
  protected override get greed(): number {
    return GREED
  }
}

/** Finds a shortest path, as `AStarFinder` does. */
export class DijkstraFinder extends AStarFinder {
  /** @internal */
  protected override get greed(): number {
    return 0
  }
}

/** Finds the shortest of the paths with the fewest steps. */
export class BreadthFirstFinder extends GridFinder {
  /** @internal */
  protected override get habits(): Habits {
    return ONE_WAY_BY_STEPS
  }

  /** @internal */
  protected override get greed(): number {
    return 0
  }
}

/** Finds a shortest path, also to a blocked goal. */
export class BiAStarFinder extends GridFinder {
  /** @internal */
  protected override get habits(): Habits {
    return BOTH_WAYS
  }
}

/** Finds a shortest path, as `BiAStarFinder` does. */
export class BiBestFirstFinder extends BiAStarFinder {
  /** @internal */
  protected override get greed(): number {
    return GREED
  }
}

/** Finds a shortest path, as `BiAStarFinder` does. */
export class BiDijkstraFinder extends BiAStarFinder {
  /** @internal */
  protected override get greed(): number {
    return 0
  }
}

/** As `BreadthFirstFinder`, also to a blocked goal. Rarely it takes a step more for a shorter path. */
export class BiBreadthFirstFinder extends GridFinder {
  /** @internal */
  protected override get habits(): Habits {
    return BOTH_WAYS_BY_STEPS
  }

  /** @internal */
  protected override get greed(): number {
    return 0
  }
}

/** Finds a shortest path, as quickly as `AStarFinder`. */
export class IDAStarFinder extends GridFinder {
  /** As in the options. It has no effect. */
  trackRecursion?: boolean
  /** As in the options, in seconds. It has no effect. */
  timeLimit?: number

  /** Without options, paths have no diagonal steps. */
  constructor(options?: IDAStarFinderOptions) {
    super(options)
    this.trackRecursion = options?.trackRecursion || false
    this.timeLimit = options?.timeLimit || Infinity
  }

  /** @internal */
  protected override get habits(): Habits {
    return DEEPENING
  }
}

/** What `JumpPointFinder` makes. It finds a shortest path, which from a cell to itself is `[]`. */
export class JumpPointFinderBase extends GridFinder {
  /** As in the options. It has no effect. */
  trackJumpRecursion?: boolean

  /** @internal */
  protected override get habits(): Habits {
    return JUMPING
  }
}

/** What `JumpPointFinder` makes for `Always`. */
export type JPFAlwaysMoveDiagonally = JumpPointFinderBase
/** What `JumpPointFinder` makes for `Never`. */
export type JPFNeverMoveDiagonally = JumpPointFinderBase
/** What `JumpPointFinder` makes for `IfAtMostOneObstacle`. */
export type JPFMoveDiagonallyIfAtMostOneObstacle = JumpPointFinderBase
/** What `JumpPointFinder` makes for `OnlyWhenNoObstacles`. */
export type JPFMoveDiagonallyIfNoObstacles = JumpPointFinderBase

/** Makes a finder, with or without `new`. */
export interface JumpPointFinder {
  /** Unlike other finders it steps diagonally by default, and ignores `allowDiagonal` and `dontCrossCorners`. */
  (options?: JumpPointFinderOptions): JumpPointFinderBase
  /** The same as without `new`. */
  new (options?: JumpPointFinderOptions): JumpPointFinderBase
}

/** Makes a finder of shortest paths, with or without `new`. By default it steps diagonally past one blocked cell. */
export const JumpPointFinder = function JumpPointFinder(options?: JumpPointFinderOptions): JumpPointFinderBase {
  const rule = options?.diagonalMovement
  const finder = new JumpPointFinderBase({
    diagonalMovement: isDiagonalMovement(rule) ? rule : DiagonalMovement.IfAtMostOneObstacle,
    heuristic: options?.heuristic || Heuristic.manhattan,
  })
  finder.trackJumpRecursion = options?.trackJumpRecursion || false
  return finder
} as JumpPointFinder
