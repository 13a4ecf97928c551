import type { Point } from '../geometry/point.js'

/** A point with a name. */
export interface Place {
  /** It works wherever a point does. If several floors have it, add one: `'WC (first)'`. */
  name: string
  /** In world units. */
  position: Point
  /** Only if it was given one. */
  kind?: string
}

/** What tells a place from those of its name on other floors, such as `WC (first)`. It works as a name too. */
export function placeKey(name: string, floor: string | undefined): string {
  return floor === undefined ? name : `${name} (${floor})`
}

export function keyOfPlace({ name, position }: Place): string {
  return placeKey(name, position.floor)
}
