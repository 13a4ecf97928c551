/** Finds places by what a visitor types. */
import { checkOptionNames, checkWholeNumber, invalidOption } from '../base/check.js'
import { describe, listChoices } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import { keyOfPlace } from '../world/place-key.js'
import { checkWorld, type Place, type World } from '../world/world.js'

/** Options of `findPlaces`. */
export interface FindPlacesOptions {
  /** The most places to list, or `Infinity`. Default 10. */
  limit?: number
}

const OPTIONS: ReadonlySet<string> = /* @__PURE__ */ new Set(['limit'])
const MOST_SUGGESTED = 5
/** The ranks of a match, the best first. A name that is only similar has the last plus its share of wrong letters. */
const RANK = { same: 0, folded: 1, start: 2, wordStart: 3, inside: 4, kind: 5, similar: 6 }
/** The share of wrong letters up to which a name counts as mistyped. */
const MOST_TYPOS = 0.34
const LEADING_ROOM = /^(room|rm)( |(?=\d))/
/** The kinds of place of which any one will do, and what else people call them. */
const AMENITIES: ReadonlyMap<string | undefined, readonly string[]> = /* @__PURE__ */ new Map([
  ['toilets', ['toilet', 'wc', 'restroom', 'restrooms']],
  ['lift', ['lifts', 'elevator', 'elevators']],
  ['stairs', ['stair', 'staircase']],
])
/** Letters with a stroke, and ligatures, which Unicode does not take apart. */
const PLAIN_LETTERS: Readonly<Record<string, string>> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ı: 'i',
  ς: 'σ',
}

/**
 * The places that some text may mean, the best first: those of that name, those that begin with it or hold it, those of
 * that kind, and those that it may be a mistyping of. Case, accents, punctuation and a leading "Room" do not matter.
 */
export function findPlaces(world: World, text: string, options: FindPlacesOptions = {}): Place[] {
  const { places } = checkWorld(world, 'findPlaces')
  if (typeof text !== 'string') throw invalidOption('The name to look for', 'text', text)
  checkOptionNames(options, OPTIONS, 'findPlaces')
  const { limit = 10 } = options
  if (limit !== Infinity) checkWholeNumber(limit, 0, 'limit')
  return ranked(places, text)
    .filter(({ rank }) => rank <= RANK.similar + MOST_TYPOS)
    .slice(0, limit)
    .map(({ place }) => place)
}

/**
 * The one place that some text means. If `canBeSeveral`, also all that would do equally well: those of one name on several
 * floors, or those of one kind. Anything less certain throws.
 */
export function placesNamed(places: readonly Place[], text: string, canBeSeveral: boolean): Place[] {
  const found = spelledLike(places, text)
  if (found.length === 0) {
    const ofKind = places.filter((place) => wordsForKindOf(place).includes(squeezed(text)))
    if (ofKind.length === 0) throw unknownName(places, text)
    return canBeSeveral || ofKind.length === 1 ? ofKind : refuseSeveral(ofKind, text)
  }
  if (!canBeSeveral) return found.length === 1 ? found : refuseSeveral(found, text)
  const areOnFloorsOfTheirOwn = new Set(found.map(({ position }) => position.floor)).size === found.length
  const haveOneName = new Set(found.map(({ name }) => unspaced(name))).size === 1
  if (!areOnFloorsOfTheirOwn || !haveOneName) refuseSeveral(found, text)
  return [...found, ...places.filter((place) => isRepeatOf(place, found[0], text))]
}

/** By the strictest spelling that fits any, since punctuation may be all that tells 1.11 from 11.1, or floor -1 from 1. */
function spelledLike(places: readonly Place[], text: string): Place[] {
  for (const spell of [String, unspaced, squeezed]) {
    const wanted = spell(text)
    if (wanted === '') break
    const named = places.filter(({ name }) => spell(name) === wanted)
    if (named.length > 0) return named
    const withFloor = text.includes('(') ? places.filter((place) => spell(keyOfPlace(place)) === wanted) : []
    if (withFloor.length > 0) return withFloor
  }
  return []
}

function wordsForKindOf({ kind }: Place): string[] {
  return kind === undefined || kind === 'room' ? [] : [squeezed(kind), ...(AMENITIES.get(kind) ?? [])]
}

/** A plan's second "WC" is the place "WC 2", and serves one who asks for "WC" just as well. */
function isRepeatOf({ name, kind }: Place, first: Place, text: string): boolean {
  const label = /^(.*\D) \d+$/.exec(name)?.[1]
  return label === first.name && kind === first.kind && AMENITIES.has(kind) && squeezed(label) === squeezed(text)
}

function refuseSeveral(found: readonly Place[], text: string): never {
  const choices = found.map((place) => labelOf(place, found))
  throw new WayfolkError('ambiguous-place', `${describe(text)} can mean several places: ${listChoices(choices)}.`, {
    choices,
  })
}

function unknownName(places: readonly Place[], text: string): WayfolkError {
  const choices = [...new Set(ranked(places, text).map(({ place }) => place.name))].slice(0, MOST_SUGGESTED)
  const advice =
    choices.length > 0
      ? `The nearest names are ${listChoices(choices)}`
      : "It has none. Read a floor plan's labels with plan (--plan), or add places with world.addPlace (--place)"
  return new WayfolkError('unknown-place', `This world has no place ${describe(text)}. ${advice}.`, { choices })
}

function isWithFloor(place: Place, text: string): boolean {
  return text.includes('(') && folded(keyOfPlace(place)) === folded(text)
}

/** What tells a place from some others. */
function labelOf(place: Place, others: readonly Place[]): string {
  return others.some((other) => other !== place && other.name === place.name) ? keyOfPlace(place) : place.name
}

function inPlainLetters(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, '')
    .replace(/[ßæœøłđıς]/g, (letter) => PLAIN_LETTERS[letter])
}

/** In plain small letters, with its punctuation. */
function unspaced(text: string): string {
  return inPlainLetters(text).trim().replace(LEADING_ROOM, '').replace(/\s/g, '')
}

/** Its words in plain small letters, with one space between them. */
function folded(text: string): string {
  return inPlainLetters(text)
    .replace(/[^\p{L}\p{N}\p{M}]+/gu, ' ')
    .trim()
    .replace(LEADING_ROOM, '')
}

function squeezed(text: string): string {
  return folded(text).replaceAll(' ', '')
}

function ranked(places: readonly Place[], text: string): { place: Place; rank: number }[] {
  const words = folded(text).split(' ')
  const wanted = words.join('')
  const rankOf = (place: Place): number => {
    const ownWords = folded(place.name).split(' ')
    const own = ownWords.join('')
    if (place.name === text) return RANK.same
    if (wanted === '') return text.trim() === '' ? RANK.start : Infinity
    if (own === wanted || isWithFloor(place, text)) return RANK.folded
    if (own.startsWith(wanted)) return RANK.start
    if (words.every((word) => ownWords.some((other) => other.startsWith(word)))) return RANK.wordStart
    if (own.includes(wanted)) return RANK.inside
    if (wordsForKindOf(place).some((word) => word.startsWith(wanted))) return RANK.kind
    const typosIn = (other: string): number => editDistance(wanted, other) / Math.max(wanted.length, other.length)
    return RANK.similar + Math.min(typosIn(own), ...ownWords.map(typosIn))
  }
  // Of equally good room numbers, the nearest number is likely the nearest room.
  const gapOf = ({ name }: Place): number => {
    const gap = Math.abs(Number.parseInt(squeezed(name), 10) - Number.parseInt(wanted, 10))
    return Number.isFinite(gap) ? gap : Number.MAX_SAFE_INTEGER
  }
  return places
    .map((place) => ({ place, rank: rankOf(place), gap: gapOf(place) }))
    .sort(
      (a, b) => a.rank - b.rank || a.gap - b.gap || (a.place.name < b.place.name ? -1 : +(a.place.name > b.place.name)),
    )
}

/** The fewest letters to add, drop, change or swap with the next. */
function editDistance(one: string, other: string): number {
  let before: number[] = []
  let last = Array.from({ length: other.length + 1 }, (_, at) => at)
  for (let row = 1; row <= one.length; row++) {
    const next = [row]
    for (let at = 1; at <= other.length; at++) {
      const isSwap = row > 1 && at > 1 && one[row - 1] === other[at - 2] && one[row - 2] === other[at - 1]
      const changed = last[at - 1] + (one[row - 1] === other[at - 1] ? 0 : 1)
      next[at] = Math.min(last[at] + 1, next[at - 1] + 1, changed, isSwap ? before[at - 2] + 1 : Infinity)
    }
    before = last
    last = next
  }
  return last[other.length]
}
