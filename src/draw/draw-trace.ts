import { checkChoice, isRecord } from '../base/check.js'
import { describe } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import { checkPoint, type Point, type Where } from '../geometry/point.js'
import type { TraceSteps, WallTrace } from '../trace/trace-walls.js'
import type { Floor } from '../world/floor.js'
import { checkWorld, type World } from '../world/world.js'
import { COLORS, LINE_COLORS } from './colors.js'
import { startMark } from './draw-route.js'
import { checkDrawOptions, drawingOf } from './draw-world.js'
import { floorsScene } from './floors-scene.js'
import { type DrawOptions, groundOf } from './scene.js'
import type { Drawing, Shape } from './shapes.js'
import { segments } from './strokes.js'

const STAGES = ['flood', 'border', 'outline', 'lines', 'rings'] as const

/** Options of `drawTrace`. */
export interface DrawTraceOptions extends Omit<DrawOptions, 'yAxis'> {
  /** The step to show. All but `'rings'`, the default, need the result of `traceSteps`. */
  stage?: 'flood' | 'border' | 'outline' | 'lines' | 'rings'
  /** Where to mark the start. Default: no mark. */
  from?: Where
  /** The floor that was traced. Default: that of `traceSteps`' result or of `from`, or else the first. */
  floor?: string
}

/** In pixels. A line is a share of a cell wide within these limits, so that the lines on both sides of a wall stay apart. */
const LINE_WIDTH = { least: 1.5, most: 3, perCell: 0.35 }

/** Traced walls as lines in alternating colors over a pale map, or the cells that an earlier step marked. */
export function drawTrace(world: World, trace: WallTrace | TraceSteps, options: DrawTraceOptions = {}): Drawing {
  checkDrawOptions(checkWorld(world, 'drawTrace'), options, ['stage', 'from', 'floor'], 'drawTrace')
  if (world.kind === 'voxel')
    throw new WayfolkError('unsupported', 'drawTrace needs a flat world, not one of voxels. Use drawWorld there.')
  if (!isRecord(trace) || !Array.isArray(trace.rings)) {
    throw new WayfolkError('invalid-argument', `drawTrace needs the result of traceWalls, not ${describe(trace)}.`)
  }
  const stage = checkChoice(options.stage ?? 'rings', STAGES, 'stage')
  const steps: Partial<TraceSteps> = trace
  const from = options.from === undefined ? undefined : world.state.locate(options.from, 'from')
  const floor = world.state.floorOf({ floor: options.floor ?? steps.floor ?? from?.floor })
  const result = steps[stage]
  if (result === undefined || (result instanceof Uint8Array && result.length !== cellCountOf(floor))) {
    throw new WayfolkError('invalid-argument', `The stage "${stage}" needs the result of traceSteps for this world.`)
  }

  const color = stage === 'flood' ? COLORS.frontier : COLORS.route
  const marks = result instanceof Uint8Array ? { floor, cells: result, color, label: stage } : undefined
  const scene = floorsScene(world, options.pixelsPerCell, { wallColor: COLORS.paleWall, marks, hasEdgeLines: true })
  const toPage = ({ x, y }: Point): Point => scene.views[0]({ position: { x, y, floor: floor.name } })
  const pixel = 1 / scene.page.pixelsPerUnit
  const { least, most, perCell } = LINE_WIDTH
  const width = Math.max(least * pixel, Math.min(most * pixel, perCell * floor.frame.cellSize))
  return drawingOf(scene, options, [
    ...groundOf(scene, options),
    ...(result instanceof Uint8Array ? [] : lineShapes(result, toPage, width)),
    ...(from === undefined ? [] : startMark(toPage(from), scene.markRadius)),
  ])
}

function cellCountOf({ grid }: Floor): number {
  return grid.columns * grid.rows
}

/** Two colors take turns. The last line of an odd ring gets a third, so that no two lines that meet look like one. */
function lineShapes(rings: readonly Point[][], toPage: (point: Point) => Point, width: number): Shape[] {
  const ends = LINE_COLORS.map((): number[] => [])
  for (const ring of rings) {
    const corners = ring.map((point) => toPage(checkPoint(point, "A ring's point")))
    corners.forEach((a, at) => {
      const b = corners[(at + 1) % corners.length]
      ends[at === corners.length - 1 && at % 2 === 0 ? 2 : at % 2].push(a.x, a.y, b.x, b.y)
    })
  }
  return LINE_COLORS.flatMap((color, turn) => segments(ends[turn], width, color, 'traced wall'))
}
