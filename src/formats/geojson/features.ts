// Takes a GeoJSON document (RFC 7946) apart into polygons and points, and checks its coordinates.
import { isRecord } from '../../base/check.js'
import { describe, listChoices } from '../../base/describe.js'
import type { Point } from '../../geometry/point.js'
import type { JsonFile } from '../json-file.js'
import type { JsonPath } from '../json-lines.js'

interface FeaturePart {
  /** Those of the feature that it belongs to. */
  properties: Record<string, unknown>
  path: JsonPath
}

export interface PolygonPart extends FeaturePart {
  /** The outer ring and its holes, without their closing points. */
  rings: Point[][]
}

export interface PointPart extends FeaturePart {
  position: Point
}

export interface Features {
  polygons: PolygonPart[]
  points: PointPart[]
  /** How many lines there are, which enclose nothing. */
  lines: number
}

const TYPES = [
  'FeatureCollection',
  'Feature',
  'GeometryCollection',
  'MultiPolygon',
  'Polygon',
  'MultiLineString',
  'LineString',
  'MultiPoint',
  'Point',
] as const

/** A list of features or geometries counts too, since scripts often save one. */
export function isGeoJson(value: unknown): boolean {
  const first = Array.isArray(value) ? value[0] : value
  if (!isRecord(first) || typeOf(first) === undefined) return false
  return ['features', 'geometry', 'geometries', 'coordinates'].some((key) => key in first) || !('layers' in first)
}

export function featuresOf(document: unknown, file: JsonFile): Features {
  const reader = new FeatureReader(file)
  if (Array.isArray(document)) reader.each(document, [], (item, path) => reader.read(item, path, {}))
  else reader.read(document, [], {})
  return reader.found
}

function typeOf({ type }: Record<string, unknown>): (typeof TYPES)[number] | undefined {
  return typeof type === 'string' ? TYPES.find((name) => name.toLowerCase() === type.toLowerCase()) : undefined
}

class FeatureReader {
  readonly found: Features = { polygons: [], points: [], lines: 0 }

  constructor(private readonly file: JsonFile) {}

  read(value: unknown, path: JsonPath, properties: FeaturePart['properties']): void {
    if (!isRecord(value)) throw this.refusal('a feature or a geometry in braces', value, path)
    const type = typeOf(value)
    const inside = [...path, 'coordinates']
    const { coordinates } = value
    switch (type) {
      case undefined:
        throw this.refusal(`one of ${listChoices(TYPES)}`, value.type, [...path, 'type'])
      case 'FeatureCollection':
      case 'GeometryCollection': {
        const key = type === 'FeatureCollection' ? 'features' : 'geometries'
        this.each(value[key], [...path, key], (item, at) => this.read(item, at, properties))
        break
      }
      case 'Feature':
        if (value.geometry === null) break
        this.read(value.geometry, [...path, 'geometry'], isRecord(value.properties) ? value.properties : {})
        break
      case 'MultiPolygon':
        this.each(coordinates, inside, (rings, at) => this.addPolygon(rings, at, properties))
        break
      case 'Polygon':
        this.addPolygon(coordinates, inside, properties)
        break
      case 'MultiPoint':
        this.each(coordinates, inside, (position, at) => this.addPoint(position, at, properties))
        break
      case 'Point':
        this.addPoint(coordinates, inside, properties)
        break
      default:
        this.found.lines++
    }
  }

  each<Result>(list: unknown, path: JsonPath, work: (item: unknown, path: JsonPath) => Result): Result[] {
    if (!Array.isArray(list)) throw this.refusal('a list', list, path)
    return list.map((item, index) => work(item, [...path, index]))
  }

  /** A geometry with an empty list of coordinates is how many programs write one that is missing. */
  private addPoint(position: unknown, path: JsonPath, properties: FeaturePart['properties']): void {
    if (Array.isArray(position) && position.length === 0) return
    this.found.points.push({ position: this.pointOf(position, path), properties, path })
  }

  private addPolygon(list: unknown, path: JsonPath, properties: FeaturePart['properties']): void {
    if (Array.isArray(list) && list.every((ring) => Array.isArray(ring) && ring.length === 0)) return
    this.found.polygons.push({ rings: this.each(list, path, (ring, at) => this.ringOf(ring, at)), properties, path })
  }

  private ringOf(list: unknown, path: JsonPath): Point[] {
    if (Array.isArray(list) && typeof list[0] === 'number') {
      const message = 'This is a position, where a ring belongs. A polygon is a list of rings: add a pair of brackets.'
      throw this.file.error('broken-file', message, path)
    }
    const ring = this.each(list, path, (position, at) => this.pointOf(position, at))
    const [first, last] = [ring[0], ring[ring.length - 1]]
    if (ring.length > 1 && first.x === last.x && first.y === last.y) ring.pop()
    if (ring.length >= 3) return ring
    throw this.file.error('broken-file', `A ring needs at least 3 corners, but this has ${ring.length}.`, path)
  }

  /** A third number, the height, is ignored. */
  private pointOf(position: unknown, path: JsonPath): Point {
    if (!Array.isArray(position) || position.length < 2) throw this.refusal('a position [x, y]', position, path)
    const [x, y] = position
    if (Number.isFinite(x) && Number.isFinite(y)) return { x, y }
    const message = `A position must be two finite numbers, but x is ${describe(x)} and y is ${describe(y)}.`
    throw this.file.error('invalid-point', message, path)
  }

  private refusal(wanted: string, value: unknown, path: JsonPath): Error {
    const message =
      value === undefined ? `This is missing. Give ${wanted}.` : `This must be ${wanted}, not ${describe(value)}.`
    return this.file.error('broken-file', message, path)
  }
}
