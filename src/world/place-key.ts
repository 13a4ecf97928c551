import type { Place } from './base-world.js'

/** What tells a place from those of its name on other floors, such as `WC (first)`. It works as a name too. */
export function placeKey(name: string, floor: string | undefined): string {
  return floor === undefined ? name : `${name} (${floor})`
}

export function keyOfPlace({ name, position }: Place): string {
  return placeKey(name, position.floor)
}
