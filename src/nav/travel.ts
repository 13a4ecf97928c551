import { WayfolkError } from '../base/errors.js'
import { square } from '../base/math.js'
import type { Floor } from '../world/floor.js'
import type { GridSize } from '../world/read-cells.js'
import { TOUCH_TOLERANCE } from './grid/clearance.js'
import { CUT_CORNERS, DIAGONAL, ORTHOGONAL, type StepRule } from './grid/steps.js'

/** The cost of a terrain or a kind of link. A speed is for a terrain alone. */
export type CostChange = readonly [name: string, cost: number, isSpeed?: boolean]

/** Who travels: the checked options that decide where a unit can go, and at what cost. */
export interface Travel {
  readonly movement: 'orthogonal' | 'diagonal' | 'any-angle'
  readonly cutCorners: boolean
  /** In world units. */
  readonly radius: number
  readonly footprint: Readonly<GridSize>
  /** `speeds`, `costs` and then `forbid`, in that order. */
  readonly costChanges: readonly CostChange[]
  /** The ids of links that this traveler cannot take: as they are for going forward, all bits flipped for going back. */
  readonly barredLinks?: readonly number[]
  /** For one who keeps its graph across edits: it shares that only with travelers of the same label. */
  readonly label?: string
}

export const ONE_CELL: Readonly<GridSize> = { columns: 1, rows: 1 }

/** What decides the cells and steps that a unit can take on one floor. */
export interface Body {
  /** In cells. 0 for any body whose size makes no difference. */
  readonly radius: number
  readonly footprint: Readonly<GridSize>
  readonly rule: StepRule
  /** Only where the body takes doorways: its true radius, in world units. */
  readonly doorwayRadius?: number
  /** Equal for equal bodies. */
  readonly key: string
}

const SMALL_BODIES = ([ORTHOGONAL, DIAGONAL, CUT_CORNERS] as const).map(
  (rule): Body => ({ radius: 0, footprint: ONE_CELL, rule, key: String(rule) }),
)

/** Radii that fit the same squares give the same body, so that they share what is derived for it. */
export function bodyOn(floor: Floor, travel: Travel): Body {
  const { footprint } = travel
  const { lattice, cellSize, isStretched } = floor.frame
  if (footprint !== ONE_CELL && lattice.kind !== 'square') {
    throw new WayfolkError(
      'unsupported',
      `A footprint is a rectangle of squares, so ${lattice.kind} worlds take none. Give a radius.`,
    )
  }
  const cutsCorners = travel.cutCorners && travel.radius === 0
  const rule = travel.movement === 'orthogonal' ? ORTHOGONAL : cutsCorners ? CUT_CORNERS : DIAGONAL
  let radius = travel.radius / cellSize
  if (lattice.kind !== 'hex' && !isStretched) {
    const reach = Math.min(radius, floor.grid.columns, floor.grid.rows) - TOUCH_TOLERANCE
    // The squared distance from a center, or from a step's middle, to a wall is always a multiple of a quarter.
    if (reach <= 0.5) radius = 0
    else if (lattice.kind === 'square') radius = Math.sqrt(Math.ceil(4 * square(reach))) / 2
  }
  if (radius === 0 && footprint === ONE_CELL) return SMALL_BODIES[rule]
  return { radius, footprint, rule, key: `${rule} ${radius} ${footprint.columns} ${footprint.rows}` }
}
