/**
 * A district that was given by a point covers the area that a person finds there. A mouse or an ogre divides the world
 * otherwise, so its areas end at the edge of that ground, as they do at a drawn ring.
 */
import { getOrAdd } from '../../base/maps.js'
import { type Bounds, boundsHold, boundsOfBoth } from '../../geometry/bounds.js'
import type { Point } from '../../geometry/point.js'
import type { CellBox } from '../../world/cell-grid.js'
import type { NamedDistrict } from '../../world/districts.js'
import type { Floor } from '../../world/floor.js'
import type { Area } from './areas/area.js'
import { NODE_SEARCH } from './areas/sight.js'
import type { Radar } from './radar/radar.js'
import type { PressedZones } from './radar/zones.js'

/** A person's layout. */
interface PersonsAreas {
  radarAt(point: Point): Radar
  areasIn(radar: Radar, box: CellBox): Area[]
  areaRound(point: Point): Area | undefined
}

/** Those of one floor, for a body other than a person's. */
export class PressedGround implements PressedZones {
  readonly names: readonly string[]
  private readonly points: readonly Point[]

  constructor(
    private readonly floor: Floor,
    districts: readonly NamedDistrict[],
    private readonly person: PersonsAreas,
  ) {
    const pressed = districts.filter(({ at, floor: name }) => at !== undefined && name === floor.name)
    this.names = pressed.map(({ name }) => name)
    this.points = pressed.map(({ at }) => at as Point)
  }

  /** For points within some bounds: the index of the first name whose ground holds one, or -1. `undefined` if none is near. */
  finderWithin(bounds: Bounds): ((x: number, y: number) => number) | undefined {
    const { person, points, floor } = this
    if (points.length === 0) return undefined
    const radar = person.radarAt(points[0])
    const indices = new Map<Area | undefined, number>()
    for (const area of person.areasIn(radar, radar.lattice.boxRound(bounds, NODE_SEARCH))) {
      const isNear = ({ x, y }: Point): boolean =>
        area.pieces.some(({ tile }) => boundsHold(tile.bounds, x, y, NODE_SEARCH * radar.lattice.spacing))
      const index = points.findIndex((point) => isNear(point) && person.areaRound(point) === area)
      if (index >= 0 && area.drawn === undefined) indices.set(area, index)
    }
    if (indices.size === 0) return undefined
    return (x, y) => indices.get(person.areaRound(floor.labeled<Point>({ x, y }))) ?? -1
  }

  boundsOf(name: string): Bounds | undefined {
    const point = this.points[this.names.indexOf(name)]
    const area = point && this.person.areaRound(point)
    return area?.pieces.map(({ tile }) => tile.bounds).reduce(boundsOfBoth)
  }
}

const keys = new WeakMap<readonly NamedDistrict[], string>()

/** Changes when a pressed district is added, removed, renamed or moved, but not when it is tagged. */
export function pointsKeyOf(districts: readonly NamedDistrict[]): string {
  return getOrAdd(keys, districts, () => JSON.stringify(districts.flatMap(({ name, at }) => (at ? [name, at] : []))))
}
