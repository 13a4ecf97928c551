import type { LinkDefinition, Point, TerrainDefinition } from 'wayfolk'
import { readWorld, writeWorld } from 'wayfolk/formats'
import type { Ends, Snapshot } from '../../../engine/protocol.js'
import { session } from '../../../engine/session.js'
import { paintStroke, type Stroke } from './brush.js'

/** All that undoing goes back to. */
export type Memento = Pick<Snapshot, 'bytes' | 'source' | 'isEdited'> & { notes: string[] }

export const editCommands = {
  paint(stroke: Stroke): void {
    session.edit((world) => paintStroke(world, stroke, (share) => session.progress('Painting', share)))
  },

  defineTerrain: (terrain: TerrainDefinition): void => session.edit((world) => world.defineTerrain(terrain)),

  setScale(metersPerUnit: number): void {
    session.edit((world) => {
      world.metersPerUnit = metersPerUnit
      const guess = world.notes.findIndex((note) => note.includes('Give the scale'))
      if (guess >= 0) world.notes.splice(guess, 1)
    })
  },

  /** Names a point, or moves the place that has the name. */
  putPlace(name: string, point: Point, kind: string | undefined): void {
    const position = onMap(point)
    session.edit((world) => {
      const bearers = world.places.filter((place) => place.name === name)
      // A name that several floors have stays on the others.
      if (bearers.length === 1) world.removePlace(name)
      else if (bearers.some((place) => place.position.floor === position.floor))
        world.removePlace(`${name} (${position.floor})`)
      world.addPlace(name, position, { kind })
    })
  },

  removePlace: (name: string): void => session.edit((world) => world.removePlace(name)),

  addLink(link: LinkDefinition & { from: Point; to: Point }): void {
    const [from, to] = [onMap(link.from), onMap(link.to)]
    if ([from, to].some((end) => session.world.terrainAt(end) === 'wall')) {
      throw new Error('A link cannot end in a wall. Pick two points on open ground.')
    }
    session.edit((world) => world.addLink({ ...link, from, to }))
  },

  openLink: (id: number, open: boolean): void => session.edit((world) => world.updateLink(id, { open })),

  removeLink: (id: number): void => session.edit((world) => world.removeLink(id)),

  async save(): Promise<Uint8Array<ArrayBuffer>> {
    session.progress('Saving for undo')
    return (await writeWorld(session.world)).bytes
  },

  async goBackTo({ bytes, source, isEdited, notes }: Memento, ends: Ends): Promise<void> {
    const world = await readWorld(bytes)
    world.notes.splice(0, Infinity, ...notes)
    const hasSameFloors = JSON.stringify(world.floors) === JSON.stringify(session.world.floors)
    session.replace(world, source, { isEdited, ends: hasSameFloors ? 'keep' : ends })
  },
}

/** On a grid, the center of the point's cell. */
function onMap(point: Point): Point {
  const { world } = session
  if (!world.contains(point)) throw new Error('That point is off the map. Pick one on it.')
  return world.polygonsOf(point.floor).length > 0 ? point : world.centerOf(world.cellAt(point))
}
