/** A mind's layout as a visitor reads it: which areas make one room, what it is called, and which passages are doors. */

import { leastBy } from '../base/arrays.js'
import { WayfolkError } from '../base/errors.js'
import { getOrAdd } from '../base/maps.js'
import { distanceBetween, type Point } from '../geometry/point.js'
import { dot, headingOf, leftOf, offset } from '../geometry/vectors.js'
import type { WallIndex } from '../geometry/wall-index.js'
import { refuseGravity } from '../gravity/with-gravity.js'
import { type SpeciesFilter, speciesFilterOf } from '../mind/abilities.js'
import { otherSide } from '../mind/districts.js'
import type { Area, Passage } from '../mind/layout/areas/area.js'
import { isSameLine } from '../mind/layout/areas/focal-point.js'
import { type Layout, layoutOf } from '../mind/layout/layout.js'
import { NO_ZONE } from '../mind/layout/radar/zones.js'
import { readSpecies, type Species } from '../mind/species.js'
import { wallsOf } from '../nav/walls/floor-walls.js'
import { drawnDoorsOf } from '../world/drawn-doors.js'
import type { Floor } from '../world/floor.js'
import { checkWorld, type Place, type World } from '../world/world.js'
import { hangsIn, isAtJamb, isInWall } from './doors.js'
import type { Label } from './step.js'

/** In meters: the widest door of one leaf, and of two. */
export const SINGLE_DOOR = 1.3
const DOUBLE_DOOR = 2.1
/** In radar spacings: how far a label or a link's end may lie from the nearest ground that the body fits on. */
const FARTHEST_FOOTING = 5
/** In areas, some 2,000 square meters. Open ground can be of any size, and a trip must not build all of it. */
const LARGEST_HALL = 32

/** Where a body stands for a point. */
export interface Foothold {
  readonly area: Area
  readonly position: Point
}

/** It lasts for one question. All that is costly is kept by the layout. */
export class Building {
  readonly layout: Layout
  readonly body: SpeciesFilter
  /** One meter, in world units. */
  readonly meter: number
  readonly places: readonly Place[]
  private readonly placesIn: (area: Area) => readonly Place[]
  private readonly rooms = new Map<Area, readonly Area[]>()
  private readonly verdicts = new Map<Passage, boolean>()
  private readonly drawnDoors = new Map<Floor, readonly Point[] | undefined>()
  private readonly labels = new Map<Area, readonly Place[]>()

  constructor(
    readonly world: World,
    owner: string,
    readonly species: Species = readSpecies(),
  ) {
    if (checkWorld(world, owner).kind === 'voxel')
      throw new WayfolkError(
        'unsupported',
        `${owner} needs a flat world or floors, and this one is of voxels. Use findRoute and directions.`,
      )
    refuseGravity(world, owner, 'Use findRoute and directions.')
    this.body = speciesFilterOf(world, species)
    this.layout = layoutOf(world, this.body)
    this.meter = 1 / world.metersPerUnit
    this.places = world.places
    this.placesIn = this.layout.byArea(
      this.places,
      ({ position }) => position,
      (point) => this.footingAt(point)?.area,
    )
  }

  wallsAt(point: Point): WallIndex {
    const { lattice, filter } = this.layout.radarAt(point)
    return wallsOf(lattice.floor, filter)
  }

  /** The point itself if the body fits there, or else ground close by. A free point is never moved through a wall. */
  footingAt(point: Point): Foothold | undefined {
    const radar = this.layout.radarAt(point)
    const { lattice } = radar
    const { x, y } = point
    const walls = this.wallsAt(point)
    const isFree = walls.isFree(x, y)
    const area = isFree && walls.isClear(x, y, x, y, lattice.radius) ? this.layout.areaAt(point) : undefined
    if (area !== undefined) return { area, position: point }
    const { left, top, right, bottom } = lattice.boxOf([lattice.nodeAt(x, y)], FARTHEST_FOOTING)
    const reach = Math.max(FARTHEST_FOOTING * lattice.radius, isFree ? lattice.spacing : 0)
    const spots: Point[] = []
    for (let row = top; row <= bottom; row++) {
      for (let node = lattice.nodeOf(left, row); node <= lattice.nodeOf(right, row); node++)
        if (radar.zoneOf(node) !== NO_ZONE) spots.push(radar.pointOf(node))
    }
    const near = spots.filter(
      (spot) => distanceBetween(spot, point) <= reach && (!isFree || walls.sees(x, y, spot.x, spot.y)),
    )
    if (near.length === 0) return undefined
    const position = leastBy(near, (spot) => distanceBetween(spot, point))
    const found = this.layout.areaAt(position)
    return found && { area: found, position }
  }

  /** The areas of one room: those that no narrow place and no drawn district's ring divides. */
  roomOf(area: Area, most = LARGEST_HALL): readonly Area[] {
    const known = this.rooms.get(area)
    if (known !== undefined) return known
    const members = new Set([area])
    for (const member of members) {
      if (members.size > most) break
      for (const passage of member.passages) if (isWithinRoom(passage)) members.add(otherSide(passage, member))
    }
    const room = [...members].sort((a, b) => a.id - b.id)
    for (const member of room) if (!this.rooms.has(member)) this.rooms.set(member, room)
    return room
  }

  /** Those that lie in the area itself. */
  placesOf(area: Area): readonly Place[] {
    const places = this.labels.get(area) ?? this.placesIn(area)
    this.labels.set(area, places)
    return places
  }

  /** The places in an area's room, with the one that names it first. A landmark only stands in a room. */
  namesOf(area: Area): Place[] {
    const rankOf = (place: Place): number => 2 * +(place.kind === 'landmark') + +(place.kind === undefined)
    return this.roomOf(area)
      .flatMap((member) => this.placesOf(member))
      .sort((a, b) => rankOf(a) - rankOf(b) || this.places.indexOf(a) - this.places.indexOf(b))
  }

  /** What a visitor calls an area's room. */
  labelOf(area: Area | undefined): Label {
    const place = area && this.namesOf(area)[0]
    return place === undefined && area?.drawn !== undefined ? { name: area.drawn } : labelOfPlace(place)
  }

  /** Whether a visitor would call it a door, and not a corridor's mouth or a gap between columns. */
  isDoor(passage: Passage): boolean {
    return getOrAdd(this.verdicts, passage, () => passage.point.kind !== 'border' && this.holdsDoor(passage))
  }

  /** Doors are counted among doors, and openings among openings. */
  areAlike(one: Passage, other: Passage): boolean {
    return this.isDoor(one) === this.isDoor(other)
  }

  private holdsDoor(passage: Passage): boolean {
    const { point, sides } = passage
    const floor = this.world.state.floorOf(point.position)
    const drawn = getOrAdd(this.drawnDoors, floor, () => drawnDoorsOf(floor))
    if (drawn?.some((door) => hangsIn(passage, door, this.meter))) return true
    if (drawn?.some((door) => isAtJamb(passage, door))) return false
    // Plans leave out the swings of single doors far more often than those of double ones.
    if (point.width > (drawn ? SINGLE_DOOR : DOUBLE_DOOR) * this.meter) return false
    const hasWall = isInWall(passage, this.wallsAt(point.position), this.meter)
    if (point.width <= SINGLE_DOOR * this.meter) return hasWall
    return (
      hasWall &&
      point.kind === 'doorway' &&
      sides.some((side) => side.passages.length === 1 || (side.kind === 'room' && this.hasOnlyDoors(side)))
    )
  }

  /** Whether all its ways out are as narrow as doors. */
  private hasOnlyDoors({ passages }: Area): boolean {
    return passages.every(({ point }) => point.kind !== 'border' && point.width <= DOUBLE_DOOR * this.meter)
  }
}

export function labelOfPlace(place: Place | undefined): Label {
  return place === undefined ? {} : { name: place.name, ...(place.kind !== undefined && { placeKind: place.kind }) }
}

/** A long room has the shape of a corridor, but not its many doors. */
export function isRoomLike(area: Area): boolean {
  return area.kind === 'room' || (!area.passages.some(isWithinRoom) && waysOut([area]).length <= 2)
}

export function isWithinRoom({ point, sides, isScrap }: Passage): boolean {
  return point.kind === 'border' && !isScrap && sides[0].drawn === sides[1].drawn
}

/** A way out of a room, and the area of the room that it leads from. */
export interface RoomExit {
  readonly passage: Passage
  readonly area: Area
}

/** The doors and openings of some areas, each once. One that lies where two areas of a room meet is a passage of both. */
export function waysOut(areas: Iterable<Area>): RoomExit[] {
  const ways = new Map<string, RoomExit>()
  for (const area of areas) {
    for (const passage of area.passages) {
      if (passage.isScrap || isWithinRoom(passage)) continue
      const [{ x, y }, outward] = [passage.point.position, outwardOf(passage, area)]
      getOrAdd(ways, `${x} ${y} ${outward.x} ${outward.y}`, () => ({ passage, area }))
    }
  }
  return [...ways.values()]
}

export function isSameWay(one: Passage, other: Passage | undefined): boolean {
  return other !== undefined && isSameLine(one.point, other.point)
}

/** The direction through a passage, out of one of its areas. */
export function outwardOf({ point: { jambs }, link }: Passage, area: Area): Point {
  const { radar } = area.pieces[0]
  const ends = radar.lattice.endsOf(link)
  const tile = radar.tileOf(ends[0])
  const isOwn = area.pieces.some((piece) => piece.tile === tile && piece.nodes.includes(ends[0]))
  const [inner, outer] = (isOwn ? ends : ends.reverse()).map((node) => radar.pointOf(node))
  const across = leftOf(headingOf(jambs[0], jambs[1]))
  return dot(across, offset(inner, outer)) >= 0 ? across : { x: -across.x, y: -across.y }
}
