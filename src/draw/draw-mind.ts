import { checkFlag } from '../base/check.js'
import { describe } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import { hasHeights } from '../mind/heights/height-planner.js'
import { Mind } from '../mind/mind.js'
import type { Route } from '../route/route.js'
import { beliefShapes } from './belief-shapes.js'
import { districtFills, districtNames, focalPointShapes, regionShapes } from './district-shapes.js'
import { endShapes, routeShapes } from './draw-route.js'
import { checkDrawOptions, drawingOf } from './draw-world.js'
import { floorsScene } from './floors-scene.js'
import { groundOf } from './scene.js'
import type { Drawing } from './shapes.js'
import { type DrawWalksOptions, forWalks, shortestShapes } from './walk-lines.js'

/** Options of `drawMind`. */
export interface DrawMindOptions extends DrawWalksOptions {
  /** A route that the mind planned or walked. Default: none. */
  route?: Route
  /** Whether to tint the districts, and name those that the world names. Default `true`. */
  districts?: boolean
  /** Whether to name the regions, and bar the passages between them. Default: as `districts`. */
  regions?: boolean
  /** Whether to show the focal points. Default `true`. */
  focalPoints?: boolean
  /** Whether to mark the walls that the mind does not know of, and those that it imagines. Default `true`. */
  beliefs?: boolean
}

const LAYERS = ['districts', 'focalPoints', 'beliefs'] as const

/** A world as a mind has it now: its regions and districts, its focal points and its mistakes, and a route beside the shortest. */
export function drawMind(mind: Mind, options: DrawMindOptions = {}): Drawing {
  if (!(mind instanceof Mind)) {
    throw new WayfolkError('invalid-argument', `drawMind needs a Mind, not ${describe(mind)}.`)
  }
  const { world } = mind
  if (hasHeights(world))
    throw new WayfolkError(
      'unsupported',
      'drawMind shows districts, and voxels and worlds under gravity have none. Use drawRoute.',
    )
  checkDrawOptions(world, options, ['route', 'shortest', 'from', 'to', 'regions', ...LAYERS], 'drawMind')
  const [hasDistricts, hasPoints, hasBeliefs] = LAYERS.map((layer) => checkFlag(options[layer] ?? true, layer))
  const districts = hasDistricts ? mind.districts : []
  const regions = checkFlag(options.regions ?? hasDistricts, 'regions') ? mind.regions : []
  const scene = forWalks(
    floorsScene(world, options.pixelsPerCell, {
      fillsOn: ({ name }, toPage, pixel) =>
        districtFills(
          world,
          districts.filter(({ center }) => center.floor === name),
          toPage,
          pixel,
        ),
    }),
  )
  const names = new Set(world.districts.map(({ name }) => name))
  const { route, shortest } = options
  return drawingOf(scene, options, [
    ...groundOf(scene, options),
    ...(hasBeliefs ? beliefShapes(world, mind.believedWorld(), scene) : []),
    ...(regions.length > 1 ? regionShapes(regions, mind.focalPoints, scene) : []),
    ...(hasPoints ? focalPointShapes(mind.focalPoints, mind.radius, scene) : []),
    ...shortestShapes(scene, shortest, 'drawMind'),
    ...(route === undefined
      ? endShapes(scene, shortest, options, 'drawMind')
      : routeShapes(scene, route, options, 'drawMind')),
    // A drawn district may hold several automatic ones, and is named once.
    ...districtNames(
      districts.filter(({ name }) => names.delete(name)),
      scene,
    ),
  ])
}
