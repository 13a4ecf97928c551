// The maps of a *.wayfolk.json file that are made of polygons.
import { WayfolkError } from '../../base/errors.js'
import { Polygon } from '../../geometry/polygons/polygon.js'
import { checkRings, type Ring } from '../../geometry/polygons/rings.js'
import type { Floor } from '../../world/floor.js'
import { FloorShapes } from '../../world/floor-shapes.js'
import { World } from '../../world/world.js'
import type { JsonFile } from '../json-file.js'
import type { JsonPath } from '../json-lines.js'
import type { MapEntry } from './schema.js'

/** In cells. Rings that stick out by less do so only through rounding. */
const OVERHANG = 1e-6

/** For a map that has rings and no cells. */
export function worldOfRings(map: MapEntry, metersPerUnit: number | undefined, file: JsonFile, path: JsonPath): World {
  const stray = (['origin', 'axes', 'hex', 'options'] as const).find((field) => map[field] !== undefined)
  if (stray !== undefined)
    throw file.error('broken-file', 'Rings alone have no use for this. Remove it.', [...path, stray])
  const { rings = [], cellSize, yAxis } = map
  return file.at([...path, 'rings'], () => World.fromPolygons(rings, { cellSize, yAxis, metersPerUnit }))
}

/** For a map that has both: its cells hold the terrains under the rings. */
export function areaOn(floor: Floor, rings: readonly Ring[]): FloorShapes {
  const { bounds, cellSize, axes, lattice } = floor.frame
  if (axes !== undefined || lattice.kind !== 'square') {
    throw new WayfolkError('broken-file', 'The cells under "rings" are upright squares. Remove "hex" and "axes".')
  }
  const area = new Polygon(checkRings(rings, 'the map'))
  if (area.isEmpty) throw new WayfolkError('empty-map', 'The rings of the map enclose nothing.')
  const { left, top, right, bottom } = area.bounds
  const { x, y, width, height } = bounds
  if (Math.max(x - left, y - top, right - x - width, bottom - y - height) > OVERHANG * cellSize) {
    throw new WayfolkError(
      'broken-file',
      'The rings reach past the cells. Correct "cellSize" or "origin", or add cells.',
    )
  }
  return new FloorShapes(floor, area)
}
