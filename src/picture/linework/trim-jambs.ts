/** A line blocks every pixel that it touches, which would take 5 to 12 cm from each door and shut out wheelchairs. */
import { distanceBetween, type Point } from '../../geometry/point.js'
import { shareNearest } from '../../geometry/segment.js'
import { between, dot, headingOf, moved, nearestTo, offset } from '../../geometry/vectors.js'
import { DOOR, FLOOR, WALL } from '../plan/findings.js'
import type { Raster } from '../raster.js'
import type { Stroke } from './linework.js'
import { METER } from './measures.js'
import { indexStrokes, type StrokesNear } from './stroke-index.js'

/** In pixels: the gaps whose width decides whether a wheelchair passes. */
const NARROWEST_DOOR = 0.7 * METER
const WIDEST_DOOR = 1.1 * METER
/** In pixels: how far from its corner a jamb reaches, and how far the pixels of its line do. */
const JAMB_DEPTH = 0.2 * METER
const SKIN = 1.5
/** The cosine of the angle within which one jamb lies opposite the other. */
const OPPOSITE = 0.95
/** In pixels: how far the corner of a pixel juts out of a slanted wall, and a hair that breaks ties. */
const CORNER = 0.7
const HAIR = 0.001

/** The ends between which the middles of pixels must be free, for the pixels to leave a gap as wide as the drawn one. */
export function clearSpanOf(a: Point, b: Point): [Point, Point] {
  const along = headingOf(a, b)
  const slack = CORNER * Math.min(1, 10 * Math.abs(along.x * along.y))
  const hair = Math.sign(along.x + along.y * Math.SQRT2) * HAIR
  return [moved(a, along, hair - slack), moved(b, along, hair + slack)]
}

/** Gives its drawn width to each narrow gap at the end of a line. It takes only the skin of a wall, and never breaks one. */
export function trimJambs(labels: Raster, outlines: readonly Stroke[]): void {
  const { width, data } = labels
  const near = indexStrokes(outlines)
  const ring = [1, 1 + width, width, width - 1, -1, -1 - width, -width, 1 - width]
  const gaps = outlines.flatMap(({ a, b }) => [gapPast(labels, near, a, b), gapPast(labels, near, b, a)])
  const skin = new Set(gaps.flatMap((gap) => (gap ? pixelsAtEnds(width, ...clearSpanOf(...gap)) : [])))
  const exposed = [...skin].filter((pixel) => data[pixel] === WALL && ring.some((by) => isOpen(labels, pixel + by)))
  // Twice, since a pixel in a nook can go only after its neighbors.
  for (const pixel of [...exposed, ...exposed]) {
    const changes = ring.filter((by, at) => isOpen(labels, pixel + by) !== isOpen(labels, pixel + ring[(at + 1) % 8]))
    if (changes.length === 2) data[pixel] = ring.some((by) => data[pixel + by] === DOOR) ? DOOR : FLOOR
  }
}

/** The two jambs of the gap that a line ends at, if it does. */
function gapPast(labels: Raster, near: StrokesNear, start: Point, end: Point): [Point, Point] | undefined {
  const along = headingOf(start, end)
  const isOpenAt = (gone: number): boolean => {
    const { x, y } = moved(end, along, gone)
    return isOpen(labels, Math.floor(y) * labels.width + Math.floor(x))
  }
  for (let gone = SKIN; gone < NARROWEST_DOOR - SKIN; gone += 0.5) if (!isOpenAt(gone)) return undefined
  const middle = moved(end, along, NARROWEST_DOOR / 2)
  const across = near(middle, WIDEST_DOOR)
    .map((stroke) => footOn(stroke, middle))
    .filter((foot) => dot(headingOf(middle, foot), along) > OPPOSITE)
  const jamb = across.length > 0 ? nearestTo(middle, across) : undefined
  return jamb && distanceBetween(end, jamb) < WIDEST_DOOR ? [end, jamb] : undefined
}

/** The point of a line's ink that is nearest to another. */
function footOn({ a, b, figure }: Stroke, point: Point): Point {
  const share = shareNearest(a, b, point)
  const foot = between(a, b, share)
  return share > 0 && share < 1 ? moved(foot, headingOf(foot, point), figure.width / 2) : foot
}

function isOpen({ data }: Raster, pixel: number): boolean {
  return data[pixel] === FLOOR || data[pixel] === DOOR
}

/** Those whose middles lie just inside a gap, at either jamb. */
function pixelsAtEnds(width: number, a: Point, b: Point): number[] {
  const pixels: number[] = []
  for (const [jamb, other] of [
    [a, b],
    [b, a],
  ]) {
    const inward = headingOf(jamb, other)
    for (let y = Math.floor(jamb.y - JAMB_DEPTH); y <= jamb.y + JAMB_DEPTH; y++)
      for (let x = Math.floor(jamb.x - JAMB_DEPTH); x <= jamb.x + JAMB_DEPTH; x++) {
        const inside = dot(inward, offset(jamb, { x: x + 0.5, y: y + 0.5 }))
        if (inside > 0 && inside < SKIN) pixels.push(y * width + x)
      }
  }
  return pixels
}
