import { checkOptionNames, checkPositive, isRecord } from '../base/check.js'
import { describe } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import { checkPoint, type Point } from '../geometry/point.js'
import { paintCells, paintHexes } from './canvas-cells.js'
import { CanvasView, type Context } from './canvas-view.js'
import { checkColor } from './colors.js'
import { DIGIT_PER_FONT_SIZE, HALO_PER_HEIGHT } from './font.js'
import { checkDrawing, type Drawing, type SegmentsShape, type Shape, type TextShape } from './shapes.js'

/**
 * A `CanvasRenderingContext2D` or an `OffscreenCanvasRenderingContext2D`. They are looked up and not named, so that a
 * program without the DOM's types compiles too.
 */
export type CanvasContext =
  | (typeof globalThis extends { CanvasRenderingContext2D: { prototype: infer OnPage } } ? OnPage : never)
  | (typeof globalThis extends { OffscreenCanvasRenderingContext2D: { prototype: infer Off } } ? Off : never)

/** Options of `toCanvas`. */
export interface CanvasOptions {
  /** The point of the page that goes to the middle of the canvas. Default: the drawing's middle. */
  center?: Point
  /** Pixels of the canvas in one unit of the page. Default: the most at which the whole drawing fits. */
  pixelsPerUnit?: number
  /** Every text gets digits of this many pixels, whatever the zoom. Default: text scales with the drawing. */
  textHeight?: number
}

const OPTION_NAMES: ReadonlySet<string> = new Set(['center', 'pixelsPerUnit', 'textHeight'])
/** Browsers stroke many short paths faster than a long one. */
const SEGMENTS_PER_PATH = 200

/**
 * Paints a drawing over what a canvas holds. The context's transform is ignored, and its state is kept.
 * A grid's images are cached with its shape, so to change cells, make a new shape.
 */
export function toCanvas(drawing: Drawing, context: CanvasContext, options: CanvasOptions = {}): void {
  checkDrawing(drawing)
  if (!isRecord(context) || typeof context.fillRect !== 'function') {
    const message = `toCanvas needs a canvas's 2D context, not ${describe(context)}. Give canvas.getContext('2d').`
    throw new WayfolkError('invalid-argument', message)
  }
  checkOptionNames(options, OPTION_NAMES, 'toCanvas')
  const { width, height } = context.canvas
  if (width === 0 || height === 0) return
  const { bounds, yAxis, shapes } = drawing
  const middle = { x: bounds.x + bounds.width / 2, y: bounds.y + bounds.height / 2 }
  const fitting = Math.min(width / bounds.width, height / bounds.height)
  const scale = checkPositive(options.pixelsPerUnit ?? fitting, 'pixelsPerUnit')
  const view = new CanvasView(width, height, checkPoint(options.center ?? middle, 'center'), scale, yAxis)
  const textHeight = options.textHeight === undefined ? undefined : checkPositive(options.textHeight, 'textHeight')
  context.save()
  try {
    context.resetTransform()
    context.lineCap = 'round'
    context.lineJoin = 'round'
    for (const shape of shapes) {
      if (shape.kind === 'cells') paintCells(context, shape, view)
      else if (shape.kind === 'hexes') paintHexes(context, shape, view)
      else if (shape.kind === 'text') paintText(context, shape, view, textHeight ?? shape.height * scale)
      else if (shape.kind === 'segments') paintSegments(context, shape, view)
      else paintPath(context, shape, view)
    }
  } finally {
    context.restore()
  }
}

function paintPath(
  context: Context,
  shape: Extract<Shape, { kind: 'disc' | 'line' | 'polygon' }>,
  view: CanvasView,
): void {
  context.beginPath()
  if (shape.kind === 'line') {
    for (const { x, y } of shape.points) context.lineTo(view.x(x), view.y(y))
    context.strokeStyle = checkColor(shape.color)
    context.lineWidth = shape.width * view.scale
    context.stroke()
    return
  }
  if (shape.kind === 'disc') {
    context.arc(view.x(shape.center.x), view.y(shape.center.y), shape.radius * view.scale, 0, 2 * Math.PI)
  } else {
    for (const ring of shape.rings) {
      if (ring.length > 0) context.moveTo(view.x(ring[0].x), view.y(ring[0].y))
      for (const { x, y } of ring) context.lineTo(view.x(x), view.y(y))
    }
  }
  context.fillStyle = checkColor(shape.color)
  context.fill('evenodd')
}

function paintSegments(context: Context, { ends, width, color }: SegmentsShape, view: CanvasView): void {
  const pixels = width * view.scale
  context.strokeStyle = checkColor(color)
  context.lineWidth = pixels
  for (let start = 0; start < ends.length; start += 4 * SEGMENTS_PER_PATH) {
    context.beginPath()
    for (let at = start; at < Math.min(ends.length, start + 4 * SEGMENTS_PER_PATH); at += 4) {
      const [x, y, endX, endY] = [view.x(ends[at]), view.y(ends[at + 1]), view.x(ends[at + 2]), view.y(ends[at + 3])]
      if (!view.shows(x, y, Math.abs(endX - x) + Math.abs(endY - y) + pixels)) continue
      context.moveTo(x, y)
      // A canvas may drop a stroke of no length, which here is a dot.
      context.lineTo(endX === x && endY === y ? x + 0.01 : endX, endY)
    }
    context.stroke()
  }
}

function paintText(context: Context, { text, center, color, halo }: TextShape, view: CanvasView, size: number): void {
  const [x, y] = [view.x(center.x), view.y(center.y) + size / 2]
  if (!view.shows(x, y, size * (text.length + 1))) return
  context.font = `${size / DIGIT_PER_FONT_SIZE}px sans-serif`
  context.textAlign = 'center'
  context.textBaseline = 'alphabetic'
  if (halo !== undefined) {
    context.strokeStyle = checkColor(halo)
    context.lineWidth = HALO_PER_HEIGHT * size
    context.strokeText(text, x, y)
  }
  context.fillStyle = checkColor(color)
  context.fillText(text, x, y)
}
