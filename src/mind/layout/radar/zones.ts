import { boundsHold } from '../../../geometry/bounds.js'
import { Polygon } from '../../../geometry/polygons/polygon.js'
import type { NamedDistrict } from '../../../world/districts.js'
import type { Floor } from '../../../world/floor.js'

/** The zone of a node at which the body does not fit. */
export const NO_ZONE = 0
const TERRAIN_IDS = 256

/** What all nodes of an area have in common: a terrain, and a drawn district or none. */
export class Zones {
  readonly rings: readonly { name: string; polygon: Polygon }[]

  constructor(floor: Floor, districts: readonly NamedDistrict[]) {
    this.rings = districts.flatMap(({ name, ring, floor: floorName }) => {
      const polygon = ring !== undefined && floorName === floor.name ? new Polygon([ring]) : undefined
      return polygon === undefined ? [] : [{ name, polygon }]
    })
  }

  /** Where rings overlap, the one drawn last counts. */
  at(x: number, y: number, terrain: number): number {
    let ring = this.rings.length
    for (; ring > 0; ring--) {
      const { polygon } = this.rings[ring - 1]
      if (boundsHold(polygon.bounds, x, y) && polygon.index.isFree(x, y)) break
    }
    return ring * TERRAIN_IDS + terrain
  }

  read(zone: number): { terrain: number; drawn: string | undefined } {
    return { terrain: zone % TERRAIN_IDS, drawn: this.rings[Math.floor(zone / TERRAIN_IDS) - 1]?.name }
  }
}
