// The project's own file, *.wayfolk.json. Its shape is checked first; `World` then checks what the values mean.
import { checkPositive } from '../../base/check.js'
import { WayfolkError } from '../../base/errors.js'
import type { Where } from '../../geometry/point.js'
import { linkFloors } from '../../world/link-floors.js'
import { keyOfPlace } from '../../world/place-key.js'
import type { World, WorldOptions } from '../../world/world.js'
import type { Reader } from '../format.js'
import { readProjection } from '../globe/projections.js'
import type { JsonFile } from '../json-file.js'
import { refuseFrameOptions } from '../own-frame.js'
import { checkShape } from './check-shape.js'
import { withPointsInMeters } from './points-in-degrees.js'
import { isBareRings, MapsReader } from './read-maps.js'
import type { WorldFile } from './schema.js'
import { withPointsStretched } from './stretched-points.js'
import { versionOfFile } from './version-of-file.js'

export async function readWorldFile(
  value: Record<string, unknown>,
  file: JsonFile,
  options: WorldOptions,
  reader: Reader,
): Promise<World> {
  const asWritten = checkShape(value, file)
  const maps = new MapsReader(withCellSize(asWritten, file, options), file, options, reader)
  const world = await maps.read()
  const { projection } = world
  const inOwnUnits =
    projection === undefined
      ? asWritten
      : file.at([], () => withPointsInMeters(asWritten, projection, maps.floorsOnGlobe))
  const document = withPointsStretched(inOwnUnits, maps.stretches)
  if (document.projection !== undefined) {
    world.projection ??= file.at(['projection'], () => readProjection(document.projection))
  }
  addObstacles(world, document, file)
  if (versionOfFile(document) < 3) freeNames(world, document)
  for (const [index, { name, position, kind }] of (document.places ?? []).entries()) {
    file.at(['places', index], () => world.addPlace(name, onMap(world, position), { kind }))
  }
  for (const [index, district] of (document.districts ?? []).entries()) {
    file.at(['districts', index], () => {
      checkHasFloors(
        world,
        district.floor ?? (typeof district.at === 'object' ? district.at.floor : undefined),
        'district',
      )
      world.addDistrict(district)
    })
  }
  for (const [index, { from, to, kind }] of (document.boundaries ?? []).entries()) {
    file.at(['boundaries', index], () => world.setBoundary(inCell(world, from), inCell(world, to), kind))
  }
  addLinks(world, document, file)
  const times = document.linkFloors === true ? {} : document.linkFloors
  if (times) world.notes.push(...file.at(['linkFloors'], () => linkFloors(world, times)).notes)
  for (const note of document.notes ?? []) world.notes.push(note)
  world.state.wallRule = document.wallRule ?? world.state.wallRule
  return world
}

/** Bare rings can take cells of any size. Every other map has its cells already. */
function withCellSize(document: WorldFile, file: JsonFile, options: WorldOptions): WorldFile {
  const maps = document.floors ?? [document]
  const cellSize = maps.every(isBareRings) ? options.cellSize : undefined
  refuseFrameOptions(file.input, cellSize === undefined ? options : { ...options, cellSize: undefined })
  if (cellSize === undefined) return document
  checkPositive(cellSize, 'cellSize')
  const floors = document.floors?.map((floor) => ({ ...floor, cellSize }))
  return floors === undefined ? { ...document, cellSize } : { ...document, floors }
}

/** Before version 3, a name that several floors' files have was free for a place of the world file's own. */
function freeNames(world: World, { places = [] }: WorldFile): void {
  const theirs = world.places
  for (const { name } of places) {
    const bearers = theirs.filter((place) => place.name === name)
    if (bearers.length < 2) continue
    for (const place of bearers) {
      if (world.state.places.delete(keyOfPlace(place))) world.state.putPlace({ ...place, name: keyOfPlace(place) })
    }
  }
}

function addObstacles(world: World, { obstacles = [], nextObstacleId }: WorldFile, file: JsonFile): void {
  const table = world.state.obstacles
  for (const [index, { id, floor, rings }] of obstacles.entries()) {
    file.at(['obstacles', index], () => {
      checkHasFloors(world, floor, 'obstacle')
      skipToId(table, 'obstacles', id)
      world.addObstacle(rings, { floor })
    })
  }
  file.at(['nextObstacleId'], () => skipToId(table, 'obstacles', nextObstacleId))
}

function addLinks(world: World, { links = [], linkKinds = [], nextLinkId }: WorldFile, file: JsonFile): void {
  const table = world.state.links
  for (const kind of linkKinds) table.kinds.add(kind)
  for (const [index, { id, cost, from, to, ...link }] of links.entries()) {
    file.at(['links', index], () => {
      skipToId(table, 'links', id)
      const ends = { from: onMap(world, from), to: onMap(world, to) }
      world.addLink({ ...link, ...ends, cost: cost === 'Infinity' ? Infinity : cost })
    })
  }
  file.at(['nextLinkId'], () => skipToId(table, 'links', nextLinkId))
}

function skipToId(table: { nextId: number }, what: string, id = table.nextId): void {
  if (id < table.nextId) {
    throw new WayfolkError(
      'duplicate',
      `The ids of ${what} must rise, so this must be ${table.nextId} or more, not ${id}.`,
    )
  }
  table.nextId = id
}

function onMap(world: World, where: Where): Where {
  if (typeof where !== 'string') checkHasFloors(world, where.floor, 'point')
  return world.state.locateOnMap(where, 'The point')
}

/** The last cells under polygons can reach past the map's edge, and so can their centers. */
function inCell(world: World, where: Where): Where {
  if (typeof where !== 'string') checkHasFloors(world, where.floor, 'point')
  const point = world.locate(where)
  return world.state.floorOf(point).indexAt(point) >= 0 ? point : onMap(world, where)
}

/** A world ignores a floor's name when it has no floors, but in a file that is a slip. */
function checkHasFloors(world: World, floor: unknown, what: string): void {
  if (floor === undefined || world.state.floors[0].name !== undefined) return
  throw new WayfolkError('unknown-floor', `The ${what} names a floor, but the file has no "floors". Remove its floor.`)
}
