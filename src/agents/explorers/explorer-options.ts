import { checkOptionNames, checkPositive, invalidOption } from '../../base/check.js'
import type { Where } from '../../geometry/point.js'
import type { AgentGoal } from '../agent-state.js'
import { readSensor, type Sensor, type SensorKind, type SensorOptions } from './sensors.js'

export interface ExplorersOptions {
  /** `'orthogonal'` has 4 neighbors and `'diagonal'` 8. Hexagons always have 6. Default `'diagonal'`. */
  movement?: 'orthogonal' | 'diagonal'
}

export interface ExplorerOptions {
  /** If its cell is blocked, the explorer starts on the nearest open one. */
  position: Where
  /** Default: none. */
  goal?: AgentGoal
  /** Default `'laser'`. */
  sensor?: SensorKind | SensorOptions
  /** Explorers of one team share one map. Default: a map of its own. */
  team?: string
  /** In cells a second, up to 1,000. Default 1. */
  speed?: number
}

const OPTION_NAMES: ReadonlySet<string> = new Set<keyof ExplorerOptions>([
  'position',
  'goal',
  'sensor',
  'team',
  'speed',
])
/** In cells a second. It bounds the work of a step. */
const HIGHEST_SPEED = 1000

export function readExplorerOptions(options: ExplorerOptions): { sensor: Sensor; speed: number; team?: string } {
  checkOptionNames(options, OPTION_NAMES, 'An explorer')
  const { sensor = 'laser', speed = 1, team } = options
  if (checkPositive(speed, 'speed') > HIGHEST_SPEED)
    throw invalidOption('speed', `at most ${HIGHEST_SPEED} cells a second`, speed)
  if (team !== undefined && typeof team !== 'string') throw invalidOption('team', 'a name', team)
  return { sensor: readSensor(sensor), speed, team }
}
