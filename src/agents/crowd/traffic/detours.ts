/** When a body looks for a detour, how far, and who else gains from what it finds. */
import { IntList } from '../../../base/arrays.js'
import type { Work } from '../../../base/work.js'
import type { CrowdState } from '../crowd-state.js'
import type { CrowdPlanner } from '../guidance/crowd-planner.js'
import { pointOf, REST, STRIDE, splicedPath, type WaypointPath } from '../guidance/path.js'
import type { Member, Plug } from '../member.js'
import { findDetour } from './find-detour.js'
import { Jobs } from './jobs.js'
import { Roadmap } from './roadmap.js'
import { Surroundings } from './surroundings.js'

/** In seconds: the pause after a search. It doubles with each that fails, so many times. */
const PAUSE = 1
const MOST_DOUBLINGS = 3
/** It also doubles with each detour, past the first few, that leaves it less than so many radii nearer than those before. */
const GETTING_ON = 10
const FREE_TRIES = 2
const MOST_VAIN = 8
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
    const { progress, goal } = member
    const plug = isPlugged ? member.plug : undefined
    if (member.seeksDetour || crowdState.time < progress.detoursAt) return
    if (plug?.isTight && plug.layout === crowdState.layout) return
    const widenings = plug === undefined ? 0 : plug.widenings + +!plug.isTight
    const isWanted = (): boolean => {
      const isOn = member.path !== undefined && member.transit === undefined && member.yielding === undefined
      member.seeksDetour = isOn && (plug === undefined || member.plug === plug) && goal !== undefined
      return member.seeksDetour
    }
    member.seeksDetour = true
    ;(widenings > 0 ? this.widened : this.usual).add(this.search(member, widenings), isWanted)
  }

  private *search(member: Member, widenings: number): Work<void> {
    const { crowdState, planner } = this
    const { progress, pathGoal, level } = member
    const { layout } = crowdState
    const path = member.path as WaypointPath
    // A widened search can fill tens of megabytes, which are not worth keeping.
    const roadmap = widenings > 0 ? new Roadmap() : this.roadmap
    const found = yield* findDetour(crowdState, roadmap, member, path, GROWTH ** widenings)
    member.seeksDetour = false
    const isCurrent =
      member.path === path ||
      (member.journey === undefined && pathGoal !== undefined && planner.isNear(member, pathGoal, member.pathGoal))
    if (!isCurrent || member.level !== level) return
    const alike = widenings > 0 ? this.alikeNear(member) : []
    if (typeof found === 'object') {
      member.pathGoal = pathGoal
      this.divert(member, found)
      for (const other of alike) this.join(other, found)
      return
    }
    if (planner.lookAhead(member) && found !== undefined) return
    const isTight = found === 'tight' || widenings === MOST_WIDENINGS
    const plug: Plug | undefined = found && { widenings, isTight, layout }
    for (const one of [member, ...alike]) one.plug = plug
    progress.failedDetours += +(plug === undefined || isTight)
    progress.detoursAt = crowdState.time + PAUSE * 2 ** Math.min(plug ? 0 : MOST_DOUBLINGS, progress.failedDetours)
    if (plug?.isTight && path.link !== undefined) this.avoidLink(member, path.link.taken.id)
  }

  private divert(member: Member, path: WaypointPath): void {
    const { progress } = member
    const left = path.waypoints[REST]
    const hasGotOn = left < progress.leftAtDetour - GETTING_ON * this.crowdState.bodies.radii[member.slot]
    progress.vainDetours = hasGotOn ? 0 : progress.vainDetours + 1
    progress.leftAtDetour = hasGotOn ? left : Math.min(left, progress.leftAtDetour)
    progress.failedDetours = 0
    member.rest = member.plug = undefined
    this.planner.take(member, path)
    progress.detoursAt =
      this.crowdState.time + PAUSE * 2 ** Math.max(0, Math.min(MOST_VAIN, progress.vainDetours) - FREE_TRIES)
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

  /** Those near it who have met a plug too, with the same body and goal. */
  private alikeNear(member: Member): Member[] {
    const { crowdState } = this
    const { radii } = crowdState.bodies
    const { x, y } = crowdState.positionOf(member)
    const near = new IntList()
    crowdState.grid.find(member.level, x, y, EARSHOT * radii[member.slot], near)
    return Array.from(near.view(), (slot) => crowdState.members[slot]).filter(
      (other) =>
        other !== member &&
        other.plug !== undefined &&
        other.path !== undefined &&
        other.crowdFilter === member.crowdFilter &&
        radii[other.slot] === radii[member.slot] &&
        other.pathGoal?.equals(member.pathGoal) &&
        other.journey === undefined &&
        member.journey === undefined &&
        crowdState.wallsOf(member).sees(x, y, crowdState.positionOf(other).x, crowdState.positionOf(other).y),
    )
  }

  /** The way to a link is shut, but another link may do. */
  private avoidLink(member: Member, id: number): void {
    if (member.barredLinks.includes(id)) return
    member.barredLinks = [...member.barredLinks, id, ~id]
    member.needsMap = true
    this.planner.replan(member)
  }
}
