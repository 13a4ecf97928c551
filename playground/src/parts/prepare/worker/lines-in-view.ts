import { transfer } from 'comlink'
import type { Drawing, SegmentsShape } from 'wayfolk/draw'

/** A part of the page, and the pixels in one of its units. */
export type Window = Drawing['bounds'] & { scale: number }

/** The lines themselves, or, if they are too many for a frame, a picture of the window whose first row has the least y. */
export type LinesInView = { shapes: SegmentsShape[] } | { image: ImageBitmap; window: Window }

/** A canvas without a graphics card strokes this many within a few frames. */
const MOST_STROKES = 4000

export function linesInView(all: readonly SegmentsShape[], window: Window): LinesInView {
  const shapes = all.map((shape) => ({ ...shape, ends: [] as number[] }))
  const [right, bottom] = [window.x + window.width, window.y + window.height]
  let count = 0
  for (const [turn, { ends }] of all.entries()) {
    for (let at = 0; at < ends.length; at += 4) {
      const [x, y, endX, endY] = [ends[at], ends[at + 1], ends[at + 2], ends[at + 3]]
      if (Math.max(x, endX) < window.x || Math.min(x, endX) > right) continue
      if (Math.max(y, endY) < window.y || Math.min(y, endY) > bottom) continue
      if (++count > MOST_STROKES) {
        const image = plot(all, window)
        return transfer({ image, window }, [image])
      }
      shapes[turn].ends.push(x, y, endX, endY)
    }
  }
  return { shapes }
}

/** Lines of one pixel. Where several share a pixel, it gets the mean of their colors, and fades. */
function plot(all: readonly SegmentsShape[], { x: left, y: top, scale, ...size }: Window): ImageBitmap {
  const [width, height] = [Math.ceil(size.width * scale), Math.ceil(size.height * scale)]
  const sums = new Uint32Array(4 * width * height)
  for (const { ends, color } of all) {
    const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16))
    for (let at = 0; at < ends.length; at += 4) {
      const [x, y] = [(ends[at] - left) * scale, (ends[at + 1] - top) * scale]
      const [across, down] = [(ends[at + 2] - ends[at]) * scale, (ends[at + 3] - ends[at + 1]) * scale]
      const steps = Math.ceil(Math.max(Math.abs(across), Math.abs(down)))
      if (x + steps < 0 || y + steps < 0 || x - steps > width || y - steps > height) continue
      for (let step = 0.5; step < steps; step++) {
        const [column, row] = [Math.floor(x + (across * step) / steps), Math.floor(y + (down * step) / steps)]
        if (column < 0 || row < 0 || column >= width || row >= height) continue
        const pixel = 4 * (row * width + column)
        sums[pixel] += red
        sums[pixel + 1] += green
        sums[pixel + 2] += blue
        sums[pixel + 3]++
      }
    }
  }
  const image = new ImageData(width, height)
  for (let pixel = 0; pixel < sums.length; pixel += 4) {
    const count = sums[pixel + 3]
    if (count === 0) continue
    for (let channel = pixel; channel < pixel + 3; channel++) image.data[channel] = sums[channel] / count
    image.data[pixel + 3] = 255 / Math.sqrt(count)
  }
  const canvas = new OffscreenCanvas(width, height)
  canvas.getContext('2d')?.putImageData(image, 0, 0)
  return canvas.transferToImageBitmap()
}
