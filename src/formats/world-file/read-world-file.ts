// The project's own file, *.wayfolk.json. Its shape is checked first; `World` then checks what the values mean.
import { WayfolkError } from '../../base/errors.js'
import type { Where } from '../../geometry/point.js'
import type { LinkTable } from '../../world/links.js'
import type { World, WorldOptions } from '../../world/world.js'
import type { Reader } from '../format.js'
import type { JsonFile } from '../json-file.js'
import { refuseFrameOptions } from '../own-frame.js'
import { checkShape } from './check-shape.js'
import { MapsReader } from './read-maps.js'
import type { WorldFile } from './schema.js'

export async function readWorldFile(
  value: Record<string, unknown>,
  file: JsonFile,
  options: WorldOptions,
  reader: Reader,
): Promise<World> {
  const document = checkShape(value, file)
  refuseFrameOptions(file.input, options)
  const world = await new MapsReader(document, file, options, reader).read()
  for (const [index, { name, position }] of (document.places ?? []).entries()) {
    file.at(['places', index], () => world.addPlace(name, onMap(world, position)))
  }
  for (const [index, { from, to, kind }] of (document.boundaries ?? []).entries()) {
    file.at(['boundaries', index], () => world.setBoundary(onMap(world, from), onMap(world, to), kind))
  }
  addLinks(world, document, file)
  for (const note of document.notes ?? []) world.notes.push(note)
  world.state.wallRule = document.wallRule ?? world.state.wallRule
  return world
}

function addLinks(world: World, { links = [], linkKinds = [], nextLinkId }: WorldFile, file: JsonFile): void {
  const table = world.state.links
  for (const kind of linkKinds) table.kinds.add(kind)
  for (const [index, { id, cost, from, to, ...link }] of links.entries()) {
    file.at(['links', index], () => {
      skipToId(table, id)
      const ends = { from: onMap(world, from), to: onMap(world, to) }
      table.add({ ...link, ...ends, cost: cost === 'Infinity' ? Infinity : cost })
    })
  }
  file.at(['nextLinkId'], () => skipToId(table, nextLinkId))
}

function skipToId(table: LinkTable, id = table.nextId): void {
  if (id < table.nextId) {
    throw new WayfolkError(
      'duplicate',
      `The ids of links must rise, so this must be ${table.nextId} or more, not ${id}.`,
    )
  }
  table.nextId = id
}

/** A world ignores a floor's name when it has no floors, but in a file that is a slip. */
function onMap(world: World, where: Where): Where {
  if (typeof where !== 'string' && where.floor !== undefined && world.state.floors[0].name === undefined) {
    throw new WayfolkError('unknown-floor', 'The point names a floor, but the file has no "floors". Remove its floor.')
  }
  return world.state.locateOnMap(where, 'The point')
}
