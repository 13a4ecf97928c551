// Where the painted outside borders on floor there is a mouth: of a dent in the outer wall, or of a way in.
import type { Point } from '../../geometry/point.js'
import { FREE, MARKED, OUTSIDE, type Sheet } from './sheet.js'

export interface Opening {
  /** A line of free pixels across the gap. */
  pixels: number[]
  middle: Point
}

/** In pixels. */
export interface OpeningSizes {
  corridor: number
  /** A way in leads to at least this much floor. */
  minArea: number
}

/** A gap narrower than this share of a corridor is a crack in the ink. */
const CRACK_SHARE = 0.1
/** A mouth is a funnel if it narrows to this share of its width; less is the roughness of a wall. */
const FUNNEL_SHARE = 0.8
/** A front that has widened by this factor has passed the gap. */
const PAST_GAP = 1.25
/** A porch's depth in widths of its gap: room for a click on an arrow before it. */
const PORCH_WIDTHS = 1.5

/** Fills the dents, and returns the ways in. `mouthLength` is how many pixels of the outline are not wall. */
export function findOpenings(
  sheet: Sheet,
  shore: number[],
  sizes: OpeningSizes,
): { openings: Opening[]; mouthLength: number } {
  const openings: Opening[] = []
  let mouthLength = 0
  for (const mouth of sheet.groupsOf(shore)) {
    if (!leadsIn(sheet, mouth, sizes.minArea)) continue
    mouthLength += mouth.length
    for (const pixels of sheet.groupsOf(advanceToGap(sheet, mouth))) {
      if (pixels.length < CRACK_SHARE * sizes.corridor || !leadsIn(sheet, pixels, sizes.minArea)) continue
      openings.push({ pixels, middle: middleOf(sheet, pixels) })
    }
  }
  return { openings, mouthLength }
}

/** Whether much floor lies behind a mouth. If what lies there is only a dent, it becomes outside. */
function leadsIn(sheet: Sheet, mouth: number[], minArea: number): boolean {
  if (sheet.data[mouth[0]] !== FREE) return false
  const layers: number[][] = []
  let area = 0
  sheet.paint(mouth, MARKED)
  for (let layer = mouth; layer.length > 0; layer = sheet.grow(layer, FREE, MARKED)) {
    layers.push(layer)
    area += layer.length
    if (area >= minArea) break
  }
  const isDent = area < minArea && area <= mouth.length ** 2
  for (const layer of layers) sheet.paint(layer, isDent ? OUTSIDE : FREE)
  return area >= minArea
}

/** Moves the outside down a funnel, such as the inner corner of an L, and returns its narrowest line. */
function advanceToGap(sheet: Sheet, mouth: number[]): number[] {
  const layers = [mouth]
  let narrowest = 0
  sheet.paint(mouth, MARKED)
  while (layers.length - narrowest <= layers[narrowest].length / 2 + 1) {
    const layer = sheet.grow(layers[layers.length - 1], FREE, MARKED)
    layers.push(layer)
    if (layer.length === 0 || layer.length > PAST_GAP * layers[narrowest].length) break
    if (layer.length < FUNNEL_SHARE * layers[narrowest].length) narrowest = layers.length - 1
  }
  for (const [depth, layer] of layers.entries()) sheet.paint(layer, depth < narrowest ? OUTSIDE : FREE)
  return layers[narrowest]
}

function middleOf(sheet: Sheet, pixels: number[]): Point {
  const points = pixels.map((pixel) => sheet.pointOf(pixel))
  const x = points.reduce((sum, point) => sum + point.x, 0) / points.length
  const y = points.reduce((sum, point) => sum + point.y, 0) / points.length
  const offCenter = (point: Point): number => Math.hypot(point.x - x, point.y - y)
  return points.reduce((best, point) => (offCenter(point) < offCenter(best) ? point : best))
}

/** Frees a little of the outside before each opening. No two porches meet. */
export function addPorches(sheet: Sheet, openings: Opening[], corridor: number): void {
  for (const opening of openings) {
    let depth = Math.ceil(PORCH_WIDTHS * Math.max(opening.pixels.length, corridor))
    for (const other of openings) {
      if (other !== opening) depth = Math.min(depth, Math.floor(stepsBetween(sheet, opening, other) / 2) - 1)
    }
    let layer = opening.pixels
    for (let step = 0; step < depth; step++) layer = sheet.grow(layer, OUTSIDE, FREE)
  }
}

/** No more than the fewest steps from one gap to the other. */
function stepsBetween(sheet: Sheet, a: Opening, b: Opening): number {
  const steps = (from: Point, to: Point): number => Math.max(Math.abs(from.x - to.x), Math.abs(from.y - to.y))
  const radiusOf = ({ pixels, middle }: Opening): number =>
    pixels.reduce((most, pixel) => Math.max(most, steps(sheet.pointOf(pixel), middle)), 0)
  return steps(a.middle, b.middle) - radiusOf(a) - radiusOf(b)
}
