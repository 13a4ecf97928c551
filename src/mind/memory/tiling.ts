/** Divides a floor into patches, the least that a mind sees or forgets at once, and tiles, the unit of storage. */
import type { Point } from '../../geometry/point.js'
import type { CellBox } from '../../world/cell-grid.js'
import { CellScanner } from '../../world/cell-scanner.js'
import type { Floor } from '../../world/floor.js'

/** In patches. */
export const TILE_SIDE = 16
export const TILE_PATCHES = TILE_SIDE * TILE_SIDE

/** A floor with more cells than this has patches of several, so that a look costs no more on a fine picture. */
const MOST_PATCHES = 1 << 18
/** In meters. Whoever sees a wall learns the whole patch, which should not reach into the next room. */
const WIDEST_PATCH = 0.25

/** Tiles are numbered through all floors, and a patch's number is `tile * TILE_PATCHES` plus its slot in the tile. */
export class Tiling {
  /** In cells. */
  readonly patchSide: number
  readonly tileSide: number
  /** In tiles. */
  readonly across: number
  readonly count: number
  /** By cell: 1 if all of it lies inside the floor's polygon. */
  private isInArea: Uint8Array | undefined = undefined

  constructor(
    readonly floor: Floor,
    readonly firstTile: number,
    metersPerUnit: number,
  ) {
    const { columns, rows } = floor.grid
    const widest = Math.floor(WIDEST_PATCH / (floor.frame.cellSize * metersPerUnit))
    this.patchSide = Math.max(1, Math.min(widest, Math.ceil(Math.sqrt((columns * rows) / MOST_PATCHES))))
    this.tileSide = TILE_SIDE * this.patchSide
    this.across = Math.ceil(columns / this.tileSide)
    this.count = this.across * Math.ceil(rows / this.tileSide)
  }

  /** In world units. */
  get patchSize(): number {
    return this.patchSide * this.floor.frame.cellSize
  }

  /** -1 off the map. */
  patchOfCell(column: number, row: number): number {
    if (!this.floor.grid.contains(column, row)) return -1
    const x = (column / this.patchSide) | 0
    const y = (row / this.patchSide) | 0
    const tile = this.firstTile + ((y / TILE_SIDE) | 0) * this.across + ((x / TILE_SIDE) | 0)
    return tile * TILE_PATCHES + (y % TILE_SIDE) * TILE_SIDE + (x % TILE_SIDE)
  }

  patchOfIndex(cell: number): number {
    const { grid } = this.floor
    return cell < 0 ? -1 : this.patchOfCell(grid.columnOf(cell), grid.rowOf(cell))
  }

  patchAt(point: Point): number {
    return this.patchOfIndex(this.floor.indexAt(point))
  }

  /** Of the patch's first cell. */
  columnOf(patch: number): number {
    return ((tileOf(patch) - this.firstTile) % this.across) * this.tileSide + (patch % TILE_SIDE) * this.patchSide
  }

  rowOf(patch: number): number {
    const tileRow = ((tileOf(patch) - this.firstTile) / this.across) | 0
    return tileRow * this.tileSide + ((slotOf(patch) / TILE_SIDE) | 0) * this.patchSide
  }

  centerOf(patch: number): Point {
    const half = this.patchSide >> 1
    return this.floor.frame.centerOf({ column: this.columnOf(patch) + half, row: this.rowOf(patch) + half })
  }

  /** Whether the wall round a floor's polygon reaches into a patch. No edit changes that. */
  hasAreaWall(patch: number): boolean {
    const { grid, frame, shapes } = this.floor
    if (shapes?.area === undefined) return false
    if (this.isInArea === undefined) {
      const cells = new Uint8Array(grid.length)
      const setTo = (value: number) => (cell: number) => {
        cells[cell] = value
      }
      new CellScanner(grid, frame).scan(shapes.area.outline, setTo(1), setTo(0))
      this.isInArea = cells
    }
    const [left, top] = [this.columnOf(patch), this.rowOf(patch)]
    for (let row = top; row < Math.min(grid.rows, top + this.patchSide); row++) {
      for (let column = left; column < Math.min(grid.columns, left + this.patchSide); column++)
        if (this.isInArea[grid.indexOf(column, row)] === 0) return true
    }
    return false
  }

  /** The cells of a tile that lie on the map. */
  boxOf(tile: number): CellBox {
    const [left, top] = [this.columnOf(tile * TILE_PATCHES), this.rowOf(tile * TILE_PATCHES)]
    return this.floor.grid.widen({ left, top, right: left + this.tileSide - 1, bottom: top + this.tileSide - 1 }, 0)
  }

  /** Where a cell lies in the array of its tile. */
  offsetOf(column: number, row: number): number {
    return (row % this.tileSide) * this.tileSide + (column % this.tileSide)
  }

  /** Where the first cell of a patch lies in the array of its tile. */
  offsetOfPatch(patch: number): number {
    return (((slotOf(patch) / TILE_SIDE) | 0) * this.tileSide + (patch % TILE_SIDE)) * this.patchSide
  }

  /** The tiles that reach within some world units of a patch, along both axes. */
  tilesAround(patch: number, distance: number): number[] {
    const [left, top] = [this.columnOf(patch), this.rowOf(patch)]
    const margin = Math.ceil(distance / this.floor.frame.cellSize)
    return this.tilesIn(this.floor.grid.widen({ left, top, right: left, bottom: top }, margin))
  }

  tilesIn({ left, top, right, bottom }: CellBox): number[] {
    const tiles: number[] = []
    for (let y = Math.floor(top / this.tileSide); y * this.tileSide <= bottom; y++) {
      for (let x = Math.floor(left / this.tileSide); x * this.tileSide <= right; x++)
        tiles.push(this.firstTile + y * this.across + x)
    }
    return tiles
  }
}

export function tileOf(patch: number): number {
  return (patch / TILE_PATCHES) | 0
}

export function slotOf(patch: number): number {
  return patch % TILE_PATCHES
}
