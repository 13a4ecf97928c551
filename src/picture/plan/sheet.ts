import type { Point } from '../../geometry/point.js'
import type { Raster } from '../raster.js'

/** A plan's ink with a blank rim one pixel wide, so that every inked cell has eight neighbors. A cell is an index. */
export interface InkSheet extends Raster {
  /** Offsets to a cell's neighbors, clockwise from north. */
  readonly around: Int32Array
}

export function sheetOf(mask: Raster): InkSheet {
  const width = mask.width + 2
  const data = new Uint8Array(width * (mask.height + 2))
  for (let row = 0; row < mask.height; row++) {
    data.set(mask.data.subarray(row * mask.width, (row + 1) * mask.width), (row + 1) * width + 1)
  }
  const around = Int32Array.of(-width, 1 - width, 1, width + 1, width, width - 1, -1, -width - 1)
  return { width, height: mask.height + 2, data, around }
}

export function withoutRim(sheet: InkSheet): Raster {
  const width = sheet.width - 2
  const height = sheet.height - 2
  const data = new Uint8Array(width * height)
  for (let row = 0; row < height; row++) {
    const start = (row + 1) * sheet.width + 1
    data.set(sheet.data.subarray(start, start + width), row * width)
  }
  return { width, height, data }
}

/** The inked cells in reading order. Most of a plan is blank, so every later step visits only these. */
export function inkedCells({ data }: Raster): Int32Array {
  let count = 0
  for (let cell = 0; cell < data.length; cell++) count += data[cell]
  const cells = new Int32Array(count)
  for (let cell = 0, next = 0; next < count; cell++) if (data[cell]) cells[next++] = cell
  return cells
}

export function spotOf({ width }: Raster, cell: number): Point {
  return { x: cell % width, y: Math.floor(cell / width) }
}

/** The cell nearest to a position; off the sheet, a blank cell of the rim. */
export function cellAt({ width, height }: Raster, x: number, y: number): number {
  return x >= 0 && y >= 0 && x <= width - 1 && y <= height - 1 ? Math.round(y) * width + Math.round(x) : 0
}

/** Whether a position, or one up to `slack` pixels to either side of a unit heading, is set. */
export function isSetNear(raster: Raster, x: number, y: number, heading: Point, slack: number): boolean {
  for (let side = -slack; side <= slack; side += 0.5) {
    if (raster.data[cellAt(raster, x - heading.y * side, y + heading.x * side)]) return true
  }
  return false
}

/** How many pixels it is along a unit heading to the first set cell from `skip` on; Infinity if there is none. */
export function castRay(raster: Raster, from: Point, heading: Point, skip: number, most = Infinity): number {
  for (let along = skip; along <= most; along += 0.5) {
    const cell = cellAt(raster, from.x + heading.x * along, from.y + heading.y * along)
    if (cell === 0) break
    if (raster.data[cell]) return along
  }
  return Infinity
}

/** The two unit headings at right angles to one. */
export function normalsOf({ x, y }: Point): Point[] {
  return [
    { x: -y, y: x },
    { x: y, y: -x },
  ]
}

/** The diagonal of the box round some cells, in pixels. */
export function extentOf({ width }: Raster, cells: Iterable<number>): number {
  let [left, right, first, last] = [Infinity, 0, Infinity, 0]
  for (const cell of cells) {
    left = Math.min(left, cell % width)
    right = Math.max(right, cell % width)
    first = Math.min(first, cell)
    last = Math.max(last, cell)
  }
  return first > last ? 0 : Math.hypot(right - left + 1, Math.floor(last / width) - Math.floor(first / width) + 1)
}

/** Splits cells into the groups that touch, corners included. */
export function groupsOf(sheet: InkSheet, cells: Int32Array): Int32Array[] {
  const isWaiting = new Uint8Array(sheet.data.length)
  for (const cell of cells) isWaiting[cell] = 1
  const queue = new Int32Array(cells.length)
  const groups: Int32Array[] = []
  let end = 0
  for (const seed of cells) {
    if (!isWaiting[seed]) continue
    const start = end
    isWaiting[seed] = 0
    queue[end++] = seed
    for (let next = start; next < end; next++) {
      for (let side = 0; side < 8; side++) {
        const neighbor = queue[next] + sheet.around[side]
        if (!isWaiting[neighbor]) continue
        isWaiting[neighbor] = 0
        queue[end++] = neighbor
      }
    }
    groups.push(queue.subarray(start, end))
  }
  return groups
}

/** Zero if there are no values. */
export function median(values: ArrayLike<number>): number {
  return Float32Array.from(values).sort()[values.length >> 1] ?? 0
}
