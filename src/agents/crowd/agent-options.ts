import {
  checkDistance,
  checkFlag,
  checkOptionNames,
  checkPositive,
  checkWholeNumber,
  invalidOption,
} from '../../base/check.js'
import { WayfolkError } from '../../base/errors.js'
import type { Point, Where } from '../../geometry/point.js'
import { Mind } from '../../mind/mind.js'
import { readSpecies, type Species, type SpeciesDefinition, type SpeciesName } from '../../mind/species.js'
import type { Query, TravelOptions } from '../../route/options.js'
import type { World } from '../../world/world.js'
import type { AgentGoal } from '../agent-state.js'
import { Goal } from '../goal.js'
import { copyOfRules, readLayers, readOwnChanges } from '../rules.js'
import { DISC, HELD, PERSON, STEERED } from './bodies.js'

/** One agent of a `Crowd`. Its `costs` and `forbid` choose its way, and its `speeds` also set its pace. */
export interface CrowdAgentOptions extends Pick<TravelOptions, 'costs' | 'speeds' | 'forbid'> {
  /** If the body does not fit there, it is set down on the nearest spot where it does. */
  position: Where
  /** A point, a place, or a list of which the nearest is taken. Default: none. */
  goal?: AgentGoal
  /** In world units. Default: the species', or else a quarter of a meter. */
  radius?: number
  /** In world units a second. Default: the species', or else 1.34 meters a second. */
  speed?: number
  /** It stops this many world units from the goal, with the goal in sight. The goal may then be in a wall, but not off the map. Default 0. */
  within?: number
  /** It then moves as a living body does, takes only the terrains and links that it can, and is slowed by costly ground. Default: none. */
  species?: SpeciesName | SpeciesDefinition
  /** It then is of that mind's species, and goes the way that the mind chooses. It cannot have `costs`, `speeds` or `forbid` too. Default: none. */
  mind?: Mind
  /** Whether it is moved by `steer`, as a player's body is. Default `false`. */
  steered?: boolean
  /** Whether it stands, and is never pushed, even by a steered body. It keeps its goal for later. Default `false`. */
  hold?: boolean
  /** A whole number from 0 to 1,000. Of two who are in each other's way, the higher goes first. Default 0. */
  priority?: number
  /** From 0 to 31. Two bodies avoid each other if they share one, and else pass through each other. Default `[0]`. */
  layers?: readonly number[]
  /** In world units a second, each second: how quickly it starts, and stops at its goal. Walls and other bodies can still stop it at once. Default `Infinity`. */
  acceleration?: number
  /** In radians a second: how quickly its heading turns. Default `Infinity`. */
  turnRate?: number
}

/** Agents with equal rules see the world alike, and share their searches. */
export interface AgentRules {
  readonly species: Species | undefined
  readonly costChanges: Query['costChanges']
}

export interface AgentSettings {
  readonly position: Point
  readonly goal: Goal | undefined
  readonly radius: number
  readonly speed: number
  readonly within: number
  readonly rules: AgentRules
  readonly mind: Mind | undefined
  readonly kind: number
  readonly priority: number
  /** A bit for each. */
  readonly layers: number
  readonly acceleration: number
  readonly turnRate: number
  /** The options as they were given, for `update` to change. */
  readonly given: Omit<CrowdAgentOptions, 'position' | 'goal' | 'radius' | 'speed'>
  /** These are kept apart, as they often differ between agents that share the rest. */
  readonly givenRadius: number | undefined
  readonly givenSpeed: number | undefined
}

export const AGENT_OPTIONS: ReadonlySet<string> = new Set<keyof CrowdAgentOptions>([
  'position',
  'goal',
  'radius',
  'speed',
  'within',
  'species',
  'mind',
  'steered',
  'costs',
  'speeds',
  'forbid',
  'hold',
  'priority',
  'layers',
  'acceleration',
  'turnRate',
])
const MOST_PRIORITY = 1000

/** `ofCrowd` are the crowd's own changes of cost. */
export function readAgentOptions(
  world: World,
  options: CrowdAgentOptions,
  ofCrowd: Query['costChanges'],
): AgentSettings {
  checkOptionNames(options, AGENT_OPTIONS, 'An agent')
  const { position, goal, radius: givenRadius, speed: givenSpeed, ...given } = options
  const { mind, priority = 0, acceleration = Infinity, turnRate = Infinity } = given
  const rules = readRules(world, given, ofCrowd)
  const usual = rules.species ?? readSpecies('human')
  const {
    radius = usual.width / 2 / world.metersPerUnit,
    speed = usual.speed / world.metersPerUnit,
    within = 0,
  } = options
  const [isSteered, isHeld] = [checkFlag(options.steered, 'steered'), checkFlag(options.hold, 'hold')]
  if (isSteered && (goal !== undefined || isHeld))
    throw new WayfolkError('invalid-option', `A steered body takes no ${isHeld ? 'hold' : 'goal'}. Move it with steer.`)
  if (checkWholeNumber(priority, 0, 'priority') > MOST_PRIORITY)
    throw invalidOption('priority', `at most ${MOST_PRIORITY}`, priority)
  const layers = readLayers(given.layers)
  checkDistance(speed, 'speed')
  return {
    position: world.state.locate(position, 'The position'),
    goal: goal === undefined ? undefined : Goal.read(world, goal, checkDistance(within, 'within')),
    radius: checkPositive(radius, 'radius'),
    speed: isHeld ? 0 : speed,
    within: checkDistance(within, 'within'),
    rules,
    mind,
    kind: isSteered ? STEERED : isHeld ? HELD : rules.species ? PERSON : DISC,
    priority,
    layers,
    acceleration: acceleration === Infinity ? acceleration : checkPositive(acceleration, 'acceleration'),
    turnRate: turnRate === Infinity ? turnRate : checkPositive(turnRate, 'turnRate'),
    given: copyOfRules(
      typeof given.species === 'object' ? { ...given, species: structuredClone(given.species) } : given,
    ),
    givenRadius,
    givenSpeed,
  }
}

function readRules(world: World, given: AgentSettings['given'], ofCrowd: Query['costChanges']): AgentRules {
  const { mind, species } = given
  const costChanges = readOwnChanges(given, 'An agent')
  if (mind === undefined) return { species: species === undefined ? undefined : readSpecies(species), costChanges }
  if (!(mind instanceof Mind && mind.world === world)) throw invalidOption('mind', 'a Mind of this world', mind)
  if (species !== undefined)
    throw new WayfolkError('invalid-option', 'A mind has a species of its own. Give the one or the other.')
  if (ofCrowd.length + costChanges.length > 0) {
    const rule = ofCrowd.length > 0 ? "a crowd's costs or forbid" : 'costs, speeds or forbid'
    const advice = "Give the agent a species, or give the mind's species its own speeds."
    throw new WayfolkError('invalid-option', `A mind chooses its own way, so it cannot keep to ${rule}. ${advice}`)
  }
  return { species: mind.species, costChanges }
}
