/**
 * Groups a layout's areas into a few regions, in two rounds. The areas of each block of tiles are joined into wards, and the
 * wards of a floor into regions. So an edit regroups the areas of its own block, and then only wards.
 */
import { mostBy } from '../../base/arrays.js'
import { getOrAdd } from '../../base/maps.js'
import { clamped } from '../../geometry/bounds.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import { nearestTo } from '../../geometry/vectors.js'
import type { CellBox } from '../../world/cell-grid.js'
import { otherSide } from '../districts.js'
import type { Area } from '../layout/areas/area.js'
import type { Layout } from '../layout/layout.js'
import { Memo } from '../layout/memo.js'
import { TILE_NODES, TILE_SIDE } from '../layout/radar/lattice.js'
import type { Radar } from '../layout/radar/radar.js'
import { Clusters, type GroundPatch } from './clusters.js'

/** How many regions a world has, if it has that many districts. Beside islands, it aims at the root of their number. */
const REGIONS = { fewest: 4, mostWanted: 14, most: 40 }
/** As a share of the size that is aimed at: what is smaller joins a neighbor. */
const SCRAP = 0.2
/** In nodes. */
const BLOCK_SIDE = 4 * TILE_SIDE
/** A block keeps this share of its areas apart, and at least so many, which leaves the narrows to the second round. */
const WARDS = { share: 0.2, fewest: 12 }
/** In tiles: how much of the world a trip may have surveyed for each tile of its own length, to be chosen by regions. */
const SURVEY_PER_TILE = 48
/** A crowd cannot tell when a believed world will need its first survey, so that must fit into a frame. */
const MOST_TILES_ON_BUDGET = 16
/** A floor of no more areas than this is few enough to take in at once, as the ten districts of the model are. */
const FEW_AREAS = 10

/** Areas that lie together. */
export interface AreaGroup extends GroundPatch {
  readonly areas: readonly Area[]
}

interface Block {
  readonly wards: readonly AreaGroup[]
  readonly wardOf: ReadonlyMap<Area, number>
  /** Each passage from one of its wards to another, of this block or the next. */
  readonly openings: readonly { ward: number; to: Area; width: number }[]
}

interface FloorGrouping {
  readonly regions: readonly AreaGroup[]
  /** By block: the block, and the region of each of its wards. */
  readonly blocks: readonly { block: Block; regions: readonly AreaGroup[] }[]
  readonly areaCount: number
}

export class RegionLayout {
  private readonly floors = new WeakMap<Radar, FloorRegions>()

  constructor(private readonly layout: Layout) {}

  /** Reading them builds the whole world. */
  get regions(): AreaGroup[] {
    return this.layout.radars.flatMap((radar) => this.floorOf(radar).grouping.get().regions)
  }

  /** The region of each area, until the next edit. */
  finder(): (area: Area) => AreaGroup {
    const { radars } = this.layout
    const floors = radars.map((radar) => this.floorOf(radar))
    const groupings = floors.map(({ grouping }) => grouping.get())
    const known = new Map<Area, AreaGroup>()
    const find = (area: Area): AreaGroup => {
      const floor = radars.indexOf(area.pieces[0].radar)
      const { block, regions } = groupings[floor].blocks[floors[floor].blockIndexOf(area)]
      const region = regions[block.wardOf.get(area) as number]
      known.set(area, region)
      return region
    }
    return (area) => known.get(area) ?? find(area)
  }

  /** Whether a trip is long enough to pay for surveying the world, and the world has more than a few areas. */
  suits(from: Point, goals: readonly Point[], isOnBudget: boolean): boolean {
    const { radars } = this.layout
    const tiles = radars.reduce((sum, { lattice: { shape } }) => sum + (shape.columns * shape.rows) / TILE_NODES, 0)
    const tileSide = TILE_SIDE * this.layout.radarAt(from).lattice.spacing
    if (isOnBudget && tiles > MOST_TILES_ON_BUDGET) return false
    if (goals.length === 0 || goals.some((goal) => (SURVEY_PER_TILE * distanceBetween(from, goal)) / tileSide < tiles))
      return false
    return radars.some((radar) => this.floorOf(radar).grouping.get().areaCount > FEW_AREAS)
  }

  private floorOf(radar: Radar): FloorRegions {
    return getOrAdd(this.floors, radar, () => new FloorRegions(this.layout, radar))
  }
}

class FloorRegions {
  readonly grouping: Memo<FloorGrouping>
  private readonly across: number
  private readonly blocks: Memo<Block>[] = []

  constructor(
    private readonly layout: Layout,
    private readonly radar: Radar,
  ) {
    const { shape } = radar.lattice
    this.across = Math.ceil(shape.columns / BLOCK_SIDE)
    for (let top = 0; top < shape.rows; top += BLOCK_SIDE) {
      for (let left = 0; left < shape.columns; left += BLOCK_SIDE) {
        const box = shape.widen({ left, top, right: left + BLOCK_SIDE - 1, bottom: top + BLOCK_SIDE - 1 }, 0)
        const index = this.blocks.length
        this.blocks.push(new Memo(radar, () => this.groupBlock(box, index)))
      }
    }
    this.grouping = new Memo(radar, () => this.groupWards())
  }

  /** An area belongs to the block of its first node. */
  blockIndexOf({ pieces }: Area): number {
    const { left, top } = pieces[0].tile.box
    return Math.floor(top / BLOCK_SIDE) * this.across + Math.floor(left / BLOCK_SIDE)
  }

  private groupBlock(box: CellBox, index: number): Block {
    const { layout, radar } = this
    const areas = layout.areasIn(radar, box).filter((area) => this.blockIndexOf(area) === index)
    const exits = areas.map((area) =>
      area.passages.map((one) => ({ to: otherSide(one, area), width: one.point.width })),
    )
    const indices = new Map(areas.map((area, at) => [area, at]))
    const patches = areas.map(groupOfArea)
    const clusters = new Clusters(patches)
    for (const [at, own] of exits.entries()) for (const { to, width } of own) clusters.open(at, indices.get(to), width)
    const wanted = Math.max(WARDS.fewest, WARDS.share * areas.length)
    clusters.joinNeighbors(wanted)
    clusters.joinScraps(wanted, (SCRAP * sizeOf(patches)) / wanted, true)
    const wards = groupsOf(clusters, patches)
    const wardOf = new Map(wards.flatMap(({ areas }, ward) => areas.map((area) => [area, ward] as const)))
    const openings = areas.flatMap((area, at) => {
      const ward = wardOf.get(area) as number
      return exits[at].flatMap((exit) => (wardOf.get(exit.to) === ward ? [] : [{ ward, ...exit }]))
    })
    return { wards, wardOf, openings }
  }

  private groupWards(): FloorGrouping {
    const blocks = this.blocks.map((block) => block.get())
    const wards = blocks.flatMap((block) => block.wards)
    const firsts = [0]
    for (const block of blocks) firsts.push(firsts[firsts.length - 1] + block.wards.length)
    const clusters = new Clusters(wards)
    for (const [at, { openings }] of blocks.entries()) {
      for (const { ward, to, width } of openings) {
        const other = this.blockIndexOf(to)
        clusters.open(firsts[at] + ward, firsts[other] + (blocks[other].wardOf.get(to) as number), width)
      }
    }
    const areaCount = blocks.reduce((sum, { wardOf }) => sum + wardOf.size, 0)
    const floors = this.layout.radars.length
    const [fewest, most] = [Math.ceil(REGIONS.fewest / floors), Math.max(1, Math.floor(REGIONS.most / floors))]
    const wanted = clamped(Math.round(Math.sqrt(areaCount)), fewest, Math.min(most, REGIONS.mostWanted))
    clusters.joinNeighbors(wanted)
    clusters.joinScraps(fewest, (SCRAP * sizeOf(wards)) / wanted, false)
    clusters.joinScraps(most, Infinity, false)
    const regions = groupsOf(clusters, wards)
    const byWard: AreaGroup[] = new Array(wards.length)
    for (const [at, own] of clusters.members.filter(({ length }) => length > 0).entries())
      for (const ward of own) byWard[ward] = regions[at]
    return {
      regions,
      blocks: blocks.map((block, at) => ({ block, regions: byWard.slice(firsts[at], firsts[at + 1]) })),
      areaCount,
    }
  }
}

const sizeOf = (patches: readonly GroundPatch[]): number => patches.reduce((sum, { size }) => sum + size, 0)

function groupOfArea(area: Area): AreaGroup {
  const { radar, nodes } = mostBy(area.pieces, ({ nodes }) => nodes.length)
  const [{ lattice }, node] = [radar, nodes[nodes.length >> 1]]
  const { x, y } = lattice.spotOf(lattice.columnOf(node), lattice.rowOf(node))
  return { x, y, size: area.size, drawn: area.drawn === undefined ? [] : [area.drawn], areas: [area] }
}

/** Each has the point of that part which is nearest to its centroid. */
function groupsOf({ members }: Clusters, patches: readonly AreaGroup[]): AreaGroup[] {
  return members
    .filter(({ length }) => length > 0)
    .map((own) => {
      const parts = own.map((at) => patches[at])
      if (parts.length === 1) return parts[0]
      const size = sizeOf(parts)
      const meanOf = (axis: 'x' | 'y'): number => parts.reduce((sum, part) => sum + part[axis] * part.size, 0) / size
      const { x, y } = nearestTo({ x: meanOf('x'), y: meanOf('y') }, parts)
      const drawn = [...new Set(parts.flatMap((part) => part.drawn))]
      return { x, y, size, drawn, areas: parts.flatMap(({ areas }) => areas) }
    })
}
