import { type Point, setArtwork, World } from 'wayfolk'
import { readWorld } from 'wayfolk/formats'
import type { Ends } from '../../../engine/protocol.js'
import { session } from '../../../engine/session.js'

/** What a map without floors is called once it gets a second one. */
const FIRST_FLOOR = 'Ground'

export const floorCommands = {
  /** `content` is a file with those that it refers to, or says what to make of the last floor. */
  async addFloor(name: string, content: 'copy' | 'empty' | File[], ends: Ends): Promise<void> {
    const floors = floorsOfSession()
    // An object lists such keys first, which would change the floors' order.
    const key = /^\d+$/.test(name) ? `Floor ${name}` : name
    if (floors.some(([other]) => other === key))
      throw new Error(`There is a floor "${key}" already. Give another name.`)
    session.progress('Adding the floor')
    const last = floors[floors.length - 1][1]
    const floor = content === 'copy' ? bareCopy(last) : content === 'empty' ? emptyLike(last) : await read(content)
    rebuild([...floors, [key, floor]], ends)
  },

  removeFloor(name: string, ends: Ends): void {
    rebuild(
      floorsOfSession().filter(([other]) => other !== name),
      ends,
    )
  },
}

function floorsOfSession(): [string, World][] {
  const { world } = session
  if (world.floors.length === 0) return [[FIRST_FLOOR, world.extractFloor()]]
  return world.floors.map((name) => [name, world.extractFloor(name)])
}

function rebuild(floors: [string, World][], { start, goals }: Ends): void {
  const world = World.fromFloors(Object.fromEntries(floors))
  const isKept = ({ floor }: Point): boolean => floor === undefined || world.floors.includes(floor)
  for (const { id: _, ...link } of session.world.links) {
    if (link.from.floor !== link.to.floor && isKept(link.from) && isKept(link.to)) world.addLink(link)
  }
  const located = (point: Point): Point => world.locate(point)
  const ends = [start, ...goals].every(isKept) ? { start: located(start), goals: goals.map(located) } : undefined
  session.replace(world, session.source, { ends, isEdited: true })
}

/** Without its names, which would else be changed on both floors to tell them apart. */
function bareCopy(floor: World): World {
  const copy = floor.extractFloor()
  for (const { name } of copy.districts) copy.removeDistrict(name)
  for (const { name } of copy.places) copy.removePlace(name)
  return copy
}

function emptyLike(floor: World): World {
  const copy = bareCopy(floor)
  const { columns, rows } = copy.size
  setArtwork(copy, undefined)
  for (const { id } of copy.links) copy.removeLink(id)
  for (const { id } of copy.obstacles) copy.removeObstacle(id)
  for (const { from, to } of copy.boundaries) copy.setBoundary(from, to, 'open')
  copy.fillTerrain(
    copy.centerOf({ column: 0, row: 0 }),
    copy.centerOf({ column: columns - 1, row: rows - 1 }),
    'ground',
  )
  return copy
}

/** With the options of the first floor, since the floors of one building are drawn alike. */
function read([file, ...others]: File[]): Promise<World> {
  const files = Object.fromEntries(others.map((other) => [other.name, other]))
  return readWorld(file, { ...session.source.options, name: file.name, files, artwork: false })
}
