import { WayfolkError } from '../../base/errors.js'
import type { Point } from '../../geometry/point.js'
import { filterOf } from '../../nav/query-filter.js'
import type { World } from '../../world/world.js'
import type { WorldState } from '../../world/world-state.js'
import type { SpeciesFilter } from '../species-filter.js'
import { FloorLayout } from './areas/floor-layout.js'
import type { Area, FocalPoint, Layout } from './layout.js'
import { Radar } from './radar/radar.js'

/** How many species filters keep their layouts of one world. A layout takes some 40 bytes a radar point. */
const MOST_KEPT = 16

const layouts = new WeakMap<World, Map<string, WorldLayout>>()

/** The layout of a world as it is now. All who ask with the same species filter get one object, which each call brings up to date. */
export function layoutOf(world: World, speciesFilter: SpeciesFilter): Layout {
  let byKey = layouts.get(world)
  if (byKey === undefined) {
    byKey = new Map()
    layouts.set(world, byKey)
  }
  let layout = byKey.get(speciesFilter.key)
  if (layout === undefined) {
    layout = new WorldLayout(world.state, speciesFilter)
    if (byKey.size >= MOST_KEPT) byKey.delete([...byKey.keys()][0])
    byKey.set(speciesFilter.key, layout)
  }
  layout.update()
  return layout
}

class WorldLayout implements Layout {
  version = 0
  private readonly floors: readonly FloorLayout[]
  private worldVersion = -1
  private listedAreas: readonly Area[] | undefined = undefined
  private listedPoints: readonly FocalPoint[] | undefined = undefined

  constructor(
    private readonly state: WorldState,
    private readonly speciesFilter: SpeciesFilter,
  ) {
    if (state.floors.some(({ grid }) => grid.layers > 0)) {
      throw new WayfolkError('unsupported', 'Focal points are for flat worlds, not for voxels. Use findRoute there.')
    }
    let firstId = 0
    this.floors = state.floors.map((floor) => {
      const radar = new Radar(state, floor, speciesFilter)
      const layout = new FloorLayout(radar, firstId)
      firstId += radar.lattice.shape.length
      return layout
    })
  }

  get areas(): readonly Area[] {
    this.listedAreas ??= this.floors.flatMap(({ areas }) => areas).sort((a, b) => a.id - b.id)
    return this.listedAreas
  }

  get focalPoints(): readonly FocalPoint[] {
    this.listedPoints ??= this.areas.flatMap((area) => [
      ...area.passages.filter(({ sides }) => sides[0] === area).map(({ point }) => point),
      ...area.bends,
    ])
    return this.listedPoints
  }

  areaAt(point: Point): Area | undefined {
    const { state, floors } = this
    return floors[floors.length === 1 ? 0 : state.floors.indexOf(state.floorOf(point))].areaAt(point)
  }

  update(): void {
    const { state } = this
    const version = state.version + state.districts.ringVersion
    if (version === this.worldVersion) return
    const filter = filterOf(state, this.speciesFilter.query)
    const isChanged = this.floors.map((floor) => floor.update(filter)).includes(true)
    this.worldVersion = version
    if (!isChanged) return
    this.version++
    this.listedAreas = undefined
    this.listedPoints = undefined
  }
}
