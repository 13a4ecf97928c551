import { type LinkDefinition, linkFloors, type Place, type Point, type TerrainDefinition, type World } from 'wayfolk'
import { readWorld, writeWorld } from 'wayfolk/formats'
import { type FloorSource, type Stroke, scaledStroke } from '../../../engine/floor-source.js'
import type { Ends, MapSource, Snapshot } from '../../../engine/protocol.js'
import { session } from '../../../engine/session.js'
import { paintStroke } from './brush.js'

/** All that undoing goes back to. */
export type Memento = Pick<Snapshot, 'bytes' | 'source' | 'isEdited'>

export const editCommands = {
  paint(stroke: Stroke): void {
    const source = sourceOf(stroke.points[0].floor)
    const painted = { ...source, paint: [...source.paint, scaledStroke(stroke, 1 / source.stretch)] }
    const floors = session.source.floors.map((other) => (other === source ? painted : other))
    session.edit((world) => paintStroke(world, stroke, (share) => session.progress('Painting', share)), floors)
  },

  defineTerrain: (terrain: TerrainDefinition): void => session.edit((world) => world.defineTerrain(terrain)),

  addPlace(name: string, point: Point, kind: string | undefined): void {
    const position = onMap(point)
    checkIsFree(name, position.floor)
    session.edit((world) => world.addPlace(name, position, { kind }))
  },

  /** Does nothing if a drag has taken the place to another floor meanwhile. */
  movePlace(place: Place, point: Point): void {
    const position = onMap(point)
    if (!hasPlace(place.name, place.position.floor)) return
    if (position.floor !== place.position.floor) checkIsFree(place.name, position.floor)
    session.edit((world) => {
      world.removePlace(keyOf(place))
      world.addPlace(place.name, position, { kind: place.kind })
    })
  },

  removePlace: (place: Place): void => session.edit((world) => world.removePlace(keyOf(place))),

  addLink(link: LinkDefinition & { from: Point; to: Point }): void {
    const [from, to] = [onMap(link.from), onMap(link.to)]
    if ([from, to].some((end) => session.world.terrainAt(end) === 'wall')) {
      throw new Error('A link cannot end in a wall. Pick two points on open ground.')
    }
    session.edit((world) => world.addLink({ ...link, from, to }))
  },

  linkFloors(): void {
    session.edit((world) => {
      const { links, notes } = linkFloors(world)
      if (links.length === 0) throw new Error(notes.join(' ') || 'All stairs and lifts are linked already.')
    })
  },

  openLink: (id: number, open: boolean): void => session.edit((world) => world.updateLink(id, { open })),

  removeLink: (id: number): void => session.edit((world) => world.removeLink(id)),

  async save(): Promise<Uint8Array<ArrayBuffer>> {
    session.progress('Saving for undo')
    return (await writeWorld(session.world)).bytes
  },

  async goBackTo({ bytes, source, isEdited }: Memento, ends: Ends): Promise<void> {
    const world = await readWorld(bytes)
    const frameOf = ({ floors }: World, { floors: sources }: MapSource): string =>
      JSON.stringify([floors, sources.map(({ stretch }) => stretch)])
    const hasSameFloors = frameOf(world, source) === frameOf(session.world, session.source)
    session.replace(world, source, { isEdited, ends: hasSameFloors ? 'keep' : ends })
  },
}

/** Default: the first floor. */
export function sourceOf(floor: string | undefined): FloorSource {
  return session.source.floors[Math.max(0, session.world.floors.indexOf(floor ?? ''))]
}

function keyOf({ name, position: { floor } }: Place): string {
  return floor === undefined ? name : `${name} (${floor})`
}

function hasPlace(name: string, floor: string | undefined): boolean {
  return session.world.places.some((place) => place.name === name && place.position.floor === floor)
}

function checkIsFree(name: string, floor: string | undefined): void {
  if (!hasPlace(name, floor)) return
  throw new Error(`There is a place "${name}" on this floor already. Give another name, or drag that one.`)
}

/** On a grid, the center of the point's cell. */
function onMap(point: Point): Point {
  const { world } = session
  if (!world.contains(point)) throw new Error('That point is off the map. Pick one on it.')
  return world.polygonsOf(point.floor).length > 0 ? point : world.centerOf(world.cellAt(point))
}
