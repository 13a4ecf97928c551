import type { Raster } from '../raster.js'

/** A small copy of a mask on a wider sheet. A cell is 1 if any of its pixels is wall. */
export interface Sketch extends Raster {
  /** In pixels. */
  readonly cellSize: number
  /** Empty cells added on each side. */
  readonly padding: number
}

export function sketchOf(mask: Raster, cellSize: number, padding: number): Sketch {
  const width = Math.ceil(mask.width / cellSize) + 2 * padding
  const height = Math.ceil(mask.height / cellSize) + 2 * padding
  const data = new Uint8Array(width * height)
  const merged = new Uint8Array(4 * Math.ceil((mask.width + cellSize) / 4))
  const line = new Uint8Array(merged.length)
  const mergedWords = new Int32Array(merged.buffer)
  const lineWords = new Int32Array(line.buffer)
  for (let row = 0; row < height - 2 * padding; row++) {
    merged.fill(0)
    for (let y = row * cellSize; y < Math.min(mask.height, (row + 1) * cellSize); y++) {
      line.set(mask.data.subarray(y * mask.width, (y + 1) * mask.width))
      mergeInto(mergedWords, lineWords)
    }
    const first = (row + padding) * width + padding
    shrinkInto(data.subarray(first, first + width - 2 * padding), merged, cellSize)
  }
  return { width, height, data, cellSize, padding }
}

/** The pixels of a raster under runs that count from a rim one pixel wide. */
export function rowsOf(runs: number[], { width, data }: Raster): Uint8Array[] {
  return Array.from({ length: runs.length / 2 }, (_, run) => {
    const [start, end] = [runs[2 * run], runs[2 * run + 1]]
    const first = start - 2 * Math.floor(start / (width + 2)) - width - 1
    return data.subarray(first, first + end - start)
  })
}

/** The true width of a passage. The sketch thickens walls by about a cell. */
export const widthInPixels = (cells: number, { cellSize }: Sketch): number => (cells + 1) * cellSize - 1

function mergeInto(target: Int32Array, words: Int32Array): void {
  for (let index = 0; index < target.length; index++) target[index] |= words[index]
}

function shrinkInto(cells: Uint8Array, pixels: Uint8Array, cellSize: number): void {
  for (let column = 0, x = 0; column < cells.length; column++) {
    let wall = 0
    for (const end = x + cellSize; x < end; x++) wall |= pixels[x]
    cells[column] = wall
  }
}
