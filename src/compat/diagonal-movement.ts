import { invalidOption } from '../base/check.js'

/** The type of `DiagonalMovement`. It is only declared, since a compiled enum would also list its numbers as keys. */
export declare enum DiagonalRule {
  /** Also between two blocked cells. */
  Always = 1,
  /** Four neighbors. */
  Never = 2,
  /** Past one blocked cell, but not between two. */
  IfAtMostOneObstacle = 3,
  /** Only if both cells beside the step are walkable. */
  OnlyWhenNoObstacles = 4,
}

/** When a path may step diagonally. */
export const DiagonalMovement = {
  Always: 1,
  Never: 2,
  IfAtMostOneObstacle: 3,
  OnlyWhenNoObstacles: 4,
} as typeof DiagonalRule

/** When a path may step diagonally. */
export type DiagonalMovement = DiagonalRule

/** Each rule as a type, as an enum has them. @hidden */
export declare namespace DiagonalMovement {
  /** Also between two blocked cells. */
  type Always = DiagonalRule.Always
  /** Four neighbors. */
  type Never = DiagonalRule.Never
  /** Past one blocked cell, but not between two. */
  type IfAtMostOneObstacle = DiagonalRule.IfAtMostOneObstacle
  /** Only if both cells beside the step are walkable. */
  type OnlyWhenNoObstacles = DiagonalRule.OnlyWhenNoObstacles
}

export function isDiagonalMovement(value: unknown): value is DiagonalMovement {
  return value === 1 || value === 2 || value === 3 || value === 4
}

export function checkDiagonalMovement(value: unknown): DiagonalMovement {
  if (isDiagonalMovement(value)) return value
  throw invalidOption('diagonalMovement', 'one of the four values of DiagonalMovement', value)
}

/** How many of the two cells beside a diagonal step must be walkable. */
export function sidesNeeded(rule: DiagonalMovement): number {
  if (rule === DiagonalMovement.Never) return Infinity
  return rule === DiagonalMovement.Always ? 0 : rule === DiagonalMovement.IfAtMostOneObstacle ? 1 : 2
}
