import type { Point } from '../geometry/point.js'
import type { Raster } from './raster.js'

/** In cells: how far a point may be moved to get out of a cell that became wall. */
const LONGEST_MOVE = 4
const DIRECTIONS = [
  [0, 1],
  [1, 0],
  [0, -1],
  [-1, 0],
  [1, 1],
  [1, -1],
  [-1, 1],
  [-1, -1],
]

/**
 * Gives each cell the value of the highest rank among all the pixels that it touches, so that with wall ranked highest
 * no wall opens. `cellSize` is in pixels, 1 or more. The last cells may reach past the picture.
 */
export function coarsen({ width, height, data }: Raster, cellSize: number, ranks: readonly number[]): Raster {
  const [columns, rows] = [Math.ceil(width / cellSize), Math.ceil(height / cellSize)]
  const cells = new Uint8Array(columns * rows)
  for (let row = 0; row < rows; row++) {
    const top = Math.min(height - 1, Math.floor(row * cellSize))
    const bottom = Math.min(height, Math.ceil((row + 1) * cellSize))
    for (let column = 0; column < columns; column++) {
      const left = Math.min(width - 1, Math.floor(column * cellSize))
      const right = Math.min(width, Math.ceil((column + 1) * cellSize))
      let highest = data[top * width + left]
      for (let y = top; y < bottom; y++) {
        for (let index = y * width + left; index < y * width + right; index++) {
          if (data[index] !== highest && ranks[data[index]] > ranks[highest]) highest = data[index]
        }
      }
      cells[row * columns + column] = highest
    }
  }
  return { width: columns, height: rows, data: cells }
}

/** The column (`x`) and row (`y`) of the nearest cell that is no wall and is in sight of a pixel; else its own cell. */
export function freeCellNear(pixel: Point, fine: Raster, coarse: Raster, cellSize: number): Point {
  const cellOf = ({ x, y }: Point): Point => ({
    x: Math.floor((x + 0.5) / cellSize),
    y: Math.floor((y + 0.5) / cellSize),
  })
  let rays = DIRECTIONS
  for (let distance = 0; distance <= LONGEST_MOVE * cellSize && rays.length > 0; distance++) {
    const endOf = ([dx, dy]: number[]): Point => ({ x: pixel.x + distance * dx, y: pixel.y + distance * dy })
    rays = rays.filter((ray) => isFree(fine, endOf(ray)))
    const cell = rays.map((ray) => cellOf(endOf(ray))).find((candidate) => isFree(coarse, candidate))
    if (cell !== undefined) return cell
  }
  return cellOf(pixel)
}

function isFree({ width, height, data }: Raster, { x, y }: Point): boolean {
  return x >= 0 && y >= 0 && x < width && y < height && data[y * width + x] !== 1
}
