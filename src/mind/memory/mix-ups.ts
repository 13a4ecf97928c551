/**
 * Errors of sequence. People recall the turns of a route better than their order (Moar and Bower, 1983), so a walker who
 * remembers badly what lies behind a passage may take the one next to it.
 */
import type { Random } from '../../base/random.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import type { World } from '../../world/world.js'
import type { Passage } from '../layout/areas/area.js'
import type { MindPlan } from '../mind-route.js'
import type { MentalMap } from './mental-map.js'

/** The chance of a mix-up where next to nothing is remembered. */
const HIGHEST_CHANCE = 0.3
/** In meters. Passages farther apart than this are not mistaken for each other. */
const FARTHEST_NEIGHBOR = 10

export class MixUps {
  /** The passages that have been thought about, so that a walker errs at most once at each. */
  private readonly settled = new Set<string>()

  constructor(
    private readonly map: MentalMap,
    private readonly world: World,
    private readonly random: Random,
  ) {}

  /** The point of the passage that is taken in place of a plan's next one, if the walker errs. */
  wrongTurn({ route, passages }: MindPlan, index: number, isInSight: (point: Point) => boolean): Point | undefined {
    const [last, next] = [index - 1, index].map((at): Passage | undefined => passages[at]?.passage)
    if (next === undefined || next.point.kind === 'border') return undefined
    const beyond = passages[index + 1]?.position ?? route.points[route.points.length - 1]
    const familiarity = this.map.familiarity(beyond)
    // What was never known cannot be misremembered.
    if (familiarity === 0 || familiarity === 1 || isInSight(beyond)) return undefined
    const key = JSON.stringify(next.point.position)
    if (this.settled.has(key)) return undefined
    this.settled.add(key)
    if (this.random() >= HIGHEST_CHANCE * (1 - familiarity)) return undefined
    const metersTo = ({ point }: Passage): number =>
      distanceBetween(point.position, next.point.position) * this.world.metersPerUnit
    const neighbors = (passages[index].choices ?? []).filter(
      (other) =>
        other !== last && other.point.kind !== 'border' && metersTo(other) > 0 && metersTo(other) <= FARTHEST_NEIGHBOR,
    )
    return neighbors.sort((a, b) => metersTo(a) - metersTo(b))[0]?.point.position
  }
}
