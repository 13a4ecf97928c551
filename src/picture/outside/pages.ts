// A frame or a table may touch the maze that it surrounds, so no outline of the walls tells the two apart. The floor does:
// paper and frames are convex, and whatever lies beyond the convex hull of a maze's floor and margin is their surround.
import { boundsMeet } from '../../geometry/bounds.js'
import type { Raster } from '../raster.js'
import { hullOf } from './hull.js'
import { branchingOf, heightOf, type Piece, widthOf } from './pieces.js'
import { RimmedMask } from './sheet.js'

export interface Page {
  /** The mask, with all that lies beyond the page wiped out. */
  walls: Raster
  /** In pixels. */
  area: number
  /** Whether wall runs all round it. */
  isSealed: boolean
  /** Whether nothing was wiped out. */
  isWhole?: boolean
}

/** Each page costs a pass over the picture. */
const MAX_PAGES = 6
/** A floor with less than this share of the most branched one's branching is a letter or a pocket. */
const LEAST_BRANCHING_SHARE = 0.1
/** With less than this share of the picture, a floor's hull is a room of a drawing, unless a maze lies beside it. */
const LEAST_PAGE_SHARE = 0.15
/** A part of the margin that lines have cut off has at least this share of the main floor's area. */
const LEAST_MARGIN_SHARE = 0.005
/** In pixels: how far the rough inner edge of a frame reaches into the hull. */
const ROUGHNESS = 2

/**
 * One page for each much branched floor, the most branched first. If no maze is found on them, `orWhole` adds the whole picture,
 * since the hull of a maze that has no margin leaves out its outer wall.
 */
export function* pagesOf(mask: Raster, orWhole: boolean, hasMaze: () => boolean): Generator<Page> {
  const sheet = new RimmedMask(mask)
  const floors = sheet.floors()
  const branched = floors.filter((floor) => branchingOf(floor) > 0).sort((a, b) => branchingOf(b) - branchingOf(a))
  const isSealed = ({ left, top, right, bottom }: Piece): boolean =>
    left > 1 && top > 1 && right < mask.width && bottom < mask.height
  let hasWhole = false
  for (const main of branched.slice(0, MAX_PAGES)) {
    if (branchingOf(main) < LEAST_BRANCHING_SHARE * branchingOf(branched[0])) break
    const isSmall = widthOf(main) * heightOf(main) < LEAST_PAGE_SHARE * mask.data.length
    if (isSmall && main !== branched[0] && !hasMaze()) continue
    const cutOff = floors.filter(
      (floor) =>
        floor.area >= LEAST_MARGIN_SHARE * main.area &&
        isSealed(floor) &&
        boundsMeet(floor, grown(main)) &&
        !surrounds(floor, main),
    )
    const page = { ...withinHull([main, ...cutOff], sheet), isSealed: isSealed(main) }
    hasWhole ||= page.area === mask.data.length
    yield page
  }
  if (orWhole && !hasMaze() && !hasWhole) yield { walls: mask, area: mask.data.length, isSealed: false, isWhole: true }
}

/** Wide enough to meet what lies just behind a wall. */
function grown(piece: Piece): Piece {
  const by = Math.sqrt(piece.area) / 10
  return { ...piece, left: piece.left - by, right: piece.right + by, top: piece.top - by, bottom: piece.bottom + by }
}

function surrounds(outer: Piece, inner: Piece): boolean {
  return outer.left < inner.left && outer.right > inner.right && outer.top < inner.top && outer.bottom > inner.bottom
}

function withinHull(floors: Piece[], { mask, stride }: RimmedMask): Pick<Page, 'walls' | 'area'> {
  const { width, height } = mask
  const { left, right } = hullOf(floors, stride, height + 2)
  const data = new Uint8Array(mask.data.length)
  let area = 0
  for (let y = 0; y < height; y++) {
    // The sheet's rows and columns count from its rim. The picture's own border is not rough.
    const rows = [Math.max(1, y + 1 - ROUGHNESS), Math.min(height, y + 1 + ROUGHNESS)]
    const first = Math.ceil(Math.max(left[rows[0]], left[rows[1]]))
    const last = Math.floor(Math.min(right[rows[0]], right[rows[1]]))
    const [start, end] = [first > 1 ? first - 1 + ROUGHNESS : 0, last < width ? last - ROUGHNESS : width]
    if (start >= end) continue
    data.set(mask.data.subarray(y * width + start, y * width + end), y * width + start)
    area += end - start
  }
  return { walls: { width, height, data }, area }
}
