import { checkPositive } from '../../base/check.js'
import { describe, listChoices } from '../../base/describe.js'
import { MAX_CELLS } from '../../base/limits.js'
import { hypot } from '../../base/math.js'
import type { Point } from '../../geometry/point.js'
import { edgesOfRings } from '../../geometry/polygons/rings.js'
import { CellScanner } from '../../world/cell-scanner.js'
import { type HexLayout, hexagons, type Lattice, SQUARES, type Vector } from '../../world/lattice.js'
import type { Legend } from '../../world/legend.js'
import { type Place, World, type WorldOptions } from '../../world/world.js'
import type { Input } from '../input.js'
import { WALL_PAINT } from './palette.js'

/** Where the cells of a map lie, in the editor's pixels. */
export interface GridLayout {
  columns: number
  rows: number
  /** One unit of the lattice along a row, and down a column. */
  axes: { column: Point; row: Point }
  firstCenter: Point
  hex?: HexLayout
}

/** Cells that are painted at the editor's pixel positions, and then become a world. */
export class TileGrid {
  readonly lattice: Lattice
  /** Row by row. */
  readonly paints: Uint8Array
  /** The pixel at the lattice's (0, 0). */
  private readonly zero: Point

  constructor(
    readonly layout: GridLayout,
    readonly input: Input,
  ) {
    checkMapSize(layout.columns, layout.rows, input)
    this.lattice = layout.hex === undefined ? SQUARES : hexagons(layout.hex)
    this.paints = new Uint8Array(layout.columns * layout.rows)
    this.zero = this.stepBack(layout.firstCenter, this.lattice.centerOf({ column: 0, row: 0 }))
  }

  toLattice(pixel: Point): Vector {
    const { column, row } = this.layout.axes
    const x = pixel.x - this.zero.x
    const y = pixel.y - this.zero.y
    const area = column.x * row.y - column.y * row.x
    return { x: (x * row.y - y * row.x) / area, y: (y * column.x - x * column.y) / area, z: 0 }
  }

  /** The index of the cell at a position on the lattice, or -1 off the map. */
  indexAt(position: Vector): number {
    const { columns, rows } = this.layout
    const { column, row } = this.lattice.cellAt(position)
    return column >= 0 && column < columns && row >= 0 && row < rows ? row * columns + column : -1
  }

  /** A wall is never painted over. */
  paint(index: number, paint: number): void {
    if (index >= 0 && this.paints[index] !== WALL_PAINT) this.paints[index] = paint
  }

  /** Paints the cells whose center a ring of pixels holds, by the even-odd rule. */
  paintInside(ring: readonly Point[], paint: number): void {
    const { columns, rows } = this.layout
    const shape = { columns, rows, indexOf: (column: number, row: number) => row * columns + column }
    const frame = {
      lattice: this.lattice,
      origin: this.zero,
      cellSize: 1,
      toGrid: (pixel: Point) => this.toLattice(pixel),
    }
    new CellScanner(shape, frame).scan(edgesOfRings([ring]), (index) => this.paint(index, paint))
  }

  /** The places are in pixels. They keep to their cells if the options move or scale the map. */
  toWorld(legend: Legend, places: readonly Place[], options: WorldOptions): World {
    const { columns, rows } = this.layout
    const matrix = Array.from({ length: rows }, (_, row) => this.paints.subarray(row * columns, (row + 1) * columns))
    const world = World.fromMatrix(matrix, { ...this.frameFor(options), legend })
    const isInPixels = [options.cellSize, options.axes, options.origin, options.yAxis].every((it) => it === undefined)
    const uniqueName = uniqueNames(places.map(({ name }) => name))
    const outside: string[] = []
    for (const { name, position } of places) {
      const { x, y } = this.toLattice(position)
      const point = isInPixels ? position : world.state.floors[0].frame.fromGrid(x, y)
      if (world.contains(point)) world.addPlace(uniqueName(name), point)
      else outside.push(name)
    }
    if (outside.length > 0) world.notes.push(`These lie off the map, so they are no places: ${listChoices(outside)}.`)
    if (this.paints.every((paint) => paint === WALL_PAINT)) {
      world.notes.push('The map is all wall. Choose what blocks with the option walls (--walls).')
    }
    return world
  }

  private frameFor({ cellSize, axes, hex, origin, yAxis, metersPerUnit }: WorldOptions): WorldOptions {
    if (hex !== undefined && hex !== this.layout.hex) {
      throw this.input.error('invalid-option', `The map states its own grid, so leave out hex: ${describe(hex)}.`)
    }
    const { column, row } = this.layout.axes
    const width = hypot(column.x, column.y)
    const size = cellSize === undefined ? width : checkPositive(cellSize, 'cellSize')
    const scaled = ({ x, y }: Point): Point => ({ x: x * (size / width) + 0, y: y * (size / width) + 0 })
    const corner = scaled(this.stepBack(this.zero, this.lattice.halfSize))
    const frame = { hex: this.layout.hex, origin: origin ?? corner, yAxis, metersPerUnit }
    if (axes !== undefined) return { ...frame, axes, cellSize }
    const isRegular = column.y === 0 && row.x === 0 && column.x === row.y
    return isRegular ? { ...frame, cellSize: size } : { ...frame, axes: { column: scaled(column), row: scaled(row) } }
  }

  private stepBack(pixel: Point, { x, y }: Point): Point {
    const { column, row } = this.layout.axes
    return { x: pixel.x - x * column.x - y * row.x, y: pixel.y - x * column.y - y * row.y }
  }
}

export function checkMapSize(columns: number, rows: number, input: Input): void {
  if (columns * rows <= MAX_CELLS) return
  throw input.error(
    'too-large',
    `The map is ${columns} × ${rows} cells, past the limit of ${MAX_CELLS} (8192 × 8192). Crop it or split it.`,
  )
}

/** Gives "Door", then "Door 2", "Door 3", and passes over the numbers that `all` uses itself. */
export function uniqueNames(all: readonly string[]): (name: string) => string {
  const taken = new Set(all)
  const counts = new Map<string, number>()
  return (name) => {
    let count = (counts.get(name) ?? 0) + 1
    while (count > 1 && taken.has(`${name} ${count}`)) count++
    counts.set(name, count)
    return count === 1 ? name : `${name} ${count}`
  }
}
