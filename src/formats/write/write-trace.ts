import { WayfolkError } from '../../base/errors.js'
import { boundsHold, boundsOfPoints } from '../../geometry/bounds.js'
import type { TraceSteps } from '../../trace/trace-walls.js'
import type { World } from '../../world/world.js'
import { geoJsonOf } from '../geojson/write-geojson.js'
import { storedProjectionOf } from '../globe/projections.js'
import { FORMAT_NAME, versionFor } from '../world-file/version.js'
import { textOfDocument } from '../world-file/write-world-file.js'

/** Traced rings as the text of a map, with the units of their world and its places among them. */
export function writeTrace(
  world: World,
  { rings, floor }: Pick<TraceSteps, 'rings' | 'floor'>,
  format: 'wayfolk' | 'geojson',
): string {
  if (rings.length === 0) throw new WayfolkError('empty-map', 'The map is all wall, so there are no rings to write.')
  const { metersPerUnit, projection } = world
  const { cellSize, yAxis } = world.state.floorOf({ floor }).frame
  const bounds = boundsOfPoints(rings.flat())
  const places = world.places.flatMap(({ name, position: { x, y, floor: own }, kind }) =>
    own === floor && boundsHold(bounds, x, y) ? { name, position: { x, y }, kind } : [],
  )
  const map = { metersPerUnit, cellSize, yAxis, rings, places }
  if (format === 'geojson') return geoJsonOf({ ...map, projection })
  return textOfDocument({
    format: FORMAT_NAME,
    version: versionFor(projection),
    projection: storedProjectionOf(projection),
    ...map,
    places: places[0] && places,
  })
}
