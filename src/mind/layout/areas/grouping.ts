/**
 * Joins pieces into areas. All that cuts and zones enclose is one area, unless it is too large for a room: then it is
 * left in tiles, and each scrap that a tile's side has cut off joins its neighbor. A niche joins what it opens into,
 * and a landing, the bit of a hallway between facing doors, joins the rest of the hallway.
 */
import { flattened, rootOf, singletons, unite } from '../../../base/disjoint-sets.js'
import type { Cut } from '../radar/cuts.js'
import type { AreaPiece } from './floor-area.js'
import type { Seam } from './pieces.js'

/** In nodes, two tiles: 128 square meters for a person on a floor plan. */
const LARGEST_ROOM = 2048
/** In nodes: a piece of less than half a tile is a scrap. */
const LARGEST_SCRAP = 512
/** In nodes: what a nook may have beyond its limit, as the nodes on a cut fall to either side. */
const NOOK_SLACK = 2
/** In squares on its widest cut. A niche, which has one neighbor, is at most one such square. */
const LARGEST_LANDING = 1.5

/** For each piece, the first piece of its area. Pieces know their `index`. */
export function groupPieces(pieces: readonly AreaPiece[], seams: readonly Seam[], spacing: number): Int32Array {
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
  joinNooks(areas, pieces, seams, spacing)
  return flattened(areas)
}

/** Joins niches and landings to their neighbors. */
function joinNooks(areas: Int32Array, pieces: readonly AreaPiece[], seams: readonly Seam[], spacing: number): void {
  const sizes = sizesOf(areas, pieces)
  const roots = flattened(areas).slice()
  const isSmall = new Uint8Array(pieces.length)
  for (const { from, to, cut } of seams) {
    if (cut === undefined) continue
    const largest = LARGEST_LANDING * ((2 * cut.half) / spacing) ** 2 + NOOK_SLACK
    if (sizes[roots[from.index]] <= largest) isSmall[roots[from.index]] = 1
    if (sizes[roots[to.index]] <= largest) isSmall[roots[to.index]] = 1
  }
  const exits = new Map<number, AreaSeam[]>()
  const note = (area: number, to: number, seam: Seam): void => {
    if (isSmall[area] === 0 || area === to) return
    const exit = { to, cut: seam.from.zone === seam.to.zone ? seam.cut : undefined }
    if (exits.get(area)?.push(exit) === undefined) exits.set(area, [exit])
  }
  for (const seam of seams) {
    note(roots[seam.from.index], roots[seam.to.index], seam)
    note(roots[seam.to.index], roots[seam.from.index], seam)
  }
  for (const [area, ofArea] of exits) {
    const hosts = hostsOf(sizes[area], ofArea, spacing)
    // A landing between two large areas would make one that is far too large.
    if (hosts.length === 2 && Math.min(sizes[hosts[0]], sizes[hosts[1]]) > LARGEST_SCRAP) hosts.pop()
    for (const host of hosts) unite(areas, area, host)
  }
}

/** A seam to another area. It has no cut where the ground is open or the zone changes. */
interface AreaSeam {
  readonly to: number
  readonly cut: Cut | undefined
}

/** The areas that a small one belongs to. `size` is in nodes. */
function hostsOf(size: number, exits: readonly AreaSeam[], spacing: number): number[] {
  if (exits.some(({ cut }) => cut === undefined)) return []
  const square = ((2 * Math.max(...exits.map(({ cut }) => cut?.half ?? 0))) / spacing) ** 2
  if (exits.every(({ to }) => to === exits[0].to)) return size <= square + NOOK_SLACK ? [exits[0].to] : []
  const ways = exits.filter(({ cut }) => cut?.kind === 'entrance')
  const hosts = [...new Set(ways.map(({ to }) => to))]
  const isLanding = size <= LARGEST_LANDING * square + NOOK_SLACK && ways.length < exits.length && hosts.length <= 2
  return isLanding ? hosts : []
}

/** In nodes, by root. */
function sizesOf(sets: Int32Array, pieces: readonly AreaPiece[]): Int32Array {
  const sizes = new Int32Array(pieces.length)
  for (const { index, nodes } of pieces) sizes[rootOf(sets, index)] += nodes.length
  return sizes
}
