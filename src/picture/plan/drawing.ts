// A plan as pen strokes: center lines, cut at forks and corners, with the width of the pen at every point.
import { distanceBetween, type Point } from '../../geometry/point.js'
import { headingOf } from '../../geometry/vectors.js'
import type { Shade } from './shade.js'
import { cellAt, extentOf, groupsOf, type InkSheet, inkedCells, median, spotOf } from './sheet.js'
import { thin, traceBranches } from './skeleton.js'

/** A straight or smoothly curved piece of center line. Sizes are in pixels. */
export interface Stroke {
  cells: number[]
  from: Point
  to: Point
  /** From end to end, as the crow flies. */
  span: number
  width: number
}

export interface PlanDrawing {
  sheet: InkSheet
  ink: Int32Array
  skeleton: InkSheet
  /** The cells of the skeleton. */
  centers: Int32Array
  /** By cell of the skeleton, in pixels. */
  widths: Float32Array
  /** By inked cell: how far it is to blank paper, in thirds of a pixel. */
  depths: Uint16Array
  strokes: Stroke[]
  /** The stroke that a cell of the skeleton lies on. A fork lies on none. */
  strokeAt(cell: number): Stroke | undefined
  /** The diagonal of the largest connected figure, in pixels. */
  extent: number
}

/** In thirds of a pixel: the chamfer lengths of the steps to a cell's neighbors. */
const STEPS = [3, 4, 3, 4, 3, 4, 3, 4]
/** The neighbors that come before a cell in reading order, and those after. */
const EARLIER = [6, 7, 0, 1]
const LATER = [2, 3, 4, 5]
/** Measured across eight headings, a width is at most 2% too large. */
const HEADINGS = Array.from({ length: 8 }, (_, i) => ({
  x: Math.cos((i * Math.PI) / 8),
  y: Math.sin((i * Math.PI) / 8),
}))
/** In pixels. In wider ink, the soft edges are too small a part to be worth measuring. */
const FINE_WIDTH = 12
/** In cells to either side. Evens out the steps of slanted lines. */
const SMOOTHING = 3
/** The cosine of 42°. Pixel steps and small arcs turn by less, and right angles, though thinning rounds them, by more. */
const CORNER_COSINE = 0.74
/** In cells: the shortest arms between which a turn can be measured. */
const LEAST_ARM = 4

export function traceDrawing(sheet: InkSheet, shade: Shade): PlanDrawing {
  const ink = inkedCells(sheet)
  const skeleton = thin(sheet, ink)
  const centers = ink.filter((cell) => skeleton.data[cell])
  const depths = measureDepths(sheet, ink)
  const widths = new Float32Array(sheet.data.length)
  for (const cell of centers) {
    const rough = (2 * depths[cell]) / STEPS[0] - 1
    widths[cell] = rough > FINE_WIDTH ? rough : widthAt(sheet, shade, spotOf(sheet, cell))
  }
  const strokes: Stroke[] = []
  for (const branch of traceBranches(skeleton, centers)) {
    const raw = branch.map((cell) => widths[cell])
    branch.forEach((cell, i) => {
      const near = raw.slice(Math.max(0, i - SMOOTHING), i + SMOOTHING + 1).sort((a, b) => a - b)
      widths[cell] = near[near.length >> 1]
    })
    for (const cells of cutAtCorners(sheet, branch, widths)) strokes.push(strokeOf(sheet, widths, cells))
  }
  const extent = groupsOf(sheet, centers).reduce((most, group) => Math.max(most, extentOf(sheet, group)), 0)
  const numbers = new Int32Array(sheet.data.length)
  for (let i = 0; i < strokes.length; i++) for (const cell of strokes[i].cells) numbers[cell] = i + 1
  const strokeAt = (cell: number): Stroke | undefined => (numbers[cell] ? strokes[numbers[cell] - 1] : undefined)
  return { sheet, ink, skeleton, centers, widths, depths, strokes, strokeAt, extent }
}

export function strokeOf(sheet: InkSheet, widths: Float32Array, cells: number[]): Stroke {
  const [from, to] = [spotOf(sheet, cells[0]), spotOf(sheet, cells[cells.length - 1])]
  return { cells, from, to, span: distanceBetween(from, to), width: median(cells.map((cell) => widths[cell])) }
}

function measureDepths({ data, around }: InkSheet, ink: Int32Array): Uint16Array {
  const depths = new Uint16Array(data.length)
  const relax = (cell: number, sides: number[], most: number): void => {
    let depth = most
    for (let i = 0; i < 4; i++) depth = Math.min(depth, depths[cell + around[sides[i]]] + STEPS[sides[i]])
    depths[cell] = depth
  }
  for (let i = 0; i < ink.length; i++) relax(ink[i], EARLIER, 0xffff)
  for (let i = ink.length - 1; i >= 0; i--) relax(ink[i], LATER, depths[ink[i]])
  return depths
}

/** The ink that belongs to some cells of the skeleton: all within their depth, and `extra` pixels more. */
export function bodyOf({ sheet, ink, depths }: PlanDrawing, centers: Int32Array, extra: number): InkSheet {
  const reach = new Uint16Array(sheet.data.length)
  for (const cell of centers) reach[cell] = depths[cell] + extra * STEPS[0]
  const spread = (cell: number, sides: number[]): void => {
    let most = reach[cell]
    for (let i = 0; i < 4; i++) most = Math.max(most, reach[cell + sheet.around[sides[i]]] - STEPS[sides[i]])
    reach[cell] = most
  }
  const data = new Uint8Array(sheet.data.length)
  for (let i = 0; i < ink.length; i++) spread(ink[i], EARLIER)
  for (let i = ink.length - 1; i >= 0; i--) {
    spread(ink[i], LATER)
    if (reach[ink[i]] > 0) data[ink[i]] = 1
  }
  return { ...sheet, data }
}

/** The least ink on any line through a spot. */
function widthAt(sheet: InkSheet, shade: Shade, { x, y }: Point): number {
  let least = 2 * FINE_WIDTH
  for (const heading of HEADINGS) {
    let sum = shade(cellAt(sheet, x, y))
    for (let sign = -1; sign <= 1; sign += 2) {
      for (let step = 1; sum < least && step < 2 * FINE_WIDTH; step++) {
        const atX = x + sign * step * heading.x
        const atY = y + sign * step * heading.y
        sum += shadeBetween(sheet, shade, atX, atY)
        if (!sheet.data[cellAt(sheet, atX, atY)]) break
      }
    }
    least = Math.min(least, sum)
  }
  return least
}

function shadeBetween({ width }: InkSheet, shade: Shade, x: number, y: number): number {
  const cell = Math.floor(y) * width + Math.floor(x)
  const right = x - Math.floor(x)
  const down = y - Math.floor(y)
  const upper = shade(cell) * (1 - right) + shade(cell + 1) * right
  return upper * (1 - down) + (shade(cell + width) * (1 - right) + shade(cell + width + 1) * right) * down
}

function cutAtCorners(sheet: InkSheet, branch: number[], widths: Float32Array): number[][] {
  const spots = branch.map((cell) => spotOf(sheet, cell))
  const pieces: number[][] = []
  let start = 0
  let corner = -1
  let sharpest = CORNER_COSINE
  for (let i = 0; i < branch.length; i++) {
    const arm = Math.max(LEAST_ARM, Math.round(2 * widths[branch[i]]))
    const before = headingOf(spots[Math.max(0, i - arm)], spots[i])
    const after = headingOf(spots[i], spots[Math.min(branch.length - 1, i + arm)])
    const cosine = i < 2 || i >= branch.length - 2 ? 1 : before.x * after.x + before.y * after.y
    if (cosine < sharpest) [corner, sharpest] = [i, cosine]
    if (corner < 0 || cosine < CORNER_COSINE) continue
    pieces.push(branch.slice(start, corner))
    ;[start, corner, sharpest] = [corner, -1, CORNER_COSINE]
  }
  pieces.push(branch.slice(start))
  return pieces
}
