import { checkOptionNames, invalidOption } from '../base/check.js'
import { describe, listChoices } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import { largestCoordinateOf } from '../geometry/bounds.js'
import type { Point, PointLike, Where } from '../geometry/point.js'
import { Polygon } from '../geometry/polygons/polygon.js'
import { checkRings, type Ring } from '../geometry/polygons/rings.js'
import { movedPoint } from './between-frames.js'
import type { Floor } from './floor.js'
import { placeKey } from './place-key.js'

/** What a named district is to be. It has either a `ring` or an `at`. */
export interface DistrictDefinition {
  /** No two districts of a world have the same. */
  name: string
  /** A polygon drawn round the district, in world units. */
  ring?: Ring
  /** A point of the automatic district that is to have this name and these tags. */
  at?: Where
  /** Default: the floor that `at` or the ring's first point names, or else the first floor. */
  floor?: string
  /** Words of your own that minds may shun or like, such as `'dark'`. Default: none. */
  tags?: readonly string[]
}

/** A part of a floor that has a name and tags. */
export interface NamedDistrict {
  /** No two districts of a world have the same. */
  readonly name: string
  /** Only if it was drawn: its polygon, in world units. */
  readonly ring?: readonly Readonly<Point>[]
  /** Only if it was not drawn: a point in it. */
  readonly at?: Readonly<Point>
  /** Only in a world of several floors. */
  readonly floor?: string
  /** Words that minds may shun or like. */
  readonly tags: readonly string[]
}

interface DistrictSurroundings {
  floorOf(spot: { readonly floor?: unknown }): Floor
  locate(where: Where, name: string): Point
  locateOnMap(where: Where, name: string): Point
}

interface WithDistricts extends DistrictSurroundings {
  readonly districts: { list(): readonly NamedDistrict[] }
}

const DISTRICT_FIELDS: ReadonlySet<string> = new Set(['name', 'ring', 'at', 'floor', 'tags'])

export class DistrictTable {
  /** Rises with every change. */
  version = 0
  /** Rises only when a ring is added, removed, renamed or changed. */
  ringVersion = 0
  #records: readonly NamedDistrict[] = Object.freeze([])

  constructor(private readonly world: DistrictSurroundings) {}

  /** In the order in which they were added. */
  list(): readonly NamedDistrict[] {
    return this.#records
  }

  add(definition: DistrictDefinition): void {
    checkOptionNames(definition, DISTRICT_FIELDS, 'A district')
    this.#replace(undefined, this.#checked(definition, undefined))
  }

  update(name: string, changes: Partial<DistrictDefinition>): void {
    checkOptionNames(changes, DISTRICT_FIELDS, 'A district')
    const old = this.#find(name)
    const isMoved = changes.ring !== undefined || changes.at !== undefined
    const { ring, at } = isMoved ? changes : old
    const floor = changes.floor ?? this.#floorNamedBy(changes) ?? old.floor
    const { name: newName = name, tags = old.tags } = changes
    this.#replace(old, this.#checked({ name: newName, ring, at, floor, tags }, old))
  }

  remove(name: string): void {
    this.#replace(this.#find(name), undefined)
  }

  /** Copies the districts on a floor of another world. A name that one of the `others` has too gets the floor's, so that neither is lost. */
  take(source: WithDistricts['districts'], from: Floor, floor: Floor, others: readonly WithDistricts[]): void {
    for (const { name, ...district } of source.list().filter((own) => own.floor === from.name)) {
      const isShared = others.some((other) => other.districts.list().some((own) => own.name === name))
      const at = district.at && { ...district.at, floor: floor.name }
      this.add({ ...district, name: isShared ? placeKey(name, floor.name) : name, floor: floor.name, at })
    }
  }

  /** Copies those of a world with the same floors in other frames. `convert` moves a point in one. */
  follow(source: WithDistricts, convert: (point: Point) => Point): void {
    for (const { ring, at, ...district } of source.districts.list()) {
      const [before, after] = [source, this.world].map((world) => world.floorOf(district).frame)
      this.add({ ...district, ring: ring?.map((corner) => movedPoint(corner, before, after)), at: at && convert(at) })
    }
  }

  #find(name: string): NamedDistrict {
    const district = this.#records.find((record) => record.name === name)
    if (district !== undefined) return district
    const names = this.#records.map((record) => record.name)
    const known = names.length > 0 ? `It has ${listChoices(names)}` : 'Add one with world.addDistrict'
    throw new WayfolkError('unknown-district', `This world has no district ${describe(name)}. ${known}.`)
  }

  #replace(old: NamedDistrict | undefined, record: NamedDistrict | undefined): void {
    const records = [...this.#records]
    records.splice(old === undefined ? records.length : records.indexOf(old), 1, ...(record ? [record] : []))
    this.#records = Object.freeze(records)
    this.version++
    if (ringKeyOf(old) !== ringKeyOf(record)) this.ringVersion++
  }

  #floorNamedBy({ ring, at }: Partial<DistrictDefinition>): string | undefined {
    const first: PointLike | undefined = typeof at === 'string' ? this.world.locate(at, 'at') : (at ?? ring?.[0])
    const isNamed = typeof first?.floor === 'string' || typeof first?.floor === 'number'
    return isNamed ? this.world.floorOf(first).name : undefined
  }

  #checked(definition: DistrictDefinition, old: NamedDistrict | undefined): NamedDistrict {
    const { name, ring, at, tags = [] } = definition
    if (typeof name !== 'string' || name === '') throw invalidOption("A district's name", 'some text', name)
    const title = `district ${describe(name)}`
    if (this.#records.some((record) => record !== old && record.name === name)) {
      throw new WayfolkError('duplicate', `There is a ${title} already. Change it with updateDistrict.`)
    }
    if (!Array.isArray(tags) || !tags.every((tag) => typeof tag === 'string' && tag !== '')) {
      throw invalidOption(`The tags of ${title}`, 'a list of words such as ["dark"]', tags)
    }
    if ((ring === undefined) === (at === undefined)) {
      throw new WayfolkError('invalid-argument', `Give ${title} either a ring round it, or a point in it as "at".`)
    }
    if (definition.floor !== undefined && typeof definition.floor !== 'string') {
      throw invalidOption('floor', "a floor's name", definition.floor)
    }
    const floor = this.world.floorOf({ floor: definition.floor ?? this.#floorNamedBy(definition) })
    if (floor.grid.layers > 0)
      throw new WayfolkError('unsupported', 'Districts are for flat worlds, not for voxels. Use addPlace there.')
    const extent =
      at === undefined ? { ring: checkedRing(ring, floor, title) } : { at: this.#pointOn(floor, at, title) }
    return Object.freeze(floor.labeled<NamedDistrict>({ name, ...extent, tags: Object.freeze([...new Set(tags)]) }))
  }

  #pointOn(floor: Floor, at: Where, title: string): Readonly<Point> {
    const point = floor.labeled(this.world.locate(at, `The point of ${title}`))
    return Object.freeze(this.world.locateOnMap(point, `The point of ${title} at`))
  }
}

function checkedRing(ring: Ring | undefined, floor: Floor, title: string): readonly Readonly<Point>[] {
  const rings = checkRings(ring, title)
  if (rings.length > 1) {
    throw new WayfolkError('invalid-argument', `The ring of ${title} must be one list of points, not ${rings.length}.`)
  }
  const polygon = new Polygon(rings, largestCoordinateOf(floor.bounds))
  if (polygon.isEmpty) {
    throw new WayfolkError('invalid-argument', `The ring of ${title} has no area: its points lie in one line.`)
  }
  const [own, map] = [polygon.bounds, floor.bounds]
  if (own.left >= map.right || own.right <= map.left || own.top >= map.bottom || own.bottom <= map.top) {
    throw new WayfolkError('invalid-point', `The ring of ${title} is outside the map. Give it in world units.`)
  }
  return Object.freeze(polygon.copyRings()[0].map((point) => Object.freeze(point)))
}

function ringKeyOf(district: NamedDistrict | undefined): string {
  return district?.ring === undefined ? '' : JSON.stringify([district.name, district.floor, district.ring])
}
