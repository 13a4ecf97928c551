/**
 * A district that was given by a point covers the area that a person finds there. A mouse or an ogre divides the world
 * otherwise, so its areas end at the edge of that ground, as they do at a drawn ring. So do those of a world that a mind
 * only believes: it is the room as it really is that was named.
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
import type { PressedFinder, PressedZones } from './radar/zones.js'

/** A person's layout. */
interface PersonsAreas {
  radarAt(point: Point): Radar
  areasIn(radar: Radar, box: CellBox): Area[]
  areaRound(point: Point): Area | undefined
  areasDrawn(name: string): Area[]
}

/** Whether a point in a person's area names that alone. In a ring of one area, it only adds its tags. */
export function isPressedAlone({ drawn }: Area, person: PersonsAreas): boolean {
  return drawn === undefined || person.areasDrawn(drawn).length > 1
}

/** Those of one floor, for any layout but a person's of the true world. */
export class PressedGround implements PressedZones {
  private readonly names: readonly string[]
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

  /** For points within some bounds. `undefined` if no pressed ground is near. */
  finderWithin(bounds: Bounds): PressedFinder | undefined {
    const { person, points, floor } = this
    if (points.length === 0) return undefined
    const radar = person.radarAt(points[0])
    const names = new Map<Area, string>()
    for (const area of person.areasIn(radar, radar.lattice.boxRound(bounds, NODE_SEARCH))) {
      const isNear = ({ x, y }: Point): boolean =>
        area.pieces.some(({ tile }) => boundsHold(tile.bounds, x, y, NODE_SEARCH * radar.lattice.spacing))
      const index = points.findIndex((point) => isNear(point) && person.areaRound(point) === area)
      if (index >= 0 && isPressedAlone(area, person)) names.set(area, this.names[index])
    }
    if (names.size === 0) return undefined
    return (x, y, drawn) => {
      const area = person.areaRound(floor.labeled<Point>({ x, y }))
      return area !== undefined && area.drawn === drawn ? names.get(area) : undefined
    }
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
