// The steps of a trace. A large maze has millions of lines, so they stay here and the page gets those in view.
import { type Point, traceSteps, traceWalls, type WallTrace } from 'wayfolk'
import { type Drawing, drawTrace, type SegmentsShape } from 'wayfolk/draw'
import { session } from '../../../engine/session.js'
import { type LinesInView, linesInView, type Window } from './lines-in-view.js'

export interface StageRequest {
  stage: 'flood' | 'outline' | 'walls'
  start: Point
  /** Whether only the space that the start reaches is traced. A flood always is. */
  isFromStart: boolean
  /** In world units. */
  tolerance: number
  /** That of the map's drawing, so that the floors lie in the same places. */
  pixelsPerCell: number
}

export interface StageView {
  /** Without the lines. */
  drawing: Drawing
  figures: Record<string, number | string>
}

let lines: SegmentsShape[] = []

export const stageCommands = {
  showStage(request: StageRequest): StageView {
    const { world } = session
    const { stage, pixelsPerCell } = request
    lines = []
    const trace = traceOf(request)
    session.progress('Drawing', 0.8)
    const drawing = drawingOf(request, trace)
    if ('flood' in trace && trace.flood instanceof Uint8Array) {
      let cells = 0
      for (let cell = 0; cell < trace.flood.length; cell++) cells += trace.flood[cell]
      const share = `${((100 * cells) / trace.flood.length).toFixed(1)}%`
      return { drawing, figures: { 'Cells reached': cells, 'Of all cells': share } }
    }
    const isLine = (shape: Drawing['shapes'][number]): shape is SegmentsShape =>
      shape.kind === 'segments' && shape.label === 'traced wall'
    lines = drawing.shapes.filter(isLine)
    const count = trace.rings.reduce((sum, ring) => sum + ring.length, 0)
    return {
      drawing: drawTrace(world, { rings: [] }, { pixelsPerCell }),
      figures: { [stage === 'walls' ? 'Walls' : 'Edges']: count, Rings: trace.rings.length },
    }
  },

  showLines: (window: Window): LinesInView => linesInView(lines, window),

  drawStage: (request: StageRequest): Drawing => drawingOf(request, traceOf(request)),
}

function traceOf({ stage, start, isFromStart, tolerance }: StageRequest): WallTrace {
  const { world } = session
  session.progress({ flood: 'Flooding', outline: 'Finding the outline', walls: 'Tracing the walls' }[stage], 0.1)
  const from = stage === 'flood' || isFromStart ? start : undefined
  if (from !== undefined && world.terrainAt(from) === 'wall')
    throw new Error('The start is in a wall. Drag it to open ground.')
  const options = { from, floor: start.floor, tolerance: stage === 'walls' ? tolerance : 0 }
  return stage === 'flood' ? traceSteps(world, options) : traceWalls(world, options)
}

function drawingOf({ stage, start, pixelsPerCell }: StageRequest, trace: WallTrace): Drawing {
  const options = { stage: stage === 'flood' ? stage : 'rings', floor: start.floor, pixelsPerCell } as const
  return drawTrace(session.world, trace, options)
}
