import { type Bounds, boundsHold } from '../../../geometry/bounds.js'
import { Polygon } from '../../../geometry/polygons/polygon.js'
import type { NamedDistrict } from '../../../world/districts.js'
import type { Floor } from '../../../world/floor.js'

/** The zone of a node at which the body does not fit. */
export const NO_ZONE = 0
const TERRAIN_IDS = 256

/** The ground of the districts that were given by a point, where that is not this body's own area. */
export interface PressedZones {
  readonly names: readonly string[]
  finderWithin(bounds: Bounds): ((x: number, y: number) => number) | undefined
  boundsOf(name: string): Bounds | undefined
}

/** What all nodes of an area have in common: a terrain, and a drawn district or none. */
export class Zones {
  readonly rings: readonly { name: string; polygon: Polygon }[]

  constructor(
    floor: Floor,
    districts: readonly NamedDistrict[],
    private readonly pressed?: PressedZones,
  ) {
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

  /** Moves those nodes of a tile that no ring holds into the zones of pressed districts. */
  press<Nodes extends { xs: Float64Array; ys: Float64Array; zones: Int32Array }>(nodes: Nodes, bounds: Bounds): Nodes {
    const indexAt = this.pressed?.finderWithin(bounds)
    const { xs, ys, zones } = nodes
    for (let slot = 0; indexAt !== undefined && slot < zones.length; slot++) {
      const index = zones[slot] !== NO_ZONE && zones[slot] < TERRAIN_IDS ? indexAt(xs[slot], ys[slot]) : -1
      if (index >= 0) zones[slot] += (this.rings.length + 1 + index) * TERRAIN_IDS
    }
    return nodes
  }

  /** `undefined` unless the district is on this floor. */
  boundsOf(name: string): Bounds | undefined {
    return this.rings.find((ring) => ring.name === name)?.polygon.bounds ?? this.pressed?.boundsOf(name)
  }

  read(zone: number): { terrain: number; drawn: string | undefined } {
    const { rings, pressed } = this
    const index = Math.floor(zone / TERRAIN_IDS) - 1
    return { terrain: zone % TERRAIN_IDS, drawn: rings[index]?.name ?? pressed?.names[index - rings.length] }
  }
}
