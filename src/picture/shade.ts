// Takes the shade out of a photo of a maze, and mends what that spoils.
import { evenLight, paperOf, widestRadius } from './even-light.js'
import { heightOf, type Piece, piecesOf, widthOf } from './outside/pieces.js'
import { rowsOf, sketchOf } from './outside/sketch.js'
import { thickParts } from './plan/masks.js'
import type { Raster } from './raster.js'
import { histogramOf, levelAtShare, MIDDLE_LEVEL, maskBelow, otsuThreshold } from './threshold.js'

/** Paper that is darker than this share of the lightest is no shade, but something black. */
const DEEPEST_SHADE = 1 / 6
/** Shade on a maze has at least this share of ink in it, and this share of strokes if pale ones count. */
const LEAST_SHARE = { ink: 0.02, strokes: 0.05 }
/** Of 255 in even light: a pale wall or block is darker, and grain seldom is. */
const PALE_LEVEL = 204
/** In the widest windows: the widest pale block, such as a round maze's hub, and the widest stroke. */
const WIDEST = { block: 3, stroke: 0.3 }
/** In corridors: a narrower gap in a wall is a crack, and a shorter mark is a speck. */
const [WIDEST_CRACK, LONGEST_SPECK] = [1 / 3, 1 / 2]

/** Evens the light, but keeps as wall what is broad and cannot be shade: black, or an island without strokes. */
export function withoutShade(
  photo: Raster,
  counts: Int32Array,
  darkLevel: number,
  radius: number,
): { gray: Raster; inkCounts: Int32Array; threshold: number } {
  const paper = paperOf(photo, radius)
  const gray = evenLight(photo, paper)
  const black = maskBelow(paper, DEEPEST_SHADE * levelAtShare(counts, 0.99))
  const inkCounts = histogramOf(gray, black)
  const threshold = otsuThreshold(inkCounts) ?? MIDDLE_LEVEL
  const dark = maskBelow(paper, darkLevel)
  for (let pixel = 0; pixel < dark.data.length; pixel++) {
    if (black.data[pixel] === 1) gray.data[pixel] = dark.data[pixel] = 0
  }
  fillBareIslands(gray, dark, maskBelow(gray, threshold), LEAST_SHARE.ink, 0)

  // A pale block is dark only beside the paper round it.
  const widest = widestRadius(photo)
  const dim = maskBelow(evenLight(paper, paperOf(paper, WIDEST.block * widest)), PALE_LEVEL)
  const strokes = maskBelow(gray, PALE_LEVEL)
  const broad = thickParts(strokes, Math.ceil(2 * WIDEST.stroke * widest)).data
  for (let pixel = 0; pixel < broad.length; pixel++) strokes.data[pixel] -= broad[pixel]
  fillBareIslands(gray, dim, strokes, LEAST_SHARE.strokes, widest * widest)
  return { gray, inkCounts, threshold }
}

/** Blackens the pieces of `islands` that keep off the border, and have less than a share of `ink`. */
function fillBareIslands(gray: Raster, islands: Raster, ink: Raster, share: number, leastArea: number): void {
  for (const piece of piecesOf(sketchOf(islands, 1, 1))) {
    const { runs, area, left, top, right, bottom } = piece
    if (area <= leastArea || left === 1 || top === 1 || right === gray.width || bottom === gray.height) continue
    const inked = rowsOf(runs, ink).reduce((sum, row) => sum + row.filter(Boolean).length, 0)
    if (inked < share * area) paint(gray, piece, 0)
  }
}

/** Evening leaves specks in deep shade, and breaks a pale wall where a shadow's edge crosses it. `corridor` is in pixels. */
export function withoutCracks(evened: Raster, threshold: number, corridor: number): Raster {
  const gray = { ...evened, data: evened.data.slice() }
  for (const piece of piecesOf(sketchOf(maskBelow(gray, threshold), 1, 1))) {
    if (Math.max(widthOf(piece), heightOf(piece)) < LONGEST_SPECK * corridor) paint(gray, piece, 255)
  }
  const floor = maskBelow(gray, threshold)
  for (let pixel = 0; pixel < floor.data.length; pixel++) floor.data[pixel] ^= 1
  const passages = thickParts(floor, Math.ceil(WIDEST_CRACK * corridor)).data
  for (let pixel = 0; pixel < passages.length; pixel++) if (floor.data[pixel] > passages[pixel]) gray.data[pixel] = 0
  return gray
}

function paint(gray: Raster, { runs }: Piece, level: number): void {
  for (const row of rowsOf(runs, gray)) row.fill(level)
}
