/** The cells of points and routes that keep to no centers, and may lie on the sides and corners of walls. */
import { orient } from '../geometry/orient.js'
import type { Point } from '../geometry/point.js'
import type { Floor } from './floor.js'
import { dot, plus, type Vector } from './lattice.js'
import { walkLattice } from './lattice-walk.js'

/** In cells. What is this near to a cell touches it, and a shorter stretch in a cell is only a touch. */
const TOUCH = 1e-6

/** Directions from a point that lead into each cell round a corner of squares or of hexagons. */
const NUDGES: readonly Vector[] = [
  { x: 2, y: 1, z: 0 },
  { x: -1, y: 2, z: 0 },
  { x: -2, y: -1, z: 0 },
  { x: 1, y: -2, z: 0 },
]

/** The cells on the map in or on which a point lies, its own first. */
export function cellsTouching(floor: Floor, point: Point): number[] {
  const position = floor.frame.toGrid(point)
  const near = NUDGES.map((nudge) => cellAtPosition(floor, plus(position, nudge, TOUCH)))
  return [...new Set([floor.indexAt(point), ...near])].filter((cell) => cell >= 0)
}

/** Whether a point lies on a side of its cell. */
export function isOnCellSide({ frame }: Floor, point: Point): boolean {
  const { lattice } = frame
  const position = frame.toGrid(point)
  const fromCenter = plus(position, lattice.centerOf(lattice.cellAt(position)), -1)
  return lattice.sides.some((side) => dot(fromCenter, side) > 0.5 - TOUCH)
}

/** The cells that a walk on the map runs through, in order. Walls that it only touches are not among them. */
export function cellsOfWalk(floor: Floor, points: readonly Point[]): number[] {
  const positions = points.map((point) => floor.frame.toGrid(point))
  const between = positions.slice(1).flatMap((to, at) => {
    const bend = bendAt(positions, at + 1) || bendAt(positions, at)
    return cellsOfSegment(floor, positions[at], to, bend)
  })
  const [first, last] = [points[0], points[points.length - 1]].map((end) =>
    [floor.indexAt(end)].filter((cell) => costOf(floor, cell) < Infinity),
  )
  const cells = [...first, ...between, ...last].filter((cell, at, all) => cell !== all[at - 1])
  return cells.length > 0 ? cells : [cheapestOf(floor, cellsTouching(floor, points[0]))]
}

/** Above 0 where a walk turns left. */
function bendAt(positions: readonly Vector[], at: number): number {
  if (at === 0 || at === positions.length - 1) return 0
  const [a, b, c] = positions.slice(at - 1, at + 2)
  return orient(a.x, a.y, b.x, b.y, c.x, c.y)
}

/** A route bends round walls, so along a side between equal cells, as at a thin wall, it is on the outside of its bend. */
function cellsOfSegment(floor: Floor, from: Vector, to: Vector, bend: number): number[] {
  const way = plus(to, from, -1)
  const length = Math.sqrt(dot(way, way))
  const toLeft = { x: -way.y / length, y: way.x / length, z: 0 }
  const outward = bend > 0 ? -TOUCH : TOUCH
  const cells: number[] = []
  let done = 0
  walkLattice(floor, from, to, {
    mayEnter: () => true,
    mayCross: () => true,
    mayGraze: true,
    visit(own, share) {
      const middle = plus(from, way, done + share / 2)
      done += share
      if (share * length < TOUCH) return
      const beside = [outward, -outward].map((shift) => cellAtPosition(floor, plus(middle, toLeft, shift)))
      const onMap = [...beside, own].filter((cell) => cell >= 0)
      if (onMap.length > 0) cells.push(cheapestOf(floor, onMap))
    },
  })
  return cells
}

function cellAtPosition({ grid, frame }: Floor, position: Vector): number {
  return grid.indexOfCell(frame.lattice.cellAt(position))
}

/** Without polygons: a route passes through cells that they only reach into. */
function costOf({ terrains, painted }: Floor, cell: number): number {
  return cell < 0 ? Infinity : terrains.costs[painted.terrain[cell]]
}

/** Of equal cells, the first. */
function cheapestOf(floor: Floor, cells: readonly number[]): number {
  return cells.reduce((best, cell) => (costOf(floor, cell) < costOf(floor, best) ? cell : best))
}
