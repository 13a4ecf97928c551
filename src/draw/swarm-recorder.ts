import type { SensorReading } from '../agents/swarm/body.js'
import type { SwarmStatus } from '../agents/swarm/expedition.js'
import type { SwarmMarker } from '../agents/swarm/results.js'
import { Swarm, type SwarmAgent } from '../agents/swarm/swarm.js'
import { checkOptionNames, checkWholeNumber } from '../base/check.js'
import { describe } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import type { Route } from '../route/route.js'
import { Film, type FilmOptions } from './film.js'
import { Trails } from './trails.js'

/** What a picture shows of a swarm at one step. */
export interface SwarmMoment {
  steps: number
  agents: SwarmAgent[]
  markers: SwarmMarker[]
  sensors: SensorReading[]
  route: Route | undefined
  /** How much of the trails had been walked, as a length of their `ends`. */
  walked: number
}

/** In radii: short enough for a trail to look round in a bend. */
const STROKE_LENGTH = 1.2
const OPTION_NAMES: ReadonlySet<string> = new Set(['maxFrames'])

/** Steps a swarm, and keeps its trails and a bounded number of moments to draw. */
export class SwarmRecorder {
  /** @internal */
  trails: Trails
  private film: Film<SwarmMoment>
  private readonly filmOptions: FilmOptions
  private recordedSteps = 0

  constructor(
    /** The swarm that it steps. */
    readonly swarm: Swarm,
    options: FilmOptions = {},
  ) {
    if (!(swarm instanceof Swarm))
      throw new WayfolkError('invalid-argument', `A SwarmRecorder needs a Swarm, not ${describe(swarm)}.`)
    checkOptionNames(options, OPTION_NAMES, 'A SwarmRecorder')
    this.filmOptions = { ...options }
    this.film = new Film(options)
    this.trails = trailsFor(swarm)
    this.record()
  }

  /** @internal Those that were kept, and then the present. */
  get moments(): SwarmMoment[] {
    const earlier = this.film.frames.filter(({ steps }) => steps < this.swarm.steps)
    return [...earlier, momentOf(this.swarm, this.trails)]
  }

  /** As `Swarm.step`. If the swarm starts over, or was stepped from elsewhere, the recording starts over. */
  step(count = 1): SwarmStatus {
    if (count !== Infinity) checkWholeNumber(count, 0, 'The number of steps')
    const { swarm } = this
    swarm.step(0)
    if (swarm.steps !== this.recordedSteps) {
      this.film = new Film(this.filmOptions)
      this.trails = trailsFor(swarm)
      this.record()
    }
    for (let left = count; left > 0 && swarm.status === 'exploring'; left--) {
      swarm.step()
      this.record()
    }
    return swarm.status
  }

  /** Steps until the swarm has ended. */
  run(): SwarmStatus {
    return this.step(Infinity)
  }

  private record(): void {
    const { swarm, trails } = this
    for (const [agent, { position }] of swarm.agents.entries()) trails.extend(agent, position)
    this.film.offer(() => momentOf(swarm, trails))
    this.recordedSteps = swarm.steps
  }
}

export function momentOf(swarm: Swarm, trails?: Trails): SwarmMoment {
  const { steps, agents, markers, route } = swarm
  const sensors = agents.flatMap(({ arrived }, agent) => (arrived ? [] : swarm.sensorsOf(agent)))
  return { steps, agents, markers, sensors, route, walked: trails?.ends.length ?? 0 }
}

function trailsFor({ world, from, radius }: Swarm): Trails {
  return new Trails(world.state.floorOf(from).frame.bounds, STROKE_LENGTH * radius)
}
