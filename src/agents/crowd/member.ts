import { type Archive, type Transfer, transferNumber } from '../../base/archive.js'
import { spreadShare } from '../../base/even-spread.js'
import { type Point, transferPoint } from '../../geometry/point.js'
import type { Journey } from '../../mind/journey.js'
import type { Mind } from '../../mind/mind.js'
import type { Floor } from '../../world/floor.js'
import type { Link } from '../../world/links.js'
import type { AgentState } from '../agent-state.js'
import type { Goal } from '../goal.js'
import type { AgentSettings } from './agent-options.js'
import type { Bodies } from './bodies.js'
import type { CrowdFilter } from './crowd-filter.js'
import type { FormerWalls } from './former-walls.js'
import type { PathPlace, WaypointPath } from './guidance/path.js'
import { Persistence } from './guidance/persistence.js'
import { Progress } from './jams/progress.js'

/** In seconds: less than any step. It orders those who set out at once. */
const TIE_BREAK = 1e-3
/** The share of that which goes by their ids. The rest goes by their goals, so that a narrow way serves one side at a time. */
const BY_ID = 0.02
/** In seconds: more than any run. It keeps the tiers of those who make way, and who lead, apart from the rest. */
const TIER = 1e9
/** Far less than the tie break. Of those who make way for one leader, the last to be asked goes first. */
const PER_DEPTH = 1e-6
/** In seconds: how much earlier one of the next higher priority counts as having set out. */
const PER_PRIORITY = 1e5
/** How many others a body remembers having made way for. */
const MOST_REMEMBERED = 16

/** Where a body has arrived. */
export interface Home {
  /** The goal's point that it has come to, and where it stood then. */
  readonly goal: Point
  readonly spot: Point
  /** How far from that point it may be, or 0 if it must keep to the spot. */
  readonly range: number
  /** In a pack: the one against whom it stands. */
  support: Member | undefined
  /** Until when another wants its place. It then holds its spot, or moves inward to make room in its range. */
  pressedUntil?: number
}

/** A body's making way for another. */
export interface Yielding {
  /** Who asked, on whose behalf, and by what authority. */
  readonly to: Member
  readonly root: Member
  readonly authority: number
  /** How many have passed the request on. The deeper goes first. */
  depth: number
  readonly progress: Progress
  /** The way to its refuge, once that has been looked for, and what is left of it until it is there. */
  points: readonly Point[] | undefined
  walk: PathPlace | undefined
  /** Whether that way leads past the one who asked. */
  isPast: boolean
}

/** A body's standing though it has a path: at a plug, behind a rival, or before others who cannot make way. */
export interface Rest {
  readonly cause: 'plug' | 'rival' | 'stalemate'
  /** When it began, when it tries again all the same, and how many had left a range before. */
  readonly since: number
  readonly until: number
  readonly vacancies: number
}

/** What a body knows of a plug: bodies that cannot be pushed, and that shut every way that it has searched so far. */
export interface Plug {
  /** How often the search has been widened, and whether a wider one would be in vain. */
  readonly widenings: number
  readonly isTight: boolean
  /** The crowd's `fixturesVersion` when it last searched. */
  readonly version: number
}

/** A body's being on a link: where it comes out, from when until when, and the walls that were there when it went in. */
export interface Transit {
  readonly link: Link
  readonly to: Point
  readonly since: number
  readonly until: number
  /** When it next tries to come out. That is later than `until` if it has found no room. */
  triesAt: number
  readonly walls: FormerWalls
}

/** What a crowd knows of one agent, beside its body. */
export class Member {
  state: AgentState = 'idle'
  /** Whether the last event that it got says that it has arrived at this goal. */
  isKnownArrived = false
  /** The index of its floor. */
  level = 0
  transit: Transit | undefined = undefined
  /** While an edit has left it no room on its side of them: the walls as they were before. */
  buriedAmong: FormerWalls | undefined = undefined

  goal: Goal | undefined = undefined
  /** When it was last given a goal. */
  orderedAt = -Infinity
  /** While it has arrived. */
  home: Home | undefined = undefined
  /** How often it has been pushed off this goal. */
  displacements = 0

  /** The path that it follows, which may still lead to an earlier goal, and the place in it of the next waypoint. */
  path: WaypointPath | undefined = undefined
  pathGoal: Goal | undefined = undefined
  at = 0
  /** The links that lead back to where a plug has shut it in, as a query's `barredLinks`, and the crowd's `fixturesVersion` then. */
  barredLinks: readonly number[] = []
  barredAt = 0
  readonly persistence = new Persistence()

  /** A mind's walk to `journeyGoal`, whether that is to give the next stretch, and the walk that gave the path. */
  journey: Journey | undefined = undefined
  journeyGoal: Goal | undefined = undefined
  wantsStretch = false
  pathJourney: Journey | undefined = undefined
  /** Whether it takes the shortest way to this goal though it has a mind. */
  takesShortest = false

  /** Of its settings, for quick reading. It is inert if it has a limit on acceleration or turning. */
  within = 0
  priority = 0
  isInert = false
  /** Within those limits: the direction and the speed of its last wish. */
  facing: Point = { x: 1, y: 0 }
  pace = 0

  readonly progress: Progress
  plug: Plug | undefined = undefined
  yielding: Yielding | undefined = undefined
  rest: Rest | undefined = undefined
  /** How often it has rested since it set out. */
  rests = 0
  /** How many puzzles it has tried since it got its goal, and when it may try the next. */
  puzzles = 0
  puzzlesAt = 0
  /** Its own authority, of which the lower goes first: about the time at which it set out. */
  seniority = 0
  /** Until when it goes before others, and by what authority, which may be borrowed. */
  leadsUntil = 0
  private leadAuthority = 0
  /** By id: how often it has made way for each, since it got its goal. */
  private yields: Map<number, number> | undefined = undefined

  constructor(
    readonly id: number,
    private readonly bodies: Bodies,
    public slot: number,
    public floor: Floor,
    public crowdFilter: CrowdFilter,
    /** The radius whose routes it takes: its own, or a little more. */
    public routeRadius: number,
    public settings: AgentSettings,
  ) {
    this.progress = new Progress(id)
  }

  get mind(): Mind | undefined {
    return this.settings.mind
  }

  /** What it follows now: the way to a refuge, or its own. */
  get walk(): PathPlace | undefined {
    if (this.yielding !== undefined) return this.yielding.walk
    return this.path && this.rest === undefined ? { path: this.path, at: this.at } : undefined
  }

  /** Whether `Reordering` says where it goes. It then makes way for nobody in particular. */
  get isLed(): boolean {
    return this.yielding?.to === this
  }

  /** How often it has made way for one and the same other. */
  get mostYields(): number {
    return this.yields === undefined ? 0 : Math.max(...this.yields.values())
  }

  /** Whether its path ends at its goal, or where that was a moment ago. */
  get isOnLastWalk(): boolean {
    return this.path?.link === undefined && (this.journey === undefined || this.journey.status === 'found')
  }

  /** To be called when its path, its tier or its will to walk changes. */
  forgetStretch(): void {
    this.bodies.stretchSpeeds[this.slot] = 0
  }

  takeGoal(goal: Goal | undefined, time: number): void {
    this.forgetStretch()
    this.goal = goal
    this.orderedAt = time
    this.displacements = this.progress.losses = this.puzzles = this.puzzlesAt = 0
    this.isKnownArrived = this.takesShortest = false
    this.yields = undefined
  }

  /** Forgets all that held it up. */
  setOut(time: number): void {
    if (this.state !== 'waiting') this.state = 'moving'
    if (this.path === undefined || this.rest !== undefined || this.yielding !== undefined) this.progress.begin(time)
    this.yielding = this.rest = this.plug = undefined
    this.rests = this.progress.detoursAt = 0
    if (this.barredLinks.length > 0) this.barredLinks = []
    this.stepBack(time)
    this.seniority -= PER_PRIORITY * this.priority
  }

  stop(): void {
    this.path = this.journey = this.yielding = undefined
    this.stopLeading()
  }

  stopLeading(): void {
    this.rest = undefined
    this.leadsUntil = 0
    this.forgetStretch()
  }

  authorityAt(time: number): number {
    return this.yielding?.authority ?? (time < this.leadsUntil ? this.leadAuthority : this.seniority)
  }

  /** Those who make way go first, then those who have asked them to. Those who were pushed off their goals go last. */
  tierAt(time: number): number {
    if (this.yielding !== undefined) return 2 * TIER - this.yielding.authority + this.yielding.depth * PER_DEPTH
    if (time < this.leadsUntil) return TIER - this.leadAuthority
    return this.displacements > 0 ? -1 - this.seniority : this.priority
  }

  lead(authority: number, until: number): void {
    this.leadAuthority = Math.min(authority, this.seniority)
    this.leadsUntil = until
    this.forgetStretch()
  }

  /** Lets the others in its jam have a try. */
  stepBack(time: number): void {
    this.seniority = time + TIE_BREAK * ((1 - BY_ID) * this.goalShare() + BY_ID * spreadShare(this.id))
    this.leadsUntil = 0
    this.forgetStretch()
  }

  /** From 0 to 1: how far along the diagonal of its floor its goal lies. */
  private goalShare(): number {
    const first = this.goal?.points[0]
    if (first === undefined) return 0
    const { frame, grid } = this.floor
    const { x, y } = frame.toGrid(first)
    return Math.min(1, Math.max(0, (x + y) / (grid.columns + grid.rows)))
  }

  /** Notes that it makes way for one, and returns how often it has done so before. */
  countYield({ id }: Member): number {
    if (this.yields === undefined || this.yields.size > MOST_REMEMBERED) this.yields = new Map()
    const count = this.yields.get(id) ?? 0
    this.yields.set(id, count + 1)
    return count
  }

  /** Its plain numbers. What points to others is in `transfer-member.ts`. */
  transfer(archive: Archive): void {
    this.isKnownArrived = archive.flag(this.isKnownArrived)
    this.wantsStretch = archive.flag(this.wantsStretch)
    this.takesShortest = archive.flag(this.takesShortest)
    this.displacements = archive.integer(this.displacements)
    this.at = archive.integer(this.at)
    this.rests = archive.integer(this.rests)
    this.puzzles = archive.integer(this.puzzles)
    this.puzzlesAt = archive.number(this.puzzlesAt)
    this.routeRadius = archive.number(this.routeRadius)
    this.orderedAt = archive.number(this.orderedAt)
    this.barredAt = archive.number(this.barredAt)
    this.seniority = archive.number(this.seniority)
    this.leadsUntil = archive.number(this.leadsUntil)
    this.leadAuthority = archive.number(this.leadAuthority)
    this.pace = archive.number(this.pace)
    if (this.isInert) this.facing = transferPoint(archive, this.facing)
    this.barredLinks = archive.list(this.barredLinks, transferNumber)
    this.yields = archive.optional(this.yields, transferCounts)
    this.progress.transfer(archive)
    this.persistence.transfer(archive)
  }
}

const transferCounts: Transfer<Map<number, number>> = (archive, counts = new Map()) =>
  archive.map(counts, transferNumber, transferNumber)

/** A search knows its plug by identity. */
export function transferPlug(archive: Archive, plug: Plug | undefined): Plug | undefined {
  return archive.shared(plug, transferOwnPlug)
}

const transferOwnPlug: Transfer<Plug> = (archive, plug) => ({
  widenings: archive.integer(plug?.widenings),
  isTight: archive.flag(plug?.isTight),
  version: archive.number(plug?.version),
})
