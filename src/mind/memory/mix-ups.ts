/**
 * Errors of sequence. People recall the turns of a route better than their order (Moar and Bower, 1983), so a walker who
 * remembers badly what lies behind a passage may take the one next to it.
 */
import type { Archive } from '../../base/archive.js'
import type { Random } from '../../base/random.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import type { Passage } from '../layout/areas/area.js'
import type { MindPlan } from '../mind-route.js'
import type { MentalMap } from './mental-map.js'

/** The chance of a mix-up where next to nothing is remembered. */
const HIGHEST_CHANCE = 0.3
/** In meters. Passages farther apart than this are not mistaken for each other. */
const FARTHEST_NEIGHBOR = 10

/** A passage of a plan, as a walker meets it. */
export interface Junction {
  readonly position: Point
  /** Unless the passage is a mere border: its focal point, and that of the passage that it may be mixed up with, if any. */
  readonly door?: Point
  readonly neighbor?: Point
}

export function junctionsOf({ passages }: MindPlan, metersPerUnit: number): Junction[] {
  return passages.map(({ position, passage, choices = [] }, index) => {
    if (passage === undefined || passage.point.kind === 'border') return { position }
    const door = passage.point.position
    const metersTo = ({ point }: Passage): number => distanceBetween(point.position, door) * metersPerUnit
    const neighbors = choices.filter(
      (other) =>
        other !== passages[index - 1]?.passage &&
        other.point.kind !== 'border' &&
        metersTo(other) > 0 &&
        metersTo(other) <= FARTHEST_NEIGHBOR,
    )
    return { position, door, neighbor: neighbors.sort((a, b) => metersTo(a) - metersTo(b))[0]?.point.position }
  })
}

export class MixUps {
  /** The passages that have been thought about, so that a walker errs at most once at each. */
  private readonly settled = new Set<string>()

  constructor(
    private readonly map: MentalMap,
    private readonly random: Random,
  ) {}

  /** The point of the passage that is taken in place of the next one, if the walker errs. `beyond` is the point after that. */
  wrongTurn({ door, neighbor }: Junction, beyond: Point, isInSight: (point: Point) => boolean): Point | undefined {
    if (door === undefined) return undefined
    const familiarity = this.map.familiarity(beyond)
    // What was never known cannot be misremembered.
    if (familiarity === 0 || familiarity === 1 || isInSight(beyond)) return undefined
    const key = JSON.stringify(door)
    if (this.settled.has(key)) return undefined
    this.settled.add(key)
    return this.random() < HIGHEST_CHANCE * (1 - familiarity) ? neighbor : undefined
  }

  transfer(archive: Archive): void {
    archive.set(this.settled, (_, key) => archive.text(key) as string)
  }
}
