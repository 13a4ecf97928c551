import type { WorldFile } from './schema.js'
import type { Version } from './version.js'

/** A file that gives no version is of the first, unless it has a key that came with the third. */
export function versionOfFile({ version, linkFloors, artwork, doors, floors = [], links = [] }: WorldFile): Version {
  const newKeys = [
    linkFloors,
    artwork,
    doors,
    ...floors.map((floor) => floor.metersPerUnit ?? floor.artwork ?? floor.doors),
    ...links.map((link) => link.meters ?? link.seconds),
  ]
  return version ?? (newKeys.some((value) => value !== undefined) ? 3 : 1)
}
