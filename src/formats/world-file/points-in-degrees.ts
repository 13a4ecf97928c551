// A world file that refers to a map in degrees gives its own points on that map in degrees too.
import { isRecord } from '../../base/check.js'
import type { Projection } from '../../world/projection.js'
import type { WorldFile } from './schema.js'

const LISTS_OF_POINTS = ['obstacles', 'places', 'districts', 'boundaries', 'links'] as const

export function withPointsInMeters(
  document: WorldFile,
  { fromLonLat }: Projection,
  floorsOnGlobe: ReadonlySet<string>,
): WorldFile {
  const convert = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(convert)
    if (!isRecord(value)) return value
    const { x, y, floor } = value
    if (typeof floor === 'string' && !floorsOnGlobe.has(floor)) return value
    if (typeof x === 'number' && typeof y === 'number') return { ...value, ...fromLonLat([x, y]) }
    return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, convert(field)]))
  }
  return { ...document, ...Object.fromEntries(LISTS_OF_POINTS.map((key) => [key, convert(document[key])])) }
}
