/** One body's search for a detour and, if a plug has shut it in, for a way out by a link. It may take many steps. */
import { type Archive, transferNumber } from '../../../base/archive.js'
import { pow } from '../../../base/math.js'
import { type Point, transferPoint } from '../../../geometry/point.js'
import { type Goal, transferGoal } from '../../goal.js'
import type { CrowdState } from '../crowd-state.js'
import { splicedPath, type WaypointPath } from '../guidance/path.js'
import type { Member } from '../member.js'
import { transferLinkAhead, transferPath } from '../saved/transfer-path.js'
import { type DetourRequest, goalOfDetour, requestDetour } from './find-detour.js'
import type { Roadmap, RoadmapGoal } from './roadmap.js'
import { JamSurroundings } from './surroundings.js'
import { exitsOf, goalOfWayOut, type LinkDetour, type LinkExit, wayOutBy } from './way-out.js'

/** A search that cannot get round a plug is repeated over so many times the ground, up to so often. */
const GROWTH = 4
const MOST_WIDENINGS = 3

export interface DetourOutcome {
  readonly detour?: WaypointPath
  readonly wayOut?: LinkDetour
  /** If bodies that cannot be pushed shut every way that was searched: whether a wider search would be in vain. */
  readonly plug?: { readonly isTight: boolean }
}

export class DetourSearch {
  /** How things were when it began. */
  version: number
  path: WaypointPath
  pathGoal: Goal | undefined
  private ground: number
  private radius: number
  private origin: Point
  private request: DetourRequest | undefined = undefined
  /** Once it looks for a way out. */
  private exits: LinkExit[] | undefined = undefined
  private work = 0

  constructor(
    private readonly crowdState: CrowdState,
    readonly member: Member,
    private readonly widenings: number,
    private readonly roadmap: Roadmap,
  ) {
    this.version = crowdState.fixturesVersion
    this.path = member.path as WaypointPath
    this.pathGoal = member.pathGoal
    this.ground = member.crowdFilter.grounds[member.level].id
    this.radius = member.settings.radius
    this.origin = crowdState.positionOf(member)
  }

  /** Whether its body is as wide as when it began, and among the same walls. */
  get holds(): boolean {
    const { crowdFilter, level, settings } = this.member
    return crowdFilter.grounds[level].id === this.ground && settings.radius === this.radius
  }

  /** The work that it has done since the last call. */
  takeWork(): number {
    const work = this.work + this.roadmap.takeWork()
    this.work = 0
    return work
  }

  /** Does about so much work, and gives the outcome if that ends it. */
  advance(limit: number): DetourOutcome | undefined {
    const { crowdState, roadmap, member, origin } = this
    const surroundings = new JamSurroundings(crowdState, member, [], origin)
    if (this.request === undefined) {
      this.request = requestDetour(crowdState, surroundings, this.path, pow(GROWTH, this.widenings))
      this.work += surroundings.takeWork()
      if (this.request === undefined) return {}
      roadmap.begin(surroundings, origin, this.goalAmong(surroundings, this.request))
    } else roadmap.resume(surroundings, this.goalAmong(surroundings, this.request))
    const points = roadmap.advance(limit - this.work)
    if (points === 'running') return undefined
    if (this.exits !== undefined) return { wayOut: points && wayOutBy(points, this.exits), plug: { isTight: true } }
    if (points !== undefined) return { detour: splicedPath(points, this.path, this.request.next) }
    if (!this.request.isShut) return {}
    const isTight = this.widenings === MOST_WIDENINGS || (!roadmap.wasCutShort && this.request.isWhole)
    return isTight && this.turnToExits(this.request) ? undefined : { plug: { isTight } }
  }

  transfer(archive: Archive): void {
    const { links } = this.crowdState.world.state
    this.version = archive.number(this.version)
    this.path = transferPath(archive, links, this.path) as WaypointPath
    this.pathGoal = transferGoal(archive, this.pathGoal)
    this.ground = archive.number(this.ground)
    this.radius = archive.number(this.radius)
    this.origin = transferPoint(archive, this.origin)
    this.request = archive.value(this.request)
    this.exits = archive.optional(this.exits, (_, exits) =>
      archive.list(exits, (_, exit) => ({
        ...transferPoint(archive, exit),
        link: transferLinkAhead(archive, links, exit?.link),
        barred: archive.list(exit?.barred, transferNumber),
      })),
    )
    this.roadmap.transfer(archive)
  }

  /** Says whether there are any. */
  private turnToExits(request: DetourRequest): boolean {
    const { crowdState, member } = this
    const exits = member.journey?.status === 'walking' ? [] : exitsOf(crowdState, member, member.goal as Goal)
    if (exits.length === 0) return false
    this.exits = exits
    this.origin = crowdState.positionOf(member)
    const surroundings = new JamSurroundings(crowdState, member)
    this.roadmap.begin(surroundings, this.origin, this.goalAmong(surroundings, request))
    this.work += surroundings.takeWork()
    return true
  }

  private goalAmong(surroundings: JamSurroundings, request: DetourRequest): RoadmapGoal {
    return this.exits === undefined
      ? goalOfDetour(this.crowdState, surroundings, request)
      : goalOfWayOut(surroundings, this.exits, request.mostNodes)
  }
}
