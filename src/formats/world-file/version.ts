import type { Terrain } from '../../world/terrain.js'

export const FORMAT_NAME = 'wayfolk-world'
/** Version 2 has `projection` and `seeThrough`, and reads the files that it refers to as `loadWorld` does. */
export const FORMAT_VERSIONS = [1, 2] as const

/** The least version that holds a world, so that older releases open all that they can. */
export function versionFor(projection: object | undefined, terrains: readonly Terrain[] = []): 1 | 2 {
  return projection === undefined && !terrains.some(({ seeThrough }) => seeThrough) ? 1 : 2
}
