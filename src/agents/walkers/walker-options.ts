import { checkDistance, checkOptionNames, checkShare } from '../../base/check.js'
import { WayfolkError } from '../../base/errors.js'
import type { Where } from '../../geometry/point.js'
import type { TravelOptions } from '../../route/options.js'
import type { AgentGoal } from '../agent-state.js'
import { readCellSpeed } from '../check-calls.js'
import type { WalkerDirection } from './read-directions.js'

/** Options of `new Walkers`. */
export interface WalkersOptions extends Pick<TravelOptions, 'cutCorners' | 'costs' | 'forbid'> {
  /** `'orthogonal'` has 4 neighbors and `'diagonal'` 8; in voxels, 6 and 26. Default `'diagonal'`. */
  movement?: 'orthogonal' | 'diagonal'
  /** Default 1. */
  seed?: number
}

/** One of the `Walkers`. */
export interface WalkerOptions {
  /** If its cell is blocked or taken, the walker starts on the nearest vacant one. */
  position: Where
  /** Default: none, and it stands until somebody needs its cell. */
  goal?: AgentGoal
  /** Steps to follow from `position`, in place of a goal. Default: none. */
  directions?: readonly WalkerDirection[]
  /** In world units a second, where every move counts as one cell. Default: one cell a second; at most 1,000 cells. */
  speed?: number
  /** Stop this many world units from the goal, with the goal in sight. Default 0. */
  within?: number
  /** From 0, the shortest route, to 1, rambling. Default 0. */
  wander?: number
}

export const WALKERS_OPTIONS: ReadonlySet<string> = new Set<keyof WalkersOptions>([
  'seed',
  'movement',
  'cutCorners',
  'costs',
  'forbid',
])

const WALKER_OPTIONS: ReadonlySet<string> = new Set<keyof WalkerOptions>([
  'position',
  'goal',
  'directions',
  'speed',
  'within',
  'wander',
])

export function readWalkerOptions(
  options: WalkerOptions,
  cellSize: number,
): { speed: number; within: number; wander: number } {
  checkOptionNames(options, WALKER_OPTIONS, 'A walker')
  const { goal, directions, speed, within = 0, wander = 0 } = options
  if (goal !== undefined && directions !== undefined)
    throw new WayfolkError('invalid-option', 'A walker has a goal or follows directions. Give one of the two.')
  checkShare(wander, 'wander')
  return { speed: readCellSpeed(speed, cellSize), within: checkDistance(within, 'within'), wander }
}
