import { setArtwork } from 'wayfolk'
import { newId } from '../../../engine/floor-source.js'
import type { Ends } from '../../../engine/protocol.js'
import { session } from '../../../engine/session.js'
import { readSavedFile } from '../../keep/saved-file.js'
import { readLikelyMap } from '../../open/read-files.js'
import { type LooseFloor, looseFloors, rebuild, shareTerrains } from './rebuild.js'

/** What a map without floors is called once it gets a second one. */
const FIRST_FLOOR = 'Ground'

export const floorCommands = {
  /** `content` is a file with those that it refers to, or says what to make of the last floor. */
  async addFloor(name: string, content: 'copy' | 'empty' | File[], ends: Ends): Promise<void> {
    session.progress('Adding the floor')
    const floors = looseFloors().map((floor) => ({ ...floor, name: floor.name ?? FIRST_FLOOR }))
    const last = floors[floors.length - 1]
    // An object lists such keys first, which would change the floors' order.
    const key = /^\d+$/.test(name) ? `Floor ${name}` : name
    const added =
      typeof content === 'string'
        ? [{ ...(content === 'copy' ? copyOf : emptyLike)(last), name: key }]
        : await read(key, content)
    const taken = added.find((floor) => floors.some((other) => other.name === floor.name))
    if (taken !== undefined) throw new Error(`There is a floor "${taken.name}" already. Give another name.`)
    shareTerrains(
      session.world.terrains,
      added.map(({ world }) => world),
    )
    rebuild([...floors, ...added], ends)
  },

  removeFloor(name: string, ends: Ends): void {
    rebuild(
      looseFloors().filter((floor) => floor.name !== name),
      ends,
    )
  },

  /** In meters for a unit of the floor's file. `floor` counts from 0, and without it all floors get that scale. */
  setScale(meters: number, floor: number | undefined, ends: Ends): void {
    if (session.source.floors.length === 1) {
      session.edit((world) => {
        world.metersPerUnit = meters / session.source.floors[0].stretch
      })
      return
    }
    const floors = looseFloors()
    for (const one of floor === undefined ? floors : [floors[floor]]) {
      one.world.metersPerUnit = meters / one.source.stretch
      one.source = { ...one.source, guess: undefined }
    }
    rebuild(floors, ends)
  },
}

/** Without its names, which are those of the rooms below. */
function copyOf({ world, source }: LooseFloor): Omit<LooseFloor, 'name'> {
  const copy = world.extractFloor()
  for (const { name } of copy.districts) copy.removeDistrict(name)
  for (const { name } of copy.places) copy.removePlace(name)
  return { world: copy, source: { ...source, reading: source.reading && { ...source.reading, id: newId() } } }
}

function emptyLike(floor: LooseFloor): Omit<LooseFloor, 'name'> {
  const { world, source } = copyOf(floor)
  const { columns, rows } = world.size
  setArtwork(world, undefined)
  for (const { id } of world.obstacles) world.removeObstacle(id)
  for (const { from, to } of world.boundaries) world.setBoundary(from, to, 'open')
  world.fillTerrain(
    world.centerOf({ column: 0, row: 0 }),
    world.centerOf({ column: columns - 1, row: rows - 1 }),
    'ground',
  )
  return { world, source: { stretch: source.stretch, guess: source.guess, paint: [], notes: [] } }
}

/** A file of several floors gives all of them. */
async function read(name: string, files: File[]): Promise<LooseFloor[]> {
  const like = session.source.floors.findLast(({ reading }) => reading !== undefined)?.reading
  const {
    world,
    floors,
    files: [file],
  } = await readLikelyMap(files, like)
  if (world.kind === 'voxel') throw new Error(`${file.name} is a map of voxels. A floor must be flat.`)
  const saved = await readSavedFile(file, world)
  const suffix = newId()
  return (typeof saved === 'object' ? saved.floors : floors).map(({ reading, ...source }, at) => {
    const own: string | undefined = world.floors[at]
    return {
      name: world.floors.length > 1 ? `${name} ${own}` : name,
      world: own === undefined ? world : world.extractFloor(own),
      source: { ...source, reading: reading && { ...reading, id: `${reading.id}-${suffix}` } },
    }
  })
}
