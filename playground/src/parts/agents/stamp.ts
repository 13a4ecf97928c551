// Thousands of small discs, written straight into pixels. Without a GPU that is cheaper than a path for each.
import type { View } from '../../kit.js'
import { BODY_COLORS } from './colors.js'
import type { Frame } from './protocol.js'

const CHANNELS = BODY_COLORS.map((color) => [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16)))

let sheet: { image: ImageData; canvas: OffscreenCanvas } | undefined

/** `radius` is in CSS pixels. Where discs meet, the one that covers more of a pixel gets it. */
export function stampBodies(
  context: CanvasRenderingContext2D,
  view: View,
  { from, to, colors }: Frame,
  { share, radius }: { share: number; radius: number },
): void {
  const { width, height } = context.canvas
  if (sheet?.image.width !== width || sheet.image.height !== height)
    sheet = { image: new ImageData(width, height), canvas: new OffscreenCanvas(width, height) }
  const data = sheet.image.data.fill(0)
  const ratio = width / view.width
  const [scaleX, scaleY, reach] = [view.scale * ratio, view.scaleY * ratio, radius * ratio + 0.5]
  const [left, top] = [width / 2 - view.center.x * scaleX - 0.5, height / 2 - view.center.y * scaleY - 0.5]
  for (let at = 0; at < colors.length; at++) {
    const x = left + (from[2 * at] + (to[2 * at] - from[2 * at]) * share) * scaleX
    const y = top + (from[2 * at + 1] + (to[2 * at + 1] - from[2 * at + 1]) * share) * scaleY
    const color = CHANNELS[colors[at]]
    for (let row = Math.max(0, Math.ceil(y - reach)); row < height && row < y + reach; row++) {
      for (let column = Math.max(0, Math.ceil(x - reach)); column < width && column < x + reach; column++) {
        const alpha = 255 * (reach - Math.sqrt((column - x) * (column - x) + (row - y) * (row - y)))
        const pixel = 4 * (row * width + column)
        if (alpha <= data[pixel + 3]) continue
        data[pixel] = color[0]
        data[pixel + 1] = color[1]
        data[pixel + 2] = color[2]
        data[pixel + 3] = alpha
      }
    }
  }
  sheet.canvas.getContext('2d')?.putImageData(sheet.image, 0, 0)
  context.drawImage(sheet.canvas, 0, 0, view.width, view.height)
}
