import { useEffect, useMemo } from 'preact/hooks'
import type { Drawing } from 'wayfolk/draw'
import {
  Canceled,
  type Code,
  ends,
  literal,
  type MapInfo,
  Note,
  type PanelProps,
  Slider,
  Stats,
  map as shownMap,
  Toggle,
  useAnswer,
  useBackdrop,
  useEnds,
  usePainter,
} from '../../kit.js'
import { camera } from '../../stage/camera.js'
import { engine } from './engine.js'
import { MOST_STRAY, settings } from './settings.js'
import type { StageRequest, StageView } from './worker/stages.js'

/** In pixels. A line is a share of a cell wide within these limits, so that those on both sides of a wall stay apart. */
const LINE_WIDTH = { least: 1.5, most: 3, perCell: 0.35 }
/** As a share of the view: how far lines are fetched beyond it, so that a pan finds them there. */
const OVERHANG = 0.1

export function TracedStage({
  map,
  stage,
  isHidden,
}: PanelProps & { stage: StageRequest['stage']; isHidden: boolean }) {
  const request = requestOf(map, stage)
  const usesStart = stage === 'flood' || request.isFromStart
  const { start, ...rest } = request
  const { value, error } = useAnswer(async () => {
    try {
      return await engine.showStage(request)
    } catch (reason) {
      // Otherwise the next change to the map would start the same long work again.
      if (reason instanceof Canceled) settings.set({ stage: 'mask' })
      throw reason
    }
  }, [map.version, JSON.stringify([rest, usesStart ? start : start.floor])])
  const view = isHidden ? undefined : value
  // With the map's own bounds, the camera stays where it is.
  useBackdrop(useMemo(() => view && { ...view.drawing, bounds: map.drawing.bounds }, [view, map.drawing]))
  useEnds({ start: !isHidden && (usesStart || map.floors.length > 1), goals: 0 })
  return (
    <>
      {value !== undefined && <Stats values={value.figures} />}
      {error !== undefined && <Note tone="warning">{error}</Note>}
      {stage === 'walls' && (
        <Slider
          label="May stray by"
          min={0}
          max={MOST_STRAY}
          step={0.25}
          format={(cells) => `${cells} ${cells === 1 ? 'cell' : 'cells'}`}
          {...settings.bind('stray')}
        />
      )}
      {stage !== 'flood' && <Toggle label="Only what the start reaches" {...settings.bind('isFromStart')} />}
      {view !== undefined && stage !== 'flood' && <Lines trace={view} cellSize={map.cellSize} />}
      {map.floors.length > 1 && <Note>The floor that the start is on is traced.</Note>}
    </>
  )
}

function Lines({ trace, cellSize }: { trace: StageView; cellSize: number }) {
  const { value } = useAnswer(() => {
    const { center, scale, ...pane } = camera.peek()
    const [width, height] = [pane.width, pane.height].map((side) => ((1 + 2 * OVERHANG) * side) / scale)
    return engine.showLines({ x: center.x - width / 2, y: center.y - height / 2, width, height, scale })
  }, [trace, camera.value])
  useEffect(() => () => value !== undefined && 'image' in value && value.image.close(), [value])
  usePainter((context, { draw, center, scale, scaleY, width, height }) => {
    if (value === undefined) return
    if ('shapes' in value) {
      const pixels = Math.max(LINE_WIDTH.least, Math.min(LINE_WIDTH.most, LINE_WIDTH.perCell * cellSize * scale))
      draw(value.shapes.map((shape) => ({ ...shape, width: pixels / scale })))
    } else if (value.image.width > 0) {
      const { image, window } = value
      context.translate(
        Math.round(width / 2 + (window.x - center.x) * scale),
        Math.round(height / 2 + (window.y - center.y) * scaleY),
      )
      context.scale(scale / window.scale, scaleY / window.scale)
      context.drawImage(image, 0, 0)
    }
  })
  return value !== undefined && 'image' in value ? <Note>Zoom in to tell the lines apart.</Note> : null
}

function requestOf({ cellSize, drawing }: MapInfo, stage: StageRequest['stage']): StageRequest {
  const { isFromStart, stray } = settings.value
  const pixelsPerCell = Math.round(drawing.pixelsPerUnit * cellSize)
  return { stage, start: ends.value.start, isFromStart, tolerance: stray * cellSize, pixelsPerCell }
}

/** The trace that is on screen, if one is. */
function shownRequest(): StageRequest | undefined {
  const [map, { step, stage }] = [shownMap.value, settings.value]
  const isTraced = step === 'walls' && stage !== 'picture' && stage !== 'mask'
  return isTraced && map !== undefined && map.kind !== 'voxel' ? requestOf(map, stage) : undefined
}

export async function stageDrawing(): Promise<Drawing> {
  const request = shownRequest()
  const drawing = request === undefined ? shownMap.value?.drawing : await engine.drawStage(request)
  if (drawing === undefined) throw new Error('There is no map yet. Open one first.')
  return drawing
}

export function stageCode(): Code {
  const request = shownRequest()
  if (request === undefined) {
    return { imports: {}, body: "console.log(world.size, world.countCells('wall'), 'wall cells', world.notes)" }
  }
  const { stage, start, isFromStart, tolerance } = request
  if (stage === 'flood') {
    const body = `const { flood } = traceSteps(world, { from: start, tolerance: 0 })
console.log(flood.reduce((sum, cell) => sum + cell, 0), 'cells reached')`
    return { imports: { wayfolk: ['traceSteps'] }, body }
  }
  const where = isFromStart ? 'from: start, ' : start.floor === undefined ? '' : `floor: ${literal(start.floor)}, `
  const body = `const { rings } = traceWalls(world, { ${where}tolerance: ${stage === 'walls' ? tolerance : 0} })
console.log(rings.flat().length, '${stage === 'walls' ? 'walls' : 'edges'} in', rings.length, 'rings')`
  return { imports: { wayfolk: ['traceWalls'] }, body }
}
