/** When a body looks for a detour, how far, and who else gains from what it finds. */

import { pow } from '../../../base/math.js'
import type { Work } from '../../../base/work.js'
import type { CrowdState } from '../crowd-state.js'
import type { CrowdPlanner } from '../guidance/crowd-planner.js'
import { ONWARD, pointOf, STRIDE, splicedPath, type WaypointPath } from '../guidance/path.js'
import type { Member, Plug } from '../member.js'
import { findDetour, MOST_NODES } from './find-detour.js'
import { Jobs } from './jobs.js'
import { Roadmap } from './roadmap.js'
import { Surroundings } from './surroundings.js'
import { findWayOut } from './way-out.js'

/** In seconds: the pause after a search. It doubles with each that fails, so many times. */
const PAUSE = 1
const MOST_DOUBLINGS = 3
/** It also doubles with each detour, past the first few, that leaves it less than so many radii nearer than those before. */
const GETTING_ON = 10
const FREE_TRIES = 2
const MOST_VAIN = 12
/** A search that cannot get round a plug is repeated over so many times the ground, up to so often. */
const GROWTH = 4
const MOST_WIDENINGS = 3
/** Such searches are rare, and bodies stand until they end. So they get this many times the usual budget, on top of it. */
const WIDENED_SHARE = 3
/** In radii: those this near who are alike share what a widened search finds. */
const EARSHOT = 40
/** How many of a detour's first waypoints such a one tries to walk straight to. */
const MOST_JOINS = 4

export class Detours {
  /** Widened searches are long, so they must not hold up the others. */
  private readonly usual = new Jobs()
  private readonly widened = new Jobs()
  private readonly roadmap = new Roadmap()
  private readonly seekers = new Set<Member>()

  constructor(
    private readonly crowdState: CrowdState,
    private readonly planner: CrowdPlanner,
  ) {}

  plan(allowance: number): void {
    this.widened.run(this.usual.run(allowance) + WIDENED_SHARE * allowance)
  }

  /** Looks for one if that is due. A tight plug is searched again only when something has moved. */
  seek(member: Member, isPlugged: boolean): void {
    const { crowdState } = this
    const plug = isPlugged ? member.plug : undefined
    if (this.seekers.has(member) || crowdState.time < member.progress.detoursAt) return
    if (plug?.isTight && plug.version === crowdState.fixturesVersion) return
    const widenings = plug === undefined ? 0 : plug.widenings + +!plug.isTight
    const jobs = widenings > 0 ? this.widened : this.usual
    this.seekers.add(member)
    jobs.add({
      work: this.search(member, widenings),
      isWanted: () =>
        member.path !== undefined &&
        (member.transit ?? member.yielding) === undefined &&
        (plug === undefined || member.plug === plug),
      onEnd: () => this.seekers.delete(member),
    })
  }

  private *search(member: Member, widenings: number): Work<void> {
    const { crowdState, planner } = this
    const { progress, pathGoal, level } = member
    const version = crowdState.fixturesVersion
    const path = member.path as WaypointPath
    // A widened search can fill tens of megabytes, which are not worth keeping.
    const roadmap = widenings > 0 ? new Roadmap() : this.roadmap
    const found = yield* findDetour(crowdState, roadmap, member, path, pow(GROWTH, widenings))
    const isTight = found === 'tight' || (found === 'plugged' && widenings === MOST_WIDENINGS)
    const mayLeave = isTight && member.journey?.status !== 'walking'
    const wayOut = mayLeave
      ? yield* findWayOut(crowdState, roadmap, member, pow(GROWTH, widenings) * MOST_NODES)
      : undefined
    const isAlike =
      member.journey === undefined && pathGoal !== undefined && planner.isAlike(member, pathGoal, member.pathGoal)
    if ((member.path !== path && !isAlike) || member.level !== level) return
    const hasLinks = crowdState.world.state.links.byId.size > 0
    const alike = widenings > 0 ? this.alikeNear(member) : []
    if (wayOut !== undefined) {
      Object.assign(member, { barredLinks: wayOut.barred, barredAt: version, takesShortest: true, journey: undefined })
      this.divert(member, wayOut.path)
    } else if (typeof found === 'object') {
      member.pathGoal = pathGoal
      this.divert(member, found)
      for (const other of alike) this.join(other, found)
    } else if (isTight && member.barredLinks.length > 0 && member.barredAt !== version) {
      // The plugs that it has met elsewhere may have gone.
      member.barredLinks = []
      member.plug = undefined
    } else if (!planner.lookAhead(member) || found === undefined) {
      const plug: Plug | undefined = found && { widenings, isTight, version }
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
    const surroundings = new Surroundings(this.crowdState, member)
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
