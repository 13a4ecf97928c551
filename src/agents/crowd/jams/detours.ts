/** When a body looks for a detour, how far, and who else gains from what it finds. */

import type { Archive, Transfer } from '../../../base/archive.js'
import { pow } from '../../../base/math.js'
import { WORK_PER_MICROSECOND } from '../../../base/work.js'
import type { CrowdState } from '../crowd-state.js'
import type { CrowdPlanner } from '../guidance/crowd-planner.js'
import { ONWARD, pointOf, STRIDE, splicedPath, type WaypointPath } from '../guidance/path.js'
import { type Member, type Plug, transferPlug } from '../member.js'
import { type DetourOutcome, DetourSearch } from './detour-search.js'
import { Roadmap } from './roadmap.js'
import { JamSurroundings } from './surroundings.js'

/** In seconds: the pause after a search. It doubles with each that fails, so many times. */
const PAUSE = 1
const MOST_DOUBLINGS = 3
/** It also doubles with each detour, past the first few, that leaves it less than so many radii nearer than those before. */
const GETTING_ON = 10
const FREE_TRIES = 2
const MOST_VAIN = 12
/** Widened searches are rare, and bodies stand until they end. So they get this many times the usual budget, on top of it. */
const WIDENED_SHARE = 3
/** In radii: those this near who are alike share what a widened search finds. */
const EARSHOT = 40
/** How many of a detour's first waypoints such a one tries to walk straight to. */
const MOST_JOINS = 4

/** Beyond its search. */
const WORK_PER_DETOUR = 20 * WORK_PER_MICROSECOND

/** Searches that are done in turn, a little in each step. */
interface Lane {
  /** Each with the plug that it is to get round, if any. */
  readonly seekers: Map<Member, Plug | undefined>
  /** For the first of them. */
  search?: DetourSearch
}

export class Detours {
  /** Widened searches are long, so they must not hold up the others. */
  private readonly usual: Lane = { seekers: new Map() }
  private readonly widened: Lane = { seekers: new Map() }
  private readonly roadmap = new Roadmap()

  constructor(
    private readonly crowdState: CrowdState,
    private readonly planner: CrowdPlanner,
  ) {}

  plan(allowance: number): void {
    this.run(this.widened, this.run(this.usual, allowance) + WIDENED_SHARE * allowance)
  }

  /** Looks for one if that is due. A tight plug is searched again only when something has moved. */
  seek(member: Member, isPlugged: boolean): void {
    const { crowdState } = this
    const plug = isPlugged ? member.plug : undefined
    if (this.usual.seekers.has(member) || this.widened.seekers.has(member)) return
    if (crowdState.time < member.progress.detoursAt) return
    if (plug?.isTight && plug.version === crowdState.fixturesVersion) return
    const { seekers } = wideningsFor(plug) > 0 ? this.widened : this.usual
    seekers.set(member, plug)
  }

  transfer(archive: Archive, transferMember: Transfer<Member>): void {
    for (const lane of [this.usual, this.widened]) {
      archive.map(lane.seekers, transferMember, (_, plug) => transferPlug(archive, plug))
      lane.search = archive.optional(lane.search, (_, given) => {
        const [[member, plug]] = lane.seekers
        const search = given ?? this.searchFor(member, plug)
        search.transfer(archive)
        return search
      })
    }
  }

  /** Returns what is left of the allowance, if any. */
  private run(lane: Lane, allowance: number): number {
    let left = allowance
    for (const [member, plug] of lane.seekers) {
      const isWanted =
        member.path !== undefined &&
        (member.transit ?? member.yielding) === undefined &&
        (plug === undefined || member.plug === plug)
      if (isWanted && lane.search?.holds !== false) {
        let outcome: DetourOutcome | undefined
        while (outcome === undefined) {
          if (left <= 0) return 0
          lane.search ??= this.searchFor(member, plug)
          outcome = lane.search.advance(left)
          left -= lane.search.takeWork()
        }
        left -= WORK_PER_DETOUR
        this.conclude(lane.search as DetourSearch, wideningsFor(plug), outcome)
      }
      lane.search = undefined
      lane.seekers.delete(member)
    }
    return Math.max(0, left)
  }

  private searchFor(member: Member, plug: Plug | undefined): DetourSearch {
    const widenings = wideningsFor(plug)
    // A widened search can fill tens of megabytes, which are not worth keeping.
    return new DetourSearch(this.crowdState, member, widenings, widenings > 0 ? new Roadmap() : this.roadmap)
  }

  private conclude({ member, path, pathGoal, version }: DetourSearch, widenings: number, outcome: DetourOutcome): void {
    const { crowdState, planner } = this
    const { progress } = member
    const { detour, wayOut, plug: found } = outcome
    const isAlike =
      member.journey === undefined && pathGoal !== undefined && planner.isAlike(member, pathGoal, member.pathGoal)
    if (member.path !== path && !isAlike) return
    const hasLinks = crowdState.world.state.links.byId.size > 0
    const alike = widenings > 0 ? this.alikeNear(member) : []
    if (wayOut !== undefined) {
      Object.assign(member, { barredLinks: wayOut.barred, barredAt: version, takesShortest: true, journey: undefined })
      this.divert(member, wayOut.path)
    } else if (detour !== undefined) {
      member.pathGoal = pathGoal
      this.divert(member, detour)
      for (const other of alike) this.join(other, detour)
    } else if (found?.isTight && member.barredLinks.length > 0 && member.barredAt !== version) {
      // The plugs that it has met elsewhere may have gone.
      member.barredLinks = []
      member.plug = undefined
    } else if (!planner.lookAhead(member) || found === undefined) {
      const plug: Plug | undefined = found && { widenings, isTight: found.isTight, version }
      // Each looks for a link for itself.
      for (const other of alike) other.plug = plug && { ...plug, version: hasLinks ? -1 : version }
      member.plug = plug
      progress.failedDetours += +(plug === undefined)
      progress.detoursAt = crowdState.time + PAUSE * pow(2, Math.min(plug ? 0 : MOST_DOUBLINGS, progress.failedDetours))
    }
  }

  private divert(member: Member, path: WaypointPath): void {
    const { progress } = member
    const left = path.waypoints[ONWARD]
    const hasGotOn = left < progress.leftAtDetour - GETTING_ON * this.crowdState.bodies.radii[member.slot]
    progress.vainDetours = hasGotOn ? 0 : progress.vainDetours + 1
    progress.leftAtDetour = hasGotOn ? left : Math.min(left, progress.leftAtDetour)
    progress.failedDetours = 0
    member.rest = member.plug = undefined
    this.planner.take(member, path)
    progress.detoursAt =
      this.crowdState.time + PAUSE * pow(2, Math.max(0, Math.min(MOST_VAIN, progress.vainDetours) - FREE_TRIES))
  }

  private join(member: Member, path: WaypointPath): void {
    const surroundings = new JamSurroundings(this.crowdState, member)
    const from = this.crowdState.positionOf(member)
    for (let at = Math.min(STRIDE * MOST_JOINS, path.waypoints.length - STRIDE); at >= 0; at -= STRIDE) {
      const to = pointOf(path.waypoints, at)
      if (!surroundings.isClear(from, to) || !surroundings.obeysOneWaySteps(from, to)) continue
      this.divert(member, splicedPath([from], path, at))
      return
    }
  }

  /** Those near it and in sight who have met a plug too, with the same body and goal. */
  private alikeNear(member: Member): Member[] {
    const { crowdState } = this
    const { radii } = crowdState.bodies
    const { x, y } = crowdState.positionOf(member)
    return crowdState.membersNear(member, EARSHOT * radii[member.slot]).filter((other) => {
      if (other.plug === undefined || other.path === undefined || (other.journey ?? member.journey) !== undefined)
        return false
      const isAlike = other.crowdFilter === member.crowdFilter && radii[other.slot] === radii[member.slot]
      const spot = crowdState.positionOf(other)
      return isAlike && other.pathGoal?.equals(member.pathGoal) && crowdState.wallsOf(member).sees(x, y, spot.x, spot.y)
    })
  }
}

function wideningsFor(plug: Plug | undefined): number {
  return plug === undefined ? 0 : plug.widenings + +!plug.isTight
}
