import { checkOptionNames, checkWholeNumber } from '../base/check.js'
import { pow, UINT32_RANGE } from '../base/math.js'
import { checkSeed, seededRandom } from '../base/random.js'
import type { MindOptions } from '../mind/mind-options.js'
import { readSpecies } from '../mind/species.js'

/** Options for `new Mind` that set one member of a population apart. */
export type Individual = Required<Pick<MindOptions, 'species' | 'seed' | 'traits' | 'emotions'>>

const POPULATION_OPTIONS: ReadonlySet<string> = new Set(['species', 'seed'])
/** How far a trait lies from the species' own, at most. Small differences are the most common. */
const TRAIT_SPREAD = 0.5
/** Anticipation is a random share raised to this power, so that most are calm and a few are hasty. */
const CALM_POWER = 2

/** Varied members of one species. A larger population with the same seed starts with the same members. */
export function population(count: number, options: Pick<MindOptions, 'species' | 'seed'> = {}): Individual[] {
  checkOptionNames(options, POPULATION_OPTIONS, 'population')
  const { species = 'human' } = options
  const { courage, intelligence, memory } = readSpecies(species).traits
  const random = seededRandom(checkSeed(options.seed))
  const near = (usual: number): number => Math.max(0, Math.min(1, usual + TRAIT_SPREAD * (random() - random())))
  return Array.from({ length: checkWholeNumber(count, 0, 'The count') }, () => ({
    species,
    seed: Math.floor(random() * UINT32_RANGE),
    traits: { courage: near(courage), intelligence: near(intelligence), memory: near(memory) },
    emotions: { anticipation: pow(random(), CALM_POWER) },
  }))
}
