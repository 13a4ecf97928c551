/** A plan as a list of steps to follow. */
import { distanceBetween, type Point } from '../../geometry/point.js'
import type { Link } from '../../world/links.js'
import type { World } from '../../world/world.js'
import type { MindPlan } from '../mind-route.js'

export interface BodyStep {
  readonly to: Point
  /** The link that leads there, as it is believed to be. Without one, the step is walked. */
  readonly link?: Link
  /** Only for a step that ends in a passage, on the way to a point of the route: its place in the plan's `passages`. */
  readonly passageIndex?: number
}

/** The last step comes first, so that the next is popped. `world` is the one that the plan was made in. */
export function stepsOf({ route: { points, legs }, passages }: MindPlan, world: World, start: Point): BodyStep[] {
  const links = new Map(
    legs.flatMap(({ end, link }) => (link === undefined ? [] : [[end, world.state.links.byId.get(link)]])),
  )
  // Movement from cell to cell begins at a center.
  const steps: BodyStep[] = points.length > 0 && distanceBetween(start, points[0]) > 0 ? [{ to: points[0] }] : []
  let passageIndex = 0
  for (let at = 1; at < points.length; at++) {
    const [from, to, link] = [points[at - 1], points[at], links.get(at)]
    let share = 0
    for (; passages[passageIndex]?.pointIndex <= at; passageIndex++) {
      if (link !== undefined) continue
      share = Math.max(share, shareNearest(from, to, passages[passageIndex].position))
      steps.push({ to: pointBetween(from, to, share), passageIndex })
    }
    steps.push({ to, link })
  }
  return steps.reverse()
}

/** How far along a segment, from 0 to 1, it comes nearest to a point. */
export function shareNearest(from: Point, to: Point, { x, y }: Point): number {
  const along = ((x - from.x) * (to.x - from.x) + (y - from.y) * (to.y - from.y)) / distanceBetween(from, to) ** 2
  return along > 0 ? Math.min(1, along) : 0
}

export function pointBetween(from: Point, to: Point, share: number): Point {
  if (share >= 1) return to
  return share <= 0 ? from : { ...to, x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) }
}
