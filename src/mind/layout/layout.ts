/** A world as a body of one size finds it divided: areas, the passages between them, and focal points. */
import { Derivable } from '../../base/derivable.js'
import { appendTo } from '../../base/maps.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import { pointBetween } from '../../geometry/segment.js'
import { between } from '../../geometry/vectors.js'
import { Cache } from '../../nav/cache.js'
import { filterOf } from '../../nav/query-filter.js'
import { wallsOf } from '../../nav/walls/floor-walls.js'
import type { CellBox } from '../../world/cell-grid.js'
import type { World } from '../../world/world.js'
import type { WorldState } from '../../world/world-state.js'
import { type SpeciesFilter, speciesFilterOf } from '../abilities.js'
import { HUMAN } from '../species.js'
import { WORK, work } from '../work.js'
import { type Area, areaOf } from './areas/area.js'
import type { FocalPoint } from './areas/focal-point.js'
import { type AreaPiece, FloorPieces } from './areas/pieces.js'
import { NODE_SEARCH, nodeNear } from './areas/sight.js'
import { PressedGround, pointsKeyOf } from './pressed.js'
import { RadarLattice } from './radar/lattice.js'
import { Radar } from './radar/radar.js'
import type { RadarTile } from './radar/tile.js'
import { NO_ZONE, Zones } from './radar/zones.js'

/** How many species filters keep their layouts of one world. A layout takes some 40 bytes for each node that was read. */
const MOST_KEPT = 16
/** In radii: how far apart the points are at which a segment's areas are looked up, if that does not make too many. */
const SAMPLING = 2
const MOST_SAMPLES = 512

class Layouts extends Cache<Layout> {
  constructor() {
    super(MOST_KEPT)
  }
}

/** By world that a mind believes: the true one. */
export const trueStates = new WeakMap<WorldState, WorldState>()

/** The layout of a world as it is now. All who ask with the same species filter get one object. */
export function layoutOf(world: World, speciesFilter: SpeciesFilter): Layout {
  const layoutIn = (state: WorldState, own: SpeciesFilter): Layout => {
    const personsLayout = (): Layout | undefined => {
      const [truth, person] = [trueStates.get(state) ?? state, speciesFilterOf(world, HUMAN)]
      return truth === state && person.key === own.key ? undefined : layoutIn(truth, person)
    }
    return state
      .derived(Layouts)
      .get(own.key, () => new Layout(state, own, personsLayout))
      .catchUp()
  }
  return layoutIn(world.state, speciesFilter)
}

/** All floors of a flat world, built as far as they are read. An area that no edit has touched stays the same object. */
export class Layout extends Derivable {
  /** Rises whenever an area may have changed. */
  version = 0
  /** A person's of the true world, if this is another and some district was given by a point. */
  person: Layout | undefined = undefined
  private personsVersion = 0
  private floors: FloorPieces[] = []
  /** The terrains' costs and the drawn rings that the radars were made for. */
  private zonesKey = ''

  constructor(
    private readonly state: WorldState,
    private readonly speciesFilter: SpeciesFilter,
    private readonly personsLayout: () => Layout | undefined,
  ) {
    super()
  }

  /** In the order of their ids. Reading them builds the whole world. */
  get areas(): readonly Area[] {
    return this.floors.flatMap((floor) => areasOver(floor, floor.radar.lattice.shape.wholeBox()))
  }

  /** By floor. */
  get radars(): Radar[] {
    return this.floors.map(({ radar }) => radar)
  }

  /** Those with a piece in the tiles over a box of nodes, in the order of their ids. */
  areasIn(radar: Radar, box: CellBox): Area[] {
    return areasOver(this.floors[this.radars.indexOf(radar)], box)
  }

  get focalPoints(): readonly FocalPoint[] {
    return this.areas.flatMap((area) => [
      ...area.passages.filter(({ sides }) => sides[0] === area).map(({ point }) => point),
      ...area.bends,
    ])
  }

  /** The area of a point at which the body fits, or `undefined` in a nook too tight to have one. */
  areaAt(point: Point): Area | undefined {
    const floor = this.floorAt(point)
    const node = nodeNear(floor.radar, point)
    work.done += WORK.probe
    return node < 0 ? undefined : areaOf(floor.pieceOf(node))
  }

  /** As `areaAt`, but also for a free point that is too near to a wall for the body. */
  areaRound(point: Point): Area | undefined {
    const area = this.areaAt(point)
    if (area !== undefined) return area
    const floor = this.floorAt(point)
    const { radar } = floor
    const { lattice } = radar
    const walls = wallsOf(lattice.floor, radar.filter)
    if (!walls.isFree(point.x, point.y)) return undefined
    const { left, top, right, bottom } = lattice.boxOf([lattice.nodeAt(point.x, point.y)], NODE_SEARCH)
    let [nearest, least] = [-1, Infinity]
    for (let row = top; row <= bottom; row++) {
      for (let node = lattice.nodeOf(left, row); node <= lattice.nodeOf(right, row); node++) {
        const spot = radar.pointOf(node)
        const gap = radar.zoneOf(node) === NO_ZONE ? Infinity : distanceBetween(spot, point)
        if (gap < least && walls.sees(point.x, point.y, spot.x, spot.y)) [nearest, least] = [node, gap]
      }
    }
    return nearest < 0 ? undefined : areaOf(floor.pieceOf(nearest))
  }

  /** The areas that a segment passes, in order, each with the first point of it that was looked up. */
  areasAlong(from: Point, to: Point, mostSamples = MOST_SAMPLES): { area: Area; point: Point }[] {
    const floor = this.floorAt(from)
    const samples =
      Math.min(mostSamples, Math.ceil(distanceBetween(from, to) / (SAMPLING * this.speciesFilter.radius))) || 1
    const passed: { area: Area; point: Point }[] = []
    let last: AreaPiece | undefined
    for (let at = 0; at <= samples; at++) {
      const node = nodeNear(floor.radar, between(from, to, at / samples))
      const piece = node < 0 ? last : floor.pieceOf(node)
      if (piece !== undefined && piece !== last)
        passed.push({ area: areaOf(piece), point: pointBetween(from, to, at / samples) })
      last = piece
    }
    work.done += WORK.probe + WORK.node * samples
    return passed
  }

  /** Those in the ring of a drawn district, or on the ground of a pressed one. */
  areasDrawn(name: string): Area[] {
    return this.floors.flatMap((floor) => {
      const { radar } = floor
      const bounds = radar.zones.boundsOf(name)
      const near = bounds === undefined ? [] : areasOver(floor, radar.lattice.boxRound(bounds, 2))
      return near.filter(({ drawn }) => drawn === name)
    })
  }

  /** Tells which of some items lie in an area, until the next edit. It builds no area for the others. */
  byArea<Item>(
    items: readonly Item[],
    pointOf: (item: Item) => Point,
    areaAt = (point: Point): Area | undefined => this.areaAt(point),
  ): (area: Area) => readonly Item[] {
    if (items.length === 0) return () => items
    const byTile = new Map<RadarTile, number[]>()
    items.forEach((item, at) => {
      const point = pointOf(item)
      const { radar } = this.floorAt(point)
      for (const tile of radar.tilesOver(radar.lattice.boxOf([radar.lattice.nodeAt(point.x, point.y)], NODE_SEARCH)))
        appendTo(byTile, tile, at)
    })
    const areas: (Area | null)[] = []
    return (area) => {
      const near = new Set(area.pieces.flatMap(({ tile }) => byTile.get(tile) ?? []))
      for (const at of near) if (areas[at] === undefined) areas[at] = areaAt(pointOf(items[at])) ?? null
      return [...near]
        .filter((at) => areas[at] === area)
        .sort((a, b) => a - b)
        .map((at) => items[at])
    }
  }

  /** Takes note of the world's edits. */
  catchUp(): this {
    const { state, speciesFilter } = this
    const filter = filterOf(state, speciesFilter.query)
    const districts = state.districts.list()
    const person = districts.some(({ at }) => at !== undefined) ? this.personsLayout() : undefined
    const zonesKey = `${state.districts.ringVersion} ${filter.key} ${person ? `${pointsKeyOf(districts)} ${person.zonesKey}` : ''}`
    if (zonesKey !== this.zonesKey || person !== this.person) {
      this.person = person
      let firstId = 0
      this.floors = state.floors.map((floor) => {
        const lattice = new RadarLattice(floor, speciesFilter)
        const zones = new Zones(lattice, districts, person && new PressedGround(floor, districts, person))
        const radar = new Radar(lattice, filter, zones, firstId)
        firstId += lattice.nodeOf(0, lattice.shape.rows)
        return new FloorPieces(radar)
      })
      this.zonesKey = zonesKey
      this.version++
    }
    for (const { radar } of this.floors) if (radar.catchUp()) this.version++
    if (person !== undefined && person.version !== this.personsVersion) {
      this.personsVersion = person.version
      for (const { radar } of this.floors) radar.revision++
      this.version++
    }
    return this
  }

  /** Of the floor that a point is on. */
  radarAt(point: Point): Radar {
    return this.floorAt(point).radar
  }

  private floorAt(point: Point): FloorPieces {
    const { state, floors } = this
    return floors[floors.length === 1 ? 0 : state.floors.indexOf(state.floorOf(point))]
  }
}

/** In the order of their ids. */
function areasOver(floor: FloorPieces, box: CellBox): Area[] {
  const areas = floor.radar.tilesOver(box).flatMap((tile) => floor.divisionOf(tile).pieces.map(areaOf))
  return [...new Set(areas)].sort((a, b) => a.id - b.id)
}
