/** Says why a goal was not reached. */

import { describe, formatNumber } from '../base/describe.js'
import { formatPoint } from '../geometry/point.js'
import { ONE_CELL } from '../nav/travel.js'
import type { Path, SearchState } from '../search/core/search.js'
import type { Floor } from '../world/floor.js'
import type { Query } from './options.js'
import type { End, NavQuery } from './queries/nav-query.js'
import type { MissingRoute, Reason } from './route.js'
import { Targets } from './targets.js'

export interface Explanation {
  reason: Reason
  message: string
}

/** From least to most telling: of several goals, the one that came nearest to being reached is explained. */
const GOAL_REASONS: readonly Reason[] = ['goal-outside', 'goal-blocked', 'no-connection', 'too-narrow', 'too-deep']

/** How many goals of a long list are looked into. */
const MOST_EXPLAINED = 16

const ANY_ANGLE_HINT = ' Grid movement runs through cell centers; only any-angle movement would fit.'

export function missingRoute({ reason, message }: Explanation, expanded: number, startMoved = false): MissingRoute {
  const status = reason === 'over-budget' ? reason : 'unreachable'
  const nowhere = { points: [], legs: [], length: null, cost: null, goalIndex: null }
  return { status, ...nowhere, startMoved, expanded, reason, message }
}

/** Why the unit cannot stand at one end of the route. */
export function explainEnd(nav: NavQuery, end: 'start' | 'goal', where: End): Explanation {
  const { node } = where
  const subject = `The ${end} ${describeEnd(where)}`
  if (node < 0 && where.name !== undefined) return { reason: `${end}-outside`, message: `${subject} has been removed.` }
  if (node < 0) {
    // Every point has a nearest node, unless there is none.
    const extent = nav.state ? describeExtent(nav.state.floorOf(where.point)) : 'a graph without nodes'
    return { reason: `${end}-outside`, message: `${subject} is outside the map, which is ${extent}.` }
  }
  const blocked = (why: string): Explanation => ({ reason: `${end}-blocked`, message: `${subject} ${why}` })
  if (nav.query.blocked?.holds(where.point)) return blocked('is in one of the cells in blocked.')
  const terrain = nav.blockingTerrainAt?.(node)
  if (terrain === 'wall' && nav.isInCoveredCell?.(where.point)) {
    const advice = 'Use any-angle movement, closest or a smaller cellSize.'
    return blocked(`is in a cell that a polygon partly covers. ${advice}`)
  }
  if (terrain !== undefined) {
    const cause = terrain === 'wall' ? 'in a wall' : `on ${describe(terrain)}, which is blocked`
    return blocked(`is ${cause}.${pictureHelp(nav, where)}`)
  }
  const hint = nav.wouldFitAnyAngle?.(node, node) ? ANY_ANGLE_HINT : ''
  const cause = nav.whyUnfit?.(node) ?? `is too near to a wall or the map's edge for ${describeBody(nav.query)}`
  return blocked(`${cause}.${hint}${pictureHelp(nav, where)}`)
}

export function explainGoals(nav: NavQuery, from: End, start: number, goals: readonly End[]): Explanation {
  if (goals.length === 0) return { reason: 'no-goal', message: 'The list of goals is empty.' }
  const { reason, message } = goals
    .slice(0, MOST_EXPLAINED)
    .map((goal) => explainGoal(nav, from, start, goal))
    .reduce((best, next) => (GOAL_REASONS.indexOf(next.reason) > GOAL_REASONS.indexOf(best.reason) ? next : best))
  return {
    reason,
    message: goals.length > 1 ? `None of the ${goals.length} goals can be reached. ${message}` : message,
  }
}

export function explainGoal(nav: NavQuery, from: End, start: number, goal: End): Explanation {
  const { within } = nav.query
  const { node } = goal
  if (node < 0 || (within === 0 && !nav.fits(node))) return explainEnd(nav, 'goal', goal)
  if (within === 0 && nav.query.extraCost?.(node) === Infinity)
    return {
      reason: 'goal-blocked',
      message: `The goal ${describeEnd(goal)} is in a cell whose extraCost is Infinity.`,
    }
  const target = within > 0 ? `a spot within ${formatNumber(within)} of the goal and in sight of it, at` : 'the goal'
  const ends = `from the start ${describeEnd(from)} to ${target} ${describeEnd(goal)}`
  const { maxDepth } = nav.query
  if (maxDepth < Infinity)
    return { reason: 'too-deep', message: `No way within the depth limit of ${maxDepth} leads ${ends}.` }
  const forPoint = nav.withoutBody?.()
  forPoint?.settle?.()
  const targets = forPoint && Targets.reaching(forPoint, start, [goal])
  const isShut = !forPoint || !targets || targets.isEmpty
  // The components do not know the cells that extraCost shuts.
  const isWanted = !isShut && (nav.query.extraCost || nav.state?.links.byId.size)
  const path = isWanted ? pathOf(forPoint, start, targets) : undefined
  if (isShut || (path === 'exhausted' && nav.query.extraCost)) {
    const which = nav.query.blocked || nav.query.extraCost ? ' that this query leaves open' : ''
    return { reason: 'no-connection', message: `No way${which} leads ${ends}.${pictureHelp(nav)}` }
  }
  const hint = nav.wouldFitAnyAngle?.(start, node) ? ANY_ANGLE_HINT : crampedLinkHint(nav, path)
  return {
    reason: 'too-narrow',
    message: `Every way ${ends} is too narrow for ${describeBody(nav.query)}.${hint}`,
  }
}

export function explainBudget({ budget }: Query, from: End, goals: readonly End[]): Explanation {
  const target = goals.length === 1 ? `the goal ${describeEnd(goals[0])}` : 'any goal'
  return {
    reason: 'over-budget',
    message: `The search from ${describeEnd(from)} used its budget of ${budget} nodes before it had the route to ${target}.`,
  }
}

export function explainTest(from: End): Explanation {
  return {
    reason: 'no-goal',
    message: `Nothing that can be reached from the start ${describeEnd(from)} passes the test.`,
  }
}

/** A search's path, or how it ended without one. */
function pathOf(nav: NavQuery, start: number, { nodes, zones }: Targets): Path | SearchState {
  const search = nav.search(start, nodes, zones)
  const state = search.advance(nav.query.budget)
  const path = state === 'found' ? nav.pathOf(search.nodePath(), search) : state
  search.release()
  return path
}

/** Names the first link on a point's route that has an end where the body cannot stand. */
function crampedLinkHint(nav: NavQuery, path: Path | SearchState | undefined): string {
  if (typeof path !== 'object') return ''
  for (const { link, mode, start: first, end: last } of path.legs) {
    if (link === undefined) continue
    const cramped = [path.points[first], path.points[last]].find((end) => !nav.fits(nav.locate(end, 'A link').node))
    if (cramped !== undefined)
      return ` Link ${link} (${mode}) ends at ${formatPoint(cramped)}, which is too near to a wall for it. Move that end into the open.`
  }
  return ''
}

/** In a picture, a wall may be a stroke that the threshold let in, and a point is easily one pixel off. */
function pictureHelp(nav: NavQuery, blocked?: End): string {
  if (nav.state?.wallRule === undefined) return ''
  const [nearest] = blocked === undefined ? [] : nav.nearest(blocked.point, Infinity).nodes
  const spot =
    nearest === undefined
      ? ''
      : ` The nearest free ${nav.query.movement === 'any-angle' ? 'spot' : 'pixel'} is ${formatPoint(nav.positionOf(nearest))}.`
  return `${spot} ${nav.state.wallRule}`
}

function describeEnd({ point, name }: End): string {
  return name === undefined ? formatPoint(point) : `${describe(name)} at ${formatPoint(point)}`
}

function describeBody({ radius, footprint }: Query): string {
  const round = radius > 0 ? [`a radius of ${formatNumber(radius)}`] : []
  const tiles = footprint === ONE_CELL ? [] : [`a footprint of ${footprint.columns} × ${footprint.rows} cells`]
  return [...round, ...tiles].join(' and ')
}

function describeExtent({ grid, frame, shapes }: Floor): string {
  if (shapes?.area !== undefined) return shapes.area.describeBounds()
  const size = `${[grid.columns, grid.rows, grid.layers].filter(Boolean).join(' × ')} cells`
  if (frame.isIdentity) return size
  const { x, y, width, height } = frame.bounds
  const span = (start: number, length: number): string => `${formatNumber(start)} to ${formatNumber(start + length)}`
  return `${size} (x from ${span(x, width)}, y from ${span(y, height)})`
}
