// A ball too large for any opening rolls round the drawing, and what it sweeps is outside. Unlike a convex hull it
// follows the bay of an L. Distances are Borgefors's 3-4 chamfer, so the cost does not depend on the radius.
import type { Raster } from '../raster.js'

const STRAIGHT = 3
const DIAGONAL = 4
const FAR = 0xffff

/** 1 for each cell that the ball cannot sweep. The walls must keep more than `radius` + 1 cells from the edge. */
export function cellsOutOfReach(walls: Raster, radius: number): Uint8Array {
  const { width, data } = walls
  const reach = STRAIGHT * radius
  const distances = new Uint16Array(data.length)
  for (let cell = 0; cell < data.length; cell++) distances[cell] = (1 - data[cell]) * FAR
  spreadDistances(distances, width, reach)
  const cells = new Uint8Array(data.length)
  markCenters(cells, distances, width, reach)
  for (let cell = 0; cell < data.length; cell++) distances[cell] = (1 - cells[cell]) * FAR
  spreadDistances(distances, width, reach)
  for (let cell = 0; cell < data.length; cell++) cells[cell] = distances[cell] < reach ? 0 : 1
  return cells
}

/** 1 for each cell that is nearer than `radius` to a cell of the given value, and 0 for the others. */
export function cellsNear({ width, data }: Raster, value: number, radius: number): Uint8Array {
  const reach = STRAIGHT * radius
  const distances = new Uint16Array(data.length)
  for (let cell = 0; cell < data.length; cell++) distances[cell] = data[cell] === value ? 0 : FAR
  spreadDistances(distances, width, reach)
  const cells = new Uint8Array(data.length)
  for (let cell = 0; cell < data.length; cell++) cells[cell] = distances[cell] < reach ? 1 : 0
  return cells
}

/** By cell: its distance in cells from the nearest that is 1, as far as `limit`. The outermost cells must be 1. */
export function clearancesOf({ width, data }: Raster, limit: number): Float32Array {
  const distances = new Uint16Array(data.length)
  for (let cell = 0; cell < data.length; cell++) distances[cell] = (1 - data[cell]) * FAR
  spreadDistances(distances, width, STRAIGHT * limit)
  const clearances = new Float32Array(data.length)
  for (let cell = 0; cell < data.length; cell++) clearances[cell] = Math.min(limit, distances[cell] / STRAIGHT)
  return clearances
}

/** Distances of `limit` and more are not told apart. */
function spreadDistances(distances: Uint16Array, width: number, limit: number): void {
  sweep(distances, 0, distances.length - width - 1, 1, width, limit)
  sweep(distances, distances.length - 1, width, -1, -width, limit)
}

function sweep(distances: Uint16Array, first: number, end: number, step: number, rowStep: number, limit: number): void {
  for (let cell = first; cell !== end; cell += step) {
    const straight = distances[cell] + STRAIGHT
    if (straight >= limit) continue
    const diagonal = distances[cell] + DIAGONAL
    const below = cell + rowStep
    if (distances[cell + step] > straight) distances[cell + step] = straight
    if (distances[below] > straight) distances[below] = straight
    if (distances[below - 1] > diagonal) distances[below - 1] = diagonal
    if (distances[below + 1] > diagonal) distances[below + 1] = diagonal
  }
}

/** Marks where the ball's center can roll from the first cell. */
function markCenters(centers: Uint8Array, distances: Uint16Array, width: number, reach: number): void {
  const isNew = (cell: number): boolean =>
    cell >= 0 && cell < centers.length && centers[cell] === 0 && distances[cell] >= reach
  const seeds = [0]
  for (let seed = seeds.pop(); seed !== undefined; seed = seeds.pop()) {
    if (!isNew(seed)) continue
    let start = seed
    let end = seed
    while (isNew(start - 1)) start--
    while (isNew(end)) end++
    centers.fill(1, start, end)
    for (const offset of [-width, width]) {
      for (let cell = start + offset; cell < end + offset; cell++) {
        if (isNew(cell) && (cell === start + offset || !isNew(cell - 1))) seeds.push(cell)
      }
    }
  }
}
