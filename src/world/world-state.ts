import { Derivable } from '../base/derivable.js'
import { describe, listChoices } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import { checkPoint, distanceBetween, formatPoint, heightOf, type Point, type Where } from '../geometry/point.js'
import { ChangeLog } from './change-log.js'
import type { DistrictTable } from './districts.js'
import type { Floor } from './floor.js'
import { type LinkSurroundings, LinkTable } from './links.js'
import type { ObstacleTable } from './obstacles.js'
import { keyOfPlace, type Place, placeKey } from './place-key.js'
import type { TerrainTable } from './terrain.js'

/** A place that was read from a plan's label gives way to one that a program adds under its name. */
type KeptPlace = Place & { labeled?: true }

type Members<Table> = Pick<Table, keyof Table>

/** Makes the tables that need polygons. A world is handed this, so that one of cells alone does not carry their code. */
export type PolygonTables = (state: WorldState) => {
  obstacles: Members<ObstacleTable>
  districts: Members<DistrictTable>
}

/** All that a world holds, open to the library's other folders. */
export class WorldState extends Derivable implements LinkSurroundings {
  readonly changes: ChangeLog
  readonly links: LinkTable
  readonly obstacles: Members<ObstacleTable>
  /** By `placeKey`. */
  readonly places = new Map<string, Readonly<KeptPlace>>()
  /** Rises when a place is added or removed. */
  placeVersion = 0
  readonly districts: Members<DistrictTable>
  /** How a loader told walls from floor in a picture, as a sentence that helps when there is no route. */
  wallRule: string | undefined = undefined
  /** By what factor the world's scale may be off: 1 if it was given, and `Infinity` if nothing is known of it. */
  scaleDoubt = Infinity

  constructor(
    readonly floors: readonly Floor[],
    readonly terrains: TerrainTable,
    readonly tables: PolygonTables,
  ) {
    super()
    const { obstacles, districts } = tables(this)
    this.obstacles = obstacles
    this.districts = districts
    const cellCount = floors.reduce((sum, { grid }) => sum + grid.length, 0)
    this.changes = new ChangeLog(cellCount, terrains)
    this.links = new LinkTable(this, this.changes)
    for (const floor of floors) floor.changes = this.changes
  }

  /** Rises with every edit that can change a route. */
  get version(): number {
    return this.changes.version
  }

  /** The floor that a point or a cell names, or else the first. */
  floorOf({ floor: name }: { readonly floor?: unknown }): Floor {
    const { floors } = this
    if (floors[0].name === undefined || (typeof name !== 'string' && typeof name !== 'number')) return floors[0]
    const floor = floors.find((candidate) => candidate.name === String(name))
    if (floor !== undefined) return floor
    const names = floors.map((candidate) => candidate.name as string)
    throw new WayfolkError('unknown-floor', `This world has no floor ${describe(name)}. It has ${listChoices(names)}.`)
  }

  /** A checked copy of a point or of a place's point, with just the fields that this world uses. */
  locate(where: Where, name: string): Point {
    if (typeof where === 'string') return { ...this.placeNamed(where).position }
    const { x, y } = checkPoint(where, name)
    const floor = this.floorOf(where)
    return floor.labeled<Point>(floor.grid.layers > 0 ? { x, y, z: heightOf(where, name) } : { x, y })
  }

  locateOnMap(where: Where, name: string): Point {
    const point = this.locate(where, name)
    if (this.floorOf(point).contains(point)) return point
    throw new WayfolkError('invalid-point', `${name} ${formatPoint(point)} is outside the map.`)
  }

  standardLinkCost(from: Point, to: Point): number {
    const [start, end] = [from, to].map((point) => {
      const floor = this.floorOf(point)
      return floor.shapes?.hasArea ? point : floor.centerAt(floor.indexAt(point))
    })
    return Math.max(distanceBetween(start, end), this.floorOf(from).frame.cellSize)
  }

  /** Adds a place, or replaces that of its name on its floor. */
  putPlace(place: KeptPlace): void {
    this.places.set(keyOfPlace(place), place)
    this.placeVersion++
  }

  /** The one place of that name or key. */
  placeNamed(name: string): Readonly<Place> {
    const found = this.floors.flatMap((floor) => this.places.get(placeKey(name, floor.name)) ?? [])
    if (found.length > 1) {
      throw new WayfolkError(
        'ambiguous-place',
        `The place ${describe(name)} is on the floors ${listChoices(found.map(({ position }) => position.floor as string))}. Add the floor, as in "${keyOfPlace(found[0])}".`,
      )
    }
    const place = found[0] ?? this.places.get(name)
    if (place !== undefined) return place
    const names = new Set([...this.places.values()].map((other) => other.name))
    const known = names.size > 0 ? `It has ${listChoices(names)}` : 'Add one with world.addPlace'
    throw new WayfolkError('unknown-place', `This world has no place ${describe(name)}. ${known}.`)
  }
}
