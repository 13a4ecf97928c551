import { checkDistance, checkOptionNames, invalidOption } from '../base/check.js'
import { WayfolkError } from '../base/errors.js'
import { boundsHold } from '../geometry/bounds.js'
import { formatPoint, type Point, type Where } from '../geometry/point.js'
import { outlineOf } from '../nav/walls/floor-walls.js'
import { mergeLines } from '../picture/trace/merge.js'
import { ringsAround } from '../picture/trace/reachable.js'
import { ringsOf } from '../picture/trace/rings.js'
import { sewRuns } from '../picture/trace/seamstress.js'
import { Tracing } from '../picture/trace/tracing.js'
import type { Floor } from '../world/floor.js'
import { checkWorld, type World } from '../world/world.js'
import { borderOf, cellsInside, pinFineDetail } from './trace-cells.js'

/** Options of `traceWalls` and `traceSteps`. */
export interface TraceOptions {
  /** Only the space that can be reached from here is traced. Default: all free space. */
  from?: Where
  /** How far the rings may stray from the exact outline, in world units. 0 gives that outline. Default: one cell. */
  tolerance?: number
  /** By what share of the longer one, from 0 to 1, two runs of cells may differ and still be one line. Default 0.1. */
  runTolerance?: number
  /** The floor to trace. Default: that of `from`, or else the first. */
  floor?: string
}

/** The walls of a floor as straight lines. */
export interface WallTrace {
  /** Closed rings whose last point joins the first. By the even-odd rule they enclose the free space. */
  rings: Point[][]
}

/** What each step of a trace leaves, in order: `flood`, `border`, `outline`, `lines`, `rings`. */
export interface TraceSteps extends WallTrace {
  /** The floor's name, in a world of several. */
  floor?: string
  /** For each cell, row by row: 1 if it can be reached. */
  flood: Uint8Array
  /** For each cell, row by row: 1 if it can be reached and lies next to a wall. */
  border: Uint8Array
  /** The exact outline, as rings. */
  outline: Point[][]
  /** The rings after Seamstress has joined runs of cells, before its lines are merged. */
  lines: Point[][]
}

const OPTION_NAMES = new Set(['from', 'tolerance', 'runTolerance', 'floor'])
/** Runs of 19 and 20 cells are similar, and runs of 4 and 5 are not. */
export const RUN_TOLERANCE = 0.1

/**
 * The walls of a flat world as few straight lines. The rings never cross, stay within `tolerance` of the exact outline,
 * and neither close a passage nor open a wall.
 */
export function traceWalls(world: World, options: TraceOptions = {}): WallTrace {
  const { tracing, sew, merge } = startTrace(world, options, 'traceWalls')
  sew()
  merge()
  return { rings: tracing.points() }
}

/** `traceWalls` with the result of each step, for drawing and study. */
export function traceSteps(world: World, options: TraceOptions = {}): TraceSteps {
  const { floor, tracing, sew, merge } = startTrace(world, options, 'traceSteps')
  const outline = tracing.points()
  const flood = cellsInside(outline, floor)
  sew()
  const lines = tracing.points()
  merge()
  return floor.labeled<TraceSteps>({ flood, border: borderOf(flood, floor), outline, lines, rings: tracing.points() })
}

interface StartedTrace {
  floor: Floor
  tracing: Tracing
  sew(): void
  merge(): void
}

function startTrace(world: World, options: TraceOptions, caller: string): StartedTrace {
  checkOptionNames(options, OPTION_NAMES, caller)
  const { floor, from } = placeOf(world, options, caller)
  const { cellSize } = floor.frame
  const { tolerance = cellSize, runTolerance = RUN_TOLERANCE } = options
  checkDistance(tolerance, 'tolerance')
  if (checkDistance(runTolerance, 'runTolerance') > 1) throw invalidOption('runTolerance', 'from 0 to 1', runTolerance)

  const all = ringsOf(outlineOf(floor))
  const rings = from === undefined ? all : ringsAround(all, from)
  if (rings === undefined) {
    const message = `from ${formatPoint(from as Point)} is in a wall. Give a free point, or none to trace all free space.`
    throw new WayfolkError('invalid-point', message)
  }
  const tracing = new Tracing(rings, { tolerance, cellSize, bounds: floor.bounds, from })
  if (tolerance === 0) return { floor, tracing, sew() {}, merge() {} }
  pinFineDetail(rings, floor)
  return { floor, tracing, sew: () => sewRuns(tracing, runTolerance), merge: () => mergeLines(tracing) }
}

function placeOf(world: World, options: TraceOptions, caller: string): { floor: Floor; from: Point | undefined } {
  const { state } = checkWorld(world, caller)
  if (options.floor !== undefined && typeof options.floor !== 'string') {
    throw invalidOption('floor', "a floor's name", options.floor)
  }
  let from = options.from === undefined ? undefined : state.locate(options.from, 'from')
  const floor = state.floorOf(options.floor === undefined ? (from ?? {}) : options)
  if (floor.grid.layers > 0)
    throw new WayfolkError('unsupported', `${caller} needs a flat world, not one of voxels. Make a world of one layer.`)
  if (from === undefined) return { floor, from }
  if (from.floor !== floor.name && (typeof options.from === 'string' || typeof options.from?.floor === 'string')) {
    throw new WayfolkError('invalid-option', `from ${formatPoint(from)} is not on the floor to trace. Leave out floor.`)
  }
  from = floor.labeled<Point>({ x: from.x, y: from.y })
  if (boundsHold(floor.bounds, from.x, from.y)) return { floor, from }
  throw new WayfolkError('invalid-point', `from ${formatPoint(from)} is outside the map. Give a point on it.`)
}
