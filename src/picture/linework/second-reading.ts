/**
 * Reads a picture again by the lines that it was drawn from, if the network has lost many of its labelled rooms. That
 * happens to a CAD drawing in hairlines, which is what the rules for lines are best at.
 */
import { clamped } from '../../geometry/bounds.js'
import type { Point } from '../../geometry/point.js'
import { largestOf } from '../outside/pieces.js'
import type { Pixels } from '../pixels.js'
import { DOOR, DOOR_METERS, FLOOR, type PlanFindings, usualWidthOf } from '../plan/findings.js'
import { numbered, piecesWhere } from '../plan/masks.js'
import { labelsOfView, withGrays } from '../plan/survey.js'
import type { Raster } from '../raster.js'
import { type Figure, movedLinework } from './linework.js'
import { MARGIN, METER } from './measures.js'
import { pictureOf } from './paint.js'
import { type LineworkReading, readLinework } from './read-linework.js'
import { swingRadiiOf } from './swings.js'

/** A reading that joins this share of the labels stands. */
const GOOD_SHARE = 0.8
/** Fewer give no scale to trust. */
const FEWEST_SWINGS = 3
const MOST_PIXELS = 30e6

/** All is in the picture's pixels, and within it. `undefined` if the lines give no better reading than `first`. */
export function secondReading(
  first: PlanFindings,
  figuresOf: () => readonly Figure[] | undefined,
  pixels: Pixels,
  middles: readonly Point[],
  isOutsideOpen: boolean,
): LineworkReading | undefined {
  const joined = joinedCount(first, middles)
  const figures = joined < GOOD_SHARE * middles.length ? (figuresOf() ?? []) : []
  const radii = swingRadiiOf(figures)
  const zoom = (DOOR_METERS * METER) / (usualWidthOf(radii) ?? 1)
  const [width, height] = [pixels.width, pixels.height].map((side) => Math.ceil(side * zoom) + 2 * MARGIN + 2)
  if (radii.length < FEWEST_SWINGS || width * height > MOST_PIXELS) return undefined
  const onSheet = ({ x, y }: Point): Point => ({ x: MARGIN + x * zoom, y: MARGIN + y * zoom })
  const sheet = movedLinework({ figures, letterings: [] }, onSheet, zoom).figures
  const reading = readLinework(sheet, pictureOf([], { width, height }), middles.map(onSheet), isOutsideOpen)
  const second = reading && inPicture(reading, zoom, pixels)
  return second && joinedCount(second.findings, middles) > joined ? second : undefined
}

/** How many of the points lie in the largest part of the plan. */
function joinedCount({ view }: PlanFindings, points: readonly Point[]): number {
  const labels = labelsOfView(view)
  const main = largestOf(piecesWhere(labels, FLOOR, DOOR), ({ area }) => area)
  const isJoined = numbered(labels, main ? [main] : [])
  return points.filter(({ x, y }) => isJoined[Math.floor(y) * view.width + Math.floor(x)]).length
}

function inPicture(reading: LineworkReading, zoom: number, pixels: Pixels): LineworkReading {
  const { mask, steps, stairs, lifts, doors, findings } = reading
  const { width, height } = pixels
  const firstOf = (at: number): number => MARGIN + Math.round(at * zoom)
  /** Each pixel takes the one under it that blocks, if any does. */
  const sources = new Int32Array(width * height)
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) {
      let source = firstOf(y) * mask.width + firstOf(x)
      for (let row = firstOf(y); row < firstOf(y + 1); row++)
        for (let column = firstOf(x); column < firstOf(x + 1); column++)
          if (mask.data[row * mask.width + column] > mask.data[source]) source = row * mask.width + column
      sources[y * width + x] = source
    }
  const resized = ({ data }: Raster): Raster => ({
    width,
    height,
    data: new Uint8Array(sources.length).map((_, at) => data[sources[at]]),
  })
  const moved = (points: readonly Point[]): Point[] =>
    points.map(({ x, y }) => ({
      x: clamped(Math.floor((x - MARGIN) / zoom), 0, width - 1),
      y: clamped(Math.floor((y - MARGIN) / zoom), 0, height - 1),
    }))
  return {
    mask: resized(mask),
    steps: resized(steps),
    stairs: resized(stairs),
    lifts: resized(lifts),
    doors: doors && moved(doors),
    findings: {
      view: withGrays(resized(labelsOfView(findings.view)), pixels),
      roomCount: findings.roomCount,
      doorWidths: findings.doorWidths.map((door) => door / zoom),
      entrances: moved(findings.entrances),
      sealedRooms: moved(findings.sealedRooms),
      openedGaps: moved(findings.openedGaps),
      shutGaps: moved(findings.shutGaps),
    },
  }
}
