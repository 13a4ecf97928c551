import { getOrAdd } from '../../../base/maps.js'
import { type Bounds, boundsHold, widened } from '../../../geometry/bounds.js'
import { lengthOf, type Point } from '../../../geometry/point.js'
import { Polygon } from '../../../geometry/polygons/polygon.js'
import { signedAreaOf } from '../../../geometry/polygons/rings.js'
import type { NamedDistrict } from '../../../world/districts.js'
import type { RadarLattice } from './lattice.js'

/** The zone of a node at which the body does not fit. */
export const NO_ZONE = 0
const TERRAIN_IDS = 256
/** In spacings: a ring so thin that it could lie between the nodes takes those this near. One drawn round cells takes no more. */
const THIN_RING_REACH = 0.49

/** Gives the name of the pressed district at a point, if that lies in the same drawn one as the point. */
export type PressedFinder = (x: number, y: number, drawn: string | undefined) => string | undefined

/** The ground of the districts that were given by a point, where that is not this body's own area. */
export interface PressedZones {
  finderWithin(bounds: Bounds): PressedFinder | undefined
  boundsOf(name: string): Bounds | undefined
}

interface ZoneRing {
  readonly name: string
  readonly polygon: Polygon
  readonly size: number
  /** How far outside it a node may lie, and the bounds of all such nodes. */
  readonly reach: number
  readonly bounds: Bounds
}

/** What all nodes of an area have in common: a terrain, and the districts that lie over them. */
export class Zones {
  /** The largest comes first. */
  readonly rings: readonly ZoneRing[]
  /** Each stack of districts that has been met, with the innermost first, and the stacks that one more district makes of it. */
  private readonly stacks = [{ names: [] as readonly string[], higher: new Map<string, number>() }]

  constructor(
    { floor, spacing }: RadarLattice,
    districts: readonly NamedDistrict[],
    private readonly pressed?: PressedZones,
  ) {
    this.rings = districts
      .flatMap(({ name, ring, floor: own }) => (ring && own === floor.name ? [zoneRingOf(name, ring, spacing)] : []))
      .sort((a, b) => b.size - a.size)
  }

  at(x: number, y: number, terrain: number): number {
    let stack = 0
    for (const { name, polygon, reach, bounds } of this.rings) {
      if (!boundsHold(bounds, x, y)) continue
      if (polygon.index.isFree(x, y) || !polygon.index.isClear(x, y, x, y, reach)) stack = this.stackWith(stack, name)
    }
    return stack * TERRAIN_IDS + terrain
  }

  /** Moves the nodes of a tile into the zones of pressed districts. */
  press<Nodes extends { xs: Float64Array; ys: Float64Array; zones: Int32Array }>(nodes: Nodes, bounds: Bounds): Nodes {
    const nameAt = this.pressed?.finderWithin(bounds)
    const { xs, ys, zones } = nodes
    for (let slot = 0; nameAt !== undefined && slot < zones.length; slot++) {
      const stack = Math.floor(zones[slot] / TERRAIN_IDS)
      const name = zones[slot] === NO_ZONE ? undefined : nameAt(xs[slot], ys[slot], this.stacks[stack].names[0])
      if (name !== undefined) zones[slot] += (this.stackWith(stack, name) - stack) * TERRAIN_IDS
    }
    return nodes
  }

  /** `undefined` unless the district is on this floor. */
  boundsOf(name: string): Bounds | undefined {
    return this.rings.find((ring) => ring.name === name)?.bounds ?? this.pressed?.boundsOf(name)
  }

  /** `drawn` is the innermost of the `names`. */
  read(zone: number): { terrain: number; drawn: string | undefined; names: readonly string[] } {
    const { names } = this.stacks[Math.floor(zone / TERRAIN_IDS)]
    return { terrain: zone % TERRAIN_IDS, drawn: names[0], names }
  }

  private stackWith(stack: number, name: string): number {
    const { names, higher } = this.stacks[stack]
    return getOrAdd(higher, name, () => this.stacks.push({ names: [name, ...names], higher: new Map() }) - 1)
  }
}

function zoneRingOf(name: string, ring: readonly Point[], spacing: number): ZoneRing {
  const [polygon, size] = [new Polygon([ring]), Math.abs(signedAreaOf(ring))]
  const meanWidth = (2 * size) / lengthOf([...ring, ring[0]])
  const reach = meanWidth < spacing ? THIN_RING_REACH * spacing : 0
  return { name, polygon, size, reach, bounds: widened(polygon.bounds, reach) }
}
