/** Reads a floor plan from its lines. They say exactly where things are, so rules take the place of the network. */

import type { Point } from '../../geometry/point.js'
import { fillPiece, piecesOf } from '../outside/pieces.js'
import { clearancesOf } from '../outside/rolling-ball.js'
import type { Pixels } from '../pixels.js'
import { DOOR, FLOOR, OUTSIDE, type PlanFindings, WALL } from '../plan/findings.js'
import { addPorches, entrancesOf } from '../plan/indoors.js'
import { RIM } from '../plan/labeling.js'
import { forEachNeighbor, forEachPixel, numbered, piecesWhere, thickParts, where, widenedMask } from '../plan/masks.js'
import { spotsFor } from '../plan/spots.js'
import { survey, withGrays, withRim } from '../plan/survey.js'
import type { Raster } from '../raster.js'
import { markOutside } from './enclose.js'
import { hangDoors } from './hang-doors.js'
import { type Figure, type Stroke, strokesOf } from './linework.js'
import { METER, NARROWEST } from './measures.js'
import { paintFill, paintStroke } from './paint.js'
import { type SortedLines, sortLines } from './sort-lines.js'
import { trimJambs } from './trim-jambs.js'
import { unseal } from './unseal.js'

export interface LineworkReading {
  /** 1 for what blocks. */
  readonly mask: Raster
  readonly findings: PlanFindings
  /** 1 on and between the steps of stairs. */
  readonly steps: Raster
  /** 1 on those, and near whatever else is drawn of stairs. */
  readonly stairs: Raster
  /** 1 on the cross in a lift's car. */
  readonly lifts: Raster
  /** The middles of the doors, unless the plan leaves most of its doorways empty. */
  readonly doors: readonly Point[] | undefined
}

/** In pixels: a space without a door or a label that has no more room than this is the inside of a wall or a pillar. */
const CAVITY = 0.45 * METER
/** In pixels: the widths of a gap in the outer wall that make it an entrance. */
const ENTRANCES = [0.6 * METER, 6 * METER]
/** In pixels: a narrower gap between two rooms is a doorway. */
const WIDEST_DOORWAY = 1.3 * METER
/** In pixels: lines that are widened by this cover the steps between them. */
const HALF_A_STEP = 0.2 * METER
/** Walls are drawn with a thickness if this share of what blocks is thicker than a line. */
const THICK_SHARE = 0.7

/**
 * The figures are in the pixels of `picture`, at `METER` and with `MARGIN`. `middles` are those of the rooms' labels.
 * `undefined` if there are no rooms.
 */
export function readLinework(
  figures: readonly Figure[],
  picture: Pixels,
  middles: readonly Point[],
  isOutsideOpen: boolean,
): LineworkReading | undefined {
  const { width } = picture
  const lines = sortLines(figures, METER)
  const labels = wallsOf(lines.fills, lines.strokes, picture)
  const hung = hangDoors(labels, lines.swings, lines.doorLines)
  const pixelOf = ({ x, y }: Point): number => Math.floor(y) * width + Math.floor(x)
  markOutside(labels, middles.map(pixelOf))
  shutNarrows(labels)
  const marks = spotsFor(labels, middles, METER).flatMap((spot) => (spot ? pixelOf(spot) : []))
  fillCavities(labels, marks)
  const gaps = unseal(labels, firmWallsOf(lines, labels, marks), marks)
  markOpenEntrances(labels)
  markOpenDoorways(labels)
  trimJambs(labels, [...lines.strokes, ...strokesOf(lines.fills)])

  const opened = gaps.map((pixel) => ({ x: pixel % width, y: Math.floor(pixel / width) }))
  const findings = survey(labels, opened, (pixel) => pixel, 1)
  if (findings.roomCount === 0) return undefined
  if (!isOutsideOpen) addPorches(labels, entrancesOf(labels))
  for (let at = 0; at < labels.data.length; at++) if (labels.data[at] === RIM) labels.data[at] = OUTSIDE
  const mask = where(labels, WALL, ...(isOutsideOpen ? [] : [OUTSIDE]))
  const [stairs, lifts] = [[...lines.treads, ...lines.stairLines], lines.crosses].map((strokes) =>
    widenedMask(inkOf([], strokes, picture), 0.25 * METER),
  )
  const steps = widenedMask(inkOf([], lines.treads, picture), HALF_A_STEP)
  const doors = 2 * hung.length > findings.doorWidths.length ? hung : undefined
  return { mask, steps, stairs, lifts, doors, findings: { ...findings, view: withGrays(labels, picture) } }
}

function inkOf(fills: readonly Figure[], strokes: readonly Stroke[], { width, height }: Omit<Raster, 'data'>): Raster {
  const ink = { width, height, data: new Uint8Array(width * height) }
  const paint = (pixel: number): void => {
    ink.data[pixel] = WALL
  }
  for (const { lines } of fills) paintFill(lines, ink, paint)
  for (const { a, b, figure } of strokes) paintStroke(a, b, figure.width, ink, paint)
  return ink
}

function wallsOf(fills: readonly Figure[], strokes: readonly Stroke[], size: Omit<Raster, 'data'>): Raster {
  const labels = withRim(inkOf(fills, strokes, size))
  shutNarrows(labels)
  return labels
}

function shutNarrows(labels: Raster): void {
  const { data } = labels
  const wide = thickParts(where(labels, FLOOR, DOOR, OUTSIDE), NARROWEST).data
  for (let at = 0; at < data.length; at++) if (wide[at] === 0 && data[at] !== RIM) data[at] = WALL
}

/** All but the lines in the doors' pen and, where walls have a thickness, lone lines that no layer calls a wall. */
function firmWallsOf({ fills, strokes, doorLike }: SortedLines, labels: Raster, marks: readonly number[]): Raster {
  const plain = strokes.filter((stroke) => !doorLike.has(stroke))
  const bare = wallsOf(fills, plain, labels)
  fillCavities(bare, marks)
  const walls = where(bare, WALL)
  const thick = thickParts(where(labels, WALL), 2).data
  const named = inkOf(
    fills,
    plain.filter(({ figure }) => figure.role !== undefined),
    labels,
  ).data
  const firm = walls.data.map((wall, at) => wall & (thick[at] | named[at]))
  const countOf = (mask: Uint8Array): number => mask.reduce((sum, cell) => sum + cell, 0)
  // A thick wall has some three pixels for each of a line.
  const lone = countOf(walls.data) - countOf(firm)
  return countOf(firm) / 3 > THICK_SHARE * (countOf(firm) / 3 + lone) ? { ...walls, data: firm } : walls
}

function fillCavities(labels: Raster, marks: readonly number[]): void {
  const room = clearancesOf(where(labels, WALL, RIM), CAVITY + 1)
  for (const mark of marks) room[mark] = Infinity
  for (const space of piecesWhere(labels, FLOOR, DOOR)) {
    let isRoom = false
    forEachPixel(space, (pixel) => {
      isRoom ||= room[pixel] > CAVITY
    })
    if (!isRoom) fillPiece(labels.data, space, WALL)
  }
}

/** A gap in the outer wall is a door, though none is drawn in it. */
function markOpenEntrances(labels: Raster): void {
  const beside = widenedMask(where(labels, OUTSIDE), 1).data
  const edge = { ...labels, data: beside.map((cell, at) => (labels.data[at] === FLOOR ? cell : 0)) }
  for (const gap of piecesOf(edge)) {
    const span = Math.max(gap.right - gap.left, gap.bottom - gap.top)
    if (span > ENTRANCES[0] && span < ENTRANCES[1]) fillPiece(labels.data, gap, DOOR)
  }
}

/** So is a gap between two rooms, which the notes then count as two. */
function markOpenDoorways(labels: Raster): void {
  const necks = where(labels, FLOOR)
  const wide = thickParts(necks, WIDEST_DOORWAY)
  for (let at = 0; at < necks.data.length; at++) necks.data[at] -= wide.data[at]
  const rooms = numbered(labels, piecesOf(wide))
  for (const neck of piecesOf(necks)) {
    const sides = new Set([0])
    forEachNeighbor(neck, labels.width, (pixel) => sides.add(rooms[pixel]))
    const span = Math.max(neck.right - neck.left, neck.bottom - neck.top)
    if (sides.size > 2 && span < WIDEST_DOORWAY) fillPiece(labels.data, neck, DOOR)
  }
}
