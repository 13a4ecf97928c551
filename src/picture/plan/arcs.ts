// Finds arcs of circles. A curved stroke proposes a circle, which is then followed through whatever crosses it.
import { distanceBetween, type Point } from '../../geometry/point.js'
import type { PlanDrawing, Stroke } from './drawing.js'
import { cellAt, spotOf } from './sheet.js'

export interface Circle {
  center: Point
  radius: number
}

/** It runs from the angle `start` to the greater angle `end`, in radians. */
export interface DrawnArc extends Circle {
  start: number
  end: number
  /** The pen's width in pixels. */
  width: number
  /** In pixels: the chord of its longest piece that nothing crosses or joins. */
  unbroken: number
}

/** In pixels. A smaller arc cannot be told from a corner. */
const LEAST_RADIUS = 7
/** A radius in pen widths. Letters curve more tightly than this. */
const LEAST_RADIUS_IN_PENS = 5
/** Radii as shares of the drawing's extent: a door of a large building, and of a single room. */
const LEAST_RADIUS_SHARE = 0.008
const MOST_RADIUS_SHARE = 0.25
/** In radians. A shorter piece does not tell its circle. */
const LEAST_SEED_SWEEP = 0.4
/** In pixels. A piece that bulges less may be straight, and owe its bend to the grid. */
const LEAST_SEED_BULGE = 1.5
/** How far a stroke may lie from its circle on average: pixels for the grid and a share of the radius, or of the pen. */
const GRID_ERROR = 0.35
const RADIUS_ERROR = 0.004
const PEN_ERROR = 0.1
/** In radii, beyond a pixel: how far from its circle a part of an arc is looked for. */
const SEARCH_SHARE = 0.024
/** In pixels. A piece of arc that bulges less may be drawn straight. */
const LEAST_BULGE = 0.8
/** Half of a stroke may fit a circle up to this many times as large as the whole does. */
const MOST_FLATTENING = 2.5
/** The share of the way along an arc, from its seed to either end, that is used to fit it. */
const TRUSTED_SHARE = 0.8
/** A slope against the circle, and the share of the radius over which it is measured. */
const MOST_SLANT = 0.09
const SLANT_ARM = 0.3
/** How often a circle is fitted anew to all that was found along it. */
const REFITS = 3

export function findArcs(drawing: PlanDrawing): DrawnArc[] {
  const arcs: DrawnArc[] = []
  const taken = new Set<number>()
  const seeds = drawing.strokes.filter((stroke) => stroke.span >= LEAST_RADIUS).sort((a, b) => b.span - a.span)
  for (const stroke of seeds) {
    if (taken.has(stroke.cells[stroke.cells.length >> 1])) continue
    const found = growArc(drawing, stroke)
    if (!found) continue
    arcs.push(found.arc)
    for (const cell of found.cells) taken.add(cell)
  }
  return arcs
}

export function spotOn({ center, radius }: Circle, angle: number, share = 1): Point {
  return { x: center.x + share * radius * Math.cos(angle), y: center.y + share * radius * Math.sin(angle) }
}

/** In pixels: how far from its circle a part of an arc is looked for. */
export function slackOf({ radius }: Circle): number {
  return Math.ceil(2 * (1 + SEARCH_SHARE * radius)) / 2
}

function growArc(drawing: PlanDrawing, stroke: Stroke): { arc: DrawnArc; cells: number[] } | undefined {
  const { sheet, extent } = drawing
  const least = Math.max(LEAST_RADIUS, LEAST_RADIUS_IN_PENS * stroke.width, LEAST_RADIUS_SHARE * extent)
  const fit = (cells: number[]): Circle | undefined => {
    const circle = fitCircle(cells.map((cell) => spotOf(sheet, cell)))
    return circle.radius >= least && circle.radius <= MOST_RADIUS_SHARE * extent ? circle : undefined
  }
  // Thinning bends a stroke's ends toward what they meet.
  const trim = Math.min(Math.ceil(stroke.width), stroke.cells.length >> 3)
  const seed = stroke.cells.slice(trim, stroke.cells.length - trim)
  let circle = fit(seed)
  if (!circle || !tellsCircle(stroke, circle)) return undefined
  const liesOn = ({ center, radius }: Circle, cells: number[]): boolean =>
    cells.reduce((sum, cell) => sum + Math.abs(distanceBetween(spotOf(sheet, cell), center) - radius), 0) <=
    cells.length * Math.max(GRID_ERROR + RADIUS_ERROR * radius, PEN_ERROR * stroke.width)
  if (
    !liesOn(circle, seed) ||
    !bendsEvenly(
      seed.map((cell) => spotOf(sheet, cell)),
      circle,
    )
  )
    return undefined
  const middle = spotOf(sheet, seed[seed.length >> 1])
  for (let round = 0; circle; round++) {
    const angle = Math.atan2(middle.y - circle.center.y, middle.x - circle.center.x)
    const halves: number[][] = [[], []]
    const [start, end] = [follow(drawing, circle, angle, -1, halves[0]), follow(drawing, circle, angle, 1, halves[1])]
    // The last cells of each half belong to whatever the arc runs into.
    const cells = halves.flatMap((half) => half.slice(0, Math.ceil(half.length * TRUSTED_SHARE)))
    if (round === REFITS) {
      const spots = [...halves[0].reverse(), ...halves[1]].map((cell) => spotOf(sheet, cell))
      const isArc = liesOn(circle, cells) && slantOf(spots, circle) <= MOST_SLANT && tellsCircle(stroke, circle)
      return isArc ? { arc: { ...circle, start, end, width: stroke.width, unbroken: stroke.span }, cells } : undefined
    }
    circle = fit([...seed, ...cells])
  }
  return undefined
}

/** How steeply a run of spots crosses its circle on average: the sides of a box do, though they stay near it. */
function slantOf(spots: Point[], { center, radius }: Circle): number {
  const arm = Math.ceil(SLANT_ARM * radius)
  const offsets = spots.map((spot) => distanceBetween(spot, center)).slice(2, -2)
  const rises = offsets.slice(arm).map((offset, i) => Math.abs(offset - offsets[i]))
  return rises.reduce((sum, rise) => sum + rise, 0) / rises.length / arm
}

function tellsCircle({ span }: Stroke, { radius }: Circle): boolean {
  return span >= LEAST_SEED_SWEEP * radius && span ** 2 / (8 * radius) >= LEAST_SEED_BULGE
}

/** A circle also fits a straight line with a hook, or a chamfer, but then one half of the stroke does not bend. */
function bendsEvenly(spots: Point[], { radius }: Circle): boolean {
  const half = spots.length >> 1
  return [spots.slice(0, half + 1), spots.slice(half)].every((part) => {
    const bulge = distanceBetween(part[0], part[part.length - 1]) ** 2 / (8 * radius)
    return bulge < LEAST_BULGE || fitCircle(part).radius < MOST_FLATTENING * radius
  })
}

/** Walks round a circle while a center line runs along it, collects its cells, and returns the last angle. */
function follow({ skeleton }: PlanDrawing, circle: Circle, from: number, sign: number, cells: number[]): number {
  const slack = slackOf(circle)
  let last = from
  for (let step = 0; step < Math.PI * circle.radius; step++) {
    const angle = from + (sign * step) / circle.radius
    if (Math.abs(angle - last) * circle.radius > 1 + slack) break
    for (let i = 0; i <= 4 * slack; i++) {
      const offset = (i & 1 ? i + 1 : -i) / 4
      const { x, y } = spotOn(circle, angle, 1 + offset / circle.radius)
      if (!skeleton.data[cellAt(skeleton, x, y)]) continue
      cells.push(cellAt(skeleton, x, y))
      last = angle
      break
    }
  }
  return last
}

/** Kåsa's least-squares circle. The radius is not finite for spots on a line. */
function fitCircle(spots: Point[]): Circle {
  const meanX = spots.reduce((sum, spot) => sum + spot.x, 0) / spots.length
  const meanY = spots.reduce((sum, spot) => sum + spot.y, 0) / spots.length
  let [xx, xy, yy, xr, yr] = [0, 0, 0, 0, 0]
  for (const spot of spots) {
    const x = spot.x - meanX
    const y = spot.y - meanY
    xx += x * x
    xy += x * y
    yy += y * y
    xr += x * (x * x + y * y)
    yr += y * (x * x + y * y)
  }
  const divisor = 2 * (xx * yy - xy * xy)
  const x = (xr * yy - yr * xy) / divisor
  const y = (yr * xx - xr * xy) / divisor
  return { center: { x: meanX + x, y: meanY + y }, radius: Math.sqrt(x * x + y * y + (xx + yy) / spots.length) }
}
