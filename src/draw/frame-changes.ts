import type { IndexedPicture } from '../picture/encode-png.js'

/** A rectangle of pixels to lay over a picture. */
export interface PixelPatch {
  x: number
  y: number
  width: number
  height: number
  indexes: Uint8Array
  /** As 0xrrggbb. */
  colors: number[]
  /** The index of pixels that stay as they were. */
  transparent?: number
}

const MOST_COLORS = 256

/** The least patch that turns one picture into another of its size. Where nothing changed, it is one clear pixel. */
export function changesBetween(before: IndexedPicture | undefined, after: IndexedPicture): PixelPatch {
  const colors = colorsOf(after)
  const whole = { x: 0, y: 0, width: after.width, height: after.height, indexes: after.indexes, colors }
  if (before === undefined) return whole
  const sameColors = Int16Array.from(colorsOf(before), (color) => colors.indexOf(color))
  const changed = changedPixels(before.indexes, after.indexes, sameColors)
  const used = new Set(changed.map((at) => after.indexes[at]))
  if (used.size === MOST_COLORS) return whole
  const box = boxRound(changed, after.width)
  const renumbered = new Map([...used].map((index, at) => [index, at + 1]))
  const indexes = new Uint8Array(box.width * box.height)
  for (const at of changed) {
    const [x, y] = [(at % after.width) - box.x, Math.floor(at / after.width) - box.y]
    indexes[y * box.width + x] = renumbered.get(after.indexes[at]) ?? 0
  }
  return { ...box, indexes, colors: [0, ...[...used].map((index) => colors[index])], transparent: 0 }
}

function colorsOf({ palette }: IndexedPicture): number[] {
  return palette.map(([red, green, blue]) => (red << 16) | (green << 8) | blue)
}

function changedPixels(before: Uint8Array, after: Uint8Array, sameColors: Int16Array): number[] {
  const changed: number[] = []
  for (let at = 0; at < after.length; at++) if (sameColors[before[at]] !== after[at]) changed.push(at)
  return changed
}

function boxRound(pixels: readonly number[], across: number): Pick<PixelPatch, 'x' | 'y' | 'width' | 'height'> {
  if (pixels.length === 0) return { x: 0, y: 0, width: 1, height: 1 }
  const left = pixels.reduce((least, at) => Math.min(least, at % across), across)
  const right = pixels.reduce((most, at) => Math.max(most, at % across), 0)
  const [top, bottom] = [pixels[0], pixels[pixels.length - 1]].map((at) => Math.floor(at / across))
  return { x: left, y: top, width: right - left + 1, height: bottom - top + 1 }
}
