import type { View } from '../../kit.js'
import { BODY_COLORS, SELECTION_COLOR, washColor } from './colors.js'
import type { Frame, Wash } from './protocol.js'
import { stampBodies } from './stamp.js'

/** In pixels: the least radius that shows, and the least that has room for a rim. */
const LEAST_RADIUS = 1.5
const LEAST_RIMMED = 4
/** From this many bodies on, stamping pays for handling the whole canvas. */
const LEAST_STAMPED = 2000

/** In pixels: how far a selected body's ring stands out. */
const RING_WIDTH = 2.5

const images = new WeakMap<Wash, OffscreenCanvas>()

export function paintWash(context: CanvasRenderingContext2D, view: View, wash: Wash): void {
  const image = images.get(wash) ?? imageOf(wash)
  images.set(wash, image)
  const { x, y, width, height } = wash.bounds
  context.save()
  context.translate(view.width / 2, view.height / 2)
  context.scale(view.scale, view.scaleY)
  context.imageSmoothingEnabled = wash.kind === 'heat'
  context.drawImage(image, x - view.center.x, y - view.center.y, width, height)
  context.restore()
}

function imageOf({ kind, columns, rows, levels }: Wash): OffscreenCanvas {
  const ramp = Array.from({ length: 256 }, (_, level) => washColor(kind, level))
  const colors = new Uint32Array(Uint8Array.from(ramp.flat()).buffer)
  const image = new ImageData(columns, rows)
  const pixels = new Uint32Array(image.data.buffer)
  for (let at = 0; at < pixels.length; at++) pixels[at] = colors[levels[at]]
  const canvas = new OffscreenCanvas(columns, rows)
  canvas.getContext('2d')?.putImageData(image, 0, 0)
  return canvas
}

/** Rings round the selected bodies, which lie under all the bodies. */
export function paintSelection(
  context: CanvasRenderingContext2D,
  view: View,
  frame: Frame,
  { share, selected }: { share: number; selected: ReadonlySet<number> },
): void {
  const radius = Math.max(LEAST_RADIUS, frame.radius * view.scale) + RING_WIDTH
  context.fillStyle = SELECTION_COLOR
  for (let at = 0; at < frame.ids.length; at++)
    if (selected.has(frame.ids[at]) && traceBody(context, view, frame, at, share, radius)) context.fill()
}

/** Paints the bodies at a share of their way through a frame. */
export function paintBodies(context: CanvasRenderingContext2D, view: View, frame: Frame, share: number): void {
  const { colors } = frame
  const radius = Math.max(LEAST_RADIUS, frame.radius * view.scale)
  if (colors.length >= LEAST_STAMPED && radius < LEAST_RIMMED) {
    stampBodies(context, view, frame, { share, radius })
    return
  }
  context.strokeStyle = '#ffffff'
  context.lineWidth = 1.25
  BODY_COLORS.forEach((color, index) => {
    context.fillStyle = color
    for (let at = 0; at < colors.length; at++) {
      if (colors[at] !== index || !traceBody(context, view, frame, at, share, radius)) continue
      context.fill()
      if (radius >= LEAST_RIMMED) context.stroke()
    }
  })
}

/** Returns whether it is in view. A path of one circle takes a much faster way through the browser than a path of thousands. */
function traceBody(
  context: CanvasRenderingContext2D,
  { center, scale, scaleY, width, height }: View,
  { from, to }: Frame,
  at: number,
  share: number,
  radius: number,
): boolean {
  const x = width / 2 + (from[2 * at] + (to[2 * at] - from[2 * at]) * share - center.x) * scale
  const y = height / 2 + (from[2 * at + 1] + (to[2 * at + 1] - from[2 * at + 1]) * share - center.y) * scaleY
  if (x < -radius || y < -radius || x > width + radius || y > height + radius) return false
  context.beginPath()
  context.arc(x, y, radius, 0, 2 * Math.PI)
  return true
}
