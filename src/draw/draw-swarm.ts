import { Swarm } from '../agents/swarm/swarm.js'
import { checkFlag } from '../base/check.js'
import { describe } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import type { Point } from '../geometry/point.js'
import { COLORS } from './colors.js'
import { goalMark, startMark } from './draw-route.js'
import { drawingOf, sceneOf } from './draw-world.js'
import type { DrawOptions } from './scene.js'
import type { Drawing, Shape } from './shapes.js'
import { segments } from './strokes.js'
import { agentShapes, markerShapes, sensorShapes } from './swarm-marks.js'
import { momentOf, type SwarmMoment, SwarmRecorder } from './swarm-recorder.js'

/** Options of `drawSwarm` and `drawSwarmFrames`. */
export interface DrawSwarmOptions extends DrawOptions {
  /** Whether to show what each agent's four steering sensors meet. Default `false`. */
  sensors?: boolean
}

const TRAIL_COLOR = '#a9cdf0'
/** Each in radii, and at least so many pixels. */
const TRAIL_WIDTH = { radii: 0.8, pixels: 1.5 }
const ROUTE_WIDTH = { radii: 0.8, pixels: 2 }
const END_RADIUS = { radii: 2.5, pixels: 7 }

/** A swarm as it is now: its markers, the agents under way, and the route once it is found. A recorder adds trails. */
export function drawSwarm(source: Swarm | SwarmRecorder, options: DrawSwarmOptions = {}): Drawing {
  if (!(source instanceof Swarm || source instanceof SwarmRecorder))
    throw new WayfolkError('invalid-argument', `drawSwarm needs a Swarm or a SwarmRecorder, not ${describe(source)}.`)
  const { swarm, trails } = source instanceof Swarm ? { swarm: source, trails: undefined } : source
  return painterOf(swarm, trails?.ends ?? [], options, 'drawSwarm')(momentOf(swarm, trails))
}

/** The recorded moments up to the present, for `toGif`. Each is drawn only when it is asked for. */
export function drawSwarmFrames(recorder: SwarmRecorder, options: DrawSwarmOptions = {}): Iterable<Drawing> {
  if (!(recorder instanceof SwarmRecorder))
    throw new WayfolkError('invalid-argument', `drawSwarmFrames needs a SwarmRecorder, not ${describe(recorder)}.`)
  const { swarm, trails, moments } = recorder
  const paint = painterOf(swarm, trails.ends, options, 'drawSwarmFrames')
  return {
    *[Symbol.iterator]() {
      for (const moment of moments) yield paint(moment)
    },
  }
}

function painterOf(
  { world, from, to, radius }: Swarm,
  trails: readonly number[],
  options: DrawSwarmOptions,
  owner: string,
): (moment: SwarmMoment) => Drawing {
  const scene = sceneOf(world, options, ['sensors'], owner)
  const showsSensors = checkFlag(options.sensors, 'sensors')
  const toPage = ({ x, y }: Point): Point => scene.views[0]({ position: { x, y, floor: from.floor } })
  const page = { toPage, radius, pixel: 1 / scene.page.pixelsPerUnit }
  const sized = ({ radii, pixels }: typeof END_RADIUS): number => Math.max(radii * radius, pixels * page.pixel)
  // Names go under the swarm, or they would hide its agents.
  const ground = options.ground === false ? [] : [...scene.ground([]), ...scene.labels]
  const trailEnds: number[] = []
  for (let at = 0; at < trails.length; at += 2) {
    const { x, y } = toPage({ x: trails[at], y: trails[at + 1] })
    trailEnds.push(x, y)
  }
  // Red is taken by the arrows.
  const routeLine = (points: readonly Point[]): Shape[] =>
    points.length < 2
      ? []
      : [{ kind: 'line', points: points.map(toPage), width: sized(ROUTE_WIDTH), color: COLORS.oneWay, label: 'route' }]
  return ({ agents, markers, sensors, route, walked }) =>
    drawingOf({ ...scene, labels: [] }, options, [
      ...ground,
      ...segments(trailEnds.slice(0, walked), sized(TRAIL_WIDTH), TRAIL_COLOR, 'trails'),
      ...routeLine(route?.points ?? []),
      ...markerShapes(markers, page),
      ...startMark(toPage(from), sized(END_RADIUS)),
      ...goalMark(toPage(to), sized(END_RADIUS)),
      ...sensorShapes(showsSensors ? sensors : [], page),
      ...agentShapes(agents, page),
    ])
}
