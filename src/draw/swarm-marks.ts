// The figures of a swarm: its markers' arrows, its agents and their sensors.
import type { ArrowColor } from '../agents/swarm/agent/marker.js'
import type { SensorReading } from '../agents/swarm/body.js'
import type { SwarmMarker } from '../agents/swarm/results.js'
import type { SwarmAgent } from '../agents/swarm/swarm.js'
import type { Point } from '../geometry/point.js'
import { COLORS } from './colors.js'
import type { Color, Shape } from './shapes.js'
import { segments } from './strokes.js'

export interface SwarmPage {
  toPage(point: Point): Point
  /** In world units: of an agent's body, and of a pixel. */
  radius: number
  pixel: number
}

/** Points as how far they lie ahead and to the side, in a figure's own size. */
type MarkShape = readonly (readonly [ahead: number, aside: number])[]

const ARROW_COLORS: Readonly<Record<ArrowColor, Color>> = { green: '#15a34a', yellow: '#eab000', red: '#dc2626' }
/** Pairs of points, a stroke each. The arrows differ in shape for those who cannot tell their colors apart. */
const OPEN_ARROW: MarkShape = [
  [0.2, 0],
  [1, 0],
  [1, 0],
  [0.68, 0.27],
  [1, 0],
  [0.68, -0.27],
]
const BARRED_ARROW: MarkShape = [
  [0.2, 0],
  [0.8, 0],
  [0.8, 0.3],
  [0.8, -0.3],
]
const SOLID_ARROW: MarkShape = [
  [1.15, 0],
  [0.35, 0.36],
  [0.35, -0.36],
]
const NOSE: MarkShape = [
  [0, 0],
  [0.75, 0],
]

/** In radii: an arrow is about half a corridor long. */
const ARROW_LENGTH = 3.5
/** In pixels: the least sizes that still show on a large map. */
const LEAST_ARROW = 3
const LEAST_AGENT = 4
/** As shares of an arrow's length, and of an agent's radius. */
const ARROW_WIDTH = 0.15
const HALO_RADIUS = 1.25
const NOSE_WIDTH = 0.4

export function markerShapes(markers: readonly SwarmMarker[], page: SwarmPage): Shape[] {
  const size = Math.max(ARROW_LENGTH * page.radius, LEAST_ARROW * page.pixel)
  const width = Math.max(ARROW_WIDTH * size, page.pixel)
  const figures = (wanted: ArrowColor, figure: MarkShape): Point[][] =>
    markers.flatMap(({ position, arrows }) =>
      arrows
        .filter(({ color }) => color === wanted)
        .map(({ direction }) => placed(figure, position, direction, size, page)),
    )
  const rings = figures('yellow', SOLID_ARROW)
  const solid: Shape = { kind: 'polygon', rings, color: ARROW_COLORS.yellow, label: 'yellow arrows' }
  const centers = markers.map(({ position }) => [page.toPage(position), page.toPage(position)])
  return [
    ...segments(endsOf(figures('red', BARRED_ARROW)), width, ARROW_COLORS.red, 'red arrows'),
    ...segments(endsOf(figures('green', OPEN_ARROW)), width, ARROW_COLORS.green, 'green arrows'),
    ...(rings.length > 0 ? [solid] : []),
    ...segments(endsOf(centers), 2 * width, COLORS.ink, 'markers'),
  ]
}

export function sensorShapes(sensors: readonly SensorReading[], { toPage, pixel }: SwarmPage): Shape[] {
  const rays = (hits: boolean): number[] =>
    endsOf(sensors.filter(({ hit }) => hit === hits).map(({ from, to }) => [toPage(from), toPage(to)]))
  return [
    ...segments(rays(false), pixel, COLORS.edge, 'sensors'),
    ...segments(rays(true), pixel, COLORS.expandedLast, 'sensors that hit'),
  ]
}

export function agentShapes(agents: readonly SwarmAgent[], page: SwarmPage): Shape[] {
  const radius = Math.max(page.radius, LEAST_AGENT * page.pixel)
  return agents
    .filter(({ arrived }) => !arrived)
    .flatMap(({ position, direction }): Shape[] => {
      const points = placed(NOSE, position, direction, radius, page)
      return [
        { kind: 'disc', center: points[0], radius: HALO_RADIUS * radius, color: COLORS.halo },
        { kind: 'disc', center: points[0], radius, color: COLORS.goal, label: 'agent' },
        { kind: 'line', points, width: NOSE_WIDTH * radius, color: COLORS.halo },
      ]
    })
}

function placed(figure: MarkShape, at: Point, { x, y }: Point, size: number, { toPage }: SwarmPage): Point[] {
  return figure.map(([ahead, aside]) =>
    toPage({ x: at.x + size * (ahead * x - aside * y), y: at.y + size * (ahead * y + aside * x) }),
  )
}

function endsOf(figures: readonly Point[][]): number[] {
  return figures.flat().flatMap(({ x, y }) => [x, y])
}
