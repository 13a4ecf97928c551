import {
  checkChoice,
  checkDistance,
  checkFlag,
  checkOptionNames,
  checkPositive,
  checkShare,
  invalidOption,
  isRecord,
} from '../base/check.js'
import { describe } from '../base/describe.js'

/** What sets one character apart from others of its species. Each is from 0 to 1. */
export interface Traits {
  /** Below 0.5 it keeps out of dark districts; from 0.9 it enters dangerous ones. */
  courage: number
  /** How many filters it applies: the direction alone below 0.25, and all four from 0.75. */
  intelligence: number
  /** How well it keeps what it has seen. */
  memory: number
}

/** A kind of creature, in meters and seconds. `false` is an ability that it lacks. */
export interface Species {
  /** Of its body. */
  width: number
  /** It cannot enter a terrain or take a link with less headroom. */
  height: number
  /** When it walks. */
  speed: number
  /** Its speed on some terrains, as a share of its usual one. These replace the world's costs, and 0 blocks. */
  speeds: Readonly<Record<string, number>>
  /** How fast it runs, and how far in one stretch. */
  run: false | { speed: number; distance: number }
  /** For links of the kind `'jump'`: how far, and how high. */
  jump: false | { distance: number; height: number }
  /** For links of the kind `'climb'`. */
  climb: false | { height: number }
  /** How far it swims in one stretch. */
  swim: false | { distance: number }
  /** The terrains that must be swum. Default `['water']`. */
  waters: readonly string[]
  /** Tags or names of districts that it keeps out of. */
  avoid: readonly string[]
  /** Whether it takes the logical best route while it is calm. */
  tactical: boolean
  /** Those of a usual member. */
  traits: Traits
}

export const HUMAN: Species = {
  width: 0.5,
  height: 1.75,
  speed: 1.34,
  speeds: {},
  run: { speed: 3.5, distance: 400 },
  jump: { distance: 2, height: 0.6 },
  climb: { height: 3 },
  swim: { distance: 100 },
  waters: ['water'],
  avoid: [],
  tactical: false,
  traits: { courage: 0.5, intelligence: 1, memory: 0.5 },
}

const PRESETS: Readonly<Record<SpeciesName, Species>> = {
  human: HUMAN,
  dog: {
    ...HUMAN,
    width: 0.3,
    height: 0.6,
    speed: 1.5,
    run: { speed: 8, distance: 800 },
    jump: { distance: 2.5, height: 1 },
    climb: false,
    swim: { distance: 200 },
    traits: { courage: 0.6, intelligence: 0.6, memory: 0.5 },
  },
  cat: {
    ...HUMAN,
    width: 0.15,
    height: 0.25,
    speed: 0.8,
    run: { speed: 10, distance: 100 },
    jump: { distance: 2, height: 1.5 },
    climb: { height: 10 },
    swim: false,
    traits: { courage: 0.5, intelligence: 0.4, memory: 0.4 },
  },
  mouse: {
    ...HUMAN,
    width: 0.04,
    height: 0.04,
    speed: 0.3,
    run: { speed: 3, distance: 20 },
    jump: { distance: 0.4, height: 0.3 },
    climb: { height: 3 },
    swim: { distance: 10 },
    traits: { courage: 0.5, intelligence: 0, memory: 0.3 },
  },
  duck: {
    ...HUMAN,
    width: 0.2,
    height: 0.35,
    speed: 0.4,
    speeds: { water: 1.5 },
    run: false,
    jump: { distance: 1, height: 0.5 },
    climb: false,
    swim: { distance: Infinity },
    traits: { courage: 0.3, intelligence: 0.3, memory: 0.3 },
  },
  tactical: { ...HUMAN, tactical: true, traits: { courage: 1, intelligence: 1, memory: 1 } },
}

/** A built-in species. `'tactical'` is a human who takes the logical best route. */
export type SpeciesName = 'human' | 'dog' | 'cat' | 'mouse' | 'duck' | 'tactical'

/** A species of your own: what differs from a preset, by default the human. */
export interface SpeciesDefinition extends Partial<Omit<Species, 'traits'>> {
  /** The preset to start from. Default `'human'`. */
  like?: SpeciesName
  /** Default: the preset's. */
  traits?: Partial<Traits>
}

const SPECIES_NAMES = Object.keys(PRESETS) as SpeciesName[]
const FIELDS: ReadonlySet<string> = new Set([...Object.keys(HUMAN), 'like'])
const TRAIT_NAMES: ReadonlySet<string> = new Set(Object.keys(HUMAN.traits))

export function readSpecies(given: SpeciesName | SpeciesDefinition = 'human'): Species {
  if (!isRecord(given as unknown)) return PRESETS[checkChoice(given, SPECIES_NAMES, 'species')]
  checkOptionNames(given, FIELDS, 'A species')
  const { like, traits, ...rest } = given as SpeciesDefinition
  const base: Species = PRESETS[checkChoice(like ?? 'human', SPECIES_NAMES, 'like')]
  const species: Species = {
    ...base,
    ...Object.fromEntries(Object.entries(rest).filter(([, value]) => value !== undefined)),
  }
  if (!isRecord(species.speeds)) throw invalidOption('speeds', 'a plain object such as { mud: 0.5 }', species.speeds)
  const speeds = Object.entries(species.speeds).map(([name, speed]) => [
    name,
    checkDistance(speed, `The speed on ${describe(name)}`),
  ])
  return {
    width: checkPositive(species.width, 'width'),
    height: checkPositive(species.height, 'height'),
    speed: checkPositive(species.speed, 'speed'),
    speeds: Object.fromEntries(speeds),
    run: readAbility(species.run, 'run', ['speed', 'distance']),
    jump: readAbility(species.jump, 'jump', ['distance', 'height']),
    climb: readAbility(species.climb, 'climb', ['height']),
    swim: readAbility(species.swim, 'swim', ['distance']),
    waters: readNames(species.waters, 'waters'),
    avoid: readNames(species.avoid, 'avoid'),
    tactical: checkFlag(species.tactical, 'tactical'),
    traits: readTraits(base.traits, traits),
  }
}

export function readTraits(usual: Traits, given: Partial<Traits> | undefined): Traits {
  if (given === undefined) return usual
  checkOptionNames(given, TRAIT_NAMES, 'traits')
  const { courage = usual.courage, intelligence = usual.intelligence, memory = usual.memory } = given
  return {
    courage: checkShare(courage, 'courage'),
    intelligence: checkShare(intelligence, 'intelligence'),
    memory: checkShare(memory, 'The trait memory'),
  }
}

export function readNames(names: unknown, option: string): string[] {
  if (Array.isArray(names) && names.every((name) => typeof name === 'string')) return [...names]
  throw invalidOption(option, 'a list of names', names)
}

function readAbility<Limit extends string>(
  given: unknown,
  name: string,
  limits: Limit[],
): false | Record<Limit, number> {
  if (given === false) return false
  if (!isRecord(given)) throw invalidOption(name, `false or { ${limits.join(', ')} }`, given)
  checkOptionNames(given, new Set(limits), name)
  const checked = limits.map((limit) => [
    limit,
    given[limit] === Infinity ? Infinity : checkPositive(given[limit], `${name}.${limit}`),
  ])
  return Object.fromEntries(checked)
}
