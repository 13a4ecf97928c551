import { boundsRound, overlap } from '../radar/boxes.js'
import { type Cut, crosses } from '../radar/cuts.js'
import { NO_ZONE, WAYS } from '../radar/lattice.js'
import type { Radar } from '../radar/radar.js'
import type { Tile } from '../radar/tiles.js'
import { rootOf, unite } from './disjoint-sets.js'
import type { FloorArea } from './floor-area.js'

/** Nodes of one tile and one zone that are linked without crossing a cut. Areas are made of these. */
export class Piece {
  area: FloorArea | undefined = undefined
  /** Its place in the floor's list of pieces. */
  index = 0

  constructor(
    readonly tile: Tile,
    readonly zone: number,
    /** In rising order. */
    readonly nodes: Int32Array,
  ) {}
}

/** The links from one piece to another that cross one cut, or none. A link is its node times `WAYS` plus its way. */
export interface Seam {
  readonly from: Piece
  readonly to: Piece
  readonly cut: Cut | undefined
  readonly links: number[]
}

interface Part {
  pieces: readonly Piece[]
  seams: readonly Seam[]
  /** The links that cross a cut, leave the zone or leave the tile, and the cut of each. */
  loose: ReadonlyMap<number, Cut | undefined>
}

/** The pieces of a floor and the seams between them, tile by tile. */
export class Pieces {
  readonly parts: readonly Part[]
  /** By node: one more than its piece's place in its tile. */
  private readonly labels: Uint16Array
  /** By node, for the tile in hand: the links that cuts cross. */
  private readonly severed: Uint8Array
  private readonly parents: Int32Array

  constructor(private readonly radar: Radar) {
    const { length } = radar.lattice.shape
    const { right, bottom } = radar.tiles.all[0].box
    this.parts = radar.tiles.all.map(() => ({ pieces: [], seams: [], loose: new Map() }))
    this.labels = new Uint16Array(length)
    this.severed = new Uint8Array(length)
    this.parents = new Int32Array((right + 1) * (bottom + 1))
  }

  at(node: number): Piece | undefined {
    const label = this.labels[node]
    return label === 0 ? undefined : this.parts[this.radar.tiles.of(node).index].pieces[label - 1]
  }

  /** Divides some tiles anew. A piece that is as it was stays the same object. */
  update(tiles: ReadonlySet<Tile>): void {
    const toSew = new Set(tiles)
    for (const tile of tiles) if (this.divide(tile)) for (const other of tile.around) toSew.add(other)
    for (const tile of toSew) this.sew(tile)
  }

  /** Returns whether any piece is new. */
  private divide(tile: Tile): boolean {
    const { parents, labels, severed } = this
    const { shape, zones, links, offsets } = this.radar.lattice
    const { left, top, right, bottom } = tile.box
    const width = right - left + 1
    const steps = [1, width, width + 1, width - 1]
    const loose = this.sever(tile)
    for (let item = 0; item < parents.length; item++) parents[item] = item
    for (let row = top, item = 0; row <= bottom; row++) {
      for (let column = left, node = shape.indexOf(left, row); column <= right; column++, node++, item++) {
        const leaving = (column === right ? 0b0101 : 0) | (row === bottom ? 0b1110 : 0) | (column === left ? 0b1000 : 0)
        for (let way = 0, rest = links[node] & ~severed[node]; rest !== 0; way++, rest >>= 1) {
          if ((rest & 1) === 0) continue
          if ((leaving >> way) & 1 || zones[node + offsets[way]] !== zones[node])
            loose.set(node * WAYS + way, undefined)
          else unite(parents, item, item + steps[way])
        }
        severed[node] = 0
      }
    }
    const lists: number[][] = []
    const labelOfRoot = new Uint16Array(parents.length)
    for (let row = top, item = 0; row <= bottom; row++) {
      for (let column = left, node = shape.indexOf(left, row); column <= right; column++, node++, item++) {
        labels[node] = 0
        if (zones[node] === NO_ZONE) continue
        const root = rootOf(parents, item)
        if (root === item) labelOfRoot[root] = lists.push([])
        labels[node] = labelOfRoot[root]
        lists[labels[node] - 1].push(node)
      }
    }
    const part = this.parts[tile.index]
    const before = new Map(part.pieces.map((piece) => [piece.nodes[0], piece]))
    let isAnyNew = false
    part.loose = loose
    part.pieces = lists.map((nodes) => {
      const old = before.get(nodes[0])
      const zone = zones[nodes[0]]
      if (
        old?.zone === zone &&
        old.nodes.length === nodes.length &&
        nodes.every((node, at) => node === old.nodes[at])
      ) {
        return old
      }
      isAnyNew = true
      return new Piece(tile, zone, new Int32Array(nodes))
    })
    return isAnyNew
  }

  /** Marks the tile's links that cross a cut. One that crosses two belongs to the first. */
  private sever(tile: Tile): Map<number, Cut | undefined> {
    const { severed } = this
    const { lattice } = this.radar
    const { shape, xs, ys, links, offsets } = lattice
    const cutOfLink = new Map<number, Cut | undefined>()
    for (const cut of this.radar.cutsOver(tile)) {
      const bounds = boundsRound([
        { x: cut.ax, y: cut.ay },
        { x: cut.bx, y: cut.by },
      ])
      const { left, top, right, bottom } = overlap(shape.widen(lattice.boxRound(bounds), 1), tile.box)
      for (let row = top; row <= bottom; row++) {
        for (let node = shape.indexOf(left, row), last = shape.indexOf(right, row); node <= last; node++) {
          for (let way = 0, rest = links[node] & ~severed[node]; rest !== 0; way++, rest >>= 1) {
            const other = node + offsets[way]
            if ((rest & 1) === 0 || !crosses(cut, xs[node], ys[node], xs[other], ys[other])) continue
            severed[node] |= 1 << way
            cutOfLink.set(node * WAYS + way, cut)
          }
        }
      }
    }
    return cutOfLink
  }

  private sew(tile: Tile): void {
    const { offsets } = this.radar.lattice
    const part = this.parts[tile.index]
    const byPiece: Seam[][] = part.pieces.map(() => [])
    for (const [link, cut] of part.loose) {
      const node = Math.floor(link / WAYS)
      const place = this.labels[node] - 1
      const to = this.at(node + offsets[link % WAYS]) as Piece
      const seam = byPiece[place].find((other) => other.to === to && other.cut === cut)
      if (seam === undefined) byPiece[place].push({ from: part.pieces[place], to, cut, links: [link] })
      else seam.links.push(link)
    }
    part.seams = byPiece.flat()
  }
}
