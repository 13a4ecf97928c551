import { computed } from '@preact/signals'
import type { Emotion, SpeciesName, Traits } from 'wayfolk'
import { commandsOf, defineSettings, ends, isPoint, type MapInfo, map } from '../../kit.js'
import type { commands } from './commands.js'
import type { Episode, Life, Trip } from './life.js'

export const engine = commandsOf<typeof commands>('minds', ['portray', 'choose', 'outline'])

export type Portrait = Awaited<ReturnType<typeof commands.portray>>
export type Outing = Awaited<ReturnType<typeof commands.choose>>

export const SPECIES: Readonly<Record<SpeciesName, string>> = {
  human: 'Human',
  dog: 'Dog',
  cat: 'Cat',
  mouse: 'Mouse',
  duck: 'Duck',
  tactical: 'Tactical human',
}
export const TRAITS: Readonly<Record<keyof Traits, string>> = {
  courage: 'Courage',
  intelligence: 'Intelligence',
  memory: 'Retention',
}
export const EMOTIONS: Readonly<Record<Emotion, string>> = {
  fear: 'Fear',
  anger: 'Anger',
  surprise: 'Surprise',
  anticipation: 'Anticipation',
  joy: 'Joy',
  disgust: 'Disgust',
  trust: 'Trust',
  sadness: 'Sadness',
}

const EPISODE_FIELDS: Readonly<Record<Episode['kind'], (episode: Record<string, unknown>) => boolean>> = {
  walk: ({ trip }) => isObject(trip) && isPoint(trip.start) && isPoints(trip.goals) && isObject(trip.options),
  wait: ({ seconds }) => typeof seconds === 'number',
  feel: ({ emotion, at }) => isKeyOf(EMOTIONS, emotion) && isPoint(at),
  block: ({ ring }) => isPoints(ring),
  clear: () => true,
}

export const character = defineSettings(
  'mind',
  {
    species: 'human' as SpeciesName,
    /** Those that differ from the species'. */
    traits: {} as Partial<Traits>,
    emotions: {} as Partial<Record<Emotion, number>>,
    knowledge: 1,
    /** In meters. */
    sight: 30,
    seed: 1,
  },
  {
    species: (name) => isKeyOf(SPECIES, name),
    traits: (shares) => areSharesOf(TRAITS, shares),
    emotions: (shares) => areSharesOf(EMOTIONS, shares),
    knowledge: isShare,
  },
)

export const errand = defineSettings('mind-errand', { closest: true, hurry: false })

export const layers = defineSettings('mind-layers', {
  districts: true,
  focalPoints: true,
  beliefs: true,
  shortest: true,
  split: false,
})

/** `on` tells the map that the episodes happened on. They mean nothing on another. */
const biography = defineSettings(
  'mind-story',
  { on: '', episodes: [] as Episode[] },
  { episodes: (list) => Array.isArray(list) && list.every(isEpisode) },
)

const NO_STORY: Episode[] = []
const metersPerUnit = computed(() => map.value?.metersPerUnit ?? 1)

export const story = computed(() => (biography.value.on === keyOf(map.value) ? biography.value.episodes : NO_STORY))

export const life = computed((): Life => {
  const { species, traits, emotions, knowledge, sight, seed } = character.value
  return {
    character: {
      species,
      seed,
      traits: Object.keys(traits).length > 0 ? traits : undefined,
      emotions: Object.keys(emotions).length > 0 ? emotions : undefined,
      knowledge: knowledge === 1 ? 'full' : knowledge === 0 ? 'none' : knowledge,
      sight: sight === character.defaults.sight ? undefined : sight / metersPerUnit.value,
    },
    story: story.value,
  }
})

export const trip = computed((): Trip => {
  const { closest, hurry } = errand.value
  return { ...ends.value, options: { closest, ...(hurry && { hurry }) } }
})

export function setStory(episodes: Episode[]): void {
  biography.set({ on: episodes.length > 0 ? keyOf(map.value) : '', episodes })
}

export function addEpisode(episode: Episode): void {
  setStory([...story.value, episode])
}

function keyOf(info: MapInfo | undefined): string {
  return info === undefined ? '' : `${info.source.name} ${info.size.columns} ${info.size.rows}`
}

function isEpisode(value: unknown): boolean {
  return isObject(value) && isKeyOf(EPISODE_FIELDS, value.kind) && EPISODE_FIELDS[value.kind](value)
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null
}

function isKeyOf<Names extends object>(names: Names, key: unknown): key is keyof Names {
  return typeof key === 'string' && Object.hasOwn(names, key)
}

function isPoints(value: unknown): boolean {
  return Array.isArray(value) && value.length > 0 && value.every(isPoint)
}

function isShare(value: unknown): boolean {
  return typeof value === 'number' && value >= 0 && value <= 1
}

function areSharesOf(names: object, shares: unknown): boolean {
  return isObject(shares) && Object.entries(shares).every(([name, share]) => isKeyOf(names, name) && isShare(share))
}
