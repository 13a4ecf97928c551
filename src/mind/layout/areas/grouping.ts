/**
 * Joins pieces into areas. All that cuts and zones enclose is one room, unless it is too large for that: then it is
 * left in tiles, and each scrap that a tile's side has cut off joins its neighbor. A niche joins what it opens into,
 * and a landing, the bit of a hallway between facing doors, joins the rest of the hallway. Each rule looks only nearby.
 */

import { square } from '../../../base/math.js'
import { WORK, work } from '../../work.js'
import type { Cut } from '../radar/mouths.js'
import type { AreaPiece, Seam } from './pieces.js'

/** In nodes, two tiles: 128 square meters for a person on a floor plan. */
const LARGEST_ROOM = 2048
/** In nodes: a piece of less than half a tile is a scrap. */
const LARGEST_SCRAP = 512
/** In nodes: what a nook may have beyond its limit, as the nodes on a cut fall to either side. */
const NOOK_SLACK = 2
/** In squares on its widest cut. A niche, which has one neighbor, is at most one such square. */
const LARGEST_LANDING = 1.5

/** Pieces that are joined without the rules for nooks. `size` is in nodes. */
interface AreaEnclosure {
  readonly pieces: readonly AreaPiece[]
  readonly size: number
}

export class Grouping {
  private readonly rooms = new Map<AreaPiece, AreaEnclosure>()

  piecesWith(piece: AreaPiece): AreaPiece[] {
    const joined = new Set([this.roomOf(piece)])
    for (const room of joined) {
      for (const host of this.hostsOf(room)) joined.add(host)
      for (const { to, cut } of exitsOf(room)) {
        const other = cut !== undefined && to.nodes.length <= LARGEST_SCRAP ? this.roomOf(to) : undefined
        if (other !== undefined && !joined.has(other) && this.hostsOf(other).includes(room)) joined.add(other)
      }
    }
    return [...joined].flatMap(({ pieces }) => pieces)
  }

  private roomOf(piece: AreaPiece): AreaEnclosure {
    let room = this.rooms.get(piece)
    if (room === undefined) {
      room = spread(piece, LARGEST_ROOM, () => true)
      if (room.size > LARGEST_ROOM)
        room = spread(piece, Infinity, (a, b) => hostOfScrap(a) === b || hostOfScrap(b) === a)
      for (const member of room.pieces) this.rooms.set(member, room)
    }
    return room
  }

  /** The rooms that a niche or a landing belongs to. No cut is long enough to make a nook of more than a scrap. */
  private hostsOf(room: AreaEnclosure): AreaEnclosure[] {
    const { size, pieces } = room
    const exits = size > LARGEST_SCRAP ? [] : exitsOf(room)
    if (exits.length === 0 || exits.some(({ cut, to }) => cut === undefined || to.zone !== pieces[0].zone)) return []
    const widest = 2 * Math.max(...exits.map(({ cut }) => (cut as Cut).half))
    const landing = square(widest / pieces[0].radar.lattice.spacing)
    if (size > LARGEST_LANDING * landing + NOOK_SLACK) return []
    const beyond = (seams: readonly Seam[]): AreaEnclosure[] => [...new Set(seams.map(({ to }) => this.roomOf(to)))]
    const neighbors = beyond(exits)
    if (neighbors.length === 1) return size <= landing + NOOK_SLACK ? neighbors : []
    const ways = exits.filter(({ cut }) => cut?.kind === 'entrance')
    const hosts = beyond(ways)
    if (ways.length === exits.length || hosts.length > 2) return []
    // A landing between two large rooms would make an area that is far too large.
    return hosts.every((host) => host.size > LARGEST_SCRAP) ? hosts.slice(0, 1) : hosts
  }
}

/** The pieces that open seams lead to from one, as far as `joins` allows, or some of them if they pass `most` nodes. */
function spread(first: AreaPiece, most: number, joins: (from: AreaPiece, to: AreaPiece) => boolean): AreaEnclosure {
  const pieces = new Set([first])
  let size = first.nodes.length
  for (const piece of pieces) {
    work.done += WORK.passage
    if (size > most) break
    for (const seam of piece.seams.get()) {
      if (pieces.has(seam.to) || !isOpen(piece, seam) || !joins(piece, seam.to)) continue
      pieces.add(seam.to)
      size += seam.to.nodes.length
    }
  }
  return { pieces: [...pieces].sort((a, b) => a.nodes[0] - b.nodes[0]), size }
}

/** The larger neighbor that it touches most. Only the smaller joins the larger, so that a chain of scraps stays short. */
function hostOfScrap(piece: AreaPiece): AreaPiece | undefined {
  let best: Seam | undefined
  for (const seam of piece.nodes.length > LARGEST_SCRAP ? [] : piece.seams.get()) {
    const isLarger = (seam.to.nodes.length - piece.nodes.length || piece.nodes[0] - seam.to.nodes[0]) > 0
    if (isLarger && isOpen(piece, seam) && seam.links.length > (best?.links.length ?? 0)) best = seam
  }
  return best?.to
}

function isOpen(from: AreaPiece, { to, cut }: Seam): boolean {
  return cut === undefined && to.zone === from.zone
}

function exitsOf({ pieces }: AreaEnclosure): Seam[] {
  return pieces.flatMap(({ seams }) => seams.get().filter(({ to }) => !pieces.includes(to)))
}
