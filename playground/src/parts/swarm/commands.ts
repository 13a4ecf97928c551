import { type ArrowColor, findRoute, type Point, Swarm, type SwarmOptions, type World } from 'wayfolk'
import { type Drawing, drawSwarm, type Shape, SwarmRecorder } from 'wayfolk/draw'
import { session } from '../../engine/session.js'

export interface Order {
  options: SwarmOptions & { from: Point; to: Point }
  shows: { sensors: boolean; trails: boolean; markers: boolean }
  /** A new number starts the run over. */
  round: number
}

/** In milliseconds. A frame holds no more steps than fit in this, so the page can always pause. */
const FRAME_BUDGET = 50
const MARKER_LABELS = ['markers', 'green arrows', 'yellow arrows', 'red arrows']

let current: { world: World; key: string; recorder: SwarmRecorder } | undefined

/** The run that is under way if it fits the order, and else a new one. */
function recorderFor({ options, round }: Order): SwarmRecorder {
  const { world } = session
  const key = JSON.stringify([options, round])
  if (current?.world !== world || current.key !== key) {
    session.progress('Releasing the swarm')
    // The page shows only the present, so the film is kept short.
    current = { world, key, recorder: new SwarmRecorder(new Swarm(world, options), { maxFrames: 2 }) }
  }
  current.recorder.step(0)
  return current.recorder
}

function draw(recorder: SwarmRecorder, { sensors, trails, markers }: Order['shows'], ground: boolean): Drawing {
  const drawing = drawSwarm(trails ? recorder : recorder.swarm, { sensors, ground })
  return { ...drawing, shapes: drawing.shapes.filter((shape) => markers || !MARKER_LABELS.includes(labelOf(shape))) }
}

function labelOf(shape: Shape): string {
  return ('label' in shape && shape.label) || ''
}

/** The page has handles there. Each mark has a white disc on its outer side in the list. */
function withoutEnds(shapes: Shape[]): Shape[] {
  const labels = shapes.map(labelOf)
  return shapes.filter((_, at) => at < labels.indexOf('start') - 1 || at > labels.indexOf('goal') + 1)
}

function frameOf(recorder: SwarmRecorder, { options, shows }: Order) {
  const { world, status, steps, firstArrival, agents, markers, explored, route, speed } = recorder.swarm
  const { columns, rows } = world.sizeOf(options.from.floor)
  const arrows: Record<ArrowColor, number> = { green: 0, yellow: 0, red: 0 }
  for (const marker of markers) for (const { color } of marker.arrows) arrows[color]++
  const best = status === 'done' ? findRoute(world, options.from, options.to, { movement: 'any-angle' }) : undefined
  return {
    status,
    steps,
    stepsAcross: (Math.max(columns, rows) * world.cellSize) / speed,
    firstArrival,
    explored,
    arrows,
    agents: agents.length,
    arrived: agents.filter(({ arrived }) => arrived).length,
    markers: markers.length,
    length: route?.length ?? undefined,
    problem: route?.message,
    shortest: best?.length ?? undefined,
    shapes: withoutEnds(draw(recorder, shows, false).shapes),
  }
}

export type Frame = ReturnType<typeof frameOf>

export const commands = {
  /** With 0 steps it shows the present. */
  advance(order: Order, steps: number): Frame {
    const recorder = recorderFor(order)
    const deadline = performance.now() + FRAME_BUDGET
    for (let left = steps; left > 0 && performance.now() < deadline; left--) if (recorder.step() !== 'exploring') break
    return frameOf(recorder, order)
  },

  finish(order: Order): Frame {
    const recorder = recorderFor(order)
    while (recorder.step(200) === 'exploring') session.progress('Exploring', recorder.swarm.explored)
    return frameOf(recorder, order)
  },

  drawing: (order: Order): Drawing => draw(recorderFor(order), order.shows, true),
}
