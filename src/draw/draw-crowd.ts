import type { AgentState } from '../agents/agent-state.js'
import { describe } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import { square } from '../base/math.js'
import { COLORS, mix } from './colors.js'
import { type AgentGroup, type CrowdMoment, CrowdRecorder, checkGroup, momentOf, radiusIn } from './crowd-recorder.js'
import { drawingOf, sceneOf } from './draw-world.js'
import type { DrawOptions, Scene, ShadedSpot } from './scene.js'
import { EXPANDED_SHADES, SHADES } from './shades.js'
import type { Color, Drawing, Shape } from './shapes.js'
import { segments } from './strokes.js'

/** Options of `drawCrowd`. */
export interface DrawCrowdOptions extends DrawOptions {
  /** Of the bodies, in world units. Default: a quarter of a meter in a `Crowd`, and else 0.4 cells. */
  radius?: number
}

const STATE_COLORS: Readonly<Record<AgentState, Color>> = {
  idle: COLORS.edge,
  arrived: COLORS.start,
  waiting: COLORS.route,
  moving: COLORS.goal,
}
/** In pixels: the least radius that still shows on a large map. */
const LEAST_RADIUS = 2
const HOTTEST = '#9f1239'

/** The agents as they are now, colored by their state. */
export function drawCrowd(group: AgentGroup, options: DrawCrowdOptions = {}): Drawing {
  const scene = sceneOf(checkGroup(group, 'drawCrowd').world, options, ['radius'], 'drawCrowd')
  const bodies = bodyShapes(momentOf(group), scene, radiusIn(group, options.radius))
  return drawingOf(scene, options, [...scene.ground([]), ...bodies])
}

/** The recorded moments up to the present, for `toGif`. Each is drawn only when it is asked for. */
export function drawCrowdFrames(recorder: CrowdRecorder, options: DrawOptions = {}): Iterable<Drawing> {
  const scene = sceneFor(recorder, options, 'drawCrowdFrames')
  const { moments, radius } = recorder
  const ground = scene.ground([])
  return {
    *[Symbol.iterator]() {
      for (const moment of moments) yield drawingOf(scene, options, [...ground, ...bodyShapes(moment, scene, radius)])
    },
  }
}

/** Each cell the darker, the longer agents on their way have covered it; and over that, the agents that are left. */
export function drawHeatMap(recorder: CrowdRecorder, options: DrawOptions = {}): Drawing {
  const scene = sceneFor(recorder, options, 'drawHeatMap')
  const most = Math.max(...Array.from(recorder.heat.values(), (heat) => heat.reduce((a, b) => Math.max(a, b))))
  const spots: ShadedSpot[] = []
  for (const [floor, heat] of recorder.heat) {
    heat.forEach((seconds, cell) => {
      // By the square root, so that one jam does not make all else equally pale.
      const shade = Math.ceil(EXPANDED_SHADES * Math.sqrt(seconds / most)) - 1
      if (seconds > 0) spots.push({ position: floor.centerAt(cell), shade })
    })
  }
  const bodies = bodyShapes(momentOf(recorder.group), scene, recorder.radius)
  return drawingOf(scene, options, [...scene.ground(spots).map((shape) => inHeatColors(shape, most)), ...bodies])
}

function sceneFor(recorder: CrowdRecorder, options: DrawOptions, owner: string): Scene {
  if (recorder instanceof CrowdRecorder) return sceneOf(recorder.group.world, options, [], owner)
  throw new WayfolkError('invalid-argument', `${owner} needs a CrowdRecorder, not ${describe(recorder)}.`)
}

/** A scene's own shades are those of a search, which are kept pale so that a route shows on them. */
function inHeatColors(shape: Shape, most: number): Shape {
  if (shape.kind !== 'cells' && shape.kind !== 'hexes') return shape
  const palette = shape.palette.map((entry) => {
    const shade = SHADES.findIndex(({ color }) => color === entry.color)
    if (shade < 0 || shade >= EXPANDED_SHADES)
      return { ...entry, label: entry.label.replace(SHADES[0].label, 'walked') }
    const share = (shade + 1) / EXPANDED_SHADES
    const color = mix(entry.color, HOTTEST, square(share))
    return { color, label: `covered for up to ${Number((most * square(share)).toPrecision(2))} s` }
  })
  return { ...shape, palette }
}

function bodyShapes({ agents }: CrowdMoment, { views, page }: Scene, radius: number): Shape[] {
  const width = 2 * Math.max(radius, LEAST_RADIUS / page.pixelsPerUnit)
  return Object.entries(STATE_COLORS).flatMap(([wanted, color]) => {
    const centers = agents.filter(({ state }) => state === wanted).map(views[0])
    return segments(
      centers.flatMap(({ x, y }) => [x, y, x, y]),
      width,
      color,
      wanted,
    )
  })
}
