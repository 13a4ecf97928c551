// Why there is no route: the regions that the ends are shut in, and the gap that a body does not get through.
import {
  castRay,
  findRoute,
  nearestWall,
  type Point,
  pointAlong,
  type Route,
  reachFrom,
  type TravelOptions,
  traceWalls,
} from 'wayfolk'
import { drawWorld, type Panel } from 'wayfolk/draw'
import type { Ends } from '../../engine/protocol.js'
import { session } from '../../engine/session.js'
import { type RouteQuery, worldAndOptions } from './route-query.js'

/** Samples of a floor between two of its corners, row by row: 0 in the start's region, 1 in the goal's, or else -1. */
export interface RegionMask {
  first: Point
  last: Point
  columns: number
  rows: number
  regions: Int8Array
}

interface Gap {
  from: Point
  to: Point
  width: number
}

export interface Obstruction {
  masks: RegionMask[]
  /** On polygons, in place of masks: the rings of the start's region and of the goal's. */
  outlines: Point[][][]
  gap?: Gap
}

/** Along a floor's longer side, and along a route. */
const MOST_SAMPLES = 700
const MOST_ROUTE_SAMPLES = 20_000
/** On either side of the spot where a body is stuck. */
const GAP_SAMPLES = 40
const HALVINGS = 7

export function findObstruction(ends: Ends, query: RouteQuery, isTooNarrow: boolean): Obstruction {
  const [world, options] = worldAndOptions(query)
  const { movement, cutCorners, radius, footprint, costs, forbid } = options
  const both = [ends.start, ends.goals[0]]
  session.progress('Looking for the reason')
  const gap =
    isTooNarrow && world.kind === 'square' ? findGap(ends, { movement, radius, footprint, costs, forbid }) : undefined
  if (world.polygons.length > 0) {
    const open = isTooNarrow ? [] : both.filter((end) => world.terrainAt(end) !== 'wall')
    const outlines = open.map((from) =>
      traceWalls(world, { from }).rings.map((ring) => ring.map((point) => ({ ...point, floor: from.floor }))),
    )
    return { masks: [], outlines, gap }
  }
  const travel = {
    movement: movement === 'any-angle' ? undefined : movement,
    cutCorners,
    radius,
    footprint,
    costs,
    forbid,
  }
  const reaches = both.map((end) => reachFrom(world, end, travel))
  const regionAt = (point: Point): number => reaches.findIndex((reach) => reach.costAt(point) < Infinity)
  const { panels = [] } = drawWorld(world, { ground: false })
  return { masks: panels.map((panel) => maskOf(panel, regionAt)), outlines: [], gap }
}

function maskOf({ floor, bounds, offset, mirrored }: Panel, regionAt: (point: Point) => number): RegionMask {
  const { kind, cellSize } = session.world
  const { width, height } = bounds
  const side = Math.max(kind === 'square' ? cellSize : 0, Math.max(width, height) / MOST_SAMPLES)
  const [columns, rows] = [width, height].map((length) => Math.max(1, Math.round(length / side)))
  const x = bounds.x - offset.x
  const y = mirrored ? offset.y - bounds.y - height : bounds.y - offset.y
  const regions = new Int8Array(columns * rows).map((_, at) =>
    regionAt({
      x: x + (((at % columns) + 0.5) * width) / columns,
      y: y + ((Math.floor(at / columns) + 0.5) * height) / rows,
      floor,
    }),
  )
  return { first: { x, y, floor }, last: { x: x + width, y: y + height, floor }, columns, rows, regions }
}

/**
 * A thinner body gets through, and its radius is found by halving. Its route may also take gaps that the real body can go round,
 * so the one that counts is where it leaves the real body's region for good.
 */
function findGap({ start, goals }: Ends, travel: TravelOptions): Gap | undefined {
  const { radius = 0, footprint, movement, ...prices } = travel
  const { world } = session
  let fits = 0
  let fails = Math.max(radius, (Math.max(footprint?.columns ?? 0, footprint?.rows ?? 0) * world.cellSize) / 2)
  const reach = fails + world.cellSize
  let widest: Route | undefined
  for (let halving = 0; halving < HALVINGS; halving++) {
    session.progress('Looking for the gap', halving / HALVINGS)
    const tried = (fits + fails) / 2
    const route = findRoute(world, start, goals, { ...prices, movement, radius: tried })
    if (route.status === 'found') [fits, widest] = [tried, route]
    else fails = tried
  }
  if (widest?.status !== 'found') return undefined
  const route = widest
  const pointsOf = (from: number, to: number, step: number): { along: number; point: Point }[] =>
    Array.from({ length: Math.floor((to - from) / step) + 1 }, (_, at) => from + at * step).flatMap((along) => {
      const point = pointAlong(route, along)
      return point === undefined ? [] : [{ along, point }]
    })
  const step = Math.max(reach / 2, route.length / MOST_ROUTE_SAMPLES)
  const { along = 0 } =
    pointsOf(0, route.length, step).findLast(
      ({ point }) => findRoute(world, start, point, { ...travel, within: reach }).status === 'found',
    ) ?? {}
  const span = 2 * Math.max(reach, step)
  const [from, to] = [Math.max(0, along - span), Math.min(route.length, along + span)]
  const gaps = pointsOf(from, to, span / GAP_SAMPLES).flatMap(({ point }) => gapAt(point, prices) ?? [])
  return gaps.sort((a, b) => a.width - b.width)[0]
}

/** From the nearest wall, through the point, to the wall across. */
function gapAt(point: Point, prices: Pick<TravelOptions, 'costs' | 'forbid'>): Gap | undefined {
  const near = nearestWall(session.world, point, prices)
  if (near === undefined || near.distance === 0) return undefined
  const far = castRay(
    session.world,
    point,
    { x: point.x - near.position.x, y: point.y - near.position.y },
    { ...prices, seeThrough: false },
  )
  return far && { from: near.position, to: far.position, width: near.distance + far.distance }
}
