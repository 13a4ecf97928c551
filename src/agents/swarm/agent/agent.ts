import type { Random } from '../../../base/random.js'
import { type Arrival, SwarmExplorer, type SwarmJourney } from './explorer.js'
import type { MarkedWaypoint } from './marker.js'
import type { Scout } from './scout.js'
import type { Build, Senses } from './senses.js'
import { Steering } from './steering.js'

/** What the agents of one search have in common. */
interface SwarmSearch {
  readonly build: Build
  readonly scout: Scout
  readonly random: Random
  /** How far the lines that they sense may be from the walls. */
  readonly tolerance: number
}

/** The mind of one agent in one search: it decides where to go, and steers there. */
export class Agent {
  /** Whether it has arrived, or is back at the first marker with nothing left to try. */
  isOver = false
  arrival: Arrival | undefined = undefined
  readonly steering: Steering
  readonly explorer: SwarmExplorer
  private readonly life: SwarmJourney<Arrival | undefined>

  /** `walked` leads from the start to where the search begins. */
  constructor(
    private readonly senses: Senses,
    { build, scout, random, tolerance }: SwarmSearch,
    walked: readonly MarkedWaypoint[],
  ) {
    this.steering = new Steering(build, walked[walked.length - 1], 2 * random() - 1, tolerance)
    this.explorer = new SwarmExplorer(senses, scout, random, [...walked])
    this.life = this.explorer.live()
  }

  /** Leaves the next step in `steering`, and says whether there is one. */
  decide(): boolean {
    const { senses, steering } = this
    while (steering.isAtEnd(senses) || steering.isStuck) {
      const left = steering.isStuck ? steering.giveUp() : 0
      senses.turnEyeTo(left > 0 ? senses : steering.end)
      const next = this.life.next(left)
      if (next.done) {
        this.arrival = next.value
        this.isOver = true
        return false
      }
      steering.take(next.value)
    }
    steering.steer(senses)
    return true
  }
}
