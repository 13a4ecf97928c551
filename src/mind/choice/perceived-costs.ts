/** How the areas of a layout seem to one character, in the mood that it is in. */

import { describe } from '../../base/describe.js'
import { exp } from '../../base/math.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import { pointBetween } from '../../geometry/segment.js'
import type { NamedDistrict } from '../../world/districts.js'
import type { Atlas, District } from '../districts.js'
import { type Feeling, type Mood, valenceOf } from '../emotions.js'
import type { Area } from '../layout/areas/area.js'
import type { FocalPoint } from '../layout/areas/focal-point.js'
import type { Species, Traits } from '../species.js'
import { spending, WORK, work } from '../work.js'

/** A winding way seems longer than a straight one of the same length (Sadalla and Magel, 1980). */
const TORTUOUS = 1.2
const CROWDED = 1.5
const PLEASANT = 0.75
/** What is added to the sensed length of an area that is wholly unknown, or where the worst was felt. */
const UNFAMILIAR = 0.5
const UNPLEASANT = 1
/** At full arousal, an area seems up to e to this power longer or shorter than it is. */
const HASTE = 0.9
/** The courage that it takes to enter. */
const COURAGE_FOR_TAG: Readonly<Record<string, number>> = { dark: 0.5, dangerous: 0.9 }
/** The tags that can follow "it is". One of the user's may be any word. */
const ADJECTIVES = ['dark', 'dangerous', 'crowded']
const BY_NAME = 'to be avoided'
/** How much of its courage full fear takes from a character, or full anger adds. */
const COURAGE_SWING = 0.4
/** An area less familiar than this is not known. */
const KNOWN = 0.5
/** In a passage's widths: this far inside, an area is more than a door that was seen in passing. */
const INSIDE = 2

export interface Character {
  readonly species: Species
  readonly traits: Traits
  /** Tags or names of districts. */
  readonly avoid: readonly string[]
  readonly mood: Mood
  readonly seed: number
  /** From 0 to 1, or `undefined` if it knows every place. */
  readonly familiarity: ((point: Point) => number) | undefined
  /** Whether it has known the whole map from the start. One who has not finds its way from district to district. */
  readonly hasOverview: boolean
  readonly crowding: ((district: District) => number) | undefined
}

function courageOf({ traits, mood }: Character): number {
  return traits.courage + COURAGE_SWING * (mood.strengthOf('anger') - mood.strengthOf('fear'))
}

/** Whether a character keeps away from where it felt this. */
export function frightens({ emotion, strength }: Feeling, character: Character): boolean {
  return emotion === 'fear' && !character.species.tactical && strength > courageOf(character)
}

export class PerceivedCosts {
  readonly arousal: number
  /** Whether nothing but an area's own shape and terrain matters. */
  readonly isPlain: boolean
  /** Whether there can be a reason to avoid an area. */
  readonly mayAvoid: boolean
  /** No area seems shorter than this share of its cost. */
  readonly leastFactor: number
  private readonly courage: number
  private readonly feltIn: (area: Area) => readonly Feeling[]
  private readonly rates = new Map<Area, number>()

  constructor(
    readonly character: Character,
    readonly atlas: Atlas,
  ) {
    const { mood, familiarity, crowding, avoid } = character
    this.arousal = mood.arousal
    this.courage = courageOf(character)
    this.feltIn = atlas.layout.byArea(mood.feelings, ({ position }) => position)
    this.mayAvoid = atlas.hasLabels || mood.feelings.length + avoid.length > 0
    this.isPlain = !this.mayAvoid && !familiarity && !crowding && this.arousal === 0
    this.leastFactor = exp(-HASTE * this.arousal) * (atlas.hasLabels || mood.feelings.length > 0 ? PLEASANT : 1)
  }

  /** How long each world unit of an area seems. */
  rateOf(area: Area): number {
    if (this.isPlain) return area.isTortuous ? TORTUOUS * area.cost : area.cost
    let rate = this.rates.get(area)
    if (rate === undefined) {
      const haste = exp(HASTE * this.arousal * noiseAt(area.id, this.character.seed))
      rate = area.cost * haste * (this.character.species.tactical ? 1 : this.impressionOf(area))
      this.rates.set(area, rate)
    }
    return rate
  }

  /** Why it keeps out of an area, as an adjective or a short phrase, if it does. */
  reasonToAvoid(area: Area): string | undefined {
    if (!this.mayAvoid) return undefined
    const { avoid } = this.character
    const [label] = this.avoidedOn(area)
    if (label !== undefined) return this.reasonAgainst(label)
    if (avoid.length > 0 && avoid.includes(this.atlas.districtOf(area).name)) return BY_NAME
    const isFeared = this.feltIn(area).some((feeling) => frightens(feeling, this.character))
    return isFeared ? 'where it was frightened' : undefined
  }

  /** The same for one of the user's districts. */
  reasonAgainst({ name, tags }: NamedDistrict): string | undefined {
    const { avoid, species } = this.character
    const tag = tags.find((one) => avoid.includes(one) || (!species.tactical && this.courage < COURAGE_FOR_TAG[one]))
    if (tag === undefined) return avoid.includes(name) ? BY_NAME : undefined
    return ADJECTIVES.includes(tag) ? tag : `tagged ${describe(tag)}`
  }

  /** Those of the user's districts over an area that it keeps out of. */
  avoidedOn(area: Area): NamedDistrict[] {
    return this.atlas.labelsOn(area).filter((label) => this.reasonAgainst(label) !== undefined)
  }

  knows(area: Area): boolean {
    return this.familiarityOf(area) >= KNOWN
  }

  private familiarityOf(area: Area): number {
    const { familiarity } = this.character
    if (familiarity === undefined) return 1
    // One who has gone through has been inside two of its passages, but perhaps never in its middle.
    const { center } = area
    const inside = ({ position, width }: FocalPoint): Point =>
      pointBetween(position, center, (INSIDE * width) / distanceBetween(position, center))
    work.done += WORK.probe * area.passages.length
    const [first = 0, second = first] = area.passages
      .map(({ point }) => familiarity(inside(point)))
      .sort((a, b) => b - a)
    return Math.max(familiarity(center), second)
  }

  private impressionOf(area: Area): number {
    const district = this.atlas.districtOf(area)
    // The user's function may read districts too, and must not be broken off.
    const given = spending(Infinity, () => this.character.crowding?.(district)) ?? 0
    work.done += WORK.passage
    const crowding = district.tags.includes('crowded') ? 1 : Math.max(0, Math.min(1, given || 0))
    const felt = this.feltIn(area).reduce((sum, feeling) => sum + valenceOf(feeling), 0)
    const pleasure = Math.max(-1, Math.min(1, felt + (district.tags.includes('pleasant') ? 1 : 0)))
    return (
      (area.isTortuous ? TORTUOUS : 1) *
      (1 + (CROWDED - 1) * crowding) *
      (1 + UNFAMILIAR * (1 - this.familiarityOf(area))) *
      (1 - pleasure * (pleasure > 0 ? 1 - PLEASANT : UNPLEASANT))
    )
  }
}

/** From -1 to 1, and always the same for an area and a seed, so that planning changes nothing in a mind. */
function noiseAt(id: number, seed: number): number {
  let hash = Math.imul(id ^ Math.imul(seed, 0x9e3779b1), 0x85ebca6b)
  hash = Math.imul(hash ^ (hash >>> 15), 0xc2b2ae35)
  return Math.imul(hash ^ (hash >>> 13), 0x27d4eb2f) / 0x8000_0000
}
