import { type Bounds, boundsOfPoints, widened } from '../../../geometry/bounds.js'
import type { CellBox } from '../../../world/cell-grid.js'
import type { Cut } from './cuts.js'
import { RADAR_RANGE, type RadarLattice } from './lattice.js'
import { influenceOf, type Mouth } from './mouths.js'
import { EdgeProbe, type Probe } from './probes.js'

/** In nodes, as a power of two. A tile is what an edit rebuilds, and about the size of an area on open ground. */
const TILE_BITS = 5
const TILE_SIDE = 1 << TILE_BITS

/** A square of nodes, with what was found from them. */
export class RadarTile {
  probe: Probe = new EdgeProbe(undefined)
  /** True while it has been all wall, and so was never measured. */
  isBlank = true
  /** In the order of their nodes. */
  mouths: readonly Mouth[] = []
  bestMouths: readonly Mouth[] = []
  cuts: readonly Cut[] = []
  /** Itself and its neighbors, in order. No line across a way reaches farther. */
  around: readonly RadarTile[] = []

  constructor(
    readonly index: number,
    readonly box: CellBox,
    /** Holds its nodes wherever they stand. */
    readonly bounds: Bounds,
    /** Holds every wall that can matter to them. */
    readonly window: Bounds,
  ) {}
}

export class Tiles {
  readonly all: RadarTile[] = []
  /** In world units: how far a tile's window reaches. */
  private readonly reach: number
  private readonly columns: number

  constructor(private readonly lattice: RadarLattice) {
    const { shape, spacing } = lattice
    this.reach = influenceOf(RADAR_RANGE * spacing, spacing)
    this.columns = Math.ceil(shape.columns / TILE_SIDE)
    for (let top = 0; top < shape.rows; top += TILE_SIDE) {
      for (let left = 0; left < shape.columns; left += TILE_SIDE) {
        const box = shape.widen({ left, top, right: left + TILE_SIDE - 1, bottom: top + TILE_SIDE - 1 }, 0)
        const corners = [left, box.right].flatMap((x) => [top, box.bottom].map((y) => lattice.spotOf(x, y)))
        const bounds = widened(boundsOfPoints(corners), 2 * spacing)
        this.all.push(new RadarTile(this.all.length, box, bounds, widened(bounds, this.reach)))
      }
    }
    for (const tile of this.all) tile.around = this.over(shape.widen(tile.box, 1))
  }

  of(node: number): RadarTile {
    const { shape } = this.lattice
    return this.all[(shape.rowOf(node) >> TILE_BITS) * this.columns + (shape.columnOf(node) >> TILE_BITS)]
  }

  over({ left, top, right, bottom }: CellBox): RadarTile[] {
    const tiles: RadarTile[] = []
    for (let row = top >> TILE_BITS; row <= bottom >> TILE_BITS; row++) {
      for (let column = left >> TILE_BITS; column <= right >> TILE_BITS; column++) {
        tiles.push(this.all[row * this.columns + column])
      }
    }
    return tiles
  }

  /** All tiles whose windows meet some bounds, and a few more. */
  near(bounds: Bounds): RadarTile[] {
    return this.over(this.lattice.boxRound(widened(bounds, this.reach + 3 * this.lattice.spacing)))
  }
}
