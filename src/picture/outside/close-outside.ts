import type { Point } from '../../geometry/point.js'
import type { Raster } from '../raster.js'
import { corridorWidth } from '../scale.js'
import { borderGaps, hasFreeBorder, isBorderEven } from './border-gaps.js'
import { doubtsAbout } from './doubts.js'
import {
  corridorsAcross,
  type Enclosure,
  encloseInHull,
  type FoundEnclosure,
  FRAME_DISTANCE,
  findEnclosure,
  MAZE_CORRIDORS,
  type MeasuredMask,
  survey,
  surveyOfPart,
  WIDEST_OPENING,
} from './enclosure.js'
import { isFramed, peelFrames } from './main-drawing.js'
import { findMazes, isWalkable, type Maze, mayBeOfMaze } from './mazes.js'
import { addPorches, freePointOf, MAX_OPENINGS } from './openings.js'

export interface Outside {
  /** Whether a margin was turned to wall. */
  isClosed: boolean
  /** A free pixel in each gap of the enclosure, in reading order, and maze by maze if there are several. */
  openings: Point[]
  notes: string[]
}

const CLOSED_NOTE =
  "The margin round the drawing was closed, so that no route goes round the outside. To keep it, set outside to 'open' (--outside open)."
const DOUBT_NOTE =
  "The picture shows an enclosure among other things, so its outside was left open and a route may go round it. To close it, set outside: 'closed' (--outside closed)."
/** An outline that is larger than a maze by more than this share takes in something else. */
const LIKE_AREA_SHARE = 0.1

/** Turns the margin round an enclosure to wall, in place, and finds the enclosure's openings. */
export function closeOutside(mask: Raster, mode: 'auto' | 'open' | 'closed'): Outside {
  if (!mask.data.includes(1)) return leftOpen([])
  const corridor = corridorWidth(mask) ?? Math.min(mask.width, mask.height)
  const gaps = borderGaps(mask, WIDEST_OPENING * corridor)
  if (gaps && gaps.length > 0) {
    // The border may also be a table, and the gaps the corners of the paper on it.
    const mazes = isBorderEven(mask) ? [] : mazesIn(mask)
    return mazes.length > 0 ? close(mazes, mode) : leftOpen(gaps.length <= MAX_OPENINGS ? gaps : [])
  }

  const drawing = survey(mask, corridor)
  // A border without a gap is the wall of a room, or a frame.
  const { certain, doubtful } = chooseEnclosure(drawing, gaps ? undefined : findEnclosure(drawing))
  const mazes = certain && isLoneMaze(certain) && hasFreeBorder(mask) ? [] : mazesIn(mask)
  if (mazes.length > 1 || (mazes.length === 1 && !(certain && isAsGood(certain, mazes[0])))) return close(mazes, mode)
  const enclosure = certain ?? (mode === 'closed' ? (doubtful ?? encloseInHull(drawing)) : undefined)
  if (enclosure) return close([enclosure], mode)
  return { ...leftOpen([]), notes: mode === 'auto' && doubtful?.openings.length ? [DOUBT_NOTE] : [] }
}

/** The openings of one enclosure are listed together. */
function close(enclosures: Enclosure[], mode: 'auto' | 'open' | 'closed'): Outside {
  const [{ sheet, creep }, ...others] = enclosures
  for (const other of others) sheet.include(other.sheet)
  const gaps = enclosures.flatMap(({ openings }) => openings)
  addPorches(sheet, gaps, creep)
  const openings = enclosures.flatMap(({ openings }) => inReadingOrder(openings.map((gap) => freePointOf(sheet, gap))))
  const isClosed = mode !== 'open' && sheet.commit()
  const several = `The picture shows ${enclosures.length} mazes. Their openings are numbered maze by maze.`
  const doubts = new Set(enclosures.flatMap((enclosure) => doubtsAbout(enclosure, isClosed)))
  const notes = [...(isClosed ? [CLOSED_NOTE] : []), ...(others.length > 0 ? [several] : []), ...doubts]
  return { isClosed, openings, notes }
}

/** None, unless one of them can be entered and walked. */
function mazesIn(mask: Raster): Maze[] {
  const mazes = findMazes(mask)
  return mazes.some((maze) => isWalkable(maze) && maze.openings.length > 0) ? mazes : []
}

/** Whether this is a maze with the usual openings, and nothing beside it is branched enough for another. */
function isLoneMaze({ isMaze, openings, beside }: FoundEnclosure): boolean {
  return isMaze && openings.length === 2 && !beside.some(mayBeOfMaze)
}

/** Whether the outermost outline is that of the maze, with neither a frame nor clutter taken in. */
function isAsGood(outermost: Enclosure, maze: Enclosure): boolean {
  const isTight = outermost.area < (1 + LIKE_AREA_SHARE) * maze.area
  return isTight && (outermost.openings.length === maze.openings.length || maze.openings.length !== 2)
}

/** Chooses between the outermost outline and what it may be a frame round. */
function chooseEnclosure(
  drawing: MeasuredMask,
  outermost?: FoundEnclosure,
): { certain?: FoundEnclosure; doubtful?: Enclosure } {
  const frame = outermost?.isCrowded ? undefined : outermost
  const gapsInFrame = frame?.openings.length ?? 0
  let doubtful: Enclosure | undefined
  for (const pieces of peelFrames(drawing.pieces, drawing.sketch)) {
    const inner = surveyOfPart(drawing, pieces)
    const found = findEnclosure(inner)
    if (!found || found.openings.length === 0) continue
    doubtful ??= found
    if (found.isCrowded) continue
    if (frame && standsApart(found, frame, inner.corridor)) return { certain: found }
    // A close ring with one gap is the outer wall of a labyrinth; with more, it may be a broken frame.
    if (gapsInFrame !== 1 && isUnmistakable(found, inner.corridor, gapsInFrame > 0)) return { certain: found }
  }
  const isOnlyFrame = gapsInFrame === 0 && isFramed(drawing.pieces, drawing.sketch)
  return frame && !isOnlyFrame ? { certain: frame } : { doubtful: doubtful ?? outermost }
}

/** Whether this is a maze with a way in and a way out, and more than a corridor lies between it and the frame. */
function standsApart({ isMaze, openings, area }: FoundEnclosure, frame: Enclosure, corridor: number): boolean {
  const distance = (corridorsAcross(frame.area, corridor) - corridorsAcross(area, corridor)) / 2
  return isMaze && openings.length === 2 && distance > FRAME_DISTANCE
}

/** What looks like a frame round a maze may be the wall of a hall round a hut. Each doubt asks for a larger maze. */
function isUnmistakable({ area, openings }: Enclosure, corridor: number, isFrameBroken: boolean): boolean {
  const size = corridorsAcross(area, corridor)
  if (openings.length === 2) return size >= (isFrameBroken ? 2 : 1) * MAZE_CORRIDORS
  return openings.length > 0 && !isFrameBroken && size >= 2 * MAZE_CORRIDORS
}

function leftOpen(openings: Point[]): Outside {
  return { isClosed: false, openings: inReadingOrder(openings), notes: [] }
}

export function inReadingOrder(points: readonly Point[]): Point[] {
  return points.toSorted((a, b) => a.y - b.y || a.x - b.x)
}
