// What the drawings of one mind and of many share.
import type { Where } from '../geometry/point.js'
import type { Route } from '../route/route.js'
import { COLORS } from './colors.js'
import { lineShapes, spotsOf } from './draw-route.js'
import type { DrawOptions, Scene } from './scene.js'
import type { Shape } from './shapes.js'

/** Options of `drawDesireLines`, which `drawMind` has too. */
export interface DrawWalksOptions extends Omit<DrawOptions, 'yAxis'> {
  /** A route to compare with, drawn as a thin blue line. Default: none. */
  shortest?: Route
  /** Where to mark the start. Default: that of the route, or of `shortest`. */
  from?: Where
  /** Where to mark the goal or goals. Default: the end of that route, if it was found. */
  to?: Where | readonly Where[]
}

/** As a share of the page's longer side. Wider lines would hide how a curve differs from the shortest route. */
const MOST_LINE_WIDTH = 1 / 220
const MOST_MARK_RADIUS = 1 / 70
/** As a share of the walked line's width. */
const SHORTEST_WIDTH = 0.55

/** The scene with finer lines and marks, since a walker does not keep to the cells. */
export function forWalks(scene: Scene): Scene {
  const side = Math.max(scene.page.bounds.width, scene.page.bounds.height)
  return {
    ...scene,
    lineWidth: Math.min(scene.lineWidth, MOST_LINE_WIDTH * side),
    markRadius: Math.min(scene.markRadius, MOST_MARK_RADIUS * side),
  }
}

export function shortestShapes({ views, lineWidth }: Scene, shortest: Route | undefined, owner: string): Shape[] {
  if (shortest === undefined) return []
  const style = { color: COLORS.goal, label: 'shortest route' }
  return lineShapes(spotsOf(shortest, owner).map(views[0]), shortest, SHORTEST_WIDTH * lineWidth, style)
}
