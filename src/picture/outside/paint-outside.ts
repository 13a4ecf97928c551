import { FREE, MARKED, OUTSIDE, type RimmedMask, WALL } from './sheet.js'
import type { Sketch } from './sketch.js'

/**
 * Paints the cells that are not inside, then lets the paint creep on by one cell, pixel by pixel, until it meets the
 * true walls. Returns the free pixels at its edge.
 */
export function paintOutside(sheet: RimmedMask, inside: Sketch): number[] {
  const { cellSize, padding, width, height, data } = inside
  const shore: number[] = []
  for (let row = padding; row < height - padding; row++) {
    const top = (row - padding) * cellSize
    for (let column = padding; column < width - padding; column++) {
      const cell = row * width + column
      const left = (column - padding) * cellSize
      if (data[cell] === 0) {
        while (column + 1 < width - padding && data[row * width + column + 1] === 0) column++
        paintBox(sheet, left, top, (column + 1 - padding) * cellSize, top + cellSize)
      } else if ((data[cell - 1] & data[cell + 1] & data[cell - width] & data[cell + width]) === 0) {
        collectShore(sheet, inside, cell, shore)
      }
    }
  }
  let layer = shore
  for (let depth = 1; depth < cellSize; depth++) {
    sheet.paint(layer, OUTSIDE)
    layer = sheet.grow(layer, FREE, MARKED)
  }
  sheet.paint(layer, FREE)
  return layer
}

function paintBox(sheet: RimmedMask, left: number, top: number, right: number, bottom: number): void {
  const { width, height, data } = sheet.mask
  const end = Math.min(right, width)
  for (let y = top; y < Math.min(bottom, height); y++) {
    const first = sheet.pixelAt(0, y)
    sheet.data.fill(OUTSIDE, first + left, first + end)
    // Specks and frames stay wall, so that a porch does not wipe them out.
    const line = data.subarray(y * width, y * width + end)
    for (let x = line.indexOf(WALL, left); x >= 0; x = line.indexOf(WALL, x)) {
      while (x < end && line[x] === WALL) sheet.data[first + x++] = WALL
    }
  }
}

/** Marks and lists the free pixels on those sides of a cell that face the outside. */
function collectShore(sheet: RimmedMask, inside: Sketch, cell: number, shore: number[]): void {
  const { cellSize, padding, width, data } = inside
  const left = ((cell % width) - padding) * cellSize
  const top = (Math.floor(cell / width) - padding) * cellSize
  const right = Math.min(left + cellSize, sheet.mask.width) - 1
  const bottom = Math.min(top + cellSize, sheet.mask.height) - 1
  const collect = (x: number, y: number): void => {
    const pixel = sheet.pixelAt(x, y)
    if (sheet.data[pixel] !== FREE) return
    sheet.data[pixel] = MARKED
    shore.push(pixel)
  }
  for (let x = left; x <= right; x++) {
    if (data[cell - width] === 0) collect(x, top)
    if (data[cell + width] === 0) collect(x, bottom)
  }
  for (let y = top; y <= bottom; y++) {
    if (data[cell - 1] === 0) collect(left, y)
    if (data[cell + 1] === 0) collect(right, y)
  }
}
