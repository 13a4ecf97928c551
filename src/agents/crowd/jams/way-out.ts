/**
 * For a body that a plug has shut in on its floor: a way out by a link. The way back through that link is then barred to it, so
 * it tries each shut-in part of the world once, as a depth-first search does.
 */
import { distanceBetween, type Point } from '../../../geometry/point.js'
import { isBarred } from '../../../nav/query-filter.js'
import type { Link } from '../../../world/links.js'
import type { Goal } from '../../goal.js'
import type { CrowdState } from '../crowd-state.js'
import { nearestOf } from '../guidance/homes.js'
import { ONWARD, STRIDE, splicedPath, type WaypointPath } from '../guidance/path.js'
import { Router } from '../guidance/router.js'
import type { Member } from '../member.js'
import { type RoadmapGoal, SPACING } from './roadmap.js'
import type { JamSurroundings } from './surroundings.js'

/** How many of the nearest links are tried. */
const MOST_EXITS = 12

export interface LinkExit extends Point {
  readonly link: NonNullable<WaypointPath['link']>
  /** The member's barred links once it has gone through. */
  readonly barred: readonly number[]
}

export function goalOfWayOut(
  surroundings: JamSurroundings,
  exits: readonly LinkExit[],
  mostNodes: number,
): RoadmapGoal {
  return {
    mostCost: Infinity,
    mostNodes,
    estimate: (spot) => distanceBetween(spot, nearestOf(exits, spot)),
    endFrom(spot) {
      const { x, y } = nearestOf(exits, spot)
      const isNear = distanceBetween(spot, { x, y }) <= 2 * SPACING * surroundings.radius
      return isNear && surroundings.passes(spot, { x, y }) ? { x, y } : undefined
    },
  }
}

export interface LinkDetour {
  readonly path: WaypointPath
  readonly barred: readonly number[]
}

/** `points` lead to one of the exits. */
export function wayOutBy(points: readonly Point[], exits: readonly LinkExit[]): LinkDetour {
  const { link, barred } = nearestOf(exits, points[points.length - 1])
  const path = { ...splicedPath(points), isDetour: true, link }
  for (let at = ONWARD; at < path.waypoints.length; at += STRIDE) path.waypoints[at] += link.onward.waypoints[ONWARD]
  return { path, barred }
}

/** The ends of links on its floor from whose other ends a route leads on. */
export function exitsOf(crowdState: CrowdState, member: Member, goal: Goal): LinkExit[] {
  const { crowdFilter, floor, barredLinks } = member
  const footing = crowdState.footingOf(member)
  const position = crowdState.positionOf(member)
  const startOf = ({ link, isBack }: { link: Link; isBack: boolean }): Point => (isBack ? link.to : link.from)
  const ways = [...crowdState.world.state.links.byId.values()]
    .flatMap((link) => [false, true].map((isBack) => ({ link, isBack })))
    .filter(
      (way) => startOf(way).floor === floor.name && crowdFilter.filter.costOfLink(way.link, way.isBack) < Infinity,
    )
    .filter(({ link, isBack }) => !isBarred(barredLinks, link, isBack))
    .sort((a, b) => distanceBetween(position, startOf(a)) - distanceBetween(position, startOf(b)))
  const exits: LinkExit[] = []
  for (const { link, isBack } of ways.slice(0, MOST_EXITS)) {
    const [from, to] = isBack ? [link.to, link.from] : [link.from, link.to]
    const barred = [...barredLinks, isBack ? link.id : ~link.id]
    const spot = footing.beside(from)
    const onward = spot && new Router(footing, goal, false, barred).pathFrom(to)
    if (spot !== undefined && onward !== undefined)
      exits.push({ x: spot.x, y: spot.y, link: { taken: link, to, onward }, barred })
  }
  return exits
}
