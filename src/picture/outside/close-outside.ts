import type { Point } from '../../geometry/point.js'
import type { Raster } from '../raster.js'
import { corridorWidth } from '../scale.js'
import { borderGaps } from './border-gaps.js'
import {
  corridorsAcross,
  type Enclosure,
  encloseInHull,
  type FoundEnclosure,
  findEnclosure,
  MAZE_CORRIDORS,
  type MeasuredMask,
  survey,
  surveyOfPart,
  WIDEST_OPENING,
} from './enclosure.js'
import { isFramed, peelFrames } from './main-drawing.js'
import { addPorches, freePointOf, MAX_OPENINGS } from './openings.js'

export interface Outside {
  /** Whether a margin was turned to wall. */
  isClosed: boolean
  /** A free pixel in each gap of the enclosure, in reading order. */
  openings: Point[]
  notes: string[]
}

const CLOSED_NOTE =
  "The margin round the drawing was closed, so that no route goes round the outside. To keep it, set outside to 'open' (--outside open)."
const DOUBT_NOTE =
  "The picture shows an enclosure among other things, so its outside was left open and a route may go round it. To close it, set outside: 'closed' (--outside closed)."
/** In corridors: a ring that stands farther from a maze is a frame, and a nearer one may be its outer wall. */
const FRAME_DISTANCE = 1.5

/** Turns the margin round an enclosure to wall, in place, and finds the enclosure's openings. */
export function closeOutside(mask: Raster, mode: 'auto' | 'open' | 'closed'): Outside {
  if (!mask.data.includes(1)) return leftOpen([])
  const corridor = corridorWidth(mask) ?? Math.min(mask.width, mask.height)
  const gaps = borderGaps(mask, WIDEST_OPENING * corridor)
  if (gaps && gaps.length > 0) return leftOpen(gaps.length <= MAX_OPENINGS ? gaps : [])

  const drawing = survey(mask, corridor)
  // A border without a gap is the wall of a room, or a frame.
  const { certain, doubtful } = chooseEnclosure(drawing, gaps ? undefined : findEnclosure(drawing))
  const enclosure = certain ?? (mode === 'closed' ? (doubtful ?? encloseInHull(drawing)) : undefined)
  if (!enclosure) return { ...leftOpen([]), notes: mode === 'auto' && doubtful?.openings.length ? [DOUBT_NOTE] : [] }

  const { sheet } = enclosure
  addPorches(sheet, enclosure.openings, drawing.sketch.cellSize)
  const openings = enclosure.openings.map((opening) => freePointOf(sheet, opening))
  if (mode === 'open' || !sheet.commit()) return leftOpen(openings)
  return { isClosed: true, openings: inReadingOrder(openings), notes: [CLOSED_NOTE] }
}

/** Chooses between the outermost outline and what it may be a frame round. */
function chooseEnclosure(
  drawing: MeasuredMask,
  outermost?: FoundEnclosure,
): { certain?: Enclosure; doubtful?: Enclosure } {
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

function inReadingOrder(points: Point[]): Point[] {
  return points.toSorted((a, b) => a.y - b.y || a.x - b.x)
}
