import { seededRandom } from '../../base/random.js'
import type { Point } from '../../geometry/point.js'
import type { WallIndex } from '../../geometry/wall-index.js'
import { Agent } from './agent/agent.js'
import type { Arrival } from './agent/explorer.js'
import { Scout } from './agent/scout.js'
import type { Build } from './agent/senses.js'
import { Arena } from './arena.js'
import { SwarmBody } from './body.js'
import { type Onward, settle } from './settle.js'

/** `'done'` once all agents have arrived, and `'unreachable'` once all that they can reach is explored. */
export type SwarmStatus = 'exploring' | 'done' | 'unreachable'

/** One run of a swarm, from its release to its end. */
export class Expedition {
  status: SwarmStatus = 'exploring'
  steps = 0
  firstArrival: number | undefined = undefined
  readonly arena: Arena
  readonly bodies: SwarmBody[] = []
  readonly agents: Agent[] = []
  /** Once it is done: the way on from each marker. */
  onwards: Onward[] = []
  private readonly arrivals: Arrival[] = []

  constructor(
    walls: WallIndex,
    { start, goal, build, count, seed }: { start: Point; goal: Point; build: Build; count: number; seed: number },
  ) {
    const random = seededRandom(seed)
    const scout = new Scout(build)
    this.arena = new Arena(walls, goal, build)
    for (let at = 0; at < count; at++) {
      this.bodies.push(new SwarmBody(this.arena, start, 2 * Math.PI * random()))
      this.agents.push(new Agent(this.bodies[at], { build, scout, random }))
    }
  }

  step(): void {
    const { agents, bodies, arrivals } = this
    this.steps++
    for (let at = 0; at < agents.length; at++) {
      const agent = agents[at]
      if (agent.isOver) continue
      bodies[at].feel()
      if (agent.decide()) bodies[at].move(agent.steering.headingX, agent.steering.headingY, agent.steering.stride)
      else if (agent.arrival === undefined) this.status = 'unreachable'
      else {
        arrivals.push(agent.arrival)
        this.firstArrival ??= this.steps
      }
    }
    if (arrivals.length < agents.length) return
    this.status = 'done'
    this.onwards = settle(this.arena.markers, arrivals)
  }

  /** Once it is done: the shortest way from the start to the goal over what was walked. */
  foundWay(): Point[] {
    const way: Point[] = [...this.agents[0].explorer.firstTrail]
    for (let onward = this.onwards.at(0); onward !== undefined; ) {
      for (const point of onward.trail) way.push(point)
      onward = onward.to === 'goal' ? undefined : this.onwards[onward.to]
    }
    return way
  }
}
