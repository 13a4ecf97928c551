import type { Point } from '../../geometry/point.js'
import type { Raster } from '../raster.js'
import { corridorWidth } from '../scale.js'
import { borderGaps } from './border-gaps.js'
import {
  type Enclosure,
  encloseInHull,
  findEnclosure,
  isMaze,
  type Survey,
  survey,
  surveyOfPart,
  WIDEST_OPENING,
} from './enclosure.js'
import { withoutFrames } from './main-drawing.js'
import { addPorches } from './openings.js'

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
  const corridor = corridorWidth(mask) ?? Math.min(mask.width, mask.height)
  const gaps = borderGaps(mask, WIDEST_OPENING * corridor)
  if (gaps && gaps.length > 0) return leftOpen(gaps)

  const drawing = survey(mask, corridor)
  // A border without a gap is the wall of a room, or a frame.
  let enclosure = gaps ? undefined : findEnclosure(drawing)
  if (!enclosure || enclosure.openings.length === 0) enclosure = findFramedMaze(drawing) ?? enclosure
  if (!enclosure && mode === 'closed') enclosure = encloseInHull(drawing)
  if (!enclosure) return leftOpen([])

  const openings = enclosure.openings.map(({ middle }) => middle)
  if (mode === 'open') return leftOpen(openings)
  addPorches(enclosure.sheet, enclosure.openings, corridor)
  if (!enclosure.sheet.commit()) return leftOpen(openings)
  return { isClosed: true, openings: inReadingOrder(openings), notes: [CLOSED_NOTE] }
}

/** Only a maze with a way in counts, since a frame round anything else may be the wall of a hall. */
function findFramedMaze(drawing: Survey): Enclosure | undefined {
  const pieces = withoutFrames(drawing.pieces, drawing.sketch)
  if (pieces.length === drawing.pieces.length) return undefined
  const inner = surveyOfPart(drawing, pieces)
  const enclosure = findEnclosure(inner)
  return enclosure && enclosure.openings.length > 0 && isMaze(enclosure.area, inner.corridor) ? enclosure : undefined
}

function leftOpen(openings: Point[]): Outside {
  return { isClosed: false, openings: inReadingOrder(openings), notes: [] }
}

function inReadingOrder(points: Point[]): Point[] {
  return points.toSorted((a, b) => a.y - b.y || a.x - b.x)
}
