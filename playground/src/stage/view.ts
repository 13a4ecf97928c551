import type { Point } from 'wayfolk'
import { type Drawing, fromPage, type Shape, toCanvas, toPage } from 'wayfolk/draw'
import { map } from '../shell/state.js'
import { type Camera, camera, pageToScreen, screenToPage } from './camera.js'

/** What a painter knows of its pane. */
export interface View extends Camera {
  /** Which of the panes this is, from 0. */
  pane: number
  /** The pixel of a point of the world. */
  toScreen(point: Point): Point
  /** For hot loops: a point of this floor is at the pixel (`x + scaleX * point.x`, `y + scaleY * point.y`). */
  transformOf(floor?: string): { x: number; y: number; scaleX: number; scaleY: number }
  /** Paints shapes that are in the page's units. */
  draw(shapes: readonly Shape[], options?: { textHeight?: number }): void
}

export function viewOf(context: CanvasRenderingContext2D, drawing: Drawing, pane: number): View {
  const now = camera.value
  const toScreen = (point: Point): Point => pageToScreen(now, worldToPage(point))
  const ratio = context.canvas.width / now.width
  return {
    ...now,
    pane,
    toScreen,
    transformOf(floor) {
      const [zero, one] = [toScreen({ x: 0, y: 0, floor }), toScreen({ x: 1, y: 1, floor })]
      return { ...zero, scaleX: one.x - zero.x, scaleY: one.y - zero.y }
    },
    draw(shapes, { textHeight } = {}) {
      const options = {
        center: now.center,
        pixelsPerUnit: now.scale * ratio,
        textHeight: textHeight && textHeight * ratio,
      }
      toCanvas({ ...drawing, shapes: [...shapes] }, context, options)
    },
  }
}

/** A point on a floor that the map no longer has is shown on the first. */
export function worldToPage(point: Point): Point {
  const info = map.value
  if (info?.drawing.panels === undefined) return point
  return toPage(info.drawing, info.floors.includes(point.floor ?? '') ? point : { x: point.x, y: point.y })
}

export function screenToWorld(pixel: Point): Point {
  const drawing = map.peek()?.drawing
  const point = screenToPage(camera.peek(), pixel)
  return drawing?.panels === undefined ? point : fromPage(drawing, point)
}

/** Where an event happened, in the pane that holds its target. */
export function pixelOf({ clientX, clientY, currentTarget }: MouseEvent): Point {
  const { left = 0, top = 0 } = (currentTarget as Element).closest('.pane')?.getBoundingClientRect() ?? {}
  return { x: clientX - left, y: clientY - top }
}
