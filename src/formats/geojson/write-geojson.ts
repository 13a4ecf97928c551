// GeoJSON, in degrees if the map has a projection: one feature for the ground, one for each obstacle, and one for each place.
import { WayfolkError } from '../../base/errors.js'
import type { Point } from '../../geometry/point.js'
import { subtract } from '../../geometry/polygons/overlay.js'
import { ringsOfOutline } from '../../picture/trace/rings.js'
import { outlineOfCells } from '../../world/cell-outline.js'
import { Floor } from '../../world/floor.js'
import type { Projection } from '../../world/projection.js'
import { OUTSIDE } from '../../world/terrain.js'
import type { Place, World } from '../../world/world.js'
import { storedProjectionOf } from '../globe/projections.js'
import { nestRings } from './nest-rings.js'

/** A flat map as rings that do not cross. */
export interface RingMap {
  rings: readonly Point[][]
  obstacles?: readonly Point[][][]
  places: readonly Place[]
  cellSize: number
  yAxis: 'down' | 'up'
  metersPerUnit: number
  projection: Projection | undefined
}

/** For a world of one flat floor. Its cells become their exact outline. */
export function geoJsonOfWorld({ state, places, cellSize, yAxis, metersPerUnit, projection }: World): string {
  const [{ painted, frame, terrains, shapes }] = state.floors
  const blocked = Uint8Array.from(terrains.costs, (cost) => (cost === Infinity ? 1 : 0))
  // Without its thin walls, for which a polygon has no room, and without its obstacles, which are features of their own.
  const cells = outlineOfCells(new Floor(undefined, painted, frame, terrains), blocked)
  const hasBlockedCells = painted.counts.some((count, id) => count > 0 && id !== OUTSIDE && blocked[id] === 1)
  const area = shapes?.area?.outline
  const ground = area === undefined ? cells : hasBlockedCells ? subtract([area, cells], []) : area
  if (ground.starts.length === 0) {
    throw new WayfolkError(
      'empty-map',
      'The map is all wall, so it has no polygon to write. Write a .wayfolk.json file.',
    )
  }
  const obstacles = [...state.obstacles.byId.values()].map(({ polygon }) => ringsOfOutline(polygon.outline))
  return geoJsonOf({ rings: ringsOfOutline(ground), obstacles, places, cellSize, yAxis, metersPerUnit, projection })
}

export function geoJsonOf({
  rings,
  obstacles = [],
  places,
  cellSize,
  yAxis,
  metersPerUnit,
  projection,
}: RingMap): string {
  const positionOf = projection?.toLonLat ?? (({ x, y }: Point): number[] => [x, y])
  const features = [
    featureOf({ name: 'ground' }, geometryOf(rings, positionOf)),
    ...obstacles.map((obstacle) => featureOf({ obstacle: true }, geometryOf(obstacle, positionOf))),
    ...places.map(({ name, position }) => featureOf({ name }, { type: 'Point', coordinates: positionOf(position) })),
  ]
  const settings = JSON.stringify({ cellSize, yAxis, metersPerUnit, projection: storedProjectionOf(projection) })
  return `{"type":"FeatureCollection","wayfolk":${settings},"features":[\n${features.join(',\n')}\n]}\n`
}

function featureOf(properties: object, geometry: object): string {
  return JSON.stringify({ type: 'Feature', properties, geometry })
}

function geometryOf(rings: readonly Point[][], positionOf: (point: Point) => number[]): object {
  const polygons = nestRings(rings).map((polygon) => polygon.map((ring) => [...ring, ring[0]].map(positionOf)))
  return polygons.length === 1
    ? { type: 'Polygon', coordinates: polygons[0] }
    : { type: 'MultiPolygon', coordinates: polygons }
}
