import { type Archive, transferNumber } from '../../base/archive.js'
import { IntList } from '../../base/arrays.js'
import { formatNumber } from '../../base/describe.js'
import { WayfolkError } from '../../base/errors.js'
import { boundsHold } from '../../geometry/bounds.js'
import type { Point } from '../../geometry/point.js'
import type { WallIndex } from '../../geometry/wall-index.js'
import type { Species } from '../../mind/species.js'
import type { Query } from '../../route/options.js'
import type { Floor } from '../../world/floor.js'
import type { World } from '../../world/world.js'
import type { AgentState } from '../agent-state.js'
import { AgentTable } from '../agent-table.js'
import type { AgentRules, AgentSettings } from './agent-options.js'
import { AWAY, Bodies, type BodyWalls, isFixed, STEERED } from './bodies.js'
import { BodyGrid } from './body-grid.js'
import { CrowdFilter, type Edits } from './crowd-filter.js'
import { CrowdFooting } from './footing.js'
import type { FormerWalls } from './former-walls.js'
import { RouteRadii } from './guidance/route-radii.js'
import { Member } from './member.js'
import { takeRepaints } from './repaints.js'

/** In radii: how far round a body the walls are traced, so that they are known if an edit covers them. */
export const KNOWN_WALLS = 40

/** The members of a crowd, where they stand, and among which walls. */
export class CrowdState {
  readonly table = new AgentTable<Member>('agent')
  readonly bodies = new Bodies()
  /** By slot. */
  readonly members: Member[] = []
  /** Each filter has one for each floor, side by side. A filter that has gone leaves its places to the next new one. */
  readonly grounds: BodyWalls[] = []
  readonly grid = new BodyGrid(this.bodies, this.grounds)
  /** How many bodies cannot be pushed. */
  fixedCount = 0
  /** Grows whenever a wall or such a body has moved. */
  fixturesVersion = 0
  /** In seconds. */
  time = 0
  /** Whether some may still make way for one who has been removed. */
  hasRemoved = false
  private freeGrounds: number[] = []
  /** One for each set of rules that has members. */
  private readonly filters = new Map<string, CrowdFilter>()
  private readonly routeRadii = new RouteRadii()
  private readonly near = new IntList()
  private filterCount = 0
  /** Of the world when it last caught up, and by level its terrain then. */
  private version: number
  private readonly terrains: Uint8Array[]

  constructor(
    readonly world: World,
    readonly costChanges: Query['costChanges'],
  ) {
    this.version = world.state.version
    this.terrains = world.state.floors.map(({ painted }) => painted.terrain.slice())
  }

  /** It throws before anything has changed. */
  add(settings: AgentSettings): Member {
    const crowdFilter = this.filterFor(settings.rules)
    const spot = this.spotFor(settings.position, new CrowdFooting(crowdFilter, settings.radius))
    const floor = this.world.state.floorOf(settings.position)
    const member = this.table.add((id) => this.enroll(id, this.bodies.add(), settings, crowdFilter, floor))
    this.setDown(member, spot)
    return member
  }

  /** Makes the member of a new slot. It is yet to be set down. */
  enroll(id: number, slot: number, settings: AgentSettings, crowdFilter: CrowdFilter, floor: Floor): Member {
    const { bodies } = this
    const member = new Member(id, bodies, slot, floor, crowdFilter, this.routeRadii.add(settings.radius), settings)
    bodies.ids[slot] = id
    bodies.remaining[slot] = -1
    bodies.headings[2 * slot] = 1
    this.members[slot] = member
    this.holdFilter(crowdFilter)
    this.describeBody(member)
    return member
  }

  /** When it reads, its members are enrolled already. */
  transfer(archive: Archive): void {
    this.fixturesVersion = archive.number(this.fixturesVersion)
    this.hasRemoved = archive.flag(this.hasRemoved)
    this.routeRadii.transfer(archive)
    this.bodies.transfer(archive)
    this.filterCount = archive.integer(this.filterCount)
    this.freeGrounds = archive.list(this.freeGrounds, transferNumber)
    this.grounds.length = archive.integer(this.grounds.length)
    for (const key of archive.list([...this.filters.keys()], (_, own) => archive.text(own) as string)) {
      const crowdFilter = this.filters.get(key) as CrowdFilter
      crowdFilter.transfer(archive)
      if (!archive.isReading) continue
      this.filters.delete(key)
      this.filters.set(key, crowdFilter)
      for (const ground of crowdFilter.grounds) this.grounds[crowdFilter.firstGround + ground.level] = ground
    }
  }

  remove(member: Member): void {
    const { crowdFilter, slot } = this.table.remove(member.id)
    const last = this.members.pop() as Member
    this.countFixed(slot, -1)
    this.bodies.remove(slot)
    this.grid.isStale = this.hasRemoved = true
    if (last !== member) this.members[slot] = last
    last.slot = slot
    this.routeRadii.remove(member.routeRadius)
    this.releaseFilter(crowdFilter)
  }

  /** The one that agents with these rules share, or a new one. It throws for a name that the world does not know. */
  filterFor(rules: AgentRules): CrowdFilter {
    return this.filters.get(keyOf(rules)) ?? new CrowdFilter(this.filterCount, this.world, rules, this.costChanges)
  }

  /** Gives a member other settings. If it no longer fits where it is, it is set down on its own side of its old walls. */
  refit(member: Member, settings: AgentSettings, crowdFilter: CrowdFilter): void {
    const { crowdFilter: old, settings: before, slot } = member
    const former = member.buriedAmong ?? old.wallsFromNow(member.floor)
    this.countFixed(slot, -1)
    if (settings.radius !== before.radius) {
      this.routeRadii.remove(member.routeRadius)
      member.routeRadius = this.routeRadii.add(settings.radius)
    }
    this.holdFilter(crowdFilter)
    this.releaseFilter(old)
    Object.assign(member, { settings, crowdFilter })
    if (settings.kind !== before.kind && [settings.kind, before.kind].includes(STEERED)) {
      this.bodies.preferredVelocities.fill(0, 2 * slot, 2 * slot + 2)
      this.bodies.remaining[slot] = -1
    }
    member.facing = { x: this.bodies.headings[2 * slot], y: this.bodies.headings[2 * slot + 1] }
    if (before.acceleration === Infinity) member.pace = this.bodies.remaining[slot] < 0 ? 0 : before.speed
    this.describeBody(member)
    if (member.transit === undefined && (crowdFilter !== old || settings.radius !== before.radius))
      this.setDownAmong(member, this.positionOf(member), former)
  }

  private describeBody(member: Member): void {
    const { bodies } = this
    const { slot, settings } = member
    bodies.radii[slot] = settings.radius
    bodies.speeds[slot] = settings.speed
    bodies.kinds[slot] = settings.kind
    bodies.layers[slot] = settings.layers
    member.within = settings.within
    member.priority = settings.priority
    member.isInert = Math.min(settings.acceleration, settings.turnRate) < Infinity
    member.forgetStretch()
    this.countFixed(slot, 1)
  }

  private countFixed(slot: number, change: 1 | -1): void {
    if (!isFixed(this.bodies, slot)) return
    this.fixedCount += change
    this.fixturesVersion++
  }

  /** Takes in the world's edits, and returns them for each filter to which they make a difference. */
  catchUp(): Map<CrowdFilter, Edits> | undefined {
    const { version } = this
    if (version === this.world.state.version) return undefined
    this.version = this.world.state.version
    const repaints = this.world.state.floors.map((floor, level) => takeRepaints(floor, version, this.terrains[level]))
    const byFilter = new Map<CrowdFilter, Edits>()
    for (const crowdFilter of this.filters.values()) {
      const edits = crowdFilter.catchUp(version, repaints)
      if (edits !== undefined) byFilter.set(crowdFilter, edits)
    }
    this.fixturesVersion += byFilter.size
    return byFilter.size > 0 ? byFilter : undefined
  }

  /** Sets a body down again if a wall has moved where it stands, and says whether that has moved it or brought it back. */
  stepAside(member: Member, { walls, former, mayOpen }: Edits): boolean {
    if (member.transit !== undefined) return false
    const { positions, radii, grounds } = this.bodies
    const { slot } = member
    const [x, y] = [positions[2 * slot], positions[2 * slot + 1]]
    const wasAway = grounds[slot] === AWAY
    const isNear = walls[member.level].some((bounds) => boundsHold(bounds, x, y, radii[slot]))
    if (wasAway ? !mayOpen : !isNear) return false
    this.setDownAmong(member, this.positionOf(member), member.buriedAmong ?? former[member.level])
    return wasAway || grounds[slot] === AWAY || x !== positions[2 * slot] || y !== positions[2 * slot + 1]
  }

  /** After the bodies have moved for some seconds. */
  pass(seconds: number): void {
    const { bodies } = this
    this.time += seconds
    for (const crowdFilter of this.filters.values()) crowdFilter.holdWalls()
    this.grid.isStale = true
    for (let slot = 0; slot < bodies.count && this.fixedCount > 0; slot++)
      if (isFixed(bodies, slot) && (bodies.velocities[2 * slot] !== 0 || bodies.velocities[2 * slot + 1] !== 0))
        this.fixturesVersion++
  }

  /** One who only comes back to a goal that it was pushed off gets no second event. */
  setState(member: Member, state: AgentState): void {
    if (state === 'arrived' && member.isKnownArrived) member.state = state
    if (state !== 'moving') member.isKnownArrived = state === 'arrived'
    this.table.setState(member, state)
  }

  halt(member: Member, state: AgentState): void {
    this.setState(member, state)
    member.stop()
  }

  /** Walls are otherwise traced only when first asked for. */
  traceWallsAround({ slot, crowdFilter }: Member, point: Point): void {
    const { state } = this.world
    const { walls } = crowdFilter.grounds[state.floors.indexOf(state.floorOf(point))]
    walls.buckets.load(point.x, point.y, point.x, point.y, KNOWN_WALLS * this.bodies.radii[slot])
  }

  traceWalls(): void {
    for (const member of this.members) this.traceWallsAround(member, member.transit?.to ?? this.positionOf(member))
  }

  /** The others on its floor whose rims are within `reach` of a point, by default its own center. */
  membersNear(member: Member, reach: number, { x, y }: Point = this.positionOf(member)): Member[] {
    const { near, members } = this
    const found: Member[] = []
    this.grid.find(member, x, y, reach, near)
    for (let at = 0; at < near.length; at++) if (near.items[at] !== member.slot) found.push(members[near.items[at]])
    return found
  }

  /** Whether it is still in the crowd, and stands on a floor. */
  isInPlay(member: Member): boolean {
    return this.table.find(member.id) === member && this.bodies.grounds[member.slot] !== AWAY
  }

  positionOf({ slot, floor }: Member): Point {
    const { positions } = this.bodies
    return floor.labeled<Point>({ x: positions[2 * slot], y: positions[2 * slot + 1] })
  }

  footingOf({ slot, crowdFilter }: Member): CrowdFooting {
    return new CrowdFooting(crowdFilter, this.bodies.radii[slot])
  }

  wallsOf({ crowdFilter, level }: Member): WallIndex {
    return crowdFilter.grounds[level].walls
  }

  /** The spot for a body that is put somewhere. */
  spotFor(point: Point, footing: CrowdFooting): Point {
    const spot = footing.near(point)
    if (spot !== undefined) return spot
    if (new CrowdFooting(footing.crowdFilter, 0).near(point) === undefined)
      throw new WayfolkError(
        'invalid-argument',
        'This floor has no ground that the agent can stand on. Open some first.',
      )
    throw new WayfolkError(
      'invalid-option',
      `A body of radius ${formatNumber(footing.radius)} fits nowhere on this floor. Give a smaller one.`,
    )
  }

  /** A body that no longer fits anywhere is out of play until it does. */
  setDown(member: Member, point: Point): void {
    this.put(member, point, this.footingOf(member).near(point))
  }

  /** The same for a point that was free before some edits. It stays on its side of the walls that were there then. */
  setDownAmong(member: Member, point: Point, former: FormerWalls): void {
    member.buriedAmong = former
    this.put(member, point, this.footingOf(member).onOwnSide(point, former))
  }

  /** Without a spot, it is out of play at the point. */
  put(member: Member, point: Point, spot: Point | undefined): void {
    const { bodies } = this
    const { state } = this.world
    if (spot !== undefined) member.buriedAmong = undefined
    const { x, y } = spot ?? point
    this.grid.isStale = true
    this.fixturesVersion += +isFixed(bodies, member.slot)
    member.floor = state.floorOf(point)
    member.level = state.floors.indexOf(member.floor)
    bodies.positions[2 * member.slot] = x
    bodies.positions[2 * member.slot + 1] = y
    bodies.grounds[member.slot] = spot === undefined ? AWAY : member.crowdFilter.firstGround + member.level
    this.traceWallsAround(member, point)
  }

  private holdFilter(crowdFilter: CrowdFilter): void {
    if (crowdFilter.memberCount++ > 0) return
    this.filterCount++
    crowdFilter.holdWalls()
    this.filters.set(keyOf(crowdFilter.rules), crowdFilter)
    crowdFilter.firstGround = this.freeGrounds.pop() ?? this.grounds.length
    for (const ground of crowdFilter.grounds) this.grounds[crowdFilter.firstGround + ground.level] = ground
  }

  private releaseFilter(crowdFilter: CrowdFilter): void {
    if (--crowdFilter.memberCount > 0) return
    this.filters.delete(keyOf(crowdFilter.rules))
    this.freeGrounds.push(crowdFilter.firstGround)
  }
}

const keys = new WeakMap<Species, string>()

/** Equal for equal rules, in whatever order their names were given. */
function keyOf({ species, costChanges }: AgentRules): string {
  if (species !== undefined && !keys.has(species)) keys.set(species, JSON.stringify(species))
  return [species && keys.get(species), ...costChanges.map((change) => JSON.stringify(change)).sort()].join()
}
