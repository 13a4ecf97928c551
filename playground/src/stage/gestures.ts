// Mouse, touch and keys on a pane. One pointer pans, or works the tool if there is one; two pan and zoom.
import { signal } from '@preact/signals'
import type { Point } from 'wayfolk'
import { fit, pan, paneSize, zoom } from './camera.js'
import { tool } from './layers.js'
import { pixelOf, screenToWorld } from './view.js'

export const ZOOM_STEP = 1.4
export const ARROWS: Readonly<Record<string, Point | undefined>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
}

/** In pixels: an arrow key's step, how far a press may slip, a line of the wheel, and how far the wheel or a trackpad's pinch goes to double. */
const KEY_STEP = 60
const FINE_KEY_STEP = 6
const PRESS_SLACK = 8
const WHEEL_LINE = 30
const WHEEL_DOUBLING = 350
const PINCH_DOUBLING = 80

/** The pixel under the mouse. */
export const hover = signal<Point | undefined>(undefined)

const pointers = new Map<number, Point>()
/** The tool's last point, while it is pressed. */
let stroke: Point | undefined
/** The pixel of a press that counts once it is let go, unless it turns into a pan. */
let press: Point | undefined

function endStroke(): void {
  if (stroke !== undefined) tool.peek()?.onUp?.(stroke)
  stroke = undefined
}

function onPointerUp(event: PointerEvent): void {
  if (!pointers.delete(event.pointerId)) return
  if (press !== undefined) tool.peek()?.onDown(screenToWorld(press))
  press = undefined
  endStroke()
}

/** The first finger of a pan or a pinch is no stroke and no press. */
function dropGesture(): void {
  if (stroke !== undefined) tool.peek()?.onCancel?.()
  stroke = press = undefined
}

export const gestures = {
  onPointerDown(event: PointerEvent): void {
    const surface = event.currentTarget as Element
    surface.setPointerCapture(event.pointerId)
    pointers.set(event.pointerId, pixelOf(event))
    const used = event.button === 0 && !event.shiftKey ? tool.peek() : undefined
    if (pointers.size > 1) dropGesture()
    else if (used?.onDrag !== undefined || used?.onUp !== undefined) {
      stroke = screenToWorld(pixelOf(event))
      used.onDown(stroke)
    } else if (used !== undefined) press = pixelOf(event)
  },

  onPointerMove(event: PointerEvent): void {
    const pixel = pixelOf(event)
    const before = pointers.get(event.pointerId)
    if (event.pointerType !== 'touch') hover.value = pixel
    if (before === undefined) return
    if (press !== undefined && Math.hypot(pixel.x - press.x, pixel.y - press.y) < PRESS_SLACK) return
    press = undefined
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1]
    pointers.set(event.pointerId, pixel)
    if (stroke !== undefined) {
      const previous = stroke
      stroke = screenToWorld(pixel)
      tool.peek()?.onDrag?.(stroke, previous)
    } else if (other === undefined) {
      pan(pixel.x - before.x, pixel.y - before.y)
    } else {
      const spread = ({ x, y }: Point): number => Math.max(1, Math.hypot(x - other.x, y - other.y))
      pan((pixel.x - before.x) / 2, (pixel.y - before.y) / 2)
      zoom(spread(pixel) / spread(before), { x: (pixel.x + other.x) / 2, y: (pixel.y + other.y) / 2 })
    }
  },

  onPointerUp,

  onPointerCancel({ pointerId }: PointerEvent): void {
    if (pointers.delete(pointerId)) dropGesture()
  },

  onPointerLeave(): void {
    hover.value = undefined
  },

  onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return
    const arrow = ARROWS[event.key]
    const step = event.shiftKey ? FINE_KEY_STEP : KEY_STEP
    if (arrow !== undefined) pan(-step * arrow.x, -step * arrow.y)
    else if (event.key === '+' || event.key === '=') zoom(ZOOM_STEP)
    else if (event.key === '-') zoom(1 / ZOOM_STEP)
    else if (event.key === '0') fit()
    else if (event.key === 'Enter') {
      const { width, height } = paneSize.peek()
      stroke = screenToWorld({ x: width / 2, y: height / 2 })
      tool.peek()?.onDown(stroke)
      endStroke()
    } else return
    event.preventDefault()
  },
}

export function onWheel(event: WheelEvent): void {
  event.preventDefault()
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE)
  zoom(2 ** (-pixels / (event.ctrlKey ? PINCH_DOUBLING : WHEEL_DOUBLING)), pixelOf(event))
}
