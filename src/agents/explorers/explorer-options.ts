import { checkDistance, checkOptionNames, invalidOption } from '../../base/check.js'
import type { Where } from '../../geometry/point.js'
import type { AgentGoal } from '../agent-state.js'
import { readCellSpeed } from '../check-calls.js'
import { readSensor, type Sensor, type SensorKind, type SensorOptions } from './sensors.js'

/** Options of `new Explorers`. */
export interface ExplorersOptions {
  /** `'orthogonal'` has 4 neighbors and `'diagonal'` 8. Hexagons always have 6. Default `'diagonal'`. */
  movement?: 'orthogonal' | 'diagonal'
}

/** One of the `Explorers`. */
export interface ExplorerOptions {
  /** If its cell is blocked, the explorer starts on the nearest open one. */
  position: Where
  /** A point, a place, or a list of which it heads for what seems the nearest. Default: none. */
  goal?: AgentGoal
  /** Default `'laser'`. */
  sensor?: SensorKind | SensorOptions
  /** Explorers of one team share one map. Default: a map of its own. */
  team?: string
  /** In world units a second, where every move counts as one cell. Default: one cell a second; at most 1,000 cells. */
  speed?: number
  /** Stop this many world units from the goal, once its map shows a clear view of the goal. Default 0. */
  within?: number
}

const OPTION_NAMES: ReadonlySet<string> = new Set<keyof ExplorerOptions>([
  'position',
  'goal',
  'sensor',
  'team',
  'speed',
  'within',
])

export function readExplorerOptions(
  options: ExplorerOptions,
  cellSize: number,
): {
  sensor: Sensor
  speed: number
  within: number
  team?: string
} {
  checkOptionNames(options, OPTION_NAMES, 'An explorer')
  const { sensor = 'laser', speed, within = 0, team } = options
  if (team !== undefined && typeof team !== 'string') throw invalidOption('team', 'a name', team)
  return {
    sensor: readSensor(sensor, cellSize),
    speed: readCellSpeed(speed, cellSize),
    within: checkDistance(within, 'within'),
    team,
  }
}
