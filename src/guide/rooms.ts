import type { Point, Where } from '../geometry/point.js'
import { otherSide } from '../mind/districts.js'
import type { Area } from '../mind/layout/areas/area.js'
import { ringsRound } from '../mind/layout/areas/rings.js'
import { drawnDoorsOf, setDrawnDoors } from '../world/drawn-doors.js'
import { checkWorld, type World } from '../world/world.js'
import { Building, waysOut } from './building.js'

/** A room, a corridor or a stretch of open ground. */
export interface Room {
  /** Its index in `rooms`, until the world is edited. */
  id: number
  /** That of a place in it, or else of the drawn district that it lies in. Only if there is one. */
  name?: string
  /** The names of all the places in it. */
  places: string[]
  /** A corridor is long and narrow. */
  kind: 'room' | 'corridor'
  /** Only in a world of floors. */
  floor?: string
  /** The ring round the ground that a person can stand on, in world units. It follows the walls to within 0.25 m, or a cell if that is more. */
  outline: Point[]
  /** The rings round the columns and furniture inside that. */
  holes: Point[][]
  /** A free point near its middle, in world units. */
  center: Point
}

/** A way between two rooms. */
export interface Door {
  /** An `'opening'` has no door: it is the mouth of a corridor, a wide gap, or a gap beside a column. */
  kind: 'door' | 'opening'
  /** Its middle, in world units. */
  position: Point
  /** In world units. */
  width: number
  /** Its two ends, in world units. */
  jambs: [Point, Point]
  /** The ids of the rooms on its two sides. */
  rooms: [number, number]
}

/** What `roomsOf` finds. It is plain data. */
export interface Rooms {
  /** Floor by floor. */
  rooms: Room[]
  /** Each once. */
  doors: Door[]
}

/** The rooms and doors of all floors, as a human `Mind` finds them from the walls. A place names the room that it lies in. */
export function roomsOf(world: World): Rooms {
  const building = new Building(world, 'roomsOf')
  const { areas } = building.layout
  const groups = [...new Set(areas.map((area) => building.roomOf(area, Infinity)))]
  const ids = new Map(groups.flatMap((group, id) => group.map((area) => [area, id] as const)))
  const doors = groups.flatMap(waysOut).flatMap(({ passage, area }): Door[] => {
    const [one, other] = [area, otherSide(passage, area)].map((side) => ids.get(side) as number)
    if (one >= other) return []
    const { position, width, jambs } = passage.point
    const kind = building.isDoor(passage) ? 'door' : 'opening'
    return [{ kind, position: { ...position }, width, jambs: [{ ...jambs[0] }, { ...jambs[1] }], rooms: [one, other] }]
  })
  return { rooms: groups.map((group, id) => roomFrom(building, group, id)), doors }
}

/** Says that a gap is a door, as if the plan drew one with its middle there. `roomsOf` and `guide` heed it, and no route changes. */
export function addDoor(world: World, where: Where): void {
  const middle = checkWorld(world, 'addDoor').state.locateOnMap(where, 'The door')
  const floor = world.state.floorOf(middle)
  // On a floor with drawn doors, a wide gap without one is no door. So the first one must not undo those that the walls showed.
  const known =
    drawnDoorsOf(floor) ??
    roomsOf(world).doors.flatMap(({ kind, position }) =>
      kind === 'door' && position.floor === middle.floor ? position : [],
    )
  setDrawnDoors(floor, [...known, middle])
}

function roomFrom(building: Building, areas: readonly Area[], id: number): Room {
  const { center, kind, drawn, pieces } = areas.reduce((best, area) => (area.size > best.size ? area : best))
  const places = building.namesOf(areas[0]).map((place) => place.name)
  const name = places[0] ?? drawn
  // A ring is begun at the first node that has an edge, and the first of all lies on the outer one.
  const nodes = areas.flatMap((area) => area.pieces.flatMap((piece) => piece.nodes)).sort((a, b) => a - b)
  const [outline, ...holes] = ringsRound(pieces[0].radar.lattice, nodes)
  return {
    id,
    ...(name !== undefined && { name }),
    places,
    kind,
    ...(center.floor !== undefined && { floor: center.floor }),
    outline,
    holes,
    center: { ...center },
  }
}
