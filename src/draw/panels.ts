// Where each floor lies on a drawing's page, as plain data, so that a viewer needs no world to place a click.
import { leastBy } from '../base/arrays.js'
import { describe } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import { hypot } from '../base/math.js'
import { checkPoint, type Point } from '../geometry/point.js'
import { checkDrawing, type Drawing, type Panel } from './shapes.js'

/** Where a point of the world lies on a drawing's page. They differ only on floors after the first. */
export function toPage(drawing: Drawing, point: Point): Point {
  const { x, y, floor } = checkPoint(point, 'The point')
  const panels = panelsOf(drawing, 'toPage')
  const panel =
    floor === undefined || panels[0].floor === undefined ? panels[0] : panels.find((one) => one.floor === floor)
  if (panel === undefined) throw new WayfolkError('invalid-argument', `The drawing has no floor ${describe(floor)}.`)
  return { x: x + panel.offset.x, y: panel.offset.y + (panel.mirrored ? -y : y) }
}

/** The point of the world at a point of a drawing's page. Between floors, it is on the nearest one, off its map. */
export function fromPage(drawing: Drawing, point: Point): Point {
  const { x, y } = checkPoint(point, 'The point')
  const distanceTo = ({ bounds }: Panel): number =>
    hypot(
      Math.max(0, bounds.x - x, x - bounds.x - bounds.width),
      Math.max(0, bounds.y - y, y - bounds.y - bounds.height),
    )
  const { floor, offset, mirrored } = leastBy(panelsOf(drawing, 'fromPage'), distanceTo)
  return { x: x - offset.x, y: mirrored ? offset.y - y : y - offset.y, ...(floor !== undefined && { floor }) }
}

function panelsOf(drawing: Drawing, owner: string): Panel[] {
  checkDrawing(drawing)
  if (drawing.panels !== undefined) return drawing.panels
  throw new WayfolkError(
    'unsupported',
    `${owner} needs the drawing of a flat world, not of voxels or a graph. Use the points of its shapes.`,
  )
}
