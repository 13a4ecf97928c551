/** A plan as a list of steps to follow. */
import { distanceBetween, type Point } from '../../geometry/point.js'
import { pointBetween, shareNearest } from '../../geometry/segment.js'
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
  // The start may have had to be moved.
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
