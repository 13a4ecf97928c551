import { invalidOption, isRecord } from '../base/check.js'
import type { Point } from '../geometry/point.js'
import type { Guide } from '../guide/guide.js'
import { checkWorld, type World } from '../world/world.js'
import { COLORS } from './colors.js'
import { routeShapes } from './draw-route.js'
import { drawingOf, sceneOf } from './draw-world.js'
import { widthOfText } from './font.js'
import { type DrawOptions, groundOf } from './scene.js'
import type { Drawing, Shape } from './shapes.js'

/** The height of the steps' text, as a share of the page's width. */
const TEXT_PER_WIDTH = 1 / 110
/** In heights of that text. */
const LINE_SPACING = 2.2
const BADGE_RADIUS = 0.9
const BADGE_SHIFT = 1.2

/** A building with the route of a `guide`, a number at each step, and the steps in words below. */
export function drawGuide(world: World, guide: Guide, options: DrawOptions = {}): Drawing {
  const scene = sceneOf(checkWorld(world, 'drawGuide'), options, [], 'drawGuide')
  if (!isRecord(guide) || !Array.isArray(guide.steps)) throw invalidOption('The guide', 'what guide returned', guide)
  const { route, steps } = guide
  const map = drawingOf(scene, options, [...groundOf(scene, options), ...routeShapes(scene, route, {}, 'drawGuide')])
  const { bounds } = map
  const height = TEXT_PER_WIDTH * bounds.width
  const badge = (center: Point, at: number): Shape[] => [
    { kind: 'disc', center, radius: BADGE_RADIUS * height, color: COLORS.ink, label: steps[at].text },
    { kind: 'text', text: String(at + 1), center, height, color: COLORS.halo },
  ]
  const listHeight = steps.length === 0 ? 0 : (steps.length + 0.5) * LINE_SPACING * height
  const [edge, down] = map.yAxis === 'up' ? [bounds.y, -1] : [bounds.y + bounds.height, 1]
  const list = steps.map(({ text }, at): Shape => {
    const line = `${at + 1}. ${text}`
    const center = { x: bounds.x + bounds.width / 2, y: edge + down * (at + 0.5) * LINE_SPACING * height }
    const size = Math.min(height, (height * (bounds.width - height)) / widthOfText(line, height))
    return { kind: 'text', text: line, center, height: size, color: COLORS.ink, halo: COLORS.halo }
  })
  // Beside its spot, so that the door or the name there still shows.
  const marks = steps.flatMap(({ position }, at) => {
    const { x, y } = scene.views[0]({ position })
    return badge({ x: x + BADGE_SHIFT * height, y: y + down * BADGE_SHIFT * height }, at)
  })
  return {
    ...map,
    bounds: { ...bounds, y: down > 0 ? bounds.y : bounds.y - listHeight, height: bounds.height + listHeight },
    shapes: [...map.shapes, ...marks, ...list],
  }
}
