import type { Point } from '../../geometry/point.js'
import type { Raster } from '../raster.js'
import { corridorWidth } from '../scale.js'
import { borderGaps } from './border-gaps.js'
import {
  corridorsAcross,
  type Enclosure,
  encloseInHull,
  findEnclosure,
  MAZE_CORRIDORS,
  type Survey,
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

/** Turns the margin round an enclosure to wall, in place, and finds the enclosure's openings. */
export function closeOutside(mask: Raster, mode: 'auto' | 'open' | 'closed'): Outside {
  if (!mask.data.includes(1)) return leftOpen([])
  const corridor = corridorWidth(mask) ?? Math.min(mask.width, mask.height)
  const gaps = borderGaps(mask, WIDEST_OPENING * corridor)
  if (gaps && gaps.length > 0) return leftOpen(gaps.length <= MAX_OPENINGS ? gaps : [])

  const drawing = survey(mask, corridor)
  // A border without a gap is the wall of a room, or a frame.
  const outermost = gaps ? undefined : findEnclosure(drawing)
  const gapsInFrame = outermost?.openings.length ?? 0
  const isOnlyFrame = gapsInFrame === 0 && isFramed(drawing.pieces, drawing.sketch)
  let enclosure = findFramedMaze(drawing, gapsInFrame) ?? (isOnlyFrame && mode !== 'closed' ? undefined : outermost)
  if (!enclosure && mode === 'closed') enclosure = encloseInHull(drawing)
  if (!enclosure) return leftOpen([])

  const { sheet } = enclosure
  addPorches(sheet, enclosure.openings, drawing.sketch.cellSize)
  const openings = enclosure.openings.map((opening) => freePointOf(sheet, opening))
  if (mode === 'open' || !sheet.commit()) return leftOpen(openings)
  return { isClosed: true, openings: inReadingOrder(openings), notes: [CLOSED_NOTE] }
}

function findFramedMaze(drawing: Survey, gapsInFrame: number): Enclosure | undefined {
  // A ring with one gap is the outer wall of a labyrinth; with more, it may be a broken frame.
  if (gapsInFrame === 1) return undefined
  for (const pieces of peelFrames(drawing.pieces, drawing.sketch)) {
    const inner = surveyOfPart(drawing, pieces)
    const maze = findEnclosure(inner)
    if (maze && isUnmistakable(maze, inner.corridor, gapsInFrame > 0)) return maze
  }
  return undefined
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
