import { invalidOption, isRecord } from '../base/check.js'
import type { Guide } from '../guide/guide.js'
import type { World } from '../world/world.js'
import { drawRoute } from './draw-route.js'
import type { DrawOptions } from './scene.js'
import type { Drawing } from './shapes.js'

/** A building with the route of a `guide` on it. */
export function drawGuide(world: World, guide: Guide, options: DrawOptions = {}): Drawing {
  if (!isRecord(guide) || !Array.isArray(guide.steps)) throw invalidOption('The guide', 'what guide returned', guide)
  return drawRoute(world, guide.route, options)
}
