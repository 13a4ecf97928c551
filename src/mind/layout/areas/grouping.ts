/**
 * Joins pieces into areas. All that cuts and zones enclose is one area, unless it is too large for a room: then it is
 * left in tiles, and each scrap that a tile's side has cut off joins its neighbor. A niche joins what it opens into.
 */
import { rootOf, singletons, unite } from './disjoint-sets.js'
import type { Piece, Seam } from './pieces.js'

/** In nodes, two tiles: 128 square meters for a person on a floor plan. */
const LARGEST_ROOM = 2048
/** In nodes: a piece of less than half a tile is a scrap. */
const LARGEST_SCRAP = 512
/** What lies behind a single cut is a niche if it is smaller than a square on that cut by this factor. */
const NICHE_SHARE = 0.9

/** For each piece, the first piece of its area. Pieces know their `index`. */
export function groupPieces(pieces: readonly Piece[], seams: readonly Seam[], spacing: number): Int32Array {
  const open = seams.filter(({ from, to, cut }) => cut === undefined && from.zone === to.zone)
  const regions = singletons(pieces.length)
  for (const { from, to } of open) unite(regions, from.index, to.index)
  const sizes = sizesOf(regions, pieces)
  const areas = singletons(pieces.length)
  const hosts = new Int32Array(pieces.length).fill(-1)
  const contacts = new Int32Array(pieces.length)
  for (const { from, to, links } of open) {
    if (sizes[rootOf(regions, from.index)] <= LARGEST_ROOM) {
      unite(areas, from.index, to.index)
      continue
    }
    // Only the smaller joins the larger, so that a chain of scraps stays short.
    const isFromSmaller = (from.nodes.length - to.nodes.length || to.index - from.index) < 0
    const scrap = isFromSmaller ? from : to
    if (scrap.nodes.length > LARGEST_SCRAP || links.length <= contacts[scrap.index]) continue
    contacts[scrap.index] = links.length
    hosts[scrap.index] = (isFromSmaller ? to : from).index
  }
  for (let scrap = 0; scrap < hosts.length; scrap++) if (hosts[scrap] >= 0) unite(areas, scrap, hosts[scrap])
  joinNiches(areas, pieces, seams, spacing)
  for (let piece = 0; piece < areas.length; piece++) areas[piece] = rootOf(areas, piece)
  return areas
}

function joinNiches(areas: Int32Array, pieces: readonly Piece[], seams: readonly Seam[], spacing: number): void {
  const [NONE, SEVERAL] = [-1, -2]
  const sizes = sizesOf(areas, pieces)
  const neighbors = new Int32Array(pieces.length).fill(NONE)
  const widths = new Float64Array(pieces.length)
  const note = (area: number, other: number, { from, to, cut }: Seam): void => {
    const isSole = cut !== undefined && from.zone === to.zone && (neighbors[area] === NONE || neighbors[area] === other)
    neighbors[area] = isSole ? other : SEVERAL
    widths[area] = Math.max(widths[area], (2 * (cut?.half ?? 0)) / spacing)
  }
  for (const seam of seams) {
    const from = rootOf(areas, seam.from.index)
    const to = rootOf(areas, seam.to.index)
    if (from === to) continue
    note(from, to, seam)
    note(to, from, seam)
  }
  for (let area = 0; area < neighbors.length; area++) {
    if (neighbors[area] >= 0 && sizes[area] < NICHE_SHARE * widths[area] ** 2) unite(areas, area, neighbors[area])
  }
}

/** In nodes, by root. */
function sizesOf(sets: Int32Array, pieces: readonly Piece[]): Int32Array {
  const sizes = new Int32Array(pieces.length)
  for (const { index, nodes } of pieces) sizes[rootOf(sets, index)] += nodes.length
  return sizes
}
