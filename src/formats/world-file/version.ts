import type { World } from '../../world/world.js'

export const FORMAT_NAME = 'wayfolk-world'
/**
 * Version 2 has `projection` and `seeThrough`, and reads the files that it refers to as `loadWorld` does.
 * Version 3 has artwork, doors, a scale for each floor, and one place's name on several floors.
 */
export const FORMAT_VERSIONS = [1, 2, 3] as const

export type Version = (typeof FORMAT_VERSIONS)[number]

/** The least version that holds a world, so that older releases open all that they can. */
export function versionOfWorld({ state, places, projection, terrains }: World): Version {
  const repeatsNames = new Set(places.map(({ name }) => name)).size < places.length
  if (repeatsNames || state.floors.some(({ artwork, doors }) => artwork ?? doors)) return 3
  return terrains.some(({ seeThrough }) => seeThrough) ? 2 : versionFor(projection)
}

/** For a file that holds only a projection of what came after version 1. */
export function versionFor(projection: object | undefined): 1 | 2 {
  return projection === undefined ? 1 : 2
}
