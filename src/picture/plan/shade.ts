// The gray picture says more than its mask: how wide a line is to a fraction of a pixel, and where a faint one goes on.
import type { Raster } from '../raster.js'
import { type InkSheet, median } from './sheet.js'

/** How much of a sheet's cell the pen covered, from 0 to 1. */
export type Shade = (cell: number) => number

/** In levels of 255. With less between ink and paper, the mask came from colors or alpha, and gray says nothing. */
const LEAST_CONTRAST = 24
/** How many pixels are enough to tell the levels of ink and paper. */
const SAMPLES = 20_000
/** The share of inked pixels that are taken as fully covered. The rest may be the soft edges of thin lines. */
const FULL_INK_SHARE = 0.15
/** In coverage. A line half a pixel wide, spread over two pixels, stands out by more; the grain of paper by less. */
const FAINT_LINE = 0.2

export function shadeOf(sheet: InkSheet, ink: Int32Array, gray: Raster): Shade {
  const levelAt = (cell: number): number => {
    const row = Math.floor(cell / sheet.width)
    const column = cell - row * sheet.width
    const isRim = row < 1 || row > gray.height || column < 1 || column > gray.width
    return isRim ? NaN : gray.data[(row - 1) * gray.width + column - 1]
  }
  const blanks: number[] = []
  for (let cell = 0; cell < sheet.data.length; cell += 1 + 2 * Math.floor(sheet.data.length / SAMPLES / 2)) {
    if (!sheet.data[cell] && levelAt(cell) >= 0) blanks.push(levelAt(cell))
  }
  const paper = median(blanks)
  const contrasts: number[] = []
  for (let i = 0; i < ink.length; i += Math.ceil(ink.length / SAMPLES)) contrasts.push(levelAt(ink[i]) - paper)
  if (Math.abs(median(contrasts)) < LEAST_CONTRAST) return (cell) => sheet.data[cell] ?? 0
  contrasts.sort((a, b) => Math.abs(b) - Math.abs(a))
  const full = contrasts[Math.floor(contrasts.length * FULL_INK_SHARE)]
  return (cell) => Math.min(1, Math.max(0, (levelAt(cell) - paper) / full)) || 0
}

/** Inks the pixels of lines that the threshold broke: those that touch ink and are darker than both their sides. */
export function mendFaintLines(sheet: InkSheet, ink: Int32Array, shade: Shade): void {
  const { data, around } = sheet
  const isOnLine = (cell: number): boolean => {
    const own = shade(cell)
    for (let side = 0; side < 4 && own >= FAINT_LINE; side++) {
      const step = around[side]
      if (own < shade(cell + step) || own < shade(cell - step)) continue
      if (own - Math.max(shade(cell + 2 * step), shade(cell - 2 * step)) >= FAINT_LINE) return true
    }
    return false
  }
  const mended: number[] = []
  const spreadFrom = (cell: number): void => {
    for (let side = 0; side < 8; side++) {
      const neighbor = cell + around[side]
      if (data[neighbor] || !isOnLine(neighbor)) continue
      data[neighbor] = 1
      mended.push(neighbor)
    }
  }
  for (const cell of ink) spreadFrom(cell)
  for (const cell of mended) spreadFrom(cell)
}
