import { type Random, seededRandom } from '../../base/random.js'
import type { Point } from '../../geometry/point.js'
import { Agent } from './agent/agent.js'
import type { Arrival } from './agent/explorer.js'
import type { MarkedWaypoint } from './agent/marker.js'
import { Scout } from './agent/scout.js'
import type { Build } from './agent/senses.js'
import { thoroughnessAfter } from './agent/thoroughness.js'
import { Allowance } from './allowance.js'
import { Arena } from './arena.js'
import { SwarmBody } from './body.js'
import { type Onward, settle } from './settle.js'
import { type SwarmWalls, untraced } from './swarm-walls.js'

/**
 * `'done'` once all agents have arrived, and `'unreachable'` once all is explored and no body can get to the goal. It is
 * `'gave-up'` if a body could get there, but eight searches have not brought all of them there.
 */
export type SwarmStatus = 'exploring' | 'done' | 'unreachable' | 'gave-up'

/** Each search ends, so with this a run does. Nearly all need one or two. */
export const MOST_SEARCHES = 8

/**
 * A goal in a nook that no body fits into may be hidden from all the swarm's ways. After this many searches it counts as
 * unreachable. A square corner is √2 radii deep.
 */
const SEARCHES_FOR_NOOKS = 5
const NOOK_DEPTH = 1.5

interface ExpeditionSetup {
  start: Point
  goal: Point
  build: Build
  count: number
  seed: number
  /** Whether a body can get so near to the goal at all. It is asked after a search has failed, and tells no agent the way. */
  canGetWithin(distance: number): boolean
}

/** One run of a swarm, from its release to its end. That is one search, unless it misses a goal that can be reached. */
export class Expedition {
  status: SwarmStatus = 'exploring'
  steps = 0
  firstArrival: number | undefined = undefined
  readonly arena: Arena
  readonly bodies: SwarmBody[] = []
  readonly agents: Agent[] = []
  /** Once it is done: the way on from each marker. */
  onwards: Onward[] = []
  private readonly random: Random
  private searches = 0
  /** Of this search: those who have arrived, and how many are still under way. */
  private arrived: Agent[] = []
  private underWay = 0
  private hasMissed = false
  private allowance: Allowance

  constructor(
    walls: SwarmWalls,
    private readonly setup: ExpeditionSetup,
  ) {
    const { goal, build, count, seed } = setup
    this.random = seededRandom(seed)
    this.arena = new Arena(walls, goal, build)
    for (let at = 0; at < count; at++) this.bodies.push(this.newBody())
    this.allowance = this.beginSearch()
  }

  step(): void {
    const { agents, bodies } = this
    this.steps++
    for (let at = 0; at < agents.length; at++) {
      const agent = agents[at]
      if (agent.isOver) continue
      bodies[at].feel()
      if (agent.decide()) bodies[at].move(agent.steering)
      else this.retire(agent)
    }
    if (this.status !== 'exploring') return
    if (this.underWay > 0) {
      if (this.allowance.coversStep()) return
      this.recall()
      if (this.status !== 'exploring') return
    }
    if (this.hasMissed && this.searches === MOST_SEARCHES) this.status = 'gave-up'
    else if (this.hasMissed) this.allowance = this.beginSearch()
    else {
      this.status = 'done'
      this.onwards = settle(
        this.arena.markers,
        this.arrived.map(({ arrival }) => arrival as Arrival),
      )
    }
  }

  private retire(agent: Agent): void {
    this.underWay--
    if (agent.arrival !== undefined) {
      this.arrived.push(agent)
      this.firstArrival ??= this.steps
    } else this.noteMiss()
  }

  /** Breaks off a search that gets nowhere. Those who have not arrived are put back at the start. */
  private recall(): void {
    this.agents.forEach((agent, at) => {
      if (agent.arrival !== undefined || this.searches === MOST_SEARCHES) return
      this.bodies[at] = this.newBody()
      agent.explorer.firstTrail.length = 1
    })
    this.underWay = 0
    this.noteMiss()
  }

  private newBody(): SwarmBody {
    return new SwarmBody(this.arena, this.setup.start, 2 * Math.PI * this.random())
  }

  private noteMiss(): void {
    if (this.firstArrival !== undefined || this.hasMissed || this.isWorthAnotherSearch()) this.hasMissed = true
    else this.status = 'unreachable'
  }

  private isWorthAnotherSearch(): boolean {
    const { build, canGetWithin } = this.setup
    return canGetWithin((this.searches < SEARCHES_FOR_NOOKS ? NOOK_DEPTH : 1) * build.radius)
  }

  /** Those who have not arrived set out, from the start or from the first marker of the search before. */
  private beginSearch(): Allowance {
    const { agents, arena, random } = this
    const { start, build } = this.setup
    if (this.searches > 0) {
      arena.wipe()
      arena.takeWalls(untraced(arena.walls.exact))
    }
    const scout = new Scout(build, thoroughnessAfter(this.searches++, build))
    const search = { build, scout, random, tolerance: arena.walls.tolerance }
    const released: MarkedWaypoint[] = [{ x: start.x, y: start.y, clearance: build.radius }]
    this.bodies.forEach((body, at) => {
      if (agents[at]?.arrival !== undefined) return
      agents[at] = new Agent(body, search, agents[at]?.explorer.firstTrail ?? released)
      this.underWay++
    })
    this.arrived = []
    this.hasMissed = false
    return new Allowance(arena.looks, build)
  }

  /** Once it is done: the shortest way from the start to the goal over what was walked. */
  foundWay(): Point[] {
    const [{ explorer, arrival }] = this.arrived
    const way: Point[] = [...explorer.firstTrail]
    if (arrival?.from === undefined) return way
    for (let onward = this.onwards.at(0); onward !== undefined; ) {
      for (const point of onward.trail) way.push(point)
      onward = onward.to === 'goal' ? undefined : this.onwards[onward.to]
    }
    return way
  }
}
