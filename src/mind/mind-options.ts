import { crc32 } from '@exodus/bytes/crc.js'
import { textOfValue, valueOfText } from '../base/archive.js'
import { checkChoice, checkDistance, checkOptionNames, checkShare, invalidOption, isRecord } from '../base/check.js'
import { WayfolkError } from '../base/errors.js'
import { checkSeed } from '../base/random.js'
import { checkPoint } from '../geometry/point.js'
import type { World } from '../world/world.js'
import { type FilterName, readFilters, type WayFilter } from './choice/filters.js'
import type { District } from './districts.js'
import { EMOTIONS, type Emotion, type Feeling } from './emotions.js'
import type { MentalMapOptions } from './memory/mental-map.js'
import {
  readNames,
  readSpecies,
  readTraits,
  type Species,
  type SpeciesDefinition,
  type SpeciesName,
  type Traits,
} from './species.js'

/** What a mind has seen and felt, as plain JSON data. Store it whole: its other fields are not for reading. */
export interface MindMemory {
  /** Of the format. Later releases read every earlier version. */
  readonly version: number
}

/** Options of `new Mind`. */
export interface MindOptions {
  /** Default `'human'`. */
  species?: SpeciesName | SpeciesDefinition
  /** Default 1. */
  seed?: number
  /** How far it sees, in world units. Default: 30 meters. */
  sight?: number
  /** How much of the world, as it is now, it knows: all, none, or a random share from 0 to 1. Default `'full'`. */
  knowledge?: 'full' | 'none' | number
  /** Whether that share is its own, or the same for all of its species. Default `'character'`. */
  knowledgeOf?: 'character' | 'species'
  /** Default: the species'. */
  traits?: Partial<Traits>
  /** What it feels at first, each from 0 to 1. Default: nothing. */
  emotions?: Partial<Record<Emotion, number>>
  /** Tags or names of districts that it keeps out of, beside its species'. Default: none. */
  avoid?: readonly string[]
  /** The filters to apply. Default: those that its intelligence gives it. */
  filters?: readonly (FilterName | WayFilter)[]
  /** How crowded a district is now, from 0 to 1. Default: 1 for the tag `'crowded'`, and else 0. */
  crowding?: (district: District) => number
  /** What `saveMemory` gave. It takes the place of `knowledge`. Default: none. */
  memory?: MindMemory
}

export interface MindSettings {
  readonly species: Species
  readonly traits: Traits
  readonly seed: number
  readonly avoid: readonly string[]
  readonly filters: readonly (FilterName | WayFilter)[] | undefined
  readonly crowding: MindOptions['crowding']
  readonly map: MentalMapOptions
  readonly feelings: readonly Feeling[]
  /** The options that are plain data and do not change, as an archive's text. */
  readonly lasting: string
}

const OPTION_NAMES: ReadonlySet<string> = new Set<keyof MindOptions>([
  'species',
  'seed',
  'sight',
  'knowledge',
  'knowledgeOf',
  'traits',
  'emotions',
  'avoid',
  'filters',
  'crowding',
  'memory',
])
/** In meters: about as far as a door can be told from a wall. */
const SIGHT = 30

export function readMindOptions(world: World, options: MindOptions): MindSettings {
  checkOptionNames(options, OPTION_NAMES, 'A Mind')
  const {
    knowledge = 'full',
    knowledgeOf = 'character',
    sight = SIGHT / world.metersPerUnit,
    crowding,
    memory,
  } = options
  const species = readSpecies(options.species)
  const traits = readTraits(species.traits, options.traits)
  const seed = checkSeed(options.seed)
  if (
    knowledge !== 'full' &&
    knowledge !== 'none' &&
    !(typeof knowledge === 'number' && knowledge >= 0 && knowledge <= 1)
  )
    throw invalidOption('knowledge', '"full", "none" or a number from 0 to 1', knowledge)
  if (crowding !== undefined && typeof crowding !== 'function') throw invalidOption('crowding', 'a function', crowding)
  const isShared = checkChoice(knowledgeOf, ['character', 'species'], 'knowledgeOf') === 'species'
  return {
    species,
    traits,
    seed,
    avoid: options.avoid === undefined ? species.avoid : [...species.avoid, ...readNames(options.avoid, 'avoid')],
    filters: options.filters === undefined ? undefined : readFilters(options.filters),
    crowding,
    map: {
      knowledge,
      sight: sight === Infinity ? sight : checkDistance(sight, 'sight'),
      retention: traits.memory,
      seed,
      knowledgeSeed: isShared ? crc32(new TextEncoder().encode(JSON.stringify(species))) : seed,
      saved: memory,
    },
    feelings: isRecord(memory) ? readFeelings(world, memory.feelings) : [],
    lasting: textOfValue({
      species: options.species,
      seed,
      sight,
      traits: options.traits,
      avoid: options.avoid,
      filters: options.filters?.map((filter) => (typeof filter === 'string' ? filter : { name: filter.name })),
      crowding: crowding && true,
    }) as string,
  }
}

function readFeelings({ state }: World, given: unknown = []): Feeling[] {
  if (!Array.isArray(given) || !given.every(isRecord)) throw invalidOption("The memory's feelings", 'a list', given)
  return given.map(({ emotion, strength, position }) => ({
    emotion: checkChoice(emotion, EMOTIONS, "A feeling's emotion"),
    strength: checkShare(strength, "A feeling's strength"),
    position: state.locate(checkPoint(position, "A feeling's position"), "A feeling's position"),
  }))
}

/** The options of a mind that are functions, which no saved data can hold. */
export type MindFunctions = Pick<MindOptions, 'crowding' | 'filters'>

/** The options that `lasting` was made from. `name` is whose mind it is. */
export function optionsOf(lasting: string, functions: MindFunctions | undefined, name: string): MindOptions {
  const options = valueOfText(lasting) as MindOptions
  const { crowding, filters } = functions ?? {}
  const hasOwnFilters = options.filters?.some((filter) => typeof filter !== 'string')
  const missing = options.crowding && !crowding ? 'crowding' : hasOwnFilters && !filters ? 'filters' : undefined
  if (missing === undefined)
    return { ...options, crowding: options.crowding && crowding, filters: hasOwnFilters ? filters : options.filters }
  throw new WayfolkError(
    'invalid-option',
    `The mind of ${name} had its own ${missing}, and functions cannot be saved. Restore with { minds: (id) => ({ ${missing} }) }.`,
  )
}
