/** Keeps a round body clear of walls on any lattice. Walls are the sides of blocked cells, and thin walls. */

import { square } from '../../base/math.js'
import type { Floor } from '../../world/floor.js'
import type { Frame } from '../../world/frame.js'
import { dot, type Lattice, plus, type Vector } from '../../world/lattice.js'
import { blockAround, someCellIn } from '../../world/nearby-cells.js'
import { TOUCH_TOLERANCE } from './clearance.js'

/** In cells: no point of a cell is farther from its center. */
const CELL_RADIUS = Math.sqrt(3) / 2

/** Each round of the search for a segment's nearest point keeps two thirds of it. This many reach rounding error. */
const NARROWING_ROUNDS = 60

/** One side of a cell, stretched as it is in the world. */
export interface Face {
  readonly middle: Vector
  readonly normal: Vector
  readonly halfSide: number
}

/** The walls that may lie within `reach` of the box between two positions. */
export function facesAround(floor: Floor, blocked: Uint8Array, ends: readonly [Vector, Vector], reach: number): Face[] {
  const { grid, boundaries } = floor
  const { lattice } = floor.frame
  const isSolid = (index: number): boolean => index < 0 || blocked[grid.terrain[index]] === 1
  const faces: Face[] = []
  someCellIn(grid, blockAround(floor, ends, reach + CELL_RADIUS, 1), (index, cell) => {
    if (!isSolid(index) && boundaries.closedSidesOf(index) === 0) return false
    const center = lattice.centerOf(cell)
    lattice.sides.forEach((normal, side) => {
      const isWall = isSolid(index)
        ? !isSolid(grid.indexOfCell(lattice.cellAt(plus(center, normal))))
        : boundaries.isWall(index, side)
      if (isWall) faces.push(faceOf(floor.frame, center, normal))
    })
    return false
  })
  return faces
}

export function faceOf(frame: Frame, center: Vector, normal: Vector): Face {
  const middle = frame.stretch(plus(center, normal, 0.5))
  if (frame.axes === undefined) return { middle, normal, halfSide: frame.lattice.halfSide }
  const along = frame.stretch({ x: -normal.y, y: normal.x, z: 0 })
  const length = Math.sqrt(dot(along, along))
  const stretched = { x: along.y / length, y: -along.x / length, z: 0 }
  return { middle, normal: stretched, halfSide: frame.lattice.halfSide * length }
}

/** Whether a segment keeps a radius from every face. */
export function keepsClear(frame: Frame, faces: readonly Face[], from: Vector, to: Vector, radius: number): boolean {
  const way = frame.stretch(plus(to, from, -1))
  const squaredLength = dot(way, way)
  return faces.every((face) => {
    const start = plus(frame.stretch(from), face.middle, -1)
    const share = squaredLength === 0 ? 0 : Math.max(0, Math.min(1, -dot(start, way) / squaredLength))
    const nearest = plus(start, way, share)
    if (dot(nearest, nearest) >= square(radius + Math.SQRT2 * face.halfSide)) return true
    const distanceAt = (share: number): number => distanceToFace(frame.lattice, face, plus(start, way, share))
    // The distance is convex along the segment.
    let [low, high] = [0, 1]
    for (let round = squaredLength === 0 ? 0 : NARROWING_ROUNDS; round > 0; round--) {
      const third = (high - low) / 3
      const [first, second] = [distanceAt(low + third), distanceAt(high - third)]
      if (Math.min(first, second) < radius - TOUCH_TOLERANCE) return false
      if (first < second) high -= third
      else low += third
    }
    return distanceAt(low) >= radius - TOUCH_TOLERANCE
  })
}

/** `offset` is taken from the face's middle. */
function distanceToFace({ kind }: Lattice, { normal, halfSide }: Face, offset: Vector): number {
  const out = dot(offset, normal)
  const { x, y, z } = plus(offset, normal, -out)
  const beyond = (length: number): number => square(Math.max(0, Math.abs(length) - halfSide))
  return Math.sqrt(
    square(out) + (kind !== 'voxel' ? beyond(Math.sqrt(x * x + y * y)) : beyond(x) + beyond(y) + beyond(z)),
  )
}
