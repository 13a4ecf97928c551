import { Archive, textOfValue } from '../../base/archive.js'
import { checkOptionNames, invalidOption } from '../../base/check.js'
import { WayfolkError } from '../../base/errors.js'
import { atan2, hypot } from '../../base/math.js'
import { checkSeed } from '../../base/random.js'
import { checkPoint, type Point, type PointLike, type Where } from '../../geometry/point.js'
import { refuseGravity } from '../../gravity/with-gravity.js'
import type { Mind } from '../../mind/mind.js'
import type { MindFunctions } from '../../mind/mind-options.js'
import { filterOf } from '../../nav/query-filter.js'
import { readQuery, type TravelOptions } from '../../route/options.js'
import { checkWorld, type World } from '../../world/world.js'
import { type AgentDetails, type AgentEvent, type AgentGoal, statesOf } from '../agent-state.js'
import { checkStep } from '../check-calls.js'
import { type GroupOptions, Orders } from '../orders/orders.js'
import { openArchive, type SavedAgents, sealArchive } from '../saved/envelope.js'
import { AGENT_OPTIONS, type CrowdAgentOptions, readAgentOptions } from './agent-options.js'
import { STEERED } from './bodies.js'
import { CrowdState } from './crowd-state.js'
import { CrowdFooting } from './footing.js'
import { CrowdGuide } from './guidance/guide.js'
import { planOf, remainingOf } from './guidance/way-ahead.js'
import type { Member } from './member.js'
import { Motion } from './motion/motion.js'
import { Roster } from './saved/roster.js'
import { referenceIn, transferMember } from './saved/transfer-member.js'
import { CrowdTroop } from './troop.js'

/** Options of `new Crowd`. */
export interface CrowdOptions extends Pick<TravelOptions, 'costs' | 'forbid'> {
  /** Default 1. */
  seed?: number
}

const OPTION_NAMES: ReadonlySet<string> = new Set<keyof CrowdOptions>(['seed', 'costs', 'forbid'])
/** In seconds. A step is cut into parts no longer than this, and shorter if a body would cover more than its radius. */
const LONGEST_PART = 0.05
const SHORTEST_PART = 1 / 240
/** In world units a second. Far beyond any use, and far below where its square would overflow. */
const FASTEST_STEERING = 1e15

/** Options of `Crowd.restore`. */
export interface RestoreOptions {
  /** Gives an agent's mind the functions that it had, since no saved data can hold them. Default: none had any. */
  minds?: (id: number) => MindFunctions | undefined
}

const RESTORE_OPTIONS: ReadonlySet<string> = new Set<keyof RestoreOptions>(['minds'])
/** To be raised whenever the inner state of a run is laid out otherwise, or means something else. */
const REVISION = 2

/** Bodies that move in continuous space, each to its own goal, and avoid each other and the walls. */
export class Crowd {
  private readonly crowdState: CrowdState
  private readonly guide: CrowdGuide
  private readonly motion: Motion
  private readonly orders: Orders
  private readonly options: string

  constructor(
    /** The world that they move in. Its edits take effect at the next step. */
    readonly world: World,
    options: CrowdOptions = {},
  ) {
    if (checkWorld(world, 'A Crowd').state.floors.some(({ grid }) => grid.layers > 0))
      throw new WayfolkError('unsupported', 'A Crowd walks on flat floors. Use Walkers in voxels.')
    refuseGravity(world, 'A Crowd')
    const query = readQuery(options, OPTION_NAMES, 'A Crowd')
    // An unknown terrain is refused now, not at the first agent.
    filterOf(world.state, query)
    this.crowdState = new CrowdState(world, query.costChanges)
    this.options = textOfValue(options) as string
    this.guide = new CrowdGuide(this.crowdState)
    this.orders = new Orders(world, new CrowdTroop(this.crowdState, this.guide))
    this.motion = new Motion(this.crowdState.bodies, checkSeed(options.seed))
  }

  /** A crowd that goes on exactly as the saved one does. The world must be as it was then, or an equal copy. */
  static restore(world: World, data: SavedAgents, options: RestoreOptions = {}): Crowd {
    checkOptionNames(options, RESTORE_OPTIONS, 'Crowd.restore')
    if (options.minds !== undefined && typeof options.minds !== 'function')
      throw invalidOption('minds', 'a function', options.minds)
    const archive = openArchive('wayfolk-crowd', checkWorld(world, 'Crowd.restore'), data)
    const crowd = new Crowd(world, archive.value<CrowdOptions>(undefined))
    crowd.transfer(archive, options.minds)
    return crowd
  }

  /** How many agents there are. */
  get count(): number {
    return this.crowdState.table.count
  }

  /** In seconds since it was made. */
  get time(): number {
    return this.crowdState.time
  }

  /** x and y of every agent, in the order of `ids`. It is the crowd's own memory: read it anew after any other call. */
  get positions(): Float64Array {
    return this.crowdState.bodies.positions.subarray(0, 2 * this.count)
  }

  /** Likewise, in world units a second. */
  get velocities(): Float64Array {
    return this.crowdState.bodies.velocities.subarray(0, 2 * this.count)
  }

  /** Every agent's floor, as an index into `world.floors`, or 0 in a world of one. */
  get floors(): Int32Array {
    return Int32Array.from(this.crowdState.members, ({ level }) => level)
  }

  /** Every agent's state, as an index into `AGENT_STATES`. */
  get states(): Uint8Array {
    return statesOf(this.crowdState.members)
  }

  /** Every agent's id, in the order of `positions`. */
  get ids(): Int32Array {
    return this.crowdState.bodies.ids.subarray(0, this.count)
  }

  /** Returns the new agent's id, which is never given again. */
  add(options: CrowdAgentOptions): number {
    const settings = readAgentOptions(this.world, options, this.crowdState.costChanges)
    this.takeEdits()
    const member = this.crowdState.add(settings)
    this.guide.setGoal(member, settings.goal)
    return member.id
  }

  /** Takes an agent out. Throws if there is none of that id. */
  remove(id: number): void {
    const member = this.memberOf(id)
    this.guide.setGoal(member, undefined)
    this.orders.patrols.delete(id)
    this.crowdState.remove(member)
  }

  /** An agent as it is now. Throws if there is none of that id. */
  agent(id: number): AgentDetails {
    const { crowdState } = this
    const member = this.memberOf(id)
    const { velocities, headings } = crowdState.bodies
    const { slot, state, transit } = member
    const view: AgentDetails = {
      position: crowdState.positionOf(member),
      velocity: { x: velocities[2 * slot], y: velocities[2 * slot + 1] },
      state,
      heading: atan2(headings[2 * slot + 1], headings[2 * slot]),
      remaining: remainingOf(crowdState, member),
    }
    if (transit === undefined) return view
    const { link, to, since, until } = transit
    const progress = crowdState.time < until ? (crowdState.time - since) / (until - since) : 1
    return { ...view, link: { id: link.id, kind: link.kind, from: { ...view.position }, to: { ...to }, progress } }
  }

  /** The mind that it was given. A restored crowd has new ones, which know and feel what the saved ones did. */
  mindOf(id: number): Mind | undefined {
    return this.memberOf(id).mind
  }

  /**
   * The way that an agent means to go, from where it is to its goal. Only where it is, if it has no way.
   * A mind's way ends in a straight line, from as far as the mind has planned.
   */
  planOf(id: number): Point[] {
    return planOf(this.crowdState, this.memberOf(id))
  }

  /** Changes any options of `add`. One that is given as `undefined` goes back to its default. A bad value throws, and changes nothing. */
  update(id: number, changes: Partial<CrowdAgentOptions>): void {
    const { crowdState } = this
    const member = this.memberOf(id)
    checkOptionNames(changes, AGENT_OPTIONS, 'An agent')
    const { position = crowdState.positionOf(member) } = changes
    const goal = changes.steered ? undefined : member.goal?.points
    const { given, givenRadius: radius, givenSpeed: speed } = member.settings
    const options = { ...given, radius, speed, goal, ...changes, position }
    const settings = readAgentOptions(this.world, options, crowdState.costChanges)
    this.takeEdits()
    const crowdFilter = crowdState.filterFor(settings.rules)
    if (
      changes.position !== undefined ||
      crowdFilter !== member.crowdFilter ||
      settings.radius !== member.settings.radius
    )
      crowdState.spotFor(settings.position, new CrowdFooting(crowdFilter, settings.radius))
    this.guide.update(member, settings, crowdFilter)
    if ('goal' in changes || changes.steered) this.orders.patrols.delete(id)
    if (changes.position !== undefined) this.setPosition(id, position)
  }

  /** Cheap enough to call in every frame, to chase something. Without a goal, the agent stops. */
  setGoal(id: number, goal: AgentGoal | undefined): void {
    this.orders.setGoal(id, goal)
  }

  /** Sends each of a group to a slot of its own round a goal, and returns the slots in the order of `ids`. */
  sendGroup(ids: Iterable<number>, goal: Where, options: GroupOptions = {}): Point[] {
    this.takeEdits()
    return this.orders.sendGroup(ids, goal, options)
  }

  /**
   * Sends an agent to the nearest spot that is `distance` world units from a threat, in a straight line. An agent that is
   * so far away already stops. Call it again if the threat moves.
   */
  flee(id: number, threat: Where, distance: number): void {
    this.takeEdits()
    this.orders.flee(id, threat, distance)
  }

  /** Sends an agent round some stops, over and over, until it gets another goal. Each has its `'arrived'` event. */
  patrol(id: number, stops: readonly Where[]): void {
    this.orders.patrol(id, stops)
  }

  /** Puts an agent somewhere at once, or on the nearest spot where it fits. */
  setPosition(id: number, where: Where): void {
    const { crowdState } = this
    const member = this.memberOf(id)
    const point = this.world.state.locate(where, 'The position')
    this.takeEdits()
    crowdState.setDown(member, crowdState.spotFor(point, crowdState.footingOf(member)))
    if (member.transit !== undefined) crowdState.table.noteLink(member, 'link-left', member.transit.link.id)
    member.transit = undefined
    this.guide.restart(member)
  }

  /** Sets the velocity of a body that was added as `steered`, in world units a second. It holds until the next call. */
  steer(id: number, velocity: PointLike): void {
    const member = this.memberOf(id)
    const { kinds, preferredVelocities, headings } = this.crowdState.bodies
    if (kinds[member.slot] !== STEERED)
      throw new WayfolkError(
        'invalid-argument',
        `Agent ${id} steers itself. Add it with steered: true, or use setGoal.`,
      )
    const { x, y } = checkPoint(velocity, 'The velocity')
    if (hypot(x, y) > FASTEST_STEERING)
      throw new WayfolkError(
        'invalid-argument',
        `The velocity must be at most ${FASTEST_STEERING} world units a second.`,
      )
    preferredVelocities.set([x, y], 2 * member.slot)
    const speed = Math.sqrt(x * x + y * y)
    if (speed > 0) headings.set([x / speed, y / speed], 2 * member.slot)
    member.state = x === 0 && y === 0 ? 'idle' : 'moving'
  }

  /** Moves all agents on by up to an hour, and returns what has happened to them meanwhile. */
  step(seconds: number): AgentEvent[] {
    const { crowdState, guide, motion } = this
    checkStep(seconds)
    this.takeEdits()
    const parts = Math.ceil(seconds / this.longestPart())
    const events = parts === 0 ? this.takeEvents() : []
    for (let part = 0; part < parts; part++) {
      guide.plan(seconds / parts)
      guide.steer(seconds / parts)
      motion.advance(crowdState.grounds, seconds / parts)
      crowdState.pass(seconds / parts)
      guide.review(seconds / parts)
      for (const event of this.takeEvents()) events.push(event)
    }
    return events
  }

  /** The whole crowd, but not its world, as plain data for `Crowd.restore`. Like `add`, it first takes in the latest edits. */
  save(): SavedAgents {
    const archive = new Archive()
    this.takeEdits()
    archive.text(this.options)
    this.transfer(archive)
    return sealArchive('wayfolk-crowd', this.world, archive)
  }

  private transfer(archive: Archive, functionsOf?: RestoreOptions['minds']): void {
    const { crowdState, guide } = this
    new Roster(archive, crowdState, functionsOf).transfer()
    this.orders.transfer(archive)
    if (archive.integer(REVISION) !== REVISION) {
      for (const member of crowdState.members) guide.setOutAnew(member)
      return
    }
    const refer = referenceIn(crowdState)
    crowdState.transfer(archive)
    for (const member of crowdState.members) transferMember(archive, crowdState, member, refer)
    guide.transfer(archive, refer)
    this.motion.transfer(archive)
    if (archive.isReading) crowdState.traceWalls()
  }

  private takeEvents(): AgentEvent[] {
    const events = this.crowdState.table.takeEvents()
    this.orders.takeEvents(events)
    return events
  }

  private longestPart(): number {
    const { count, radii, speeds } = this.crowdState.bodies
    let longest = LONGEST_PART
    for (let slot = 0; slot < count; slot++)
      if (radii[slot] < longest * speeds[slot]) longest = radii[slot] / speeds[slot]
    return Math.max(SHORTEST_PART, longest)
  }

  private takeEdits(): void {
    const byFilter = this.crowdState.catchUp()
    if (byFilter === undefined) return
    for (const { walls } of byFilter.values()) this.motion.forgetWalls(walls.flat())
    this.guide.takeEdits(byFilter)
  }

  private memberOf(id: number): Member {
    return this.crowdState.table.get(id)
  }
}
