// Where the painted outside borders on floor there is a mouth: of a dent in the outer wall, or of a way in.

import { square } from '../../base/math.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import { farEndsOf, nearestTo } from '../../geometry/vectors.js'
import { FREE, MARKED, OUTSIDE, type RimmedMask } from './sheet.js'

export interface BorderOpening {
  /** A line of free pixels across the gap. */
  pixels: number[]
  /** Halfway between the line's ends. The line itself may bulge inward. */
  middle: Point
  /** In pixels. */
  width: number
}

/** In pixels. */
export interface OpeningSizes {
  corridor: number
  /** A way in leads to at least this much floor. */
  minArea: number
}

/** An outline with more gaps is a row of posts. */
export const MAX_OPENINGS = 32
/** A gap narrower than this share of a corridor is a crack in the ink. */
const CRACK_SHARE = 0.1
/** A mouth is a funnel if it narrows to this share of its width; less is the roughness of a wall. */
const FUNNEL_SHARE = 0.8
/** A front that has widened by this factor has passed the gap. */
const PAST_GAP = 1.25
/** A porch's depth in widths of its gap: room for a click on an arrow before it. */
const PORCH_WIDTHS = 1.5

/**
 * Fills the dents, and returns the ways in. `mouthLength` is how many pixels of the outline are not wall. With too many
 * ways in to list, it is Infinity.
 */
export function findOpenings(
  sheet: RimmedMask,
  shore: number[],
  { corridor, minArea }: OpeningSizes,
): { openings: BorderOpening[]; mouthLength: number } {
  const waysIn: number[][] = []
  // A pocket stays marked, so that it is flooded once however many mouths it has.
  const pockets: number[][] = []
  let mouthLength = 0
  // Widest first, so that a dent with several mouths is judged by its main one.
  for (const mouth of sheet.groupsOf(shore).sort((a, b) => b.length - a.length)) {
    if (sheet.data[mouth[0]] === MARKED) mouthLength += mouth.length
    if (sheet.data[mouth[0]] !== FREE) continue
    const { layers, area } = flood(sheet, mouth, minArea)
    const isWayIn = area >= minArea
    const isDent = !isWayIn && area <= square(mouth.length)
    for (const layer of layers) {
      if (isWayIn || isDent) sheet.paint(layer, isDent ? OUTSIDE : FREE)
      else pockets.push(layer)
    }
    if (!isDent) mouthLength += mouth.length
    if (isWayIn && waysIn.push(mouth) > MAX_OPENINGS) break
  }
  for (const layer of pockets) sheet.paint(layer, FREE)
  if (waysIn.length > MAX_OPENINGS) return { openings: [], mouthLength: Infinity }

  // One mouth's funnel may run over another.
  const isIntact = (pixels: number[]): boolean => pixels.every((pixel) => sheet.data[pixel] === FREE)
  const gaps = waysIn.flatMap((mouth) => (isIntact(mouth) ? [advanceToGap(sheet, mouth)] : [])).filter(isIntact)
  const openings = gaps.map((gap) => openingAt(sheet, gap)).filter(({ width }) => width >= CRACK_SHARE * corridor)
  return { openings, mouthLength }
}

/** Marks the floor behind a mouth, until it ends or `enough` pixels are found. */
function flood(sheet: RimmedMask, mouth: number[], enough: number): { layers: number[][]; area: number } {
  const layers: number[][] = []
  let area = 0
  sheet.paint(mouth, MARKED)
  for (let layer = mouth; layer.length > 0; layer = sheet.grow(layer, FREE, MARKED)) {
    layers.push(layer)
    area += layer.length
    if (area >= enough) break
  }
  return { layers, area }
}

/** Moves the outside down a funnel, such as the inner corner of an L, and returns its narrowest line. */
function advanceToGap(sheet: RimmedMask, mouth: number[]): number[] {
  const layers = [mouth]
  let narrowest = 0
  let leastWidth = openingAt(sheet, mouth).width
  sheet.paint(mouth, MARKED)
  while (layers.length - narrowest <= leastWidth / 2 + 1) {
    const layer = sheet.grow(layers[layers.length - 1], FREE, MARKED)
    if (layer.length === 0) break
    layers.push(layer)
    const { width } = openingAt(sheet, layer)
    if (width > PAST_GAP * leastWidth) break
    if (width < FUNNEL_SHARE * leastWidth) {
      narrowest = layers.length - 1
      leastWidth = width
    }
  }
  for (const [depth, layer] of layers.entries()) sheet.paint(layer, depth < narrowest ? OUTSIDE : FREE)
  return layers[narrowest]
}

function openingAt(sheet: RimmedMask, pixels: number[]): BorderOpening {
  const [one, other] = farEndsOf(pixels.map((pixel) => sheet.pointOf(pixel)))
  const middle = { x: (one.x + other.x) >> 1, y: (one.y + other.y) >> 1 }
  return { pixels, middle, width: distanceBetween(one, other) + 1 }
}

/** Frees a little of the outside before each opening. No two porches meet. The paint crept `creep` pixels in. */
export function addPorches(sheet: RimmedMask, openings: BorderOpening[], creep: number): void {
  for (const opening of openings) {
    let depth = Math.ceil(PORCH_WIDTHS * opening.width) + 2 * (creep - 1)
    for (const other of openings) {
      if (other !== opening) depth = Math.min(depth, Math.floor(stepsBetween(opening, other) / 2) - 1)
    }
    let layer = opening.pixels
    for (let step = 0; step < depth; step++) layer = sheet.grow(layer, OUTSIDE, FREE)
  }
}

/** The middle of an opening if it is free, or else the nearest pixel of its line. */
export function freePointOf(sheet: RimmedMask, { pixels, middle }: BorderOpening): Point {
  if (sheet.data[sheet.pixelAt(middle.x, middle.y)] === FREE) return middle
  return nearestTo(
    middle,
    pixels.map((pixel) => sheet.pointOf(pixel)),
  )
}

/** About the fewest steps from one gap to the other, and rather too few. */
function stepsBetween(a: BorderOpening, b: BorderOpening): number {
  return Math.max(Math.abs(a.middle.x - b.middle.x), Math.abs(a.middle.y - b.middle.y)) - (a.width + b.width) / 2
}
