/** Divides a tile into pieces, of which areas are made, and finds the seams between them. */
import { haveSameItems } from '../../../base/arrays.js'
import { rootOf, singletons, unite } from '../../../base/disjoint-sets.js'
import { boundsOfPoints, overlapOf } from '../../../geometry/bounds.js'
import { WORK, work } from '../../work.js'
import { Memo, reusing } from '../memo.js'
import { crosses, jambsOf } from '../radar/cuts.js'
import { SLOT_OFFSETS, TILE_BITS, TILE_NODES, TILE_SIDE, WAYS } from '../radar/lattice.js'
import type { Cut } from '../radar/mouths.js'
import type { Radar } from '../radar/radar.js'
import type { RadarTile } from '../radar/tile.js'
import { NO_ZONE } from '../radar/zones.js'

/** The links between a piece and another, or itself, that cross one cut or none. */
export interface Seam {
  readonly to: AreaPiece
  readonly cut: Cut | undefined
  readonly links: number[]
}

interface Division {
  readonly pieces: readonly AreaPiece[]
  /** By slot: the place of its piece in the list. */
  readonly labels: Uint16Array
  /** The links that cross a cut, leave their zone or leave the tile, and the cuts of the first ones. */
  readonly loose: number[]
  readonly cuts: Cut[]
}

/** Nodes of one tile and one zone that are linked without crossing a cut. While they stay so, it stays the same object. */
export class AreaPiece {
  readonly seams: Memo<readonly Seam[]>
  /** Kept by `areaOf`: the area that last held it, and the memo that found that. */
  holder: { readonly area: { retire(): void }; readonly grouping: unknown } | undefined = undefined
  readonly radar: Radar

  constructor(
    floor: FloorPieces,
    readonly tile: RadarTile,
    readonly zone: number,
    /** In rising order. */
    readonly nodes: readonly number[],
  ) {
    this.radar = floor.radar
    this.seams = new Memo(floor.radar, (old) => reusing(old, floor.seamsIn(tile).get(this) ?? [], isSameSeam))
  }
}

/** The pieces of one floor. A tile is divided when it is first read. */
export class FloorPieces {
  /** By the index of their tile. */
  private readonly divisions: Memo<Division>[] = []
  private readonly seams: Memo<Map<AreaPiece, Seam[]>>[] = []

  constructor(readonly radar: Radar) {}

  divisionOf(tile: RadarTile): Division {
    this.divisions[tile.index] ??= new Memo(this.radar, (old) => divide(this, tile, old))
    return this.divisions[tile.index].get()
  }

  seamsIn(tile: RadarTile): Map<AreaPiece, Seam[]> {
    this.seams[tile.index] ??= new Memo(this.radar, () => sew(this, tile))
    return this.seams[tile.index].get()
  }

  /** For a node at which the body fits. */
  pieceOf(node: number): AreaPiece {
    const { pieces, labels } = this.divisionOf(this.radar.tileOf(node))
    return pieces[labels[this.radar.lattice.slotOf(node)]]
  }
}

function isSameSeam(a: Seam, b: Seam): boolean {
  return a.to === b.to && a.cut === b.cut && haveSameItems(a.links, b.links)
}

/** The bits of the links that lead in a direction. */
const EASTWARD = 0b0101
const SOUTHWARD = 0b1110
const SOUTHEAST = 0b0100
const SOUTHWEST = 0b1000

function divide(floor: FloorPieces, tile: RadarTile, old: Division | undefined): Division {
  const { radar } = floor
  const { lattice } = radar
  const { zones } = tile.nodes.get()
  const firm = tile.links.get().slice()
  const made = { labels: new Uint16Array(TILE_NODES), loose: [], cuts: [] }
  for (const cut of tile.cutsOver.get()) sever(radar, tile, cut, firm, made)
  const parts = labelParts(radar, tile, joinSlots(radar, tile, firm, made.loose), made.labels)
  const pieces = parts.map((nodes) => {
    const slot = lattice.slotOf(nodes[0])
    const before = old?.pieces[old.labels[slot]]
    return before?.zone === zones[slot] && haveSameItems(before.nodes, nodes)
      ? before
      : new AreaPiece(floor, tile, zones[slot], nodes)
  })
  work.done += WORK.node * TILE_NODES
  if (old === undefined) return { pieces, ...made }
  // What is gone must not keep its neighbors of that time alive, and they theirs.
  for (const piece of old.pieces) {
    if (pieces[made.labels[lattice.slotOf(piece.nodes[0])]] === piece) continue
    piece.seams.clear()
    piece.holder?.area.retire()
    piece.holder = undefined
  }
  const isSame =
    haveSameItems(old.pieces, pieces) && haveSameItems(old.loose, made.loose) && haveSameItems(old.cuts, made.cuts)
  return isSame ? old : { pieces, ...made }
}

/** Takes the links that cross a cut out of the `firm` ones. So one that crosses two is the first's. */
function sever(
  radar: Radar,
  { box, nodes }: RadarTile,
  cut: Cut,
  firm: Uint8Array,
  into: Pick<Division, 'loose' | 'cuts'>,
): void {
  const { lattice } = radar
  const { xs, ys } = nodes.get()
  const { left, top, right, bottom } = overlapOf(lattice.boxRound(boundsOfPoints(jambsOf(cut)), 1), box)
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++, work.done += WORK.node) {
      const node = lattice.nodeOf(column, row)
      const slot = lattice.slotOf(node)
      const isInner = row < box.bottom && column > box.left && column < box.right
      for (let way = 0, rest = firm[slot]; rest !== 0; way++, rest >>= 1) {
        if ((rest & 1) === 0) continue
        const other = node + lattice.offsets[way]
        const far = isInner ? undefined : radar.pointOf(other)
        const next = slot + SLOT_OFFSETS[way]
        if (!crosses(cut, xs[slot], ys[slot], far?.x ?? xs[next], far?.y ?? ys[next])) continue
        firm[slot] &= ~(1 << way)
        into.loose.push(node * WAYS + way)
        into.cuts.push(cut)
      }
    }
  }
}

/** Unites the slots that `firm` links join within the tile and within a zone. The other links are added to `loose`. */
function joinSlots(radar: Radar, { box, nodes }: RadarTile, firm: Uint8Array, loose: number[]): Int32Array {
  const { zones } = nodes.get()
  const sets = singletons(TILE_NODES)
  for (let slot = 0; slot < TILE_NODES; slot++) {
    if (firm[slot] === 0) continue
    const [column, row] = [slot & (TILE_SIDE - 1), slot >> TILE_BITS]
    const leaving =
      (row === TILE_SIDE - 1 ? SOUTHWARD : 0) |
      (column === TILE_SIDE - 1 ? EASTWARD : 0) |
      (column === 0 ? SOUTHWEST : 0)
    for (let way = 0, rest = firm[slot]; rest !== 0; way++, rest >>= 1) {
      const next = slot + SLOT_OFFSETS[way]
      if ((rest & 1) === 0) continue
      if ((leaving >> way) & 1 || zones[next] !== zones[slot])
        loose.push(radar.lattice.nodeOf(box.left + column, box.top + row) * WAYS + way)
      else if (sets[next] === next) sets[next] = sets[slot]
      else if (sets[next] !== sets[slot]) unite(sets, slot, next)
    }
  }
  return sets
}

/** Returns the nodes of each set, and writes its place among them as their label. */
function labelParts(radar: Radar, { box, nodes }: RadarTile, sets: Int32Array, labels: Uint16Array): number[][] {
  const { zones } = nodes.get()
  const parts: number[][] = []
  for (let slot = 0; slot < TILE_NODES; slot++) {
    if (zones[slot] === NO_ZONE) continue
    const root = rootOf(sets, slot)
    labels[slot] = root === slot ? parts.push([]) - 1 : labels[root]
    parts[labels[slot]].push(radar.lattice.nodeOf(box.left + (slot & (TILE_SIDE - 1)), box.top + (slot >> TILE_BITS)))
  }
  return parts
}

/** Links lead east and south. From a tile that only touches a corner, just one can, and mostly there is none. */
function mayLeadInto({ box, links }: RadarTile, { box: { left, top } }: RadarTile): boolean {
  if (box.top >= top || box.left === left) return box.top <= top
  const [column, way] = box.left < left ? [TILE_SIDE - 1, SOUTHEAST] : [0, SOUTHWEST]
  return (links.get()[TILE_NODES - TILE_SIDE + column] & way) !== 0
}

/** The seams of a tile's pieces, from its own loose links and from those that lead into it. */
function sew(floor: FloorPieces, tile: RadarTile): Map<AreaPiece, Seam[]> {
  const { radar } = floor
  const byPiece = new Map(floor.divisionOf(tile).pieces.map((piece): [AreaPiece, Seam[]] => [piece, []]))
  const add = (from: AreaPiece, to: AreaPiece, link: number, cut: Cut | undefined): void => {
    const seams = byPiece.get(from)
    const seam = seams?.findLast((other) => other.to === to && other.cut === cut)
    if (seam === undefined) seams?.push({ to, cut, links: [link] })
    else seam.links.push(link)
  }
  for (const owner of tile.neighborhood.filter((other) => mayLeadInto(other, tile))) {
    const { loose, cuts } = floor.divisionOf(owner)
    work.done += WORK.node * loose.length
    for (let at = 0; at < loose.length; at++) {
      const node = Math.floor(loose[at] / WAYS)
      const end = node + radar.lattice.offsets[loose[at] % WAYS]
      if (owner !== tile && radar.tileOf(end) !== tile) continue
      const [from, to] = [floor.pieceOf(node), floor.pieceOf(end)]
      add(from, to, loose[at], cuts[at])
      add(to, from, loose[at], cuts[at])
    }
  }
  return byPiece
}
