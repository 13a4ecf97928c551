/** Pillars that are drawn as bare outlines, which the network takes for furniture. */
import type { Point } from '../../geometry/point.js'
import { hullOf } from '../outside/hull.js'
import { heightOf, type Piece, piecesOf, widthOf } from '../outside/pieces.js'
import type { Raster } from '../raster.js'
import { USUAL_DOOR } from './doors.js'
import { FLOOR, WALL } from './findings.js'
import { RIM } from './labeling.js'

/** In pixels: a smaller outline is a letter, and a larger one a table. */
const SIDE = { least: 0.4 * USUAL_DOOR, most: 1.3 * USUAL_DOOR }
/** A pillar's shorter side is at least this share of its longer one. A letter is narrower. */
const LEAST_ASPECT = 0.75
/** In pixels: the bare floor all round it. A chair stands nearer to its table, and a letter to the next. */
const CLEARANCE = Math.round(0.4 * USUAL_DOOR)
/** A closed, convex outline and what it encloses fill this share of its hull. */
const CONVEX_SHARE = 0.9

/** Makes wall of each small, closed outline that stands free, and gives their middles. A stool is as much in the way. */
export function raisePillars(labels: Raster, bare: Raster): Point[] {
  const { width, height, data } = labels
  const drawn = bare.data.map((isBare, at) => +(isBare === 0 && data[at] !== RIM))
  const standsFree = ({ left, top, right, bottom, area }: Piece): boolean => {
    let ink = 0
    for (let y = top - CLEARANCE; y <= bottom + CLEARANCE; y++)
      for (let at = y * width + left - CLEARANCE; at <= y * width + right + CLEARANCE; at++) {
        if (data[at] !== FLOOR) return false
        ink += drawn[at]
      }
    return ink === area
  }
  const outlines = piecesOf({ width, height, data: drawn }).filter((piece) => {
    const [shorter, longer] = [Math.min, Math.max].map((pick) => pick(widthOf(piece), heightOf(piece)))
    return shorter >= Math.max(SIDE.least, LEAST_ASPECT * longer) && longer <= SIDE.most && standsFree(piece)
  })
  const spaces = outlines.length === 0 ? [] : piecesOf(bare, { byCorners: false })
  return outlines.flatMap((outline) => {
    const { left, top, right, bottom } = outline
    const enclosed = spaces
      .filter((it) => it.left > left && it.top > top && it.right < right && it.bottom < bottom)
      .reduce((sum, { area }) => sum + area, 0)
    const hull = hullOf([outline], width, height)
    const rows = Array.from({ length: heightOf(outline) }, (_, row) => top + row).map((y) =>
      data.subarray(y * width + Math.round(hull.left[y]), y * width + Math.round(hull.right[y]) + 1),
    )
    const hullArea = rows.reduce((sum, { length }) => sum + length, 0)
    if (enclosed === 0 || outline.area + enclosed < CONVEX_SHARE * hullArea) return []
    for (const row of rows) row.fill(WALL)
    return { x: (left + right) / 2, y: (top + bottom) / 2 }
  })
}
