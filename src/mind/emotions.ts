/** The eight emotions of Plutchik (1980), how aroused they leave a character, and the places that they color. */
import type { Archive } from '../base/archive.js'
import { checkOptionNames, checkShare } from '../base/check.js'
import { pow } from '../base/math.js'
import type { Point } from '../geometry/point.js'

/** How pleasant each is, from -1 to 1, and how much it arouses at full strength. */
const NATURES: Readonly<Record<Emotion, { valence: number; arousal: number }>> = {
  joy: { valence: 1, arousal: 0.4 },
  trust: { valence: 0.7, arousal: 0.1 },
  fear: { valence: -1, arousal: 1 },
  surprise: { valence: 0, arousal: 0.8 },
  sadness: { valence: -0.6, arousal: 0.1 },
  disgust: { valence: -1, arousal: 0.4 },
  anger: { valence: -0.5, arousal: 0.9 },
  anticipation: { valence: 0.4, arousal: 0.5 },
}

/** One of Plutchik's eight emotions. */
export type Emotion = 'joy' | 'trust' | 'fear' | 'surprise' | 'sadness' | 'disgust' | 'anger' | 'anticipation'
export const EMOTIONS = Object.keys(NATURES) as Emotion[]

/** In seconds: a mood passes within minutes, but the mark that it leaves on a place lasts for weeks. */
const MOOD_HALF_LIFE = 120
const FEELING_HALF_LIFE = 14 * 24 * 3600
/** What has faded below this is gone. */
const FAINT = 0.02
const MOST_FEELINGS = 256

/** An emotion that was felt at a place. */
export interface Feeling {
  readonly emotion: Emotion
  readonly strength: number
  readonly position: Point
}

export class Mood {
  /** Replaced whole by every change, so that what was derived from it can tell. */
  feelings: readonly Feeling[] = []
  /** How many times it has been stirred. */
  stirs = 0
  /** Grows with every change. */
  version = 0
  private strengths: Partial<Record<Emotion, number>> = {}

  constructor(given: Partial<Record<Emotion, number>> = {}) {
    checkOptionNames(given, new Set(EMOTIONS), 'emotions')
    for (const emotion of EMOTIONS) {
      if (given[emotion] !== undefined) this.strengths[emotion] = checkShare(given[emotion], emotion)
    }
  }

  strengthOf(emotion: Emotion): number {
    return this.strengths[emotion] ?? 0
  }

  /** From 0 to 1: that of the most arousing emotion. */
  get arousal(): number {
    let arousal = 0
    for (const emotion of EMOTIONS) arousal = Math.max(arousal, this.strengthOf(emotion) * NATURES[emotion].arousal)
    return arousal
  }

  feel(emotion: Emotion, strength: number, position: Point | undefined): void {
    this.stirs++
    this.version++
    this.strengths[emotion] = strength
    if (position === undefined || strength < FAINT) return
    this.feelings = [...this.feelings.slice(1 - MOST_FEELINGS), { emotion, strength, position }]
  }

  pass(seconds: number): void {
    this.version++
    for (const emotion of EMOTIONS) {
      const strength = this.strengthOf(emotion) * pow(0.5, seconds / MOOD_HALF_LIFE)
      if (this.strengths[emotion] !== undefined) this.strengths[emotion] = strength < FAINT ? 0 : strength
    }
    if (this.feelings.length === 0) return
    this.feelings = this.feelings
      .map((feeling) => ({ ...feeling, strength: feeling.strength * pow(0.5, seconds / FEELING_HALF_LIFE) }))
      .filter(({ strength }) => strength >= FAINT)
  }

  transfer(archive: Archive): void {
    this.feelings = archive.value(this.feelings)
    this.strengths = archive.value(this.strengths)
    this.stirs = archive.integer(this.stirs)
  }
}

export function valenceOf({ emotion, strength }: Feeling): number {
  return NATURES[emotion].valence * strength
}
