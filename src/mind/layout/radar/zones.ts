import { boundsHold } from '../../../geometry/bounds.js'
import { Polygon } from '../../../geometry/polygons/polygon.js'
import type { QueryFilter } from '../../../nav/query-filter.js'
import type { NamedDistrict } from '../../../world/districts.js'
import type { Floor } from '../../../world/floor.js'

/** What all of an area has in common. */
export interface GroundZone {
  readonly terrain: string
  readonly cost: number
  readonly drawn: string | undefined
}

const TERRAIN_IDS = 256

/** Numbers the zones of a floor from 1. A zone keeps its number through edits, so that unchanged areas can be told. */
export class Zones {
  private readonly list: GroundZone[] = []
  private readonly numbers = new Map<string, number>()
  /** By drawn district and terrain id, until either changes. */
  private known = new Int32Array(0)
  private rings: { name: string; polygon: Polygon }[] = []
  private costs: Float64Array = new Float64Array(0)

  constructor(private readonly floor: Floor) {}

  read(filter: QueryFilter, districts: readonly NamedDistrict[]): void {
    this.costs = filter.costs
    this.rings = districts.flatMap(({ name, ring, floor }) =>
      ring !== undefined && floor === this.floor.name ? [{ name, polygon: new Polygon([ring]) }] : [],
    )
    this.known = new Int32Array((this.rings.length + 1) * TERRAIN_IDS)
  }

  get(zone: number): GroundZone {
    return this.list[zone - 1]
  }

  /** Where rings overlap, the one drawn last counts. */
  at(x: number, y: number, terrain: number): number {
    let ring = this.rings.length
    for (; ring > 0; ring--) {
      const { polygon } = this.rings[ring - 1]
      if (boundsHold(polygon.bounds, x, y) && polygon.index.isFree(x, y)) break
    }
    const slot = ring * TERRAIN_IDS + terrain
    if (this.known[slot] === 0) this.known[slot] = this.numberOf(terrain, this.rings[ring - 1]?.name)
    return this.known[slot]
  }

  private numberOf(terrain: number, drawn: string | undefined): number {
    const key = `${terrain} ${this.costs[terrain]} ${drawn ?? ''}`
    if (!this.numbers.has(key)) {
      const zone = { terrain: this.floor.terrains.names[terrain], cost: this.costs[terrain], drawn }
      this.numbers.set(key, this.list.push(zone))
    }
    return this.numbers.get(key) as number
  }
}
