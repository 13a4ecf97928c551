// The doors that a plan draws. Walls alone cannot tell a door from a gap beside a column.
import type { Point } from '../geometry/point.js'
import type { Floor } from './floor.js'

/** Their middles, in world units. `undefined` if the floor's plan does not say. */
export function drawnDoorsOf({ doors, frame }: Floor): Point[] | undefined {
  return doors?.map(({ x, y }) => frame.fromGrid(x, y))
}

export function setDrawnDoors(floor: Floor, middles: readonly Point[]): void {
  floor.doors = middles.map((middle) => floor.frame.toGrid(middle))
}
