// A world from GeoJSON: the union of its polygons is the ground, marked ones are obstacles, and named points are places.

import { checkChoice, checkFlag, checkOptionNames, checkPositive, isRecord } from '../../base/check.js'
import { listChoices } from '../../base/describe.js'
import { boundsOfPoints } from '../../geometry/bounds.js'
import { formatPoint, type Point } from '../../geometry/point.js'
import { Polygon } from '../../geometry/polygons/polygon.js'
import { checkRings } from '../../geometry/polygons/rings.js'
import type { Projection } from '../../world/projection.js'
import type { PolygonOptions } from '../../world/read-polygons.js'
import { World, type WorldOptions } from '../../world/world.js'
import {
  boundsOfDegrees,
  type DegreeOptions,
  liesOffOrigin,
  looksLikeDegrees,
  looksSurveyed,
  notesOnProjection,
  projectionRound,
  takesAsDegrees,
} from '../globe/degrees.js'
import { isOnGlobe, readProjection } from '../globe/projections.js'
import type { JsonFile } from '../json-file.js'
import type { ReadOptions } from '../options.js'
import { propertyOf } from '../tiles/marks.js'
import { isGeographic } from './crs.js'
import { type Features, featuresOf, type PointPart, type PolygonPart } from './features.js'
import { chooseObstacles, textsOf } from './obstacles.js'
import { frameRound, unionOf } from './rings.js'

/** As a share of their longer side: the room round obstacles that come without any ground, enough to walk round them. */
const MARGIN = 0.1
const NAME_PROPERTIES = ['name', 'title', 'label']

export function readGeoJson(value: unknown, file: JsonFile, options: WorldOptions, given: ReadOptions): World {
  const document = isRecord(value) ? value : {}
  const stray = (['legend', 'origin', 'hex', 'axes'] as const).find((name) => options[name] !== undefined)
  if (stray !== undefined) throw file.error('invalid-option', `Polygons take no ${stray}. Leave it out.`, [])
  const asWritten = featuresOf(value, file)
  if (asWritten.polygons.length === 0) {
    const advice = asWritten.lines > 0 ? 'Lines enclose nothing: turn them into polygons.' : 'Add the ground as one.'
    throw file.error('empty-map', `The GeoJSON holds no Polygon or MultiPolygon. ${advice}`, [])
  }
  const notes: string[] = []
  const { projection: stored, ...settings } = settingsOf(document, file)
  const lonLat = given.lonLat === undefined ? undefined : checkFlag(given.lonLat, 'lonLat')
  const said = { lonLat, metersPerUnit: options.metersPerUnit }
  const projection =
    stored !== undefined && lonLat !== false ? stored : projectionFor(asWritten, document, said, file, notes)
  const features = projection === undefined ? asWritten : inMeters(asWritten, projection, file)

  const marked = chooseObstacles(features.polygons, given.walls, file.input)
  const shapes = shapesOf(features.polygons, file, notes)
  const [obstacles, ground] = [true, false].map((blocks) =>
    [...shapes].flatMap(([part, shape]) => (marked.has(part) === blocks ? shape : [])),
  )
  const rings = ground.length > 0 ? groundOf(ground, marked.size > 0, notes) : groundRound(features, notes)
  // The file's settings are in its own units, and so hold only if it is read as it was written.
  const world = World.fromPolygons(rings, { yAxis: 'up', ...(projection === stored ? settings : {}), ...options })
  world.projection = projection
  for (const shape of obstacles) world.state.obstacles.place(shape, world.state.floors[0])
  addPlaces(world, features.points, notes)
  if (features.lines > 0) notes.push(`Lines have no area, and were left out (${features.lines}).`)
  world.notes.push(...notes)
  return world
}

function cornersOf(polygons: readonly PolygonPart[]): Point[] {
  return polygons.flatMap(({ rings }) => rings.flat())
}

function projectionFor(
  { polygons }: Features,
  { crs, wayfolk }: Record<string, unknown>,
  options: DegreeOptions,
  file: JsonFile,
  notes: string[],
): Projection | undefined {
  const bounds = boundsOfDegrees(cornersOf(polygons).flatMap(({ x, y }) => [x, y]))
  const isOpen = bounds !== undefined && wayfolk === undefined
  const stated = isGeographic(crs)
  const isUnsaid = isOpen && stated === undefined && options.lonLat === undefined && !looksLikeDegrees(bounds)
  const isSurveyed = isUnsaid && looksSurveyed(polygons.flatMap(({ rings }) => rings))
  const isRegion = isSurveyed && liesOffOrigin(bounds)
  const looksSo = isOpen && (stated ?? (isRegion || looksLikeDegrees(bounds)))
  if (isUnsaid && !isRegion && (isSurveyed || liesOffOrigin(bounds))) {
    notes.push('The coordinates were taken as plain x and y. If they are degrees, give the option lonLat (--lon-lat).')
  }
  if (!takesAsDegrees(options, looksSo, notes)) return undefined
  if (bounds === undefined) throw offTheGlobe(polygons, file)
  if (isRegion)
    notes.push('The coordinates were taken as degrees. For plain x and y, give lonLat: false (--no-lon-lat).')
  const projection = projectionRound(bounds, 'equirectangular')
  notes.push(...notesOnProjection(projection, bounds))
  return projection
}

function offTheGlobe(polygons: readonly PolygonPart[], file: JsonFile): Error {
  const corners = polygons.flatMap(({ rings, path }) => rings.flat().map((point) => ({ point, path })))
  const { point, path } = corners.find(({ point }) => !isOnGlobe(point)) ?? corners[0]
  const message = `${formatPoint(point)} is no longitude and latitude, in that order. Leave out lonLat.`
  return file.error('invalid-point', message, path)
}

function inMeters({ polygons, points, lines }: Features, { fromLonLat }: Projection, file: JsonFile): Features {
  const convert = ({ x, y }: Point): Point => fromLonLat([x, y])
  return {
    polygons: polygons.map((part) => ({
      ...part,
      rings: file.at(part.path, () => part.rings.map((ring) => ring.map(convert))),
    })),
    points: points.map((part) => ({ ...part, position: file.at(part.path, () => convert(part.position)) })),
    lines,
  }
}

/** Exports often hold slivers that rounding has flattened, so a polygon without an area is no reason to refuse. */
function shapesOf(parts: readonly PolygonPart[], file: JsonFile, notes: string[]): Map<PolygonPart, Polygon> {
  const shapes = new Map<PolygonPart, Polygon>()
  for (const part of parts) {
    const rings = part.rings.filter(hasThreeCorners)
    if (rings.length === 0) continue
    const shape = file.at(part.path, () => new Polygon(checkRings(rings, 'the polygon')))
    if (!shape.isEmpty) shapes.set(part, shape)
  }
  if (shapes.size === 0) throw file.error('empty-map', 'No polygon has an area: their corners lie in one line.', [])
  if (shapes.size < parts.length) notes.push(`Polygons without an area were left out (${parts.length - shapes.size}).`)
  return shapes
}

function hasThreeCorners(ring: readonly Point[]): boolean {
  const differ = (a: Point, b: Point): boolean => a.x !== b.x || a.y !== b.y
  const second = ring.find((point) => differ(point, ring[0]))
  return second !== undefined && ring.some((point) => differ(point, ring[0]) && differ(point, second))
}

function groundOf(shapes: readonly Polygon[], hasObstacles: boolean, notes: string[]): Point[][] {
  if (shapes.length === 1) return shapes[0].copyRings()
  const outlines = shapes.map(({ outline }) => outline)
  const rings = unionOf(outlines, boundsOfPoints(shapes.flatMap((shape) => shape.rings.flat())))
  // Each polygon that stays apart has a ring of its own, so fewer rings mean that some overlap or adjoin.
  if (!hasObstacles && rings.length < shapes.length) {
    notes.push(
      `All ${shapes.length} polygons were joined into the ground. To make one block, give it "obstacle": true, or choose by the option walls (--walls).`,
    )
  }
  return rings
}

function groundRound({ polygons, points }: Features, notes: string[]): Point[][] {
  const frame = frameRound(boundsOfPoints([...cornersOf(polygons), ...points.map(({ position }) => position)]), MARGIN)
  const corners = `${formatPoint(frame[0])} to ${formatPoint(frame[2])}`
  notes.push(`All polygons are obstacles, so the ground is a rectangle round them, from ${corners}.`)
  return [frame]
}

/** What a file that wayfolk wrote says of its units. */
function settingsOf(
  { wayfolk }: Record<string, unknown>,
  file: JsonFile,
): PolygonOptions & { projection?: Projection } {
  if (wayfolk === undefined) return {}
  return file.at(['wayfolk'], () => {
    checkOptionNames(wayfolk, new Set(['cellSize', 'yAxis', 'metersPerUnit', 'projection']), 'The member')
    const { projection, ...settings } = wayfolk as Record<string, unknown>
    for (const [name, value] of Object.entries(settings)) {
      if (name === 'yAxis') checkChoice(value, ['down', 'up'], name)
      else checkPositive(value, name)
    }
    return { ...settings, projection: projection === undefined ? undefined : readProjection(projection) }
  })
}

function addPlaces(world: World, points: readonly PointPart[], notes: string[]): void {
  const outside: string[] = []
  const lastNumbers = new Map<string, number>()
  let unnamed = 0
  for (const { position, properties } of points) {
    const texts = textsOf(properties)
    const [name] = NAME_PROPERTIES.flatMap((property) => propertyOf(texts, property) ?? [])
    if (name === undefined) unnamed++
    else if (!world.contains(position)) outside.push(name)
    else {
      let [unique, number] = [name, lastNumbers.get(name) ?? 1]
      while (world.state.places.has(unique)) unique = `${name} ${++number}`
      if (unique !== name) lastNumbers.set(name, number)
      world.addPlace(unique, position)
    }
  }
  if (unnamed > 0) notes.push(`Points without a "name" were left out (${unnamed}).`)
  if (outside.length > 0) notes.push(`Points outside the map were left out: ${listChoices(outside)}.`)
  if (lastNumbers.size > 0) {
    notes.push(`Places that share a name were numbered from 2: ${listChoices(lastNumbers.keys())}.`)
  }
}
