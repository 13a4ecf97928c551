/** Shuts the slits in a reading's walls, and opens the likeliest doors of rooms that have none. */
import type { Point } from '../../geometry/point.js'
import { fillPiece, type Piece, piecesOf } from '../outside/pieces.js'
import type { Raster } from '../raster.js'
import { LEAST_DOOR, LEAST_ROOM, USUAL_DOOR } from './doors.js'
import { DOOR, FLOOR, OUTSIDE, WALL, WINDOW } from './findings.js'
import { type Labeling, PER_SCORE } from './labeling.js'
import { forEachNeighbor, measure, numbered, piecesWhere, thickParts, where, widenedMask } from './masks.js'

/** In pixels, at the size at which plans are read: nobody passes a narrower gap. */
const NARROWEST = 5
/** By how much the network's score of a door may fall short of its best, tried in turn. A window between rooms is more often one. */
const DOUBTS = [0.5, 1, 1.5, 2, 3]
const WINDOW_LEEWAY = 3
/** In doors: the most width of one that is opened. A longer stretch of doubt is a faint wall. */
const MOST_WIDTH = 2.4

export function shutSlits(labels: Raster): void {
  const { data } = labels
  const wide = thickParts(where(labels, FLOOR, DOOR, OUTSIDE), NARROWEST).data
  for (let at = 0; at < data.length; at++)
    if (wide[at] === 0 && (data[at] === FLOOR || data[at] === DOOR)) data[at] = WALL
}

/** Returns the middles of the doors that it has opened. None leads through the walls' ink. */
export function openSealedRooms(labeling: Labeling, ink: Raster): Point[] {
  const { width, data } = labeling
  const parts = piecesWhere(labeling, FLOOR, DOOR).filter(({ area }) => area >= LEAST_ROOM)
  if (parts.length < 2) return []
  const numbers = numbered(labeling, parts)
  /** By part: the one that it has been joined to. */
  const joined = parts.map((_, index) => index)
  const inked = widenedMask(ink, 1).data
  const opened: Point[] = []
  for (const doubt of DOUBTS) {
    for (const door of piecesOf(likelyDoors(labeling, inked, PER_SCORE * doubt))) {
      const sides = sidesOf(door, width, numbers, joined)
      if (sides.length < 2) continue
      const { middle, length } = measure(door, width)
      if (length < LEAST_DOOR || length > MOST_WIDTH * USUAL_DOOR) continue
      forEachNeighbor(door, width, (pixel) => {
        if ((data[pixel] === WALL || data[pixel] === WINDOW) && ink.data[pixel] === 0) data[pixel] = DOOR
      })
      fillPiece(data, door, DOOR)
      for (const [index, part] of joined.entries()) if (sides.includes(part)) joined[index] = sides[0]
      opened.push(middle)
    }
  }
  return opened
}

function likelyDoors({ width, height, data, doorOdds }: Labeling, inked: Uint8Array, mostOdds: number): Raster {
  const likely = new Uint8Array(data.length)
  const mostOfWindow = WINDOW_LEEWAY * mostOdds
  for (let at = 0; at < data.length; at++)
    if (doorOdds[at] <= (data[at] === WINDOW ? mostOfWindow : mostOdds) && inked[at] === 0) likely[at] = 1
  return { width, height, data: likely }
}

/** The parts that lie along a door for some of its width. */
function sidesOf(door: Piece, width: number, numbers: Uint16Array, joined: readonly number[]): number[] {
  const contacts = new Map<number, number>()
  forEachNeighbor(door, width, (pixel) => {
    for (const near of [pixel - width, pixel - 1, pixel + 1, pixel + width]) {
      if (!(numbers[near] > 0)) continue
      const part = joined[numbers[near] - 1]
      contacts.set(part, (contacts.get(part) ?? 0) + 1)
    }
  })
  return [...contacts].filter(([, count]) => count >= LEAST_DOOR).map(([part]) => part)
}
