import type { Archive } from '../../../base/archive.js'
import { transferPoint } from '../../../geometry/point.js'
import type { Link, LinkTable } from '../../../world/links.js'
import type { WaypointPath } from '../guidance/path.js'

type LinkAhead = NonNullable<WaypointPath['link']>

export function transferPath(archive: Archive, links: LinkTable, path?: WaypointPath): WaypointPath | undefined {
  return archive.shared(path, () => ({
    waypoints: archive.floats(path?.waypoints),
    isByCorners: archive.flag(path?.isByCorners),
    isDetour: archive.flag(path?.isDetour),
    link: archive.flag(path?.link !== undefined) ? transferLinkAhead(archive, links, path?.link) : undefined,
  }))
}

export function transferLinkAhead(archive: Archive, links: LinkTable, link?: LinkAhead): LinkAhead {
  return {
    taken: transferLink(archive, links, link?.taken),
    to: transferPoint(archive, link?.to),
    onward: transferPath(archive, links, link?.onward) as WaypointPath,
  }
}

/** A link that has since been changed or removed is kept as it was. */
export function transferLink(archive: Archive, { byId }: LinkTable, link?: Link): Link {
  const present = byId.get(archive.integer(link?.id))
  return archive.flag(link === present) ? (present as Link) : archive.value(link)
}
