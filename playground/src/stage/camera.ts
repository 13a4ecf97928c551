// Which part of the page is in view. Screen points are CSS pixels from a pane's top left corner.
import { computed, signal } from '@preact/signals'
import type { Point } from 'wayfolk'
import type { Drawing } from 'wayfolk/draw'
import { base } from './layers.js'

export interface Camera {
  center: Point
  /** Pixels in one unit of the page. */
  scale: number
  /** The same, negative if y points up. */
  scaleY: number
  width: number
  height: number
}

/** In pixels: the room round a map that is fitted. */
const MARGIN = 24
/** As a multiple of the size at which the drawing would be exported, where a cell is at least a pixel. */
const MOST_ZOOM = 80
/** As a share of the fitting scale. */
const LEAST_ZOOM = 0.4

export const paneSize = signal({ width: 1, height: 1 })
/** Where the user has gone. It holds only for a page of the same bounds; any other is fitted. */
const chosen = signal<{ center: Point; scale: number; page: string } | undefined>(undefined)

export const camera = computed((): Camera => {
  const drawing = base.value
  const bounds = drawing?.bounds ?? { x: 0, y: 0, width: 1, height: 1 }
  const { center, scale } = chosen.value?.page === keyOf(bounds) ? chosen.value : fitting(bounds)
  return { center, scale, scaleY: drawing?.yAxis === 'up' ? -scale : scale, ...paneSize.value }
})

export function pageToScreen({ center, scale, scaleY, width, height }: Camera, { x, y }: Point): Point {
  return { x: width / 2 + (x - center.x) * scale, y: height / 2 + (y - center.y) * scaleY }
}

export function screenToPage({ center, scale, scaleY, width, height }: Camera, { x, y }: Point): Point {
  return { x: center.x + (x - width / 2) / scale, y: center.y + (y - height / 2) / scaleY }
}

/** Fits a part of the page, or else all of it. */
export function fit(bounds?: Drawing['bounds']): void {
  if (bounds === undefined) chosen.value = undefined
  else moveTo(fitting(bounds).center, limited(fitting(bounds).scale))
}

/** Moves the map by a number of pixels. */
export function pan(right: number, down: number): void {
  const { center, scale, scaleY } = camera.peek()
  moveTo({ x: center.x - right / scale, y: center.y - down / scaleY }, scale)
}

/** Zooms about a screen point. Default: the middle. */
export function zoom(factor: number, about?: Point): void {
  const now = camera.peek()
  const fixed = about === undefined ? now.center : screenToPage(now, about)
  const scale = limited(now.scale * factor)
  const kept = now.scale / scale
  moveTo({ x: fixed.x + (now.center.x - fixed.x) * kept, y: fixed.y + (now.center.y - fixed.y) * kept }, scale)
}

function limited(scale: number): number {
  const drawing = base.peek()
  if (drawing === undefined) return scale
  const whole = fitting(drawing.bounds).scale
  return Math.max(LEAST_ZOOM * whole, Math.min(scale, Math.max(4 * whole, MOST_ZOOM * drawing.pixelsPerUnit)))
}

/** The middle of the view stays on the page, so the map cannot get lost. */
function moveTo({ x, y }: Point, scale: number): void {
  const bounds = base.peek()?.bounds
  if (bounds === undefined) return
  const within = (value: number, start: number, length: number): number =>
    Math.max(start, Math.min(value, start + length))
  const center = { x: within(x, bounds.x, bounds.width), y: within(y, bounds.y, bounds.height) }
  chosen.value = { center, scale, page: keyOf(bounds) }
}

function fitting({ x, y, width, height }: Drawing['bounds']): Pick<Camera, 'center' | 'scale'> {
  const room = (side: number): number => side - 2 * Math.min(MARGIN, side / 30)
  const scale = Math.min(room(paneSize.value.width) / width, room(paneSize.value.height) / height)
  return { center: { x: x + width / 2, y: y + height / 2 }, scale }
}

function keyOf({ x, y, width, height }: Drawing['bounds']): string {
  return [x, y, width, height].join()
}
