/** The tests by which a mind rules ways out. */
import { checkChoice, invalidOption, isRecord } from '../../base/check.js'
import type { Point } from '../../geometry/point.js'
import type { District } from '../districts.js'

/** A way to a goal that a mind considers. */
export interface Way {
  /** From the start's to the goal's. */
  readonly districts: readonly District[]
  /** The points at which it goes from one district to the next. */
  readonly passages: readonly Point[]
  /** In world units, from focal point to focal point. */
  readonly length: number
  /** How long it seems to this character. */
  readonly sensedLength: number
  /** In degrees: how far from the direction of the goal it leaves the first fork, or a later one if that rules it out. */
  readonly bearing: number
  /** Its districts that the character keeps out of, except those that no way can miss, at the ends. */
  readonly avoided: readonly District[]
  /** Its districts that the character does not know, except those that no way can miss. */
  readonly unknown: readonly District[]
}

/** A filter of your own. `rivals` are the ways still left, this one among them. */
export interface WayFilter {
  /** What `why` calls it. */
  readonly name: string
  /**
   * A truthy result keeps the way. A filter that keeps none is asked about made-up ways within one district, to find those to go
   * round. If it still keeps none, it yields.
   */
  keep(way: Way, rivals: readonly Way[]): unknown
}

/** From the one that every animal has to the one that takes the most wit. */
const BY_INTELLIGENCE = ['direction', 'avoid', 'length', 'known'] as const satisfies readonly FilterName[]
/** A built-in filter: toward the goal, round what it avoids, the shortest as it seems, or through what it knows. */
export type FilterName = 'direction' | 'avoid' | 'length' | 'known'

/** In degrees: a way that sets out within this of the goal's direction leads toward it. */
export const TOWARD = 90
/** Sensed lengths within this share of the least cannot be told apart. */
const SAME_LENGTH = 0.05

const BUILT_IN: Record<FilterName, WayFilter> = {
  direction: { name: 'direction', keep: ({ bearing }) => bearing <= TOWARD },
  avoid: { name: 'avoid', keep: ({ avoided }) => avoided.length === 0 },
  known: { name: 'known', keep: ({ unknown }) => unknown.length === 0 },
  length: {
    name: 'length',
    keep: (way, rivals) => rivals.every(({ sensedLength }) => way.sensedLength <= sensedLength * (1 + SAME_LENGTH)),
  },
}

export function isBuiltIn(filter: WayFilter, name: FilterName): boolean {
  return filter === BUILT_IN[name]
}

export function applies(filters: readonly WayFilter[], name: FilterName): boolean {
  return filters.includes(BUILT_IN[name])
}

export function isUsers(filter: WayFilter): boolean {
  return !BY_INTELLIGENCE.some((name) => isBuiltIn(filter, name))
}

export function readFilters(given: unknown): (FilterName | WayFilter)[] {
  if (!Array.isArray(given)) throw invalidOption('filters', 'a list of names or of { name, keep }', given)
  return given.map((filter) => {
    if (!isRecord(filter)) return checkChoice(filter, BY_INTELLIGENCE, 'A filter')
    if (typeof filter.name === 'string' && typeof filter.keep === 'function') return filter as unknown as WayFilter
    throw invalidOption('A filter of your own', '{ name, keep(way) }', filter)
  })
}

/** The names of the filters that a character of this much wit applies. */
export function filtersFor(intelligence: number): FilterName[] {
  return BY_INTELLIGENCE.slice(0, 1 + Math.floor(intelligence * BY_INTELLIGENCE.length))
}

/** Safety first, then the user's own, the known, the direction and the length. A later one yields to all before it. */
export function inOrderOfWeight(filters: readonly (FilterName | WayFilter)[]): WayFilter[] {
  const named = (...names: FilterName[]): WayFilter[] =>
    names.filter((name) => filters.includes(name)).map((name) => BUILT_IN[name])
  return [
    ...named('avoid'),
    ...filters.filter((filter) => typeof filter !== 'string'),
    ...named('known', 'direction', 'length'),
  ]
}
