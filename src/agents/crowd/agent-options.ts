import { checkDistance, checkFlag, checkOptionNames, checkPositive, invalidOption } from '../../base/check.js'
import { WayfolkError } from '../../base/errors.js'
import type { Point, Where } from '../../geometry/point.js'
import { Mind } from '../../mind/mind.js'
import { readSpecies, type Species, type SpeciesDefinition, type SpeciesName } from '../../mind/species.js'
import type { World } from '../../world/world.js'
import type { AgentGoal } from '../agent-state.js'
import { Goal } from '../goal.js'
import { DISC, PERSON, STEERED } from './bodies.js'

/** One agent of a `Crowd`. */
export interface CrowdAgentOptions {
  /** If the body does not fit there, it is set down on the nearest spot where it does. */
  position: Where
  /** Default: none. */
  goal?: AgentGoal
  /** In world units. Default: the species', or else a quarter of a meter. */
  radius?: number
  /** In world units a second. Default: the species', or else 1.34 meters a second. */
  speed?: number
  /** It stops this near to the goal, with the goal in sight. Default 0. */
  within?: number
  /** It then moves as a living body does, takes only the terrains and links that it can, and is slowed by costly ground. Default: none. */
  species?: SpeciesName | SpeciesDefinition
  /** It then is of that mind's species, and goes the way that the mind chooses. Default: none. */
  mind?: Mind
  /** Whether it is moved by `steer`, as a player's body is. Default `false`. */
  steered?: boolean
}

export interface AgentSettings {
  readonly position: Point
  readonly goal: Goal | undefined
  readonly radius: number
  readonly speed: number
  readonly within: number
  readonly species: Species | undefined
  readonly mind: Mind | undefined
  readonly kind: number
}

const OPTION_NAMES: ReadonlySet<string> = new Set<keyof CrowdAgentOptions>([
  'position',
  'goal',
  'radius',
  'speed',
  'within',
  'species',
  'mind',
  'steered',
])

export function readAgentOptions(world: World, options: CrowdAgentOptions): AgentSettings {
  checkOptionNames(options, OPTION_NAMES, 'An agent')
  const { mind, goal } = options
  if (mind !== undefined && !(mind instanceof Mind && mind.world === world))
    throw invalidOption('mind', 'a Mind of this world', mind)
  if (mind !== undefined && options.species !== undefined)
    throw new WayfolkError('invalid-option', 'A mind has a species of its own. Give the one or the other.')
  const species = mind?.species ?? (options.species === undefined ? undefined : readSpecies(options.species))
  const usual = species ?? readSpecies('human')
  const {
    radius = usual.width / 2 / world.metersPerUnit,
    speed = usual.speed / world.metersPerUnit,
    within = 0,
  } = options
  const isSteered = checkFlag(options.steered, 'steered')
  if (isSteered && goal !== undefined)
    throw new WayfolkError('invalid-option', 'A steered body takes no goal. Move it with steer.')
  return {
    position: world.state.locate(options.position, 'The position'),
    goal: goal === undefined ? undefined : Goal.read(world.state, goal, checkDistance(within, 'within')),
    radius: checkPositive(radius, 'radius'),
    speed: checkDistance(speed, 'speed'),
    within: checkDistance(within, 'within'),
    species,
    mind,
    kind: isSteered ? STEERED : species ? PERSON : DISC,
  }
}
