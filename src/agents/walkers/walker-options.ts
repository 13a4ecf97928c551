import { textOfValue } from '../../base/archive.js'
import { checkDistance, checkFlag, checkOptionNames, checkShare, checkWholeNumber } from '../../base/check.js'
import { WayfolkError } from '../../base/errors.js'
import type { Where } from '../../geometry/point.js'
import type { CostChange } from '../../nav/travel.js'
import type { TravelOptions } from '../../route/options.js'
import type { AgentGoal } from '../agent-state.js'
import { readCellSpeed } from '../check-calls.js'
import { copyOfRules, readLayers, readOwnChanges } from '../rules.js'
import type { WalkerDirection } from './read-directions.js'

/** Options of `new Walkers`. */
export interface WalkersOptions extends Pick<TravelOptions, 'cutCorners' | 'costs' | 'forbid'> {
  /** `'orthogonal'` has 4 neighbors and `'diagonal'` 8; in voxels, 6 and 26. Default `'diagonal'`. */
  movement?: 'orthogonal' | 'diagonal'
  /** Default 1. */
  seed?: number
}

/** One of the `Walkers`. Its `costs` and `forbid` choose its way, and its `speeds` also set its pace. */
export interface WalkerOptions extends Pick<TravelOptions, 'costs' | 'speeds' | 'forbid'> {
  /** If its cell is blocked, taken or off the map, the walker starts on the nearest vacant one. With none vacant, `add` throws. */
  position: Where
  /** A point, a place, or a list of which the cheapest to reach is taken. Default: none, and it stands until somebody needs its cell. */
  goal?: AgentGoal
  /** Steps to follow from `position`, in place of a goal. Default: none. */
  directions?: readonly WalkerDirection[]
  /** In world units a second, where every move counts as one cell. Default: one cell a second; at most 1,000 cells. */
  speed?: number
  /** Stop this many world units from the goal, with the goal in sight. The goal may then be blocked. Default 0. */
  within?: number
  /** From 0, the shortest route, to 1, rambling. Default 0. */
  wander?: number
  /** Whether it stands, and is never pushed. It keeps its goal for later. Default `false`. */
  hold?: boolean
  /** A whole number. Of two who want one cell, the higher goes first. Default 0. */
  priority?: number
  /** From 0 to 31. Two walkers keep off each other's cells if they share one, and else pass through each other. Default `[0]`. */
  layers?: readonly number[]
}

export const WALKERS_OPTIONS: ReadonlySet<string> = new Set<keyof WalkersOptions>([
  'seed',
  'movement',
  'cutCorners',
  'costs',
  'forbid',
])

export const WALKER_OPTIONS: ReadonlySet<string> = new Set<keyof WalkerOptions>([
  'position',
  'goal',
  'directions',
  'speed',
  'within',
  'wander',
  'hold',
  'priority',
  'layers',
  'costs',
  'speeds',
  'forbid',
])

export interface WalkerSettings {
  /** In cells a second, and 0 while it holds. */
  readonly speed: number
  readonly within: number
  readonly wander: number
  readonly priority: number
  /** A bit for each. */
  readonly layers: number
  readonly costChanges: readonly CostChange[]
  /** The options as they were given, for `update` to change. */
  readonly given: Omit<WalkerOptions, 'position' | 'goal' | 'directions'>
  /** The same for `save`, which would spend a third of its time on writing it. */
  readonly givenText: string
}

export function readWalkerOptions(options: WalkerOptions, cellSize: number): WalkerSettings {
  checkOptionNames(options, WALKER_OPTIONS, 'A walker')
  const { position: _, goal, directions, ...given } = options
  const { within = 0, wander = 0, priority = 0 } = given
  if (goal !== undefined && directions !== undefined)
    throw new WayfolkError('invalid-option', 'A walker has a goal or follows directions. Give one of the two.')
  const speed = readCellSpeed(given.speed, cellSize)
  return {
    speed: checkFlag(given.hold, 'hold') ? 0 : speed,
    within: checkDistance(within, 'within'),
    wander: checkShare(wander, 'wander'),
    priority: checkWholeNumber(priority, 0, 'priority'),
    layers: readLayers(given.layers),
    costChanges: readOwnChanges(given, 'A walker'),
    given: copyOfRules(given),
    givenText: textOfValue(given) as string,
  }
}
