import { type Bounds, overlapOf } from '../../../geometry/bounds.js'
import type { CellBox } from '../../../world/cell-grid.js'
import { type Cut, crosses } from '../radar/cuts.js'
import { WAYS } from '../radar/lattice.js'
import type { Radar } from '../radar/radar.js'
import { cutsOver } from '../radar/tile-cuts.js'
import type { RadarTile } from '../radar/tiles.js'
import { AreaPiece } from './floor-area.js'
import { Labeler } from './labeler.js'

/** The links from one piece to another that cross one cut, or none. A link is its node times `WAYS` plus its way. */
export interface Seam {
  readonly from: AreaPiece
  readonly to: AreaPiece
  readonly cut: Cut | undefined
  readonly links: number[]
}

/** The bits of the links that lead in a direction. */
const EASTWARD = 0b0101
const SOUTHWARD = 0b1110
const WESTWARD = 0b1000

interface PiecePart {
  pieces: readonly AreaPiece[]
  seams: readonly Seam[]
  /** The links that cross a cut, leave the zone or leave the tile, and the cuts of the first ones. */
  loose: { links: number[]; cuts: Cut[] }
}

/** The pieces of a floor and the seams between them, tile by tile. */
export class Pieces {
  readonly parts: readonly PiecePart[]
  /** By node: one more than its piece's place in its tile. */
  private readonly labels: Uint16Array
  /** By node: the links that hold a piece together. */
  private readonly firm: Uint8Array
  private readonly labeler: Labeler

  constructor(private readonly radar: Radar) {
    const { length } = radar.lattice.shape

    this.parts = radar.tiles.all.map(() => ({ pieces: [], seams: [], loose: { links: [], cuts: [] } }))
    this.labels = new Uint16Array(length)
    this.firm = new Uint8Array(length)
    this.labeler = new Labeler(radar.lattice, this.firm, this.labels)
  }

  at(node: number): AreaPiece | undefined {
    const label = this.labels[node]
    return label === 0 ? undefined : this.parts[this.radar.tiles.of(node).index].pieces[label - 1]
  }

  /** Divides some tiles anew. A piece that is as it was stays the same object. */
  update(tiles: ReadonlySet<RadarTile>): void {
    const toSew = new Set(tiles)
    for (const tile of tiles) if (this.divide(tile)) for (const other of tile.around) toSew.add(other)
    for (const tile of toSew) this.sew(tile)
  }

  /** Returns whether any piece is new. */
  private divide(tile: RadarTile): boolean {
    const { zones } = this.radar.lattice
    const part = this.parts[tile.index]
    part.loose = this.sever(tile)
    for (let row = tile.box.top; row <= tile.box.bottom; row++) this.loosen(tile.box, row, part.loose)
    const before = new Map(part.pieces.map((piece) => [piece.nodes[0], piece]))
    let isAnyNew = false
    part.pieces = this.labeler.label(tile.box).map((nodes) => {
      const old = before.get(nodes[0])
      if (old?.zone === zones[nodes[0]] && areEqual(old.nodes, nodes)) return old
      isAnyNew = true
      return new AreaPiece(zones[nodes[0]], nodes)
    })
    return isAnyNew
  }

  /** Starts with all of a tile's links firm, and takes out those that cross a cut. One that crosses two is the first's. */
  private sever(tile: RadarTile): PiecePart['loose'] {
    const { lattice } = this.radar
    const { shape } = lattice
    const { box } = tile
    const loose: PiecePart['loose'] = { links: [], cuts: [] }
    for (let row = box.top; row <= box.bottom; row++)
      this.fasten(shape.indexOf(box.left, row), shape.indexOf(box.right, row))
    for (const cut of cutsOver(tile, lattice.spacing)) {
      const { left, top, right, bottom } = overlapOf(shape.widen(lattice.boxRound(boundsOfCut(cut)), 1), box)
      for (let row = top; row <= bottom; row++)
        this.severRow(cut, shape.indexOf(left, row), shape.indexOf(right, row), loose)
    }
    return loose
  }

  private fasten(first: number, last: number): void {
    const { firm } = this
    const { links } = this.radar.lattice
    for (let node = first; node <= last; node++) firm[node] = links[node]
  }

  private severRow(cut: Cut, first: number, last: number, loose: PiecePart['loose']): void {
    const { firm } = this
    const { xs, ys, offsets } = this.radar.lattice
    for (let node = first; node <= last; node++) {
      for (let way = 0, rest = firm[node]; rest !== 0; way++, rest >>= 1) {
        const other = node + offsets[way]
        if ((rest & 1) === 0 || !crosses(cut, xs[node], ys[node], xs[other], ys[other])) continue
        firm[node] &= ~(1 << way)
        loose.links.push(node * WAYS + way)
        loose.cuts.push(cut)
      }
    }
  }

  /** Takes out the links of a row that leave the tile or their zone. */
  private loosen({ left, right, bottom }: CellBox, row: number, loose: PiecePart['loose']): void {
    const { firm } = this
    const { shape, zones, offsets } = this.radar.lattice
    const { stride } = shape
    const downward = row === bottom ? SOUTHWARD : 0
    for (let column = left, node = shape.indexOf(left, row); column <= right; column++, node++) {
      if (firm[node] === 0) continue
      const leaving = downward | (column === right ? EASTWARD : 0) | (column === left ? WESTWARD : 0)
      const zone = zones[node]
      if (leaving === 0 && firm[node] < 4 && zones[node + 1] === zone && zones[node + stride] === zone) continue
      for (let way = 0, rest = firm[node]; rest !== 0; way++, rest >>= 1) {
        if ((rest & 1) === 0 || (((leaving >> way) & 1) === 0 && zones[node + offsets[way]] === zone)) continue
        firm[node] &= ~(1 << way)
        loose.links.push(node * WAYS + way)
      }
    }
  }

  private sew(tile: RadarTile): void {
    const { offsets } = this.radar.lattice
    const part = this.parts[tile.index]
    const byPiece: Seam[][] = part.pieces.map(() => [])
    const { links, cuts } = part.loose
    let seam: Seam | undefined
    for (let at = 0; at < links.length; at++) {
      const link = links[at]
      const cut = at < cuts.length ? cuts[at] : undefined
      const node = Math.floor(link / WAYS)
      const place = this.labels[node] - 1
      const to = this.at(node + offsets[link % WAYS]) as AreaPiece
      if (seam?.to !== to || seam.cut !== cut || seam.from !== part.pieces[place])
        seam = seamAmong(byPiece[place], to, cut)
      if (seam === undefined) byPiece[place].push({ from: part.pieces[place], to, cut, links: [link] })
      else seam.links.push(link)
    }
    part.seams = ([] as Seam[]).concat(...byPiece)
  }
}

function boundsOfCut({ ax, ay, bx, by }: Cut): Bounds {
  return { left: Math.min(ax, bx), top: Math.min(ay, by), right: Math.max(ax, bx), bottom: Math.max(ay, by) }
}

function seamAmong(seams: readonly Seam[], to: AreaPiece, cut: Cut | undefined): Seam | undefined {
  return seams.find((seam) => seam.to === to && seam.cut === cut)
}

function areEqual(a: Int32Array, b: Int32Array): boolean {
  if (a.length !== b.length) return false
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false
  return true
}
