import { hypot } from '../base/math.js'
import type { Cell } from './cell-grid.js'

/** A position or a direction on a lattice, where neighboring centers are 1 apart and y grows with the row. */
export interface Vector {
  x: number
  y: number
  z: number
}

export const HEX_LAYOUTS = [
  'odd-rows',
  'even-rows',
  'odd-columns',
  'even-columns',
] as const satisfies readonly HexLayout[]

/** Which lines of a hex grid are shifted by half a cell, to the right or down. Shifted rows have pointy tops. */
export type HexLayout = 'odd-rows' | 'even-rows' | 'odd-columns' | 'even-columns'

/** The shape of cells and how they tile the space. Each cell is the set of points nearest to its center. */
export interface Lattice {
  readonly kind: 'square' | 'hex' | 'voxel'
  readonly hex?: HexLayout
  /** From a center to each neighbor that shares a side, clockwise from north. */
  readonly sides: readonly Vector[]
  /** Half the width of a side. */
  readonly halfSide: number
  /** Half of a cell's width and height. */
  readonly halfSize: { readonly x: number; readonly y: number }
  centerOf(cell: Cell): Vector
  cellAt(position: Vector): Cell
  /** The highest x and y of any center in a grid. */
  farthestCenter(columns: number, rows: number): { x: number; y: number }
}

export function dot(a: Vector, b: Vector): number {
  return a.x * b.x + a.y * b.y + a.z * b.z
}

export function plus(a: Vector, b: Vector, times = 1): Vector {
  return { x: a.x + times * b.x, y: a.y + times * b.y, z: a.z + times * b.z }
}

/** The side that faces the other way. */
export function oppositeSide({ sides }: Lattice, side: number): number {
  return sides.findIndex((other) => dot(other, sides[side]) < -0.99)
}

/** The sides of a square, and the first four of a voxel. */
export const NORTH_SIDE = 0
export const EAST_SIDE = 1
export const SOUTH_SIDE = 2
export const WEST_SIDE = 3

const SQUARE_SIDES: Vector[] = [
  { x: 0, y: -1, z: 0 },
  { x: 1, y: 0, z: 0 },
  { x: 0, y: 1, z: 0 },
  { x: -1, y: 0, z: 0 },
]

export const SQUARES: Lattice = {
  kind: 'square',
  sides: SQUARE_SIDES,
  halfSide: 0.5,
  halfSize: { x: 0.5, y: 0.5 },
  centerOf: ({ column, row }) => ({ x: column, y: row, z: 0 }),
  cellAt: ({ x, y }) => ({ column: Math.round(x) + 0, row: Math.round(y) + 0 }),
  farthestCenter: (columns, rows) => ({ x: columns - 1, y: rows - 1 }),
}

export const VOXELS: Lattice = {
  ...SQUARES,
  kind: 'voxel',
  sides: [...SQUARE_SIDES, { x: 0, y: 0, z: 1 }, { x: 0, y: 0, z: -1 }],
  centerOf: ({ column, row, layer = 0 }) => ({ x: column, y: row, z: layer }),
  cellAt: ({ x, y, z }) => ({ column: Math.round(x) + 0, row: Math.round(y) + 0, layer: Math.round(z) + 0 }),
}

/** The distance between two lines of hexagons. */
export const LINE_PITCH = Math.sqrt(3) / 2

export function hexagons(hex: HexLayout): Lattice {
  const inRows = hex.endsWith('rows')
  const shiftOf = (line: number): number => ((line & 1) === (hex.startsWith('odd') ? 1 : 0) ? 0.5 : 0)
  /** From along and across the lines to x and y, or back. */
  const turned = (along: number, across: number): Vector =>
    inRows ? { x: along, y: across, z: 0 } : { x: across, y: along, z: 0 }
  const sides = [turned(1, 0), turned(-1, 0)]
  for (const along of [0.5, -0.5]) sides.push(turned(along, LINE_PITCH), turned(along, -LINE_PITCH))
  // Clockwise from the top: down the right side, and then up the left.
  const bearingOf = ({ x, y }: Vector): number => (x < 0 ? 4 - y : y)
  return {
    kind: 'hex',
    hex,
    sides: sides.sort((a, b) => bearingOf(a) - bearingOf(b)),
    halfSide: LINE_PITCH / 3,
    halfSize: turned(0.5, (2 * LINE_PITCH) / 3),
    centerOf({ column, row }) {
      const { x: place, y: line } = turned(column, row)
      return turned(place + shiftOf(line), line * LINE_PITCH)
    },
    cellAt(position) {
      const { x: along, y: across } = turned(position.x, position.y)
      const placeIn = (line: number): number => Math.round(along - shiftOf(line)) + 0
      const distanceTo = (line: number): number =>
        hypot(placeIn(line) + shiftOf(line) - along, line * LINE_PITCH - across)
      const before = Math.floor(across / LINE_PITCH) + 0
      const line = distanceTo(before) < distanceTo(before + 1) ? before : before + 1
      const { x: column, y: row } = turned(placeIn(line), line)
      return { column, row }
    },
    farthestCenter(columns, rows) {
      const { x: places, y: lines } = turned(columns, rows)
      return turned(places - 1 + (lines > 1 ? 0.5 : shiftOf(0)), (lines - 1) * LINE_PITCH)
    },
  }
}
