import type { View } from '../../kit.js'
import type { Obstruction, RegionMask } from './obstruction.js'

/** Amber and blue differ for the color-blind too. */
export const REGION_COLORS = { 'The start’s region': '#f59e0b80', 'The goal’s region': '#1d4ed880' }

const COLORS = Object.values(REGION_COLORS)
const GAP_COLOR = '#e11d48'
/** In pixels: the least radius of the ring that draws the eye to a gap. */
const LEAST_RING = 18

const images = new WeakMap<RegionMask, OffscreenCanvas>()

export function paintObstruction(
  context: CanvasRenderingContext2D,
  view: View,
  { masks, outlines, gap }: Obstruction,
): void {
  context.imageSmoothingEnabled = false
  for (const mask of masks) {
    const [a, b] = [view.toScreen(mask.first), view.toScreen(mask.last)]
    const [left, top] = [Math.min(a.x, b.x), Math.min(a.y, b.y)]
    context.save()
    context.translate(left, a.y > b.y ? a.y : top)
    context.scale(1, a.y > b.y ? -1 : 1)
    context.drawImage(imageOf(mask), 0, 0, Math.abs(b.x - a.x), Math.abs(b.y - a.y))
    context.restore()
  }
  for (const [region, rings] of outlines.entries()) {
    context.beginPath()
    for (const ring of rings)
      ring.map(view.toScreen).forEach(({ x, y }, at) => void (at === 0 ? context.moveTo(x, y) : context.lineTo(x, y)))
    context.fillStyle = COLORS[region]
    context.fill('evenodd')
  }
  if (gap === undefined) return
  const [a, b] = [view.toScreen(gap.from), view.toScreen(gap.to)]
  context.beginPath()
  context.arc((a.x + b.x) / 2, (a.y + b.y) / 2, Math.max(LEAST_RING, Math.hypot(b.x - a.x, b.y - a.y)), 0, 2 * Math.PI)
  context.moveTo(a.x, a.y)
  context.lineTo(b.x, b.y)
  Object.assign(context, { strokeStyle: '#ffffff', lineWidth: 6 }).stroke()
  Object.assign(context, { strokeStyle: GAP_COLOR, lineWidth: 3 }).stroke()
}

function imageOf(mask: RegionMask): OffscreenCanvas {
  const known = images.get(mask)
  if (known !== undefined) return known
  const { columns, rows, regions } = mask
  const channels = COLORS.map((color) => [1, 3, 5, 7].map((at) => Number.parseInt(color.slice(at, at + 2), 16)))
  const pixels = new ImageData(columns, rows)
  for (const [at, region] of regions.entries()) if (region >= 0) pixels.data.set(channels[region], 4 * at)
  const image = new OffscreenCanvas(columns, rows)
  image.getContext('2d')?.putImageData(pixels, 0, 0)
  images.set(mask, image)
  return image
}
